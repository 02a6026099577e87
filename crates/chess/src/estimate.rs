//! The instant estimate: a weighted sum of terms that tell how a piece moves.
//!
//! Most terms are kinds of Ralph Betza's *average mobility*: the squares that a piece reaches from
//! the average square, when each is empty by a fixed chance. The program `tune-values` fits the
//! weights to random pieces that were measured by self-play.

use crate::bitboard::LONGEST_SIDE;
use crate::geometry::Offset;
use menace_piece::board::Board;
use menace_piece::piece::{Kind, MoveSet, Path, Ray};

/// The chance that a square is empty. This value gives a rook about one and a half knights.
const EMPTY: f64 = 0.7;

/// The chance that so many are, for as many as a ride with its legs can pass.
const ALL_EMPTY: [f64; 3 * LONGEST_SIDE] = {
    let (mut chances, mut squares) = ([1.0; 3 * LONGEST_SIDE], 1);
    while squares < chances.len() {
        chances[squares] = chances[squares - 1] * EMPTY;
        squares += 1;
    }
    chances
};

/// A capture is worth about twice a quiet move.
pub(crate) const CAPTURE_SHARE: f64 = 2.0 / 3.0;

/// The chance that the men on the board let a ray go beyond so many of its steps.
pub(crate) fn chance_of_a_way(ray: Ray, passed: u32) -> f64 {
    let all_empty = |squares: u32| ALL_EMPTY[squares as usize];
    let one_screen = all_empty(passed.saturating_sub(1)) * (1.0 - EMPTY);
    match ray.path() {
        Path::Leap => all_empty(passed),
        Path::Lame => all_empty(passed + (passed + 1) * ray.legs().count() as u32),
        Path::Cannon => one_screen * f64::from(passed),
        Path::Grasshopper => one_screen * f64::from(passed.min(1)),
    }
}

/// No piece is taken to be worth less, in pawns: it can still shield another.
pub(crate) const LEAST_VALUE: f64 = 0.2;

/// The number of terms.
pub const TERMS: usize = 12;

/// In the order of [`terms`].
pub const WEIGHTS: [f64; TERMS] = [
    0.2268, 0.0789, 0.1094, 0.0699, 0.0574, 0.0087, 0.0471, -0.0299, -0.068, -0.089, -0.1696,
    -0.0356,
];

/// What a piece is worth on a board of up to 16 by 16, in pawns, from how it moves.
///
/// ```
/// use menace::games::chess::value::estimate;
/// use menace::pieces::{Knight, Rook};
/// use menace::prelude::*;
///
/// let ratio = |side| estimate(Rook, Board::square(side)) / estimate(Knight, Board::square(side));
/// assert!(ratio(12) > ratio(8));
/// ```
#[must_use]
pub fn estimate(piece: impl Kind, board: Board) -> f64 {
    estimate_of(piece.moves(), board)
}

pub(crate) fn estimate_of(moves: &MoveSet, board: Board) -> f64 {
    worth(&terms(moves, board), &WEIGHTS, board).max(LEAST_VALUE)
}

/// The pawns that some terms come to.
#[must_use]
pub fn worth(terms: &[f64; TERMS], weights: &[f64; TERMS], board: Board) -> f64 {
    /// Moves are worth more together than apart.
    const SYNERGY: f64 = 1.3;
    /// Beyond about a queen, whose worth grows with the board by this power of its area, a piece
    /// must shun ever more exchanges. Only this share of any more strength counts.
    const GREATEST: (f64, f64) = (10.0, 0.35);
    const SHARE_BEYOND: f64 = 0.6;
    /// Beyond 8 ranks a piece has room to shun them, and one of over about a rook gains on the lesser
    /// ones. These are powers of the board's height.
    const ROOM: f64 = 2.0;
    const GAIN: (f64, f64) = (5.0, 0.3);
    let sum: f64 = terms
        .iter()
        .zip(weights)
        .map(|(term, weight)| term * weight)
        .sum();
    let (rows, columns) = sides(board);
    let (area, height) = ((rows * columns) as f64 / 64.0, rows.max(8) as f64 / 8.0);
    let greatest = GREATEST.0 * area.powf(GREATEST.1) * height.powf(ROOM);
    let strength = sum.max(0.0).powf(SYNERGY);
    let strength = strength * (strength / GAIN.0).powf(GAIN.1 * height.ln());
    strength.min(greatest + SHARE_BEYOND * (strength - greatest))
}

fn sides(board: Board) -> (usize, usize) {
    [board.rows(), board.columns()]
        .map(|it| it.clamp(1, LONGEST_SIDE))
        .into()
}

/// A square that a piece may reach, relative to its own.
struct Target {
    offset: Offset,
    /// The share of the squares from which it is on the board.
    on_board: f64,
    /// The chances that the way is clear for a quiet move, and for a capture.
    quiet: f64,
    capture: f64,
    is_hop: bool,
}

impl Target {
    fn distance(&self) -> f64 {
        self.offset.0.abs().max(self.offset.1.abs()) as f64
    }

    fn ranks_ahead(&self) -> f64 {
        self.offset.0.max(0) as f64
    }
}

/// A square that several rays reach counts once, for the likeliest.
fn targets(moves: &MoveSet, (rows, columns): (usize, usize)) -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    for &ray in moves.rays() {
        for passed in 0..ray.quiet_range().max(ray.capture_range()) {
            let steps = passed as isize + 1;
            let offset = (steps * ray.step().0, steps * ray.step().1);
            let starts = rows.saturating_sub(offset.0.unsigned_abs())
                * columns.saturating_sub(offset.1.unsigned_abs());
            if starts == 0 {
                break;
            }
            let index = targets
                .iter()
                .position(|it| it.offset == offset)
                .unwrap_or_else(|| {
                    targets.push(Target {
                        offset,
                        on_board: starts as f64 / (rows * columns) as f64,
                        quiet: 0.0,
                        capture: 0.0,
                        is_hop: false,
                    });
                    targets.len() - 1
                });
            let (target, chance) = (&mut targets[index], chance_of_a_way(ray, passed));
            if passed < ray.quiet_range() {
                target.quiet = target.quiet.max(chance);
            }
            if passed < ray.capture_range() && chance > target.capture {
                target.capture = chance;
                target.is_hop = matches!(ray.path(), Path::Cannon | Path::Grasshopper);
            }
        }
    }
    targets
}

/// The share of an endless board that a piece can tour by quiet moves: a half for the bishop.
fn range(moves: &MoveSet) -> f64 {
    let steps = || (moves.rays().iter().filter(|ray| ray.quiet_range() > 0)).map(|ray| ray.step());
    let areas = steps().flat_map(|one| steps().map(move |other| one.0 * other.1 - one.1 * other.0));
    let cell = areas.fold(0, |mut one, area| {
        let mut other = area.unsigned_abs();
        while other != 0 {
            (one, other) = (other, one % other);
        }
        one
    });
    if cell == 0 { 0.0 } else { 1.0 / cell as f64 }
}

/// What the estimate knows of a piece.
#[must_use]
pub fn terms(moves: &MoveSet, board: Board) -> [f64; TERMS] {
    let (rows, columns) = sides(board);
    let targets = targets(moves, (rows, columns));
    let average = |count: fn(&Target) -> f64| {
        targets
            .iter()
            .map(|it| it.on_board * count(it))
            .sum::<f64>()
    };
    let (quiet, captures) = (average(|it| it.quiet), average(|it| it.capture));
    let mobility = CAPTURE_SHARE * captures + (1.0 - CAPTURE_SHARE) * quiet;
    let lacks = |is_such: fn(&Ray) -> bool| f64::from(!moves.rays().iter().any(is_such));
    let (rank, size) = (8.0 / rows as f64, ((rows * columns) as f64 / 64.0).ln());
    [
        captures,
        quiet,
        // How far into the board they go.
        rank * average(|it| it.capture * it.ranks_ahead()),
        rank * average(|it| it.quiet * it.ranks_ahead()),
        // Captures forward, less those backward; from afar; and by hopping.
        average(|it| it.capture * it.offset.0.signum() as f64),
        average(|it| it.capture * (it.distance() - 1.0)),
        average(|it| it.capture * f64::from(it.is_hop)),
        // Moves that keep to a quarter of the squares, as those of the alfil and the dabbaba do.
        average(|it| it.quiet * f64::from(it.offset.0 % 2 == 0 && it.offset.1 % 2 == 0)),
        // Handicaps: it is bound to some squares, cannot retreat, or cannot capture ahead.
        mobility * (1.0 - range(moves)),
        mobility * lacks(|ray| ray.step().0 < 0 && ray.quiet_range() > 0),
        mobility * lacks(|ray| ray.step().0 > 0 && ray.capture_range() > 0),
        // A jump counts for less on a larger board.
        size * average(|it| f64::from(it.capture >= 1.0 && it.distance() > 1.0)),
    ]
}

#[cfg(test)]
mod tests {
    use menace_piece::pieces::RuntimePiece;

    use super::*;

    fn rows(table: &str) -> Vec<Vec<&str>> {
        (table.lines().skip(1).map(|row| row.split('\t').collect())).collect()
    }

    #[test]
    fn up_to_8x8_it_is_near_the_worth_of_pieces_that_it_was_not_fitted_to() {
        let training = rows(include_str!("bin/tune-values/training.tsv"));
        let error = |row: &Vec<&str>| {
            let is_other = |it: &Vec<&str>| it[0] != row[0];
            assert!(training.iter().all(is_other), "{row:?}");
            let piece: RuntimePiece = row[0].parse().unwrap();
            (estimate(piece, row[1].parse().unwrap()) - row[2].parse::<f64>().unwrap()).abs()
        };
        for board in ["8x8", "6x6"] {
            let mut held_out = rows(include_str!("bin/tune-values/held-out.tsv"));
            held_out.retain(|row| row[1] == board);
            let mean = held_out.iter().map(error).sum::<f64>() / held_out.len() as f64;
            assert!(mean < 0.4, "{mean} on {board}");
        }
    }
}
