use menace::board::Shape;
use menace::pieces::*;
use menace::placement::{CountError, Limitation, Method};
use menace::prelude::*;

fn on(kind: impl Kind, side: usize) -> Placements {
    Placements::of(kind).on(Board::square(side))
}

#[test]
fn each_refusal_names_its_cause() {
    let a1 = Square::new(0, 0);
    let army = || Placements::of_army::<&dyn Kind>([(&King as &dyn Kind, 1), (&Rook, 1)]);
    let sweep = || on(Knight, 9).method(Method::Frontier);
    for (question, cause) in [
        (on(Mao, 4).on(Shape::Mobius(4, 4)), "only on a rectangle"),
        (on(Cannon, 4).method(Method::Bitsets), "neither hop"),
        (on(Queen, 4).sides(0), "at least one side"),
        (on(Queen, 4).sides(65), "at most 64 sides"),
        (on(Rook, 10_001), "at most 10000"),
        (on(Rook, usize::MAX), "at most 10000"),
        (on(Queen, 100), "no method can reach"),
        (on(Queen, 10_000), "no method can reach"),
        (on(Queen, 33), "no method can reach"),
        (on(Queen, 1000), "board, or 4 piece(s) on this one"),
        (
            on(Knight, 25),
            "more memory than the limit of 2 GiB, about ",
        ),
        (sweep().memory_limit(1536), "limit of 1.5 KiB"),
        (sweep().memory_limit(1536), "the colours method fits"),
        (on(Rook, 24).shard(0, 2), "the subsets method can be"),
        (on(Knight, 5).method(Method::Rows), "includes the rook"),
        (
            on(Queen, 4).given([Square::new(4, 0)]),
            "a5 is off the 4x4 board",
        ),
        (on(Queen, 4).given([a1, a1]), "a1 is given twice"),
        (
            on(Queen, 4).given([a1]).without([a1]),
            "both given and forbidden",
        ),
        (
            on(Queen, 4).given([a1]).pieces(0),
            "1 squares are given for 0",
        ),
        (
            on(Queen, 4).given_piece(&King.at(0, 0)),
            "is not being placed",
        ),
        (army().pieces(2), "its own numbers"),
        (army().given([a1]), "as in king@a1"),
        (
            Placements::by_rule(|_, _| true).on(Board::square(65)),
            "at most 4096 squares",
        ),
    ] {
        let message = question.count().unwrap_err().to_string();
        assert!(message.contains(cause), "{question:?}: {message}");
    }
    assert!(matches!(
        on(King, 3).pieces(2).count_each(),
        Err(CountError::Contradictory(_))
    ));
    assert!(matches!(army().most(), Err(CountError::Contradictory(_))));
}

#[test]
fn a_sweep_stops_at_the_memory_limit() {
    let question = on(Knight, 11).method(Method::Frontier);
    let limit = question.plan().unwrap().memory() as usize / 3;
    assert!(
        question.clone().memory_limit(limit).plan().is_ok(),
        "it must get as far as running"
    );
    assert!(matches!(
        question.memory_limit(limit).count(),
        Err(CountError::OutOfMemory { .. })
    ));
}

#[test]
fn impossible_numbers_and_clashing_pieces_count_zero() {
    assert_eq!(on(King, 3).pieces(usize::MAX).count().unwrap(), 0);
    assert_eq!(on(Queen, 5000).pieces(5001).count().unwrap(), 0);
    let corners = [Square::new(0, 0), Square::new(7, 7)];
    let clashing = on(Queen, 8).given(corners);
    assert_eq!(clashing.count().unwrap(), 0);
    assert_eq!(clashing.clash().unwrap(), Some(corners.into()));
}

#[test]
fn a_hopping_quiet_move_plays_no_part() {
    assert_eq!(
        on("mpRcB".parse::<RuntimePiece>().unwrap(), 4)
            .count()
            .unwrap(),
        260
    );
}

#[test]
fn a_sweep_in_which_every_state_dies_counts_zero() {
    let torus = Board::new(8, 10).wrapping(menace::board::Wrap::Both);
    assert_eq!(
        Placements::of(Queen)
            .on(torus)
            .method(Method::Frontier)
            .count()
            .unwrap(),
        0
    );
}

#[test]
fn more_pieces_may_be_given_than_the_default_number() {
    let corners = on(Knight, 3)
        .given([(0, 0), (0, 2), (2, 0), (2, 2)].map(|(row, column)| Square::new(row, column)));
    assert_eq!(corners.clash().unwrap(), None);
    assert_eq!(corners.count_each().unwrap(), [0, 0, 0, 0, 1, 1]);
    assert_eq!(corners.most().unwrap(), 5);
}

#[test]
fn one_or_two_pieces_need_no_search() {
    assert_eq!(on(Queen, 10_000).pieces(1).count().unwrap(), 100_000_000);
    assert_eq!(
        Placements::of(Queen)
            .on(Board::new(2, 10_000))
            .count()
            .unwrap(),
        9999 * 9998
    );
}

#[test]
fn formulas_and_listings_heed_the_memory_limit() {
    let rooks = on(Rook, 10_000).memory_limit(1 << 20);
    assert!(matches!(
        rooks.count_each(),
        Err(CountError::OutOfMemory { .. })
    ));
    assert!(matches!(rooks.list(), Err(CountError::OutOfMemory { .. })));
}

#[test]
fn a_rider_on_a_torus_is_not_judged_by_boards_that_hide_its_moves() {
    let torus = Board::square(13).wrapping(menace::board::Wrap::Both);
    let plan = Placements::of(Nightrider).on(torus).plan().unwrap();
    assert_eq!(plan.method(), Method::Bitsets);
}

#[test]
fn a_rule_takes_its_largest_board() {
    let harmless = Placements::by_rule(|_, _| false).on(Board::square(64));
    assert_eq!(harmless.pieces(1).count().unwrap(), 4096);
}

#[test]
fn a_count_that_is_out_of_reach_gives_its_limitation() {
    let error = on(Queen, 40).method(Method::Plain).count().unwrap_err();
    let CountError::OutOfReach {
        limitation:
            Limitation::Time {
                method,
                core_seconds,
                ..
            },
        advice,
        ..
    } = &error
    else {
        panic!("{error}");
    };
    assert_eq!((*method, advice.len()), (Method::Plain, 1));
    assert!(*core_seconds > 1e11, "{core_seconds}");
    assert!(
        error
            .to_string()
            .ends_with(&format!(" core-years; {}", advice[0])),
        "{error}"
    );
}
