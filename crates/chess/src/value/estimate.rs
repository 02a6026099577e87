//! The instant estimate: a weighted sum of terms that tell how a piece moves.
//!
//! Most terms are kinds of Ralph Betza's *average mobility*: the squares that a piece reaches from
//! the average square, when each is empty by a fixed chance. The program `tune-values` fits the
//! weights to random pieces that were measured by self-play.

use crate::bitboard::LONGEST_SIDE;
use crate::geometry::Offset;
use crate::piece_value::{CAPTURE_SHARE, chance_of_a_way};
use menace_piece::board::Board;
use menace_piece::piece::{Kind, MoveSet, Path, Ray};

/// No piece is taken to be worth less, in pawns: it can still shield another.
pub(super) const LEAST_VALUE: f64 = 0.2;

/// The number of terms.
pub const TERMS: usize = 17;

/// In the order of [`terms`].
pub const WEIGHTS: [f64; TERMS] = [
    0.2073, 0.0793, 0.0472, 0.0631, 0.1045, 0.0365, -0.0816, -0.0252, -0.0445, -0.076, -0.132,
    -0.0543, 0.0499, -0.0139, -0.0219, 0.0221, 0.0004,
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
    const SYNERGY: f64 = 1.4;
    /// Beyond about a queen, a piece must shun ever more exchanges, and only a share of any more
    /// strength counts. That limit is higher on a larger board, and for a piece that forks by long leaps.
    const GREATEST: f64 = 9.0;
    const SHARE_BEYOND: f64 = 0.55;
    /// The power of the board's area by which it goes, below 8×8 and above.
    const GROWTH: [f64; 2] = [0.35, 1.4];
    let sum: f64 = terms
        .iter()
        .zip(weights)
        .map(|(term, weight)| term * weight)
        .sum();
    let (rows, columns) = sides(board);
    let (area, [.., long_leaps]) = ((rows * columns) as f64 / 64.0, terms);
    let greatest = GREATEST * area.powf(GROWTH[usize::from(area > 1.0)]) + long_leaps;
    let strength = sum.max(0.0).powf(SYNERGY);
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
    /// How it is captured on: over a hurdle, or after other steps.
    is_hop: bool,
    is_ride: bool,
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
                        is_ride: false,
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
                target.is_ride = passed > 0 && !target.is_hop;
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
    let depth = rank * average(|it| it.capture * it.ranks_ahead());
    let hops = average(|it| it.capture * f64::from(it.is_hop));
    [
        captures,
        quiet,
        // How far into the board they go.
        depth,
        rank * average(|it| it.quiet * it.ranks_ahead()),
        // Captures forward, less those backward; from afar; and by hopping.
        average(|it| it.capture * it.offset.0.signum() as f64),
        average(|it| it.capture * (it.distance() - 1.0)),
        hops,
        // Moves that keep to a quarter of the squares, as those of the alfil and the dabbaba do.
        average(|it| it.quiet * f64::from(it.offset.0 % 2 == 0 && it.offset.1 % 2 == 0)),
        // Handicaps: it is bound to some squares, cannot retreat, or cannot capture ahead.
        mobility * (1.0 - range(moves)),
        mobility * lacks(|ray| ray.step().0 < 0 && ray.quiet_range() > 0),
        mobility * lacks(|ray| ray.step().0 > 0 && ray.capture_range() > 0),
        // On a larger board, reaching far in is less of a threat.
        size * depth,
        // Captures along diagonals, which pass between pawns; by riding; and on its own colour.
        average(|it| it.capture * f64::from(it.offset.0.abs() == it.offset.1.abs())),
        average(|it| it.capture * f64::from(it.is_ride)),
        average(|it| it.capture * f64::from((it.offset.0 + it.offset.1) % 2 == 0)),
        // Hops count for more beside captures along ranks and files, as the cannon's are.
        hops * average(|it| it.capture * f64::from(it.offset.0 * it.offset.1 == 0)),
        // Leaps of three squares or more. It must be the last term.
        average(|it| f64::from(it.capture >= 1.0 && it.distance() > 2.0)),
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
    fn on_8x8_it_is_near_the_worth_of_pieces_that_it_was_not_fitted_to() {
        let training = rows(include_str!("../bin/tune-values/training.tsv"));
        let mut held_out = rows(include_str!("../bin/tune-values/held-out.tsv"));
        held_out.retain(|row| row[1] == "8x8");
        let error = |row: &Vec<&str>| {
            assert!(training.iter().all(|it| it[0] != row[0]), "{row:?}");
            let piece: RuntimePiece = row[0].parse().unwrap();
            (estimate(piece, row[1].parse().unwrap()) - row[2].parse::<f64>().unwrap()).abs()
        };
        let mean = held_out.iter().map(error).sum::<f64>() / held_out.len() as f64;
        assert!(mean < 0.4, "{mean}");
    }
}
