//! A question about placements as a bare set of constraints, built without the library.

/// A square's row and column.
pub(crate) type Cell = (i32, i32);

/// Which sets of cells count.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    Independent,
    /// Independent, with a piece in every group. This names a cell's group.
    OneInEach(fn(Cell) -> Cell),
    Maximal,
    Dominating,
    Total,
}

/// Spots are numbered in the order of the sweep. Each is a cell, or an orbit of cells.
pub(crate) struct Puzzle {
    /// How many pieces each spot takes.
    pub(crate) sizes: Vec<u16>,
    /// Pairs of spots that may not both be taken, the earlier first.
    pub(crate) conflicts: Vec<(usize, usize)>,
    /// Sets of spots of which at least one must be taken, each in order.
    pub(crate) needs: Vec<Vec<usize>>,
}

impl Puzzle {
    /// The placements on `cells` that `turn` leaves as they are.
    pub(crate) fn new(
        cells: &[Cell],
        attacks: &dyn Fn(Cell, Cell) -> bool,
        rule: Rule,
        turn: &dyn Fn(Cell) -> Cell,
    ) -> Self {
        let is_peaceful = !matches!(rule, Rule::Dominating | Rule::Total);
        let clash = |one: &[Cell], other: &[Cell]| {
            let is_pair = |&a: &Cell| other.iter().any(|&b| a != b && attacks(a, b));
            is_peaceful && one.iter().any(is_pair)
        };
        let mut orbits: Vec<Vec<Cell>> = Vec::new();
        for &cell in cells {
            let next = |&last: &Cell| Some(turn(last)).filter(|&image| image != cell);
            if !orbits.iter().flatten().any(|&seen| seen == cell) {
                orbits.push(std::iter::successors(Some(cell), next).collect());
            }
        }
        orbits.retain(|orbit| !clash(orbit, orbit));

        let spots = 0..orbits.len();
        let meets = |guard: Cell, target: Cell| match rule {
            Rule::OneInEach(group) => group(guard) == group(target),
            _ if guard == target => !matches!(rule, Rule::Total),
            _ => attacks(guard, target),
        };
        let guards = |&target: &Cell| {
            let is_guard = |&spot: &usize| orbits[spot].iter().any(|&guard| meets(guard, target));
            spots.clone().filter(is_guard).collect()
        };
        let mut needs: Vec<_> = match rule {
            Rule::Independent => Vec::new(),
            _ => cells.iter().map(guards).collect(),
        };
        needs.sort();
        needs.dedup();
        Self {
            sizes: orbits.iter().map(|orbit| orbit.len() as u16).collect(),
            conflicts: (spots.clone())
                .flat_map(|late| (0..late).map(move |early| (early, late)))
                .filter(|&(early, late)| clash(&orbits[early], &orbits[late]))
                .collect(),
            needs,
        }
        .by_parts()
    }

    /// The same puzzle, with the parts that do not affect each other one after another.
    fn by_parts(self) -> Self {
        let in_needs =
            (self.needs.iter()).flat_map(|need| need.iter().map(|&spot| (need[0], spot)));
        let links: Vec<_> = self.conflicts.iter().copied().chain(in_needs).collect();
        let mut order: Vec<_> = (0..self.sizes.len()).collect();
        let mut part = order.clone();
        while let Some(&(one, other)) = links.iter().find(|link| part[link.0] != part[link.1]) {
            let (old, new) = (part[one].max(part[other]), part[one].min(part[other]));
            part.iter_mut()
                .filter(|it| **it == old)
                .for_each(|it| *it = new);
        }
        order.sort_by_key(|&spot| part[spot]);
        let place = |spot: usize| order.iter().take_while(|&&other| other != spot).count();
        let renamed = |need: &Vec<usize>| need.iter().map(|&spot| place(spot)).collect();
        Self {
            sizes: order.iter().map(|&spot| self.sizes[spot]).collect(),
            conflicts: (self.conflicts.iter())
                .map(|&(early, late)| (place(early), place(late)))
                .collect(),
            needs: self.needs.iter().map(renamed).collect(),
        }
    }
}
