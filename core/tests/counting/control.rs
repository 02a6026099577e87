use std::sync::{Arc, Mutex};

use menace::Cancel;
use menace::pieces::*;
use menace::placement::{CountError, Method};
use menace::prelude::*;

#[test]
fn progress_rises_to_one() {
    for method in [Method::Rows, Method::Frontier, Method::Plain] {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&seen);
        let question = Placements::of(Chancellor)
            .on(Board::square(if method == Method::Frontier {
                10
            } else {
                7
            }))
            .method(method);
        question
            .on_progress(move |done| log.lock().unwrap().push(done.fraction()))
            .count()
            .unwrap();
        let seen = seen.lock().unwrap();
        assert!(
            seen.len() > 5 && seen.is_sorted() && seen[0] < 0.5,
            "{method}: {seen:?}"
        );
        assert_eq!(seen.last(), Some(&1.0));
    }
}

#[test]
fn cancelling_stops_a_count_that_would_take_long() {
    let cases: [(&dyn Kind, _, _); 2] = [(&Queen, 21, Method::Rows), (&King, 30, Method::Frontier)];
    for (kind, side, method) in cases {
        let cancel = Cancel::new();
        let question = Placements::of(kind)
            .on(Board::square(side))
            .method(method)
            .cancel_with(&cancel);
        let result = question.on_progress(move |_| cancel.cancel()).count();
        assert!(
            matches!(result, Err(CountError::Cancelled)),
            "{method}: {result:?}"
        );
    }
}

#[test]
fn listing_is_lazy_and_can_be_cancelled() {
    let cancel = Cancel::new();
    let mut knights = Placements::of(Knight)
        .on(Board::square(20))
        .cancel_with(&cancel)
        .list()
        .unwrap();
    assert_eq!(knights.by_ref().take(100).flatten().count(), 100);
    cancel.cancel();
    assert!(matches!(knights.next(), Some(Err(CountError::Cancelled))));
    assert!(knights.next().is_none());
}

#[test]
fn local_search_places_many_queens_the_same_way_for_one_seed() {
    let question = Placements::of(Queen)
        .on(Board::new(300, 301))
        .given([Square::new(7, 9)]);
    let first = |seed| {
        question
            .clone()
            .seed(seed)
            .list()
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
    };
    let placement = first(1);
    assert_eq!(placement.squares().len(), 300);
    assert!(placement.squares().contains(&Square::new(7, 9)));
    assert!(
        placement
            .pieces()
            .all(|a| placement.pieces().all(|b| !a.menaces(&b)))
    );
    assert_eq!(placement, first(1));
    assert_ne!(placement, first(2));
}

#[test]
fn a_listing_that_stalls_still_gives_each_placement_once() {
    let listed: Vec<_> = Placements::of(Amazon)
        .on(Board::square(11))
        .list()
        .unwrap()
        .map(Result::unwrap)
        .collect();
    let different: std::collections::HashSet<_> = listed.iter().collect();
    assert_eq!((listed.len(), different.len()), (44, 44));
}
