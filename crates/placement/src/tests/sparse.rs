//! Elimination, the solver and the bounds on the most and the fewest.

use std::sync::{Arc, Mutex};

use rand::RngExt;

use crate::random::{Random, estimator};
use crate::{Method, Pieces, Placements, Rule};
use menace_base::bits::bits;
use menace_piece::board::{Board, Network, Square, Wrap};
use menace_piece::pieces::{King, Knight, Queen, Rook};

const RULES: [Rule; 4] = [
    Rule::Independent,
    Rule::Dominating,
    Rule::Total,
    Rule::Maximal,
];

/// Also each vertex's neighbours as a mask.
fn random_graph(vertices: usize, degree: f64, random: &mut Random) -> (Network, Vec<u64>) {
    let (mut edges, mut masks) = (Vec::new(), vec![0; vertices]);
    for a in 0..vertices {
        for b in (0..a).filter(|_| random.random_bool((degree / vertices as f64).min(0.9))) {
            edges.push((a, b));
            masks[a] |= 1 << b;
            masks[b] |= 1 << a;
        }
    }
    (Network::new(vertices, edges).unwrap(), masks)
}

fn obeys(rule: Rule, masks: &[u64], set: u64) -> bool {
    let attacked = bits(set).fold(0, |all, vertex| all | masks[vertex]);
    let is_all = |covered: u64| covered.count_ones() as usize == masks.len();
    match rule {
        Rule::Independent => attacked & set == 0,
        Rule::Total => is_all(attacked),
        Rule::Maximal => attacked & set == 0 && is_all(attacked | set),
        _ => is_all(attacked | set),
    }
}

#[test]
fn elimination_counts_what_trying_every_set_does() {
    let mut random = estimator();
    for (case, rule) in RULES.into_iter().cycle().take(240).enumerate() {
        let vertices = 1 + case % 13;
        let (network, masks) = random_graph(vertices, random.random_range(1.0..5.0), &mut random);
        let given = u64::from(case % 3 == 0);
        let mut each = vec![0u64; vertices + 1];
        for set in
            (0..1 << vertices).filter(|&set| set & given == given && obeys(rule, &masks, set))
        {
            each[set.count_ones() as usize] += 1;
        }
        let question = Placements::of_network(&network)
            .rule(rule)
            .method(Method::Elimination);
        let question = question.given(bits(given).map(|vertex| Square::new(0, vertex)));
        let count = |pieces| question.clone().pieces(pieces).count().unwrap();
        assert_eq!(count(Pieces::Any), each.iter().sum::<u64>(), "{question:?}");
        for (pieces, &expected) in each.iter().enumerate().skip(1) {
            assert_eq!(count(pieces.into()), expected, "{pieces} {question:?}");
        }
        let fewest = each.iter().position(|&count| count > 0);
        let most = each.iter().rposition(|&count| count > 0);
        assert_eq!(question.fewest().unwrap(), fewest, "{question:?}");
        assert_eq!(question.most_if_any().unwrap(), most, "{question:?}");
        assert_eq!(count(Pieces::Max), most.map_or(0, |most| each[most]));
    }
}

/// Every report must hold a placement, and a bound on the far side of the answer.
#[cfg(feature = "solver")]
#[test]
fn the_solver_agrees_with_elimination_and_its_bounds_close_in() {
    let (mut random, mut searches) = (estimator(), 0);
    for rule in RULES.into_iter().cycle().take(60) {
        let (network, masks) = random_graph(36, 4.0, &mut random);
        let question = Placements::of_network(&network).rule(rule);
        let extreme = |question: Placements| match rule {
            Rule::Independent => question.most_if_any().unwrap(),
            _ => question.fewest().unwrap(),
        };
        let expected = extreme(question.clone().method(Method::Elimination));
        let reports = Arc::new(Mutex::new(Vec::new()));
        let noted = Arc::clone(&reports);
        let question = question
            .method(Method::Solver)
            .on_bounds(move |best, bound| {
                let set = best
                    .squares()
                    .iter()
                    .map(|square| 1 << square.column())
                    .sum();
                assert!(obeys(rule, &masks, set));
                noted.lock().unwrap().push((best.squares().len(), bound));
            });
        assert_eq!(extreme(question), expected, "{rule}");
        let reports = reports.lock().unwrap();
        assert_eq!(reports.last().copied(), expected.zip(expected), "{rule}");
        let gaps: Vec<_> = reports
            .iter()
            .map(|&(best, bound)| best.abs_diff(bound))
            .collect();
        assert!(gaps.is_sorted_by(|a, b| a > b), "{reports:?}");
        searches += usize::from(gaps.len() > 1);
    }
    assert!(
        searches >= 8,
        "the first bounds left {searches} to the solver"
    );
}

/// The solver takes five times as long on these boards, or more.
#[cfg(feature = "solver")]
#[test]
fn the_planner_keeps_the_solver_for_irregular_graphs() {
    let question = |piece: &str, board: &str| {
        Placements::of(piece.parse::<menace_piece::pieces::RuntimePiece>().unwrap())
            .on(board.parse::<menace_piece::board::Shape>().unwrap())
            .memory_limit(4 << 30)
    };
    for (piece, board, rule) in [
        ("knight", "14", Rule::Dominating),
        ("knight", "15", Rule::Maximal),
        ("knight", "18", Rule::Total),
        ("wazir", "triangle:26", Rule::Dominating),
    ] {
        let plan = question(piece, board).rule(rule).plan_fewest().unwrap();
        assert_eq!(plan.method(), Method::Needs, "{piece} {board} {rule}");
    }
    let plan = question("nightrider", "19").plan_most().unwrap();
    assert_eq!(plan.method(), Method::Branching);

    let mut random = estimator();
    let ends = [(); 600].map(|()| (random.random_range(0..300), random.random_range(0..300)));
    let network = Network::new(300, ends.into_iter().filter(|(a, b)| a != b)).unwrap();
    let question = Placements::of_network(&network).rule(Rule::Maximal);
    assert_eq!(question.plan_fewest().unwrap().method(), Method::Solver);
}

/// It takes under 200 MB, but the first sample foretells 49 GB.
#[test]
fn one_unlucky_sample_does_not_refuse_a_search_for_the_fewest() {
    let kings = Placements::of(King).on(Board::square(18)).rule(Rule::Total);
    let plan = kings.memory_limit(1 << 30).plan_fewest().unwrap();
    assert_eq!(plan.method(), Method::Needs);
}

/// OEIS A006075.
#[test]
fn every_search_for_the_fewest_reports_a_cover_and_a_bound() {
    let latest = Arc::new(Mutex::new(None));
    let noted = Arc::clone(&latest);
    let knights = Placements::of(Knight)
        .on(Board::square(8))
        .rule(Rule::Dominating);
    let knights = knights
        .on_bounds(move |best, bound| *noted.lock().unwrap() = Some((best.squares().len(), bound)));
    assert_eq!(knights.fewest().unwrap(), Some(12));
    let (best, bound) = latest.lock().unwrap().unwrap();
    assert!((8..=12).contains(&bound) && best >= 12, "{bound} to {best}");
}

#[test]
fn the_fewest_rooks_need_no_search() {
    let rooks = |rows, columns, rule| {
        Placements::of(Rook)
            .on(Board::new(rows, columns))
            .rule(rule)
    };
    for rule in [Rule::Dominating, Rule::Total, Rule::Maximal, Rule::Minimal] {
        assert_eq!(rooks(20, 23, rule).fewest().unwrap(), Some(20));
    }
    // One row and one column cover all that is asked for here.
    let exempt = Board::square(5)
        .squares()
        .filter(|square| square.row() * square.column() > 0);
    let cross = rooks(5, 5, Rule::Dominating).exempt(exempt);
    assert_eq!(cross.fewest().unwrap(), Some(1));
}

/// OEIS A085801. The small boards hold the theorems to a count.
#[test]
fn the_most_queens_on_a_torus_are_as_published() {
    let torus = |side| Placements::of(Queen).on(Board::square(side).wrapping(Wrap::Both));
    for side in 4..=9 {
        assert_eq!(
            torus(side).most().unwrap() + 1,
            torus(side).count_each().unwrap().len()
        );
    }
    for (side, most) in [(10, 9), (12, 10), (14, 13), (15, 13), (16, 14), (22, 21)] {
        assert_eq!(torus(side).most().unwrap(), most);
    }
}
