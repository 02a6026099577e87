//! The checker catches each way to break a hook, and says where.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use menace::game::CheckError;
use menace::prelude::*;

/// Take 1 to 3 stones and score as many. The game is scored, unless one last stone is taken alone,
/// which draws. The method named by `flaw` goes wrong, where it can, once 5 stones are left.
#[derive(Clone)]
struct Flawed {
    flaw: &'static str,
    stones: u32,
    last: u32,
    score: i32,
    turn: Player,
}

impl Flawed {
    fn breaks(&self, flaw: &str) -> bool {
        self.flaw == flaw && self.stones == 5
    }
}

impl Hash for Flawed {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let turn = (self.flaw != "hash").then_some(self.turn);
        (self.stones, self.last, self.score, turn).hash(hasher);
    }
}

impl Game for Flawed {
    type Move = u32;

    fn status(&self) -> Status {
        match (self.stones, self.last) {
            (0, 1) => Status::Draw,
            (0, _) => Status::Scored,
            _ => Status::Turn(self.turn),
        }
    }

    fn moves(&self, out: &mut Vec<u32>) {
        out.extend((1..=self.stones.min(3)).filter(|_| !self.breaks("no move")));
        out.extend(self.breaks("twice").then_some(1));
    }

    fn play(&mut self, take: u32) {
        self.score += self.turn.sign() * take as i32;
        if self.flaw == "no turn" {
            self.turn = self.turn.other();
        }
        (self.stones, self.last, self.turn) = (self.stones - take, take, self.turn.other());
    }

    fn score(&self) -> i32 {
        if self.breaks("score") {
            i32::MAX
        } else {
            self.score
        }
    }

    fn evaluate(&self) -> i32 {
        self.score + i32::from(self.flaw == "evaluate") * self.last as i32
    }

    fn key(&self) -> u128 {
        let score = if self.flaw.starts_with("key") {
            0
        } else {
            self.score
        };
        let turn = (self.flaw != "key without turn").then_some(self.turn);
        menace::game::wide_hash(&(self.stones, score, turn))
    }

    fn bounds(&self) -> RangeInclusive<Value> {
        Value::from_margin(if self.breaks("bounds") { 98 } else { -99 })..=Value::from_margin(99)
    }

    fn bounds_at_depth(&self, depth: u32) -> RangeInclusive<Value> {
        let reach = if self.breaks("bounds_at_depth") {
            2
        } else {
            3 * depth as i32 + 99
        };
        Value::from_margin(self.score - reach)..=Value::from_margin(self.score + reach)
    }

    fn search_moves(&self, out: &mut Vec<u32>) {
        self.moves(out);
        out.retain(|&take| !self.breaks("loses the best") || take == 2);
        out.retain(|_| !self.breaks("empty"));
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.stones - u32::from(self.breaks("plies_left")))
    }

    fn no_moves(&self) -> Option<Status> {
        self.breaks("no_moves").then_some(Status::Turn(self.turn))
    }

    fn repetition_key(&self) -> Option<u128> {
        (self.flaw == "repetition_key").then_some(self.stones.into())
    }

    fn noisy_moves(&self, out: &mut Vec<u32>) {
        out.extend(self.breaks("noisy_moves").then_some(4));
    }
}

fn check(flaw: &'static str, stones: u32, checker: &Checker) -> Result<(), CheckError> {
    let start = Flawed {
        flaw,
        stones,
        last: 0,
        score: 0,
        turn: Player::First,
    };
    checker.check(&start).map(|_| ())
}

#[test]
fn each_flaw_is_blamed_on_its_method_after_the_fewest_moves() {
    assert_eq!(check("none", 14, &Checker::new()), Ok(()));
    for (flaw, method, moves) in [
        ("no move", "moves", 3),
        ("twice", "moves", 3),
        ("score", "score", 3),
        ("hash", "hash", 2),
        ("evaluate", "evaluate", 3),
        ("key without turn", "key", 2),
        ("key without score", "key", 2),
        ("bounds", "bounds", 3),
        ("bounds_at_depth", "bounds_at_depth", 3),
        ("loses the best", "search_moves", 3),
        ("empty", "search_moves", 3),
        ("plies_left", "plies_left", 3),
        ("no_moves", "no_moves", 3),
        ("repetition_key", "repetition_key", 2),
        ("noisy_moves", "noisy_moves", 3),
        ("no turn", "status", 0),
    ] {
        let error = check(flaw, 14, &Checker::new()).expect_err(flaw);
        assert_eq!(
            (error.method(), error.played().len()),
            (method, moves),
            "{flaw}: {error}"
        );
    }
}

#[test]
fn a_score_that_was_forgotten_is_noticed() {
    /// Twelve ways to end at once.
    #[derive(Clone, Hash)]
    struct Unscored(u8);

    impl Game for Unscored {
        type Move = u8;

        fn status(&self) -> Status {
            if self.0 == 0 {
                Status::Turn(Player::First)
            } else {
                Status::Scored
            }
        }

        fn moves(&self, out: &mut Vec<u8>) {
            out.extend(1..=12);
        }

        fn play(&mut self, end: u8) {
            self.0 = end;
        }
    }

    assert_eq!(
        Checker::new().check(&Unscored(0)).unwrap_err().method(),
        "score"
    );
}

#[test]
fn the_report_reads_as_advice() {
    let error = check("key without score", 6, &Checker::new()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`key` is wrong after the moves [3, 2]: the position after [2, 3] has the same key, but \
         another value; a key may leave out the score only if every end is `Scored`, and the \
         score is always from the first player's side"
    );
}

#[test]
fn a_flaw_near_the_end_of_a_long_game_is_found_by_playing() {
    let small = Checker::new().positions(2000);
    assert_eq!(check("bounds", 300, &small.clone().games(0)), Ok(()));
    assert_eq!(check("bounds", 300, &small).unwrap_err().method(), "bounds");
}
