//! The two colours, and one placement on a colour for each class under the board's symmetries.

use crate::graph::Graph;
use crate::method::Need;
use crate::question::conflicts::Pattern;
use crate::question::setup::Setup;
use menace_base::bits::{Mask, bits};
use menace_base::sort::sort_by_key;
use menace_piece::board::{Square, Symmetry, Wrap};

/// Of one colour. That is a board of 22×22, far past what can be listed.
pub(super) const MOST_SQUARES: usize = 256;

/// Squares of one colour, by their places in it.
pub(super) type Set = Mask<{ MOST_SQUARES / 64 }>;

pub(super) struct Colouring {
    /// The smaller first.
    pub(super) colours: [Colour; 2],
    /// Whether a symmetry exchanges them.
    pub(super) are_alike: bool,
    /// Whether pieces on one colour conflict as bishops, rather than not at all.
    pub(super) has_bishops: bool,
}

#[derive(Clone)]
pub(super) struct Colour {
    /// Orbit by orbit.
    pub(super) squares: Vec<Square>,
    /// For each square, the later ones of this colour that it leaves free.
    pub(super) later: Vec<Set>,
    /// For each square, those of the other colour that it leaves free.
    pub(super) spared: Vec<Set>,
    others: usize,
    /// Where each symmetry that keeps the colour takes each square.
    images: Vec<Vec<usize>>,
}

/// A task: some pieces, and the squares on which more may follow.
pub(super) struct Seed {
    pub(super) pieces: usize,
    pub(super) open: Set,
    pub(super) free: Set,
    pub(super) weight: u32,
}

impl Colouring {
    pub(super) fn new(setup: &Setup, graph: &Graph) -> Result<Self, Need> {
        const NEED: Need = "a leaper that always changes colour, or that and the bishop";
        let square = |vertex: usize| setup.board.square_at(graph.vertices[vertex].man.cell);
        let (dark, has_bishops) = match graph.two_colouring() {
            Some(dark) => (dark, false),
            None if is_bishop_on_each_colour(setup) => (
                (0..graph.len())
                    .map(|vertex| (square(vertex).row() + square(vertex).column()) % 2 == 0)
                    .collect(),
                true,
            ),
            None => return Err(NEED),
        };
        let mut sides: [Vec<_>; 2] = (0..graph.len()).partition(|&vertex| dark[vertex]).into();
        sort_by_key(&mut sides, Vec::len);
        if sides[1].len() > MOST_SQUARES {
            return Err("a smaller board");
        }
        let takes = |turn: Symmetry, from: &[usize], to: &[usize]| {
            let lands = |&vertex: &usize| {
                to.iter()
                    .any(|&other| square(other) == turn.apply(setup.board, square(vertex)))
            };
            from.len() == to.len() && from.iter().all(lands)
        };
        let turns = setup.turns();
        let are_alike = turns.iter().any(|&turn| takes(turn, &sides[0], &sides[1]));
        let turns: Vec<_> = turns
            .into_iter()
            .filter(|&turn| takes(turn, &sides[0], &sides[0]))
            .collect();
        for side in &mut sides {
            sort_by_key(side, |&vertex| {
                turns
                    .iter()
                    .map(|turn| turn.apply(setup.board, square(vertex)))
                    .min()
            });
        }
        let colours = [0, 1].map(|own| {
            let (own, other) = (&sides[own], &sides[1 - own]);
            let squares: Vec<_> = own.iter().map(|&vertex| square(vertex)).collect();
            let left_free = |vertex, side: &[usize], first| {
                (first..side.len())
                    .filter(|&place| !graph.adjacent(vertex, side[place]))
                    .collect()
            };
            let image = |turn: &Symmetry| {
                let place = |&from| {
                    squares
                        .iter()
                        .position(|&to| to == turn.apply(setup.board, from))
                };
                squares.iter().filter_map(place).collect()
            };
            Colour {
                later: own
                    .iter()
                    .zip(1..)
                    .map(|(&vertex, next)| left_free(vertex, own, next))
                    .collect(),
                spared: own
                    .iter()
                    .map(|&vertex| left_free(vertex, other, 0))
                    .collect(),
                others: other.len(),
                images: turns.iter().map(image).collect(),
                squares,
            }
        });
        Ok(Self {
            colours,
            are_alike,
            has_bishops,
        })
    }
}

fn is_bishop_on_each_colour(setup: &Setup) -> bool {
    let is_diagonal_or_odd = |&(rows, columns): &(isize, isize)| {
        rows.abs() == columns.abs() || (rows + columns) % 2 != 0
    };
    let pattern = setup
        .conflicts
        .pattern()
        .filter(|_| setup.board.wrap() == Wrap::Neither);
    pattern.is_some_and(|pattern| {
        pattern.rides(&Pattern::BISHOP) && pattern.offsets().iter().all(is_diagonal_or_odd)
    })
}

impl Colour {
    pub(super) fn symmetries(&self) -> usize {
        self.images.len()
    }

    /// Every placement meets some orbit first. What it has there is taken up to symmetry, and the
    /// next piece cuts the work finer.
    pub(super) fn seeds(&self, most_pieces: usize) -> Vec<Seed> {
        let empty = Seed {
            pieces: 0,
            open: (0..self.squares.len()).collect(),
            free: (0..self.others).collect(),
            weight: 1,
        };
        let mut seeds = vec![Seed {
            open: Set::default(),
            ..empty
        }];
        let mut first = 0;
        while first < self.squares.len() {
            let end = self
                .images
                .iter()
                .map(|image| image[first] + 1)
                .fold(first, usize::max);
            for subset in (1..1u64 << (end - first))
                .filter(|subset| subset.count_ones() as usize <= most_pieces)
            {
                let image = |image: &Vec<usize>| {
                    bits(subset)
                        .map(|place| 1 << (image[first + place] - first))
                        .sum()
                };
                let images: Vec<u64> = self.images.iter().map(image).collect();
                let seed = bits(subset).try_fold(Seed { ..empty }, |seed, place| {
                    self.with(&seed, first + place)
                });
                let Some(mut seed) = seed.filter(|_| images.iter().all(|&image| image >= subset))
                else {
                    continue;
                };
                seed.weight =
                    (images.len() / images.iter().filter(|&&image| image == subset).count()) as u32;
                if seed.pieces < most_pieces {
                    seeds.extend(
                        (end..self.squares.len()).filter_map(|next| self.with(&seed, next)),
                    );
                }
                seeds.push(Seed {
                    open: Set::default(),
                    ..seed
                });
            }
            first = end;
        }
        seeds
    }

    fn with(&self, seed: &Seed, place: usize) -> Option<Seed> {
        seed.open.contains(place).then(|| Seed {
            pieces: seed.pieces + 1,
            open: seed.open & self.later[place],
            free: seed.free & self.spared[place],
            weight: seed.weight,
        })
    }
}
