//! One pass over the steps: the current layer, and how it becomes the next.

use super::super::prices::{Price, price_of};
use super::layer::{Arrival, Layer, Refusal};
use super::step::{IN_USE, Key, Step};
use crate::CountError;
use crate::method::ways::Format;
use crate::method::{Context, Polynomial};

/// A step at most doubles the states, and a layer takes this many places for each before it.
pub(super) const PLACES_A_STATE: f64 = 2.6;

/// The states that are passed on together. Their places in the next layer fit the first cache.
const BATCH: usize = 64;

pub(super) struct Pass<const WORDS: usize> {
    pub(super) layer: Layer<WORDS>,
    spare: Layer<WORDS>,
    /// States are dropped whose pieces and open needs cost more.
    pub(super) budget: Option<Price>,
    /// For each byte of a key and each value of it, the price of those needs.
    byte_prices: Vec<[Price; 256]>,
}

impl<const WORDS: usize> Pass<WORDS> {
    pub(super) fn new(format: Format, budget: Option<Price>) -> Self {
        let mut layer = Layer::new(format);
        layer.reset(format, 2);
        layer.put(Key::single(IN_USE), &format.one());
        Self {
            layer,
            spare: Layer::new(format),
            budget,
            byte_prices: Vec::new(),
        }
    }

    /// The counts, once every step is done.
    pub(super) fn result(&self) -> Polynomial {
        debug_assert!(self.layer.len() <= 1, "no need is active at the end");
        let last = self.layer.states().next();
        last.map(|(_, ways)| self.layer.format.polynomial(ways))
            .unwrap_or_default()
    }

    pub(super) fn advance(
        &mut self,
        step: &Step<WORDS>,
        context: &Context<'_>,
    ) -> Result<(), CountError> {
        self.tabulate_prices(step);
        loop {
            let format = self.layer.format;
            let wanted = (self.layer.len() as f64 * PLACES_A_STATE) as usize + 2;
            let room = context.memory_limit.saturating_sub(self.layer.bytes());
            let places = wanted.min(room / Layer::<WORDS>::bytes_a_place(format));
            self.spare.reset(format, places.max(8));
            let outcome = self.fill_spare(step, context);
            context.check_cancel()?;
            match outcome {
                Ok(()) => break,
                Err(Refusal::Full) => return Err(CountError::outgrown(context.memory_limit)),
                Err(Refusal::Overflow) => self.widen(context)?,
            }
        }
        std::mem::swap(&mut self.layer, &mut self.spare);
        Ok(())
    }

    fn fill_spare(&mut self, step: &Step<WORDS>, context: &Context<'_>) -> Result<(), Refusal> {
        let format = self.layer.format;
        let is_affordable = |arrival: &Arrival<'_, WORDS>, budget| {
            let before = cost(&self.byte_prices, format, arrival.key, arrival.ways);
            before + price_of(arrival.pieces) + step.price_ahead <= budget
        };
        let mut states = self.layer.states().peekable();
        let mut arrivals = Vec::with_capacity(2 * BATCH);
        while states.peek().is_some() && !context.cancel.is_cancelled() {
            arrivals.clear();
            for (key, ways) in states.by_ref().take(BATCH) {
                let arrival = |key, pieces| Arrival { key, ways, pieces };
                arrivals.extend(step.skip(key).map(|key| arrival(key, 0)));
                arrivals.extend(step.take(key).map(|key| arrival(key, step.weight)));
            }
            if let Some(budget) = self.budget {
                arrivals.retain(|arrival| is_affordable(arrival, budget));
            }
            self.spare.add(&arrivals)?;
        }
        Ok(())
    }

    fn tabulate_prices(&mut self, step: &Step<WORDS>) {
        let bytes = step.prices.iter().map(|(bit, _)| bit / 8 + 1).max();
        self.byte_prices.resize(bytes.unwrap_or(0), [0; 256]);
        let mut of_bit = vec![0; 8 * self.byte_prices.len()];
        step.prices
            .iter()
            .for_each(|&(bit, price)| of_bit[bit] = price);
        for (table, of_bit) in self.byte_prices.iter_mut().zip(of_bit.chunks(8)) {
            for byte in 1..256usize {
                table[byte] = table[byte & (byte - 1)] + of_bit[byte.trailing_zeros() as usize];
            }
        }
    }

    /// Gives every count one more limb.
    fn widen(&mut self, context: &Context<'_>) -> Result<(), CountError> {
        let narrow = self.layer.format;
        let wide = Format {
            limbs: narrow.limbs + 1,
            ..narrow
        };
        let places = 4 * self.layer.len() / 3 + 2;
        context.check_memory(self.layer.bytes() + places * Layer::<WORDS>::bytes_a_place(wide))?;
        self.spare.reset(wide, places);
        for (key, ways) in self.layer.states() {
            self.spare.put(key, &wide.widened(ways, narrow.limbs));
        }
        std::mem::swap(&mut self.layer, &mut self.spare);
        Ok(())
    }

    /// Of any state, beside the needs ahead.
    pub(super) fn least_cost(&self) -> Option<Price> {
        let costs = self
            .layer
            .states()
            .map(|(key, ways)| cost(&self.byte_prices, self.layer.format, key, ways));
        costs.min()
    }

    /// Keeps the `most` states of lowest rank. That is worked out from a state's cost. The pass
    /// is then no longer exact.
    pub(super) fn thin_out(&mut self, most: usize, rank: &mut dyn FnMut(Price) -> u64) {
        if self.layer.len() <= most {
            return;
        }
        let format = self.layer.format;
        let mut ranks = Vec::with_capacity(self.layer.len());
        for (key, ways) in self.layer.states() {
            ranks.push(rank(cost(&self.byte_prices, format, key, ways)));
        }
        let is_kept = lowest(&ranks, most);
        self.spare.reset(format, 2 * most);
        for ((key, ways), is_kept) in self.layer.states().zip(is_kept) {
            if is_kept {
                self.spare.put(key, ways);
            }
        }
        std::mem::swap(&mut self.layer, &mut self.spare);
    }
}

/// For each rank, whether it is among so many lowest. There must be more than that.
fn lowest(ranks: &[u64], most: usize) -> Vec<bool> {
    let mut ranked: Vec<_> = ranks.iter().copied().zip(0..).collect();
    ranked.select_nth_unstable_by_key(most, |&(rank, _): &(u64, usize)| rank);
    let mut is_kept = vec![false; ranks.len()];
    for &(_, index) in &ranked[..most] {
        is_kept[index] = true;
    }
    is_kept
}

/// The price of a state's pieces and of its pending needs.
#[inline]
fn cost<const WORDS: usize>(
    byte_prices: &[[Price; 256]],
    format: Format,
    key: Key<WORDS>,
    ways: &[u64],
) -> Price {
    let bytes = key.0.map(u64::to_le_bytes);
    let prices = byte_prices.iter().zip(bytes.as_flattened());
    let pending: Price = prices.map(|(table, &byte)| table[usize::from(byte)]).sum();
    price_of(format.least_pieces(ways)) + pending
}
