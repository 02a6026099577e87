//! Each rule against its plain twin, which tries every set, on random pieces, boards and graphs.

use std::collections::{BTreeSet, HashMap};

use menace::board::{Network, Shape, Wrap};
use menace::pieces::RuntimePiece;
use menace::placement::{CountError, Method, Pieces, Placement, Rule, merge};
use menace::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const RULES: [Rule; 5] = [
    Rule::Independent,
    Rule::Maximal,
    Rule::Dominating,
    Rule::Total,
    Rule::Minimal,
];

/// A bit for each cell.
type Set = u32;

/// A board with a piece, worked out here without the library's help.
struct Ground {
    placements: Placements,
    squares: Vec<Square>,
    attacks: Vec<Set>,
    /// The board's own symmetries, some of which the piece may lack.
    generators: Vec<Vec<usize>>,
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..32).filter(move |cell| set >> cell & 1 == 1)
}

fn image(set: Set, table: &[usize]) -> Set {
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

    fn rectangle(rng: &mut ChaCha8Rng) -> Self {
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

    fn honeycomb(rng: &mut ChaCha8Rng) -> Self {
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

    fn cuboid(rng: &mut ChaCha8Rng) -> Self {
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

    fn mobius(rng: &mut ChaCha8Rng) -> Self {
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
    fn graph(rng: &mut ChaCha8Rng) -> Self {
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

    fn group(&self) -> BTreeSet<Vec<usize>> {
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

struct Case {
    question: Placements,
    squares: Vec<Square>,
    /// Every placement, with the least of its class.
    classes: HashMap<Set, Set>,
    distinct: bool,
}

impl Case {
    fn random(rng: &mut ChaCha8Rng, rule: Rule) -> Self {
        let grounds = [
            Ground::rectangle,
            Ground::rectangle,
            Ground::rectangle,
            Ground::honeycomb,
            Ground::cuboid,
            Ground::mobius,
            Ground::graph,
        ];
        let ground = grounds.choose(rng).unwrap()(rng);
        let cells = ground.squares.len();
        let mut shuffled: Vec<_> = (0..cells).collect();
        shuffled.shuffle(rng);
        let mut some = |from: usize| -> Set {
            let wanted = *[0, 0, 0, 1, 2].choose(rng).unwrap();
            shuffled
                .iter()
                .skip(from)
                .take(wanted)
                .map(|cell| 1 << cell)
                .sum()
        };
        let is_peaceful = matches!(rule, Rule::Independent | Rule::Maximal);
        let (given, without, exempt) = (some(0), some(2), if is_peaceful { 0 } else { some(3) });
        let distinct = rng.random_bool(0.4);

        let attacked = |set: Set| members(set).fold(0, |all, cell| all | ground.attacks[cell]);
        let is_independent = |set: Set| attacked(set) & set == 0;
        let all: Set = (1 << cells) - 1;
        let dominates = |set: Set| attacked(set) | set | exempt == all;
        let keeps_rule = |set: Set| match rule {
            Rule::Independent => is_independent(set),
            Rule::Maximal => {
                is_independent(set)
                    && !members(all & !set & !without).any(|cell| is_independent(set | 1 << cell))
            }
            Rule::Dominating => dominates(set),
            Rule::Total => attacked(set) | exempt == all,
            _ => dominates(set) && !members(set).any(|cell| dominates(set ^ 1 << cell)),
        };
        let relation = |from: usize, to: usize| {
            ground.attacks[from] >> to & 1 == 1
                || is_peaceful && ground.attacks[to] >> from & 1 == 1
        };
        let mut group = ground.group();
        group.retain(|table| {
            [given, without, exempt]
                .iter()
                .all(|&set| image(set, table) == set)
                && (0..cells).all(|from| {
                    (0..cells).all(|to| relation(from, to) == relation(table[from], table[to]))
                })
        });
        let class = |set| {
            if distinct {
                group.iter().map(|table| image(set, table)).min().unwrap()
            } else {
                set
            }
        };
        let sets =
            (0..=all).filter(|&set| set & given == given && set & without == 0 && keeps_rule(set));

        let squares = |set| members(set).map(|cell| ground.squares[cell]);
        let question = ground
            .placements
            .clone()
            .rule(rule)
            .given(squares(given))
            .without(squares(without))
            .exempt(squares(exempt));
        Self {
            question: if distinct {
                question.distinct()
            } else {
                question
            },
            classes: sets.map(|set| (set, class(set))).collect(),
            squares: ground.squares.clone(),
            distinct,
        }
    }

    fn all(&self) -> BTreeSet<Set> {
        self.classes.values().copied().collect()
    }

    fn each(&self) -> Vec<u64> {
        let mut each = Vec::new();
        for pieces in self.all().iter().map(|set| set.count_ones() as usize) {
            each.resize(each.len().max(pieces + 1), 0);
            each[pieces] += 1;
        }
        each
    }

    fn class_of(&self, placement: Result<Placement, CountError>) -> Set {
        let cell = |square| 1 << self.squares.binary_search(square).unwrap();
        self.classes[&placement.unwrap().squares().iter().map(cell).sum::<Set>()]
    }
}

fn for_cases(
    seed: u64,
    cases: usize,
    rules: &[Rule],
    check: impl Fn(&Case, Rule, &mut ChaCha8Rng),
) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for &rule in rules.iter().cycle().take(cases) {
        check(&Case::random(&mut rng, rule), rule, &mut rng);
    }
}

#[test]
fn every_method_counts_what_trying_every_set_does() {
    for_cases(1, 1000, &RULES, |case, rule, rng| {
        let each = case.each();
        let fewest = each.iter().position(|&count| count > 0);
        let methods = match rule {
            Rule::Independent => [Method::Plain, Method::Frontier],
            _ => [Method::Guards, Method::Needs],
        };
        for method in methods {
            let question = case.question.clone().method(method);
            let count = |pieces| question.clone().pieces(pieces).count().unwrap();
            if fewest.is_some() {
                assert_eq!(question.count_each().unwrap(), each, "{question:?}");
            }
            assert_eq!(count(Pieces::Any), each.iter().sum::<u64>(), "{question:?}");
            assert_eq!(
                count(Pieces::Min),
                fewest.map_or(0, |fewest| each[fewest]),
                "{question:?}"
            );
            assert_eq!(
                count(Pieces::Max),
                each.last().copied().unwrap_or(0),
                "{question:?}"
            );
            let pieces = (fewest.unwrap_or(0) + rng.random_range(0..4)).max(2);
            assert_eq!(
                count(pieces.into()),
                each.get(pieces).copied().unwrap_or(0),
                "{pieces} {question:?}"
            );
            assert_eq!(question.fewest().unwrap(), fewest, "{question:?}");
            assert_eq!(
                question.most().unwrap(),
                each.len().saturating_sub(1),
                "{question:?}"
            );
        }
    });
}

#[test]
fn each_placement_is_listed_once_and_can_be_drawn() {
    for_cases(2, 300, &RULES, |case, _, rng| {
        let (pieces, mut expected) = (
            *[Pieces::Any, Pieces::Min, Pieces::Max].choose(rng).unwrap(),
            case.all(),
        );
        let sizes = expected.iter().map(|set| set.count_ones());
        let size = if pieces == Pieces::Min {
            sizes.min()
        } else {
            sizes.max()
        };
        expected.retain(|set| pieces == Pieces::Any || Some(set.count_ones()) == size);
        let question = case.question.clone().pieces(pieces);
        let listed: Vec<_> = question
            .list()
            .unwrap()
            .map(|found| case.class_of(found))
            .collect();
        assert_eq!(listed.len(), expected.len(), "{question:?}");
        assert_eq!(
            BTreeSet::from_iter(listed.clone()),
            expected,
            "{question:?}"
        );
        let drawn = question
            .sample()
            .unwrap()
            .next()
            .map(|found| case.class_of(found));
        assert!(
            drawn.map_or(expected.is_empty(), |drawn| expected.contains(&drawn)),
            "{question:?}"
        );
        if !case.distinct {
            let index = rng.random_range(0..=listed.len());
            let nth = question
                .nth(index as u64)
                .transpose()
                .map(|found| case.class_of(found));
            assert_eq!(nth, listed.get(index).copied(), "{question:?}");
        }
    });
}

#[test]
fn shards_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let merged = std::cell::Cell::new(0);
    for_cases(3, 80, &RULES[1..], |case, _, rng| {
        let pieces = *[Pieces::Any, Pieces::Min, Pieces::Max].choose(rng).unwrap();
        let method = *[Method::Guards, Method::Needs].choose(rng).unwrap();
        let question = case.question.clone().pieces(pieces).method(method);
        let files = [0, 1].map(|shard| folder.path().join(format!("{}-{shard}", merged.get())));
        for (shard, file) in (0..).zip(&files) {
            match question.clone().shard(shard, 2).checkpoint(file).count() {
                // With no cell or no cover there is nothing to share.
                Err(CountError::Indivisible { .. }) if case.classes.len() <= 1 => return,
                counted => _ = counted.unwrap(),
            }
        }
        assert_eq!(
            merge(files).unwrap().counts(),
            [question.count().unwrap()],
            "{question:?}"
        );
        merged.set(merged.get() + 1);
    });
    assert!(merged.get() > 40);
}
