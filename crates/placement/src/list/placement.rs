use crate::graph::{Cells, Man, Permutation};
use menace_piece::board::Square;
use menace_piece::piece::{Kind, Placed};
use menace_piece::pieces::RuntimePiece;

/// Pieces that keep the question's [`Rule`](crate::Rule).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Placement {
    squares: Vec<Square>,
    kinds: Vec<RuntimePiece>,
    /// Empty if there is one side.
    sides: Vec<usize>,
    obstacles: Vec<Square>,
    safe: Option<usize>,
}

#[cfg(feature = "serde")]
menace_base::deserialize_checked!(Placement {
    squares: Vec<Square>,
    kinds: Vec<RuntimePiece>,
    #[serde(default)]
    sides: Vec<usize>,
    #[serde(default)]
    obstacles: Vec<Square>,
    safe: Option<usize>,
});

impl Placement {
    /// The men are sorted.
    pub(crate) fn new(cells: &dyn Cells, men: &[Man]) -> Self {
        let (kinds, sides) = (cells.question().subject.kinds(), cells.question().sides());
        let of_a_side = kinds.len().max(1);
        let (pieces, obstacles): (Vec<Man>, _) =
            men.iter().partition(|man| man.kind < of_a_side * sides);
        let squares = |men: &[Man]| men.iter().map(|man| cells.square(man.cell)).collect();
        let kind = |man: &Man| kinds.get(man.kind % of_a_side).copied().cloned();
        Self {
            squares: squares(&pieces),
            kinds: pieces.iter().filter_map(kind).collect(),
            sides: (pieces.iter().filter(|_| sides > 1))
                .map(|man| man.kind / of_a_side)
                .collect(),
            obstacles: squares(&obstacles),
            safe: cells.safe_cells(men),
        }
    }

    #[cfg(feature = "serde")]
    fn fault(&self) -> Option<String> {
        let (pieces, mut taken) = (self.squares.len(), std::collections::BTreeSet::new());
        for (list, length) in [("kinds", self.kinds.len()), ("sides", self.sides.len())] {
            if length != 0 && length != pieces {
                return Some(format!(
                    "`{list}` has the length {length}, and `squares` {pieces}"
                ));
            }
        }
        let mut men = self.squares.iter().chain(&self.obstacles);
        let shared = men.find(|&square| !taken.insert(square))?;
        Some(format!("two men stand on {shared}"))
    }

    /// The [side](crate::Placements::sides) of each piece, from 0, in the order of the squares.
    pub fn sides(&self) -> impl Iterator<Item = usize> {
        (0..self.squares.len()).map(|piece| self.sides.get(piece).copied().unwrap_or(0))
    }

    /// The squares of the [obstacles](crate::Placements::obstacles), row by row.
    #[must_use]
    pub fn obstacles(&self) -> &[Square] {
        &self.obstacles
    }

    /// How many empty squares no piece attacks, if the question is about those.
    #[must_use]
    pub fn safe_squares(&self) -> Option<usize> {
        self.safe
    }

    /// The squares of the pieces, row by row, the given ones among them.
    #[must_use]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The pieces in the same order. A placement [by a rule](crate::Placements::by_rule) has no
    /// kinds, and gives none.
    pub fn pieces(&self) -> impl Iterator<Item = Placed<&RuntimePiece>> {
        self.kinds
            .iter()
            .zip(&self.squares)
            .map(|(kind, square)| kind.at(square.row(), square.column()))
    }
}

/// Sorted.
pub(crate) fn with_given(cells: &dyn Cells, mut men: Vec<Man>) -> Vec<Man> {
    men.extend(cells.given());
    men.sort_unstable();
    men
}

/// What each symmetry makes of a placement, sorted. The least stands for their class.
pub(super) fn images(group: &[Permutation], men: &[Man]) -> impl Iterator<Item = Vec<Man>> {
    group.iter().map(|symmetry| {
        let mut image: Vec<_> = men.iter().map(|&man| symmetry.apply(man)).collect();
        image.sort_unstable();
        image
    })
}
