//! Each rule against its plain twin, which tries every set, on random pieces, boards and graphs.

use std::collections::{BTreeSet, HashMap};

use menace::placement::{CountError, Method, Pieces, Placement, Rule, merge};
use menace::prelude::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::ground::{Ground, Set, image, members};

const RULES: [Rule; 5] = [
    Rule::Independent,
    Rule::Maximal,
    Rule::Dominating,
    Rule::Total,
    Rule::Minimal,
];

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
