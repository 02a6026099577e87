//! A covering rule as set cover: choose *candidates* so that every *need* has one of its *guards*.
//!
//! A candidate is a cell that may take a piece, and a need is a cell that must be covered. For the
//! placements that a symmetry fixes, each is a whole orbit of cells.

use super::cells::Occupancy;

/// What a chosen set must meet, beside covering every need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// Nothing, so any candidate may be added to a cover.
    Free,
    /// No piece covers another.
    Independent,
    /// Each piece has a private need, which no other piece covers.
    Irredundant,
}

/// A covering question, cell by cell. The symmetry keeps all of it.
pub(crate) struct Cellwise<'a> {
    /// The cells that a piece on each covers, in rising order.
    pub(crate) reach: &'a [Vec<u32>],
    pub(crate) occupancy: &'a [Occupancy],
    pub(crate) needed: &'a [bool],
    pub(crate) condition: Condition,
    pub(crate) symmetry: &'a dyn Fn(usize) -> usize,
}

/// All its lists are in rising order.
#[derive(Clone, Default)]
pub(crate) struct Candidate {
    /// For an orbit, its first.
    pub(crate) cell: usize,
    /// The pieces that it adds: 0 for a given one, which is a candidate only if it must be shown
    /// irredundant. It then has a need of its own, so that it is always chosen.
    pub(crate) weight: usize,
    pub(crate) covers: Vec<u32>,
    /// The needs that could be private to it, since only one of its pieces covers them.
    pub(crate) covers_once: Vec<u32>,
    pub(crate) conflicts: Vec<u32>,
}

#[derive(Clone)]
pub(crate) struct Cover {
    /// In the order of a sweep.
    pub(crate) candidates: Vec<Candidate>,
    /// For each need, the candidates that cover it, in rising order.
    pub(crate) guards: Vec<Vec<u32>>,
    pub(crate) condition: Condition,
}

impl Cellwise<'_> {
    fn orbit(&self, first: usize) -> Vec<usize> {
        let next = |&cell: &usize| Some((self.symmetry)(cell)).filter(|&next| next != first);
        std::iter::successors(Some(first), next).collect()
    }

    fn reached(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.reach[cell].iter().map(|&other| other as usize)
    }

    /// The needs and the open cells that the given pieces leave.
    fn remainder(&self) -> (Vec<bool>, Vec<Occupancy>) {
        let (mut needed, mut occupancy) = (self.needed.to_vec(), self.occupancy.to_vec());
        let is_given = |&cell: &usize| self.occupancy[cell] == Occupancy::Given;
        if self.condition != Condition::Irredundant {
            for given in (0..needed.len()).filter(is_given) {
                occupancy[given] = Occupancy::Empty;
                for cell in self.reached(given) {
                    needed[cell] = false;
                    if self.condition == Condition::Independent {
                        occupancy[cell] = Occupancy::Empty;
                    }
                }
            }
        }
        (needed, occupancy)
    }

    /// The given pieces must not break the condition of independence. `order` has every cell once.
    pub(crate) fn cover(&self, order: &[usize]) -> Cover {
        let (needed, occupancy) = self.remainder();
        let mut seen = vec![false; needed.len()];
        let (mut need_at, mut candidate_at) = (vec![None; seen.len()], vec![None; seen.len()]);
        let (mut needs, mut orbits) = (0, Vec::new());
        for &first in order {
            if seen[first] {
                continue;
            }
            let orbit = self.orbit(first);
            for &cell in &orbit {
                seen[cell] = true;
            }
            if needed[first] {
                need_at[first] = Some(needs);
                needs += 1;
            }
            let breaks_independence = self.condition == Condition::Independent
                && self.reached(first).any(|cell| orbit[1..].contains(&cell));
            if occupancy[first] != Occupancy::Empty && !breaks_independence {
                for &cell in &orbit {
                    candidate_at[cell] = Some(orbits.len() as u32);
                }
                orbits.push(orbit);
            }
        }
        let mut candidates = Vec::new();
        for orbit in orbits {
            let reached = orbit.iter().flat_map(|&cell| self.reached(cell));
            let hits = sorted(reached.filter_map(|cell| need_at[cell]));
            let runs = || hits.chunk_by(u32::eq);
            let mut candidate = Candidate {
                cell: orbit[0],
                weight: orbit.len(),
                covers: runs().map(|run| run[0]).collect(),
                ..Candidate::default()
            };
            match self.condition {
                Condition::Free => {}
                Condition::Independent => {
                    let others = self.reached(orbit[0]).filter(|&cell| cell != orbit[0]);
                    candidate.conflicts = sorted(others.filter_map(|cell| candidate_at[cell]));
                    candidate.conflicts.dedup();
                }
                Condition::Irredundant => {
                    let once = runs().filter(|run| run.len() == 1);
                    candidate.covers_once = once.map(|run| run[0]).collect();
                }
            }
            if occupancy[orbit[0]] == Occupancy::Given {
                candidate.weight = 0;
                candidate.covers.push(needs);
                needs += 1;
            }
            candidates.push(candidate);
        }
        Cover::new(candidates, needs as usize, self.condition).without_implied_needs()
    }
}

fn sorted(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable();
    numbers
}

/// Of two lists in rising order.
pub(crate) fn is_subset(part: &[u32], whole: &[u32]) -> bool {
    if whole.len() > 16 * part.len() {
        return part
            .iter()
            .all(|member| whole.binary_search(member).is_ok());
    }
    let mut rest = whole.iter();
    part.len() <= whole.len()
        && (part.iter()).all(|member| rest.find(|&other| other >= member) == Some(member))
}

impl Cover {
    fn new(candidates: Vec<Candidate>, needs: usize, condition: Condition) -> Self {
        let mut guards = vec![Vec::new(); needs];
        for (index, candidate) in candidates.iter().enumerate() {
            for &need in &candidate.covers {
                guards[need as usize].push(index as u32);
            }
        }
        Self {
            candidates,
            guards,
            condition,
        }
    }

    /// The pairs of a candidate and a need that it covers.
    pub(crate) fn incidences(&self) -> usize {
        self.guards.iter().map(Vec::len).sum()
    }

    /// The pieces of all candidates together.
    pub(crate) fn weight(&self) -> usize {
        self.candidates
            .iter()
            .map(|candidate| candidate.weight)
            .sum()
    }

    pub(crate) fn weight_of(&self, members: &[usize]) -> usize {
        members
            .iter()
            .map(|&member| self.candidates[member].weight)
            .sum()
    }

    /// Whether some need has no guard, so that there is no cover.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.guards.iter().any(Vec::is_empty)
    }

    /// A need is met whenever another is whose guards are among its own. It can still be private.
    fn without_implied_needs(self) -> Self {
        if self.condition == Condition::Irredundant || self.is_hopeless() {
            return self;
        }
        let mut is_implied = vec![false; self.guards.len()];
        for (need, guards) in self.guards.iter().enumerate() {
            if is_implied[need] {
                continue;
            }
            let covers = guards
                .iter()
                .map(|&guard| &self.candidates[guard as usize].covers);
            for &other in covers
                .min_by_key(|covers| covers.len())
                .into_iter()
                .flatten()
            {
                let other = other as usize;
                is_implied[other] |= other != need && is_subset(guards, &self.guards[other]);
            }
        }
        let needs = (0..self.guards.len() as u32).filter(|&need| !is_implied[need as usize]);
        let candidates: Vec<_> = (0..self.candidates.len() as u32).collect();
        self.restricted(&candidates, &needs.collect::<Vec<_>>())
    }

    /// A cover with the same fewest pieces, under no condition. A candidate is of no use if another
    /// covers all that it does, as a star's centre does for a leaf.
    pub(crate) fn reduced(mut self) -> Self {
        /// Each round is cheap, but a path would lose only its ends in each.
        const ROUNDS: usize = 8;
        for _ in 0..ROUNDS {
            let mut is_kept = vec![true; self.candidates.len()];
            for (index, own) in self.candidates.iter().enumerate() {
                let guards = own.covers.iter().map(|&need| &self.guards[need as usize]);
                let is_as_good = |&rival: &u32| {
                    let (rival, other) = (rival as usize, &self.candidates[rival as usize]);
                    rival != index
                        && is_kept[rival]
                        && other.weight <= own.weight
                        && is_subset(&own.covers, &other.covers)
                };
                let rivals = guards.min_by_key(|guards| guards.len());
                is_kept[index] = rivals.is_some_and(|rivals| !rivals.iter().any(is_as_good));
            }
            let kept: Vec<_> = (0..is_kept.len() as u32)
                .filter(|&index| is_kept[index as usize])
                .collect();
            if kept.len() == is_kept.len() {
                break;
            }
            let needs: Vec<_> = (0..self.guards.len() as u32).collect();
            self = self.restricted(&kept, &needs).without_implied_needs();
        }
        self
    }

    fn restricted(&self, candidates: &[u32], needs: &[u32]) -> Self {
        let renumbered = |list: &[u32], kept: &[u32]| {
            let places = list.iter().filter_map(|old| kept.binary_search(old).ok());
            places.map(|place| place as u32).collect()
        };
        let kept = candidates.iter().map(|&index| {
            let old = &self.candidates[index as usize];
            Candidate {
                covers: renumbered(&old.covers, needs),
                covers_once: renumbered(&old.covers_once, needs),
                conflicts: renumbered(&old.conflicts, candidates),
                ..*old
            }
        });
        Self::new(kept.collect(), needs.len(), self.condition)
    }

    /// With the candidates in the opposite order.
    pub(crate) fn reversed(&self) -> Self {
        let last = (self.candidates.len() as u32).saturating_sub(1);
        let turned = self.candidates.iter().rev().map(|old| Candidate {
            conflicts: old
                .conflicts
                .iter()
                .rev()
                .map(|rival| last - rival)
                .collect(),
            ..old.clone()
        });
        Self::new(turned.collect(), self.guards.len(), self.condition)
    }

    /// The parts that do not affect each other, such as the bishop's two colours.
    pub(crate) fn parts(&self) -> Vec<Self> {
        debug_assert!(
            !self.is_hopeless(),
            "a need with no guard would be in no part"
        );
        let mut candidate_seen = vec![false; self.candidates.len()];
        let mut need_seen = vec![false; self.guards.len()];
        let mut parts = Vec::new();
        for start in 0..self.candidates.len() as u32 {
            let (mut candidates, mut needs, mut waiting) = (Vec::new(), Vec::new(), vec![start]);
            while let Some(index) = waiting.pop() {
                if std::mem::replace(&mut candidate_seen[index as usize], true) {
                    continue;
                }
                candidates.push(index);
                let candidate = &self.candidates[index as usize];
                waiting.extend(&candidate.conflicts);
                for &need in &candidate.covers {
                    if !std::mem::replace(&mut need_seen[need as usize], true) {
                        needs.push(need);
                        waiting.extend(&self.guards[need as usize]);
                    }
                }
            }
            if !candidates.is_empty() {
                candidates.sort_unstable();
                needs.sort_unstable();
                parts.push(self.restricted(&candidates, &needs));
            }
        }
        parts
    }
}
