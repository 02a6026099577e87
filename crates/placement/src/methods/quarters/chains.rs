//! Hands counts on from each sheet of a [chain](super::necklace) to the next.
//!
//! Where two sheets share the light colour, the second uses the first one's counts. Where they share
//! the heavy one, their light counts are added, and weigh it in one join: H·L₁ + H·L₂ = H·(L₁ + L₂).

use std::ops::Range;

use super::counts::{Counts, Saved};
use super::lines::{LineSet, Parity};
use super::shape::Role;
use super::split::Split;
use menace_base::sort::sort_by_key;

/// A sheet, with the colour that it shares with each neighbour.
pub(super) struct Link {
    chain: usize,
    /// Their place in the split's list.
    pub(super) odd_rows: usize,
    before: Option<Role>,
    after: Option<Role>,
}

impl Link {
    /// Of the sheets that share a colour, the first joins it if it is light, and the last if heavy.
    pub(super) fn joins(&self, role: Role) -> bool {
        match role {
            Role::Light => self.before != Some(role),
            Role::Heavy => self.after != Some(role),
        }
    }
}

struct Chain {
    /// Of its next sheet.
    odd_rows: usize,
    /// What that shares with the one before.
    shared: Option<Role>,
    saved: Saved,
}

/// Those of one task, which all pass the same even row sets.
pub(super) struct Chains<'a> {
    split: &'a Split,
    last_even_rows: usize,
    all: Vec<Chain>,
    spare: Saved,
    carry_bytes: usize,
}

impl<'a> Chains<'a> {
    /// They save their counts in the room of earlier ones, as far as there are any.
    pub(super) fn new(
        split: &'a Split,
        (even_rows, odd_rows): (&Range<usize>, Range<usize>),
        mut earlier: Vec<Saved>,
    ) -> Self {
        let chain = |odd_rows| Chain {
            odd_rows,
            shared: None,
            saved: earlier.pop().unwrap_or_default(),
        };
        Self {
            split,
            last_even_rows: even_rows.end - 1,
            all: odd_rows.map(chain).collect(),
            spare: Saved::default(),
            carry_bytes: 0,
        }
    }

    /// The sheets that weigh anything on the next even rows. They come as in a dictionary, so that
    /// neighbours start with the same odd rows.
    pub(super) fn links(&mut self, even_rows: usize) -> Vec<Link> {
        let (split, mut links) = (self.split, Vec::new());
        for (index, chain) in self.all.iter_mut().enumerate() {
            let places = [even_rows, chain.odd_rows];
            let after = split.shared_with_next(places);
            let link = Link {
                chain: index,
                odd_rows: chain.odd_rows,
                before: chain.shared,
                after: after.filter(|_| even_rows < self.last_even_rows),
            };
            (chain.odd_rows, chain.shared) = (split.next_odd_rows(places), link.after);
            let [even, odd] = split.sheet(places);
            if split.row_weight(even, odd) > 0 {
                links.push(link);
            }
        }
        let odd_rows = |link: &Link| split.rows[Parity::Odd][link.odd_rows].lines;
        sort_by_key(&mut links, |link| odd_rows(link).reversed(LineSet::MOST));
        links
    }

    /// From the counts of the sheet's own light join, if it has one, to all that its heavy join
    /// is to weigh.
    pub(super) fn hand_over(&mut self, link: &Link, counts: &mut Counts) {
        let saved = &mut self.all[link.chain].saved;
        self.carry_bytes -= saved.carry_bytes();
        match (link.before, link.after) {
            (None, None) | (Some(Role::Light), Some(Role::Heavy)) => {}
            (Some(_), None) | (Some(Role::Light), Some(Role::Light)) => counts.add_saved(saved),
            (None, Some(Role::Light)) => counts.save(saved),
            (Some(Role::Heavy), Some(Role::Light)) => {
                counts.save(&mut self.spare);
                counts.add_saved(saved);
                std::mem::swap(saved, &mut self.spare);
            }
            (before, Some(Role::Heavy)) => {
                if before.is_some() {
                    counts.add_saved(saved);
                }
                counts.save(saved);
                counts.clear();
            }
        }
        self.carry_bytes += saved.carry_bytes();
    }

    /// The room of the saved counts, up to so many bytes.
    pub(super) fn into_saved(self, mut bytes: usize) -> Vec<Saved> {
        let within = |chain: Chain| {
            let saved = chain.saved.without_carries();
            bytes = bytes.checked_sub(saved.digit_bytes())?;
            Some(saved)
        };
        self.all.into_iter().map_while(within).collect()
    }

    /// What the saved counts take beyond their digits.
    pub(super) fn carry_bytes(&self) -> usize {
        self.carry_bytes
    }
}
