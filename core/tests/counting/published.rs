use menace::board::Wrap;
use menace::pieces::*;
use menace::placement::{Method, Pieces};
use menace::prelude::*;

#[test]
fn terms_of_the_oeis() {
    for line in include_str!("published.tsv").lines().skip(2) {
        let [_, piece, size, pieces, torus, distinct, count] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{line}");
        };
        let wrap = if torus == "yes" {
            Wrap::Both
        } else {
            Wrap::Neither
        };
        let question = Placements::of(piece.parse::<RuntimePiece>().unwrap())
            .on(size.parse::<Board>().unwrap().wrapping(wrap))
            .pieces(match pieces {
                "any" => Pieces::Any,
                "max" => Pieces::Max,
                number => Pieces::Exactly(number.parse().unwrap()),
            });
        let question = if distinct == "yes" {
            question.distinct()
        } else {
            question
        };
        assert_eq!(question.count().unwrap().to_string(), count, "{line}");
    }
}

#[test]
fn the_smallest_boards() {
    let kinds: [(&dyn Kind, [u64; 4]); 5] = [
        (&Knight, [1, 1, 6, 36]),
        (&Bishop, [1, 1, 4, 26]),
        (&Rook, [1, 1, 2, 6]),
        (&Queen, [1, 1, 0, 0]),
        (&Amazon, [1, 1, 0, 0]),
    ];
    for (kind, counts) in kinds {
        for (side, count) in counts.into_iter().enumerate() {
            assert_eq!(
                Placements::of(kind)
                    .on(Board::square(side))
                    .count()
                    .unwrap(),
                count
            );
        }
    }
}

#[test]
fn classes_under_a_partial_or_a_shifting_group() {
    let gold = Placements::of(GoldGeneral).on(Board::square(4));
    assert_eq!(gold.distinct().count().unwrap(), 14);
    let torus = Placements::of(Queen).on(Board::square(7).wrapping(Wrap::Both));
    assert_eq!(torus.count().unwrap(), 28);
    assert_eq!(torus.distinct().count().unwrap(), 1);
}

#[test]
fn an_army_of_four_kinds() {
    let army: [(&dyn Kind, usize); 4] = [(&King, 2), (&Queen, 2), (&Bishop, 2), (&Knight, 1)];
    assert_eq!(
        Placements::of_army(army)
            .on(Board::square(7))
            .count()
            .unwrap(),
        3_063_828
    );
}

#[test]
fn a_sweep_stays_exact_over_many_limbs() {
    let harmless = Placements::of("mW".parse::<RuntimePiece>().unwrap()).on(Board::square(20));
    let by = |method| harmless.clone().method(method).count_each().unwrap();
    assert_eq!(by(Method::Frontier), by(Method::Formulas));
    // One connected part: paths of 600 squares have Fibonacci many placements, over 400 bits.
    let path = Placements::of(Wazir)
        .on(Board::new(1, 600))
        .pieces(Pieces::Any)
        .count()
        .unwrap();
    let step = |(a, b): (menace::placement::Count, _), _| (Clone::clone(&b), a + b);
    assert_eq!(path, (0..600).fold((1.into(), 2.into()), step).0);
}

#[test]
fn the_method_follows_the_moves_and_not_the_name() {
    #[derive(Piece)]
    #[moves(rook, bishop)]
    struct Vizier;
    let plan = |kind: &dyn Kind| Placements::of(kind).on(Board::square(17)).plan().unwrap();
    assert_eq!(
        (plan(&Vizier).method(), plan(&Vizier).time()),
        (plan(&Queen).method(), plan(&Queen).time())
    );
    assert_ne!(
        plan(&RuntimePiece::new("queen", &King::MOVES)).method(),
        plan(&Queen).method()
    );
}
