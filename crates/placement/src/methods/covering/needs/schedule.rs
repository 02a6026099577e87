//! Gives needs and candidates their bits of the key, and works out each step's masks.

use super::super::prices::Prices;
use super::step::{IN_USE, Implication, Key, Step};
use crate::graph::cover::{Condition, Cover, is_subset};
use menace_base::sort::sort;

/// Where each need and candidate lives in the key. A bit is used again once its owner is past.
pub(super) struct Layout {
    /// Under irredundance, the next bit says that the need is private.
    needs: Vec<usize>,
    /// The bit of each candidate that has one, and the first step in which it does.
    candidates: Vec<Option<(usize, usize)>>,
    pub(super) bits: usize,
    /// The pairs of needs that working out the steps compares.
    pub(super) comparisons: f64,
}

/// The first and last step in which something has a bit.
type Span = (usize, usize);

impl Layout {
    pub(super) fn of(cover: &Cover) -> Self {
        let span_of_need =
            |guards: &Vec<u32>| (guards[0] as usize, guards[guards.len() - 1] as usize);
        let needs: Vec<Span> = cover.guards.iter().map(span_of_need).collect();
        let spans = cover.candidates.iter().enumerate().map(|(index, own)| {
            let first_rival = own.conflicts.first().map(|&rival| rival as usize);
            let last_need = own.covers.iter().map(|&need| needs[need as usize].1).max();
            match cover.condition {
                Condition::Free => None,
                Condition::Independent => first_rival
                    .filter(|&rival| rival < index)
                    .map(|rival| (rival, index)),
                Condition::Irredundant => Some((index, last_need.unwrap_or(index))),
            }
        });
        let spans: Vec<_> = spans.collect();
        let stride = 1 + usize::from(cover.condition == Condition::Irredundant);
        let (need_slots, active) = slots(needs.iter().copied().map(Some));
        let (candidate_slots, others) = slots(spans.iter().copied());
        let need_bit = |slot: usize| IN_USE + stride * (1 + slot);
        let candidates = spans.iter().zip(candidate_slots);
        Self {
            needs: need_slots.into_iter().map(need_bit).collect(),
            candidates: candidates
                .map(|(span, slot)| span.map(|(first, _)| (need_bit(active) + slot, first)))
                .collect(),
            bits: need_bit(active) + others,
            comparisons: (cover.incidences() * (active + others)) as f64,
        }
    }

    pub(super) fn steps<const WORDS: usize>(
        &self,
        cover: &Cover,
        prices: &Prices,
    ) -> Vec<Step<WORDS>> {
        let mut position = Position {
            cover,
            layout: self,
            index: 0,
            active: Vec::new(),
            remaining: cover.guards.iter().map(Vec::as_slice).collect(),
        };
        let mut price_ahead = prices.total();
        let priced_step = |index| {
            let mut step = position.advance_to(index);
            let price = |need: usize| prices.0[need];
            price_ahead -= position.opened().map(price).sum::<u64>();
            step.price_ahead = price_ahead;
            let costly = position.active.iter().filter(|&&need| price(need) > 0);
            step.prices = costly
                .map(|&need| (self.needs[need], price(need)))
                .collect();
            step
        };
        (0..cover.candidates.len()).map(priced_step).collect()
    }
}

/// Colours intervals greedily. Gives each one's slot, and the number of slots.
fn slots(spans: impl Iterator<Item = Option<Span>>) -> (Vec<usize>, usize) {
    let (mut slots, mut events) = (Vec::new(), Vec::new());
    for (owner, span) in spans.enumerate() {
        slots.push(0);
        events.extend(
            span.iter()
                .flat_map(|&(first, last)| [(first, false, owner), (last, true, owner)]),
        );
    }
    sort(&mut events);
    let (mut count, mut spare) = (0, Vec::new());
    for (_, ends, owner) in events {
        if ends {
            spare.push(slots[owner]);
        } else {
            slots[owner] = spare.pop().unwrap_or(count);
            count = count.max(slots[owner] + 1);
        }
    }
    (slots, count)
}

/// The sweep just after one candidate.
struct Position<'a> {
    cover: &'a Cover,
    layout: &'a Layout,
    index: usize,
    active: Vec<usize>,
    /// For each need, its guards that are still to come.
    remaining: Vec<&'a [u32]>,
}

fn indices(list: &[u32]) -> impl Iterator<Item = usize> + Clone {
    list.iter().map(|&index| index as usize)
}

impl<'a> Position<'a> {
    fn covered(&self) -> impl Iterator<Item = usize> + Clone + use<'a> {
        indices(&self.cover.candidates[self.index].covers)
    }

    fn opened(&self) -> impl Iterator<Item = usize> + use<'a> {
        let (cover, index) = (self.cover, self.index);
        (self.covered()).filter(move |&need| cover.guards[need][0] as usize == index)
    }

    fn needs<const WORDS: usize>(&self, needs: impl IntoIterator<Item = usize>) -> Key<WORDS> {
        needs
            .into_iter()
            .map(|need| self.layout.needs[need])
            .collect()
    }

    /// Its bit, if it has one by now.
    fn bit_of(&self, candidate: usize) -> Option<usize> {
        let (bit, first) = self.layout.candidates[candidate]?;
        (first <= self.index).then_some(bit)
    }

    fn advance_to<const WORDS: usize>(&mut self, index: usize) -> Step<WORDS> {
        self.index = index;
        let candidate = &self.cover.candidates[index];
        self.active.extend(self.opened());
        for need in self.covered() {
            self.remaining[need] = &self.remaining[need][1..];
        }
        let later_rivals = indices(&candidate.conflicts).filter(|&rival| rival > index);
        let mut step = Step {
            weight: candidate.weight,
            opens: self.needs(self.opened()),
            covers: self.needs(self.covered()),
            closes: self.needs(
                self.covered()
                    .filter(|&need| self.remaining[need].is_empty()),
            ),
            own: self.bit_of(index).into_iter().collect(),
            blocks: later_rivals
                .filter_map(|rival| self.bit_of(rival))
                .collect(),
            covers_once: self.needs(indices(&candidate.covers_once)),
            ..Step::default()
        };
        if self.cover.condition == Condition::Irredundant {
            step.unsure = self.unsure_pieces();
        }
        self.active.retain(|&need| !self.remaining[need].is_empty());
        if self.cover.condition != Condition::Irredundant {
            self.add_implications(&mut step);
        }
        if self.cover.condition == Condition::Independent {
            self.add_risks(&mut step);
        }
        step.most_states = self.most_states();
        step
    }

    /// A key has one bit of information for each set of remaining guards, and one for each candidate.
    fn most_states(&self) -> f64 {
        let mut remaining: Vec<_> = self
            .active
            .iter()
            .map(|&need| self.remaining[need])
            .collect();
        sort(&mut remaining);
        remaining.dedup();
        let states_a_need: f64 = if self.cover.condition == Condition::Irredundant {
            4.0
        } else {
            2.0
        };
        remaining.iter().map(|_| states_a_need).product()
    }

    /// Only the needs that this candidate covers have changed, so only they are looked at.
    fn add_implications<const WORDS: usize>(&self, step: &mut Step<WORDS>) {
        let implies = |one: usize, other: usize| {
            one != other && is_subset(self.remaining[one], self.remaining[other])
        };
        for need in self
            .covered()
            .filter(|&need| !self.remaining[need].is_empty())
        {
            let (own, others) = (
                Key::single(self.layout.needs[need]),
                self.active.iter().copied(),
            );
            let weaker = self.needs(others.clone().filter(|&other| implies(need, other)));
            let stronger = self.needs(others.filter(|&other| implies(other, need))) - step.covers;
            if !weaker.is_empty() {
                step.implied_if_skipped.push(Implication {
                    any_of: own,
                    then: weaker,
                });
            }
            if !stronger.is_empty() {
                step.implied_if_taken.push(Implication {
                    any_of: stronger,
                    then: own,
                });
            }
        }
    }

    fn add_risks<const WORDS: usize>(&self, step: &mut Step<WORDS>) {
        for &need in &self.active {
            let guards = indices(self.remaining[need]).map(|guard| self.bit_of(guard));
            let Some(guards) = guards.collect::<Option<Key<WORDS>>>() else {
                continue;
            };
            let risk = Implication {
                any_of: self.needs([need]),
                then: guards,
            };
            if step.covers.meets(risk.any_of) {
                step.at_risk_if_skipped.push(risk);
            } else if step.blocks.meets(guards) {
                step.at_risk_if_taken.push(risk);
            }
        }
    }

    fn unsure_pieces<const WORDS: usize>(&self) -> Vec<Implication<WORDS>> {
        let guards = self
            .covered()
            .flat_map(|need| indices(&self.cover.guards[need]));
        let mut pieces: Vec<_> = guards.filter(|&guard| guard < self.index).collect();
        pieces.push(self.index);
        pieces.sort_unstable();
        pieces.dedup();
        let with_needs = |piece: usize| {
            let needs = indices(&self.cover.candidates[piece].covers_once);
            Implication {
                any_of: self.bit_of(piece).into_iter().collect(),
                then: self
                    .needs(needs.filter(|need| self.active.contains(need)))
                    .successors(),
            }
        };
        pieces.into_iter().map(with_needs).collect()
    }
}
