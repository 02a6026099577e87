//! Random pieces, boards and graphs for the plain twin.

use std::collections::BTreeSet;

use menace::board::{Network, Shape, Wrap};
use menace::pieces::RuntimePiece;
use menace::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// A bit for each cell.
pub(crate) type Set = u32;

/// A board with a piece, worked out here without the library's help.
pub(crate) struct Ground {
    pub(crate) placements: Placements,
    pub(crate) squares: Vec<Square>,
    pub(crate) attacks: Vec<Set>,
    /// The board's own symmetries, some of which the piece may lack.
    generators: Vec<Vec<usize>>,
}

pub(crate) fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..32).filter(move |cell| set >> cell & 1 == 1)
}

pub(crate) fn image(set: Set, table: &[usize]) -> Set {
    members(set).map(|cell| 1 << table[cell]).sum()
}

impl Ground {
    fn new(
        placements: Placements,
        squares: Vec<Square>,
        attacks: impl Fn((isize, isize), (isize, isize)) -> bool,
        generators: &[&dyn Fn(isize, isize) -> (isize, isize)],
    ) -> Self {
        let at: Vec<_> = squares
            .iter()
            .map(|at| (at.row() as isize, at.column() as isize))
            .collect();
        let attacked = |&from: &_| {
            (0..at.len())
                .filter(|&to| at[to] != from && attacks(from, at[to]))
                .map(|to| 1 << to)
                .sum::<Set>()
        };
        let table = |motion: &&dyn Fn(_, _) -> _| {
            let cell =
                |&(row, column): &_| at.iter().position(|&other| other == motion(row, column));
            at.iter().map(cell).collect::<Option<Vec<_>>>()
        };
        Self {
            placements,
            squares,
            attacks: at.iter().map(attacked).collect(),
            generators: generators.iter().filter_map(table).collect(),
        }
    }

    pub(crate) fn rectangle(rng: &mut ChaCha8Rng) -> Self {
        let terms = [
            "W", "F", "N", "K", "R", "B", "Q", "D", "fW", "fF", "fR", "frF", "lW", "NN", "R2", "mW",
        ];
        let terms: Vec<_> = (0..rng.random_range(1..3))
            .map(|_| *terms.choose(rng).unwrap())
            .collect();
        let piece: RuntimePiece = terms.join("+").parse().unwrap();
        let wrap = *[
            Wrap::Neither,
            Wrap::Neither,
            Wrap::Rows,
            Wrap::Columns,
            Wrap::Both,
        ]
        .choose(rng)
        .unwrap();
        let (rows, columns) = *[
            (0, 0),
            (1, 1),
            (1, 7),
            (2, 2),
            (2, 5),
            (3, 3),
            (3, 3),
            (3, 4),
            (4, 3),
        ]
        .choose(rng)
        .unwrap();
        let board = Board::new(rows, columns).wrapping(wrap);
        let square = |(row, column)| Square::new(row as usize, column as usize);
        let attacks = |from, to| {
            piece.moves().rays().iter().any(|ray| {
                let mut reached = board
                    .ride(square(from), ray.step())
                    .take(ray.capture_range() as usize);
                reached.any(|reached| reached == square(to))
            })
        };
        let (wraps_rows, wraps_columns) = (
            matches!(wrap, Wrap::Rows | Wrap::Both),
            matches!(wrap, Wrap::Columns | Wrap::Both),
        );
        let (rows, columns) = (rows as isize, columns as isize);
        Self::new(
            Placements::of(&piece).on(board),
            board.squares().collect(),
            attacks,
            &[
                &|row, column| (rows - 1 - row, column),
                &|row, column| (row, columns - 1 - column),
                &|row, column| {
                    if wraps_rows == wraps_columns {
                        (column, row)
                    } else {
                        (row, column)
                    }
                },
                &|row, column| ((row + isize::from(wraps_rows)) % rows, column),
                &|row, column| (row, (column + isize::from(wraps_columns)) % columns),
            ],
        )
    }

    fn shaped(piece: &str, shape: Shape) -> (Placements, Vec<Square>) {
        let piece: RuntimePiece = piece.parse().unwrap();
        (
            Placements::of(piece).on_shape(shape),
            shape.squares().collect(),
        )
    }

    pub(crate) fn honeycomb(rng: &mut ChaCha8Rng) -> Self {
        let (piece, distances) = [("R", 1..=9), ("W", 1..=1), ("D", 2..=2)]
            .choose(rng)
            .unwrap()
            .clone();
        let attacks = |from: (isize, isize), to: (isize, isize)| {
            let (up, right) = (to.0 - from.0, to.1 - from.1);
            up * right * (up + right) == 0 && distances.contains(&up.abs().max(right.abs()))
        };
        let side = rng.random_range(0..=5_i32) as isize;
        if side == 5 {
            let (placements, squares) = Self::shaped(piece, Shape::Hexagon(2));
            return Self::new(
                placements,
                squares,
                attacks,
                &[&|row, column| (column, row), &|row, column| {
                    (row + column - 1, 2 - row)
                }],
            );
        }
        let (placements, squares) = Self::shaped(piece, Shape::Triangle(side as usize));
        Self::new(
            placements,
            squares,
            attacks,
            &[&|row, column| (column, row), &|row, column| {
                (row, side - 1 - row - column)
            }],
        )
    }

    pub(crate) fn cuboid(rng: &mut ChaCha8Rng) -> Self {
        let piece = *["W", "F", "K", "N", "R", "Q"].choose(rng).unwrap();
        let (layers, rows, columns) = *[(2, 2, 2), (2, 2, 3), (3, 2, 2), (2, 3, 2)]
            .choose(rng)
            .unwrap();
        let (placements, squares) = Self::shaped(
            piece,
            Shape::Box(layers as usize, rows as usize, columns as usize),
        );
        let attacks = |from: (isize, isize), to: (isize, isize)| {
            let mut far = [
                to.0 / rows - from.0 / rows,
                to.0 % rows - from.0 % rows,
                to.1 - from.1,
            ]
            .map(isize::abs);
            far.sort_unstable();
            match piece {
                "W" => far == [0, 0, 1],
                "F" => far == [0, 1, 1],
                "N" => far == [0, 1, 2],
                "K" => far[2] == 1,
                "R" => far[1] == 0,
                _ => far.iter().all(|&part| part == 0 || part == far[2]),
            }
        };
        let generators: [&dyn Fn(isize, isize) -> _; 6] = [
            &|row, column| ((layers - 1 - row / rows) * rows + row % rows, column),
            &|row, column| (row / rows * rows + rows - 1 - row % rows, column),
            &|row, column| (row, columns - 1 - column),
            &|row, column| {
                if rows == columns {
                    (row / rows * rows + column, row % rows)
                } else {
                    (row, column)
                }
            },
            &|row, column| {
                if layers == rows {
                    (row % rows * rows + row / rows, column)
                } else {
                    (row, column)
                }
            },
            &|row, column| {
                if layers == columns {
                    (column * rows + row % rows, row / rows)
                } else {
                    (row, column)
                }
            },
        ];
        Self::new(placements, squares, attacks, &generators)
    }

    pub(crate) fn mobius(rng: &mut ChaCha8Rng) -> Self {
        let piece = *["W", "F", "K", "N", "R", "Q"].choose(rng).unwrap();
        let (rows, columns) = *[(1, 5), (2, 5), (3, 3), (3, 4), (4, 2), (4, 1)]
            .choose(rng)
            .unwrap();
        let (placements, squares) =
            Self::shaped(piece, Shape::Mobius(rows as usize, columns as usize));
        let piece: RuntimePiece = piece.parse().unwrap();
        // The strip, laid out again and again with every other copy upside down.
        let attacks = |from: (isize, isize), to: (isize, isize)| {
            (-4..=4).any(|copy: isize| {
                let up = if copy % 2 == 0 { to.0 } else { rows - 1 - to.0 } - from.0;
                let right = to.1 + copy * columns - from.1;
                piece.moves().rays().iter().any(|ray| {
                    let mut steps = (1..20).take(ray.capture_range() as usize);
                    steps.any(|steps| (steps * ray.step().0, steps * ray.step().1) == (up, right))
                })
            })
        };
        let generators: [&dyn Fn(isize, isize) -> _; 2] = [
            &|row, column| {
                if column + 1 == columns {
                    (rows - 1 - row, 0)
                } else {
                    (row, column + 1)
                }
            },
            &|row, column| (row, columns - 1 - column),
        ];
        Self::new(placements, squares, attacks, &generators)
    }

    /// Small enough to try every permutation as a symmetry.
    pub(crate) fn graph(rng: &mut ChaCha8Rng) -> Self {
        let (vertices, density) = (rng.random_range(1..=6), rng.random_range(0.1..0.8));
        let pairs = (0..vertices).flat_map(|one| (0..one).map(move |other| (one, other)));
        let edges: Vec<_> = pairs.filter(|_| rng.random_bool(density)).collect();
        let network = Network::new(vertices, edges.clone()).unwrap();
        let attacks = |from: (isize, isize), to: (isize, isize)| {
            edges.contains(&(from.1.max(to.1) as usize, from.1.min(to.1) as usize))
        };
        let generators: [&dyn Fn(isize, isize) -> _; 2] = [
            &|_, vertex| (0, (vertex + 1) % vertices as isize),
            &|_, vertex| (0, if vertex < 2 { 1 - vertex } else { vertex }),
        ];
        Self::new(
            Placements::of_network(&network),
            network.squares().collect(),
            attacks,
            &generators,
        )
    }

    pub(crate) fn group(&self) -> BTreeSet<Vec<usize>> {
        let (mut group, mut waiting) = (
            BTreeSet::new(),
            vec![(0..self.squares.len()).collect::<Vec<_>>()],
        );
        while let Some(table) = waiting.pop() {
            if group.insert(table.clone()) {
                waiting.extend(
                    self.generators
                        .iter()
                        .map(|then| table.iter().map(|&cell| then[cell]).collect()),
                );
            }
        }
        group
    }
}
