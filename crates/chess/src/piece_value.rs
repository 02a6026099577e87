//! What the engine knows of each kind of piece: its worth, and how freely it usually moves.
//!
//! The measure of that is Ralph Betza's *average mobility*: how many squares a piece reaches when each
//! square is empty by a fixed chance.

use crate::bitboard::Bitboard;
use crate::estimate::{CAPTURE_SHARE, chance_of_a_way, estimate_of};
use crate::geometry::steps;
use crate::man::SIDES;
use crate::variant::{PieceType, Variant};
use menace_piece::board::{Board, Square};
use menace_piece::piece::{Kind, MoveSet, Path, Ray};
use menace_piece::pieces::{Bishop, Knight, Queen, Rook};
use menace_search::game::Player;

/// Each ray comes with the squares on which it may end.
pub(crate) fn mobility<B: Bitboard>(
    rays: impl Iterator<Item = (Ray, B)>,
    side: Player,
    from: Square,
    board: Board,
) -> f64 {
    let mut total = 0.0;
    for (ray, region) in rays {
        let ends = (0..).zip(steps(ray, side, from, board));
        for (passed, _) in ends.filter(|&(_, to): &(u32, _)| region.has(B::index(to))) {
            let chance = chance_of_a_way(ray, passed);
            let quiet = f64::from(passed < ray.quiet_range()) * (1.0 - CAPTURE_SHARE);
            total += chance * (quiet + f64::from(passed < ray.capture_range()) * CAPTURE_SHARE);
        }
    }
    total
}

/// The share of a piece's moves that are neither onto its own men nor under a pawn's attack.
const USABLE: f64 = 0.75;

/// A value counts for no more, so that no sum of them overflows.
const MOST_VALUE: i32 = 10_000;

/// A value that is estimated or given needs no bonus for [`compactness`]. But the evaluation's
/// weights for great pieces were fitted beside the queen's, which each of them therefore gets.
const QUEENS_COMPACTNESS: i32 = 8;
const GREAT_PIECE: i32 = 700;

/// The worth of one kind of piece.
pub(crate) struct PieceValue {
    /// In hundredths of a pawn.
    pub(crate) value: i32,
    /// What it would be worth under the rules of ordinary chess.
    pub(crate) strength: i32,
    /// These two are in sixteenths. A move more counts for less to a piece that has many.
    pub(crate) usual_mobility: i32,
    pub(crate) mobility_scale: i32,
    pub(crate) is_colour_bound: bool,
    pub(crate) rides_forward: bool,
    pub(crate) hops: bool,
    pub(crate) compactness: i32,
    average: f64,
}

impl PieceValue {
    /// From its [`mobility`] on each square where it can stand.
    pub(crate) fn new(
        variant: &Variant,
        piece: PieceType,
        board: Board,
        mobilities: impl Iterator<Item = f64>,
        is_pawn: bool,
    ) -> Self {
        let moves = variant.moves_of(piece);
        let given = (variant.values.get(&piece)).map(|&it| i32::from(it).min(MOST_VALUE));
        // In order, so that the two colours' sums round alike.
        let mut mobilities: Vec<_> = mobilities.collect();
        mobilities.sort_by(f64::total_cmp);
        let average = mobilities.iter().sum::<f64>() / mobilities.len().max(1) as f64;
        let goes_by_mobility = is_pawn || goes_by_mobility(variant, piece);
        let strength = if goes_by_mobility {
            (55.0 * average + 0.9 * average.powi(2)) as i32 + 25 * i32::from(is_pawn)
        } else {
            ((100.0 * estimate_of(moves, board)).round() as i32).min(MOST_VALUE)
        };
        // A long range counts for less where any piece can be dropped, or can blow up a stronger one.
        let is_levelled = variant.drops.recycles() || variant.blast.on_capture;
        let has_ray = |is_such: fn(&Ray) -> bool| moves.rays().iter().any(is_such);
        let (value, strength) = if is_levelled {
            (given.unwrap_or(strength * 900 / (strength + 800)), strength)
        } else {
            (given.unwrap_or(strength), given.unwrap_or(strength))
        };
        Self {
            value,
            strength,
            usual_mobility: (16.0 * USABLE * average) as i32,
            mobility_scale: (16.0 / average.max(1.0).sqrt()) as i32,
            is_colour_bound: is_colour_bound(moves),
            rides_forward: has_ray(|ray| ray.step() == (1, 0) && ray.capture_range() > 2),
            hops: has_ray(|ray| matches!(ray.path(), Path::Cannon | Path::Grasshopper)),
            compactness: if goes_by_mobility && given.is_none() {
                compactness(moves)
            } else {
                QUEENS_COMPACTNESS * i32::from(strength >= GREAT_PIECE)
            },
            average,
        }
    }

    /// How much more than its average a mobility is, in sixteenths of that.
    pub(crate) fn freedom(&self, mobility: f64) -> i32 {
        (16.0 * (mobility / self.average.max(1.0) - 1.0)).round() as i32
    }
}

/// Whether a piece is valued by its mobility, and not by the estimate. That was fitted under the
/// rules of chess, to pieces that go anywhere. And the evaluation's weights were fitted to the
/// orthodox pieces at these values, which set the unit on any board.
fn goes_by_mobility(variant: &Variant, piece: PieceType) -> bool {
    let orthodox = [Knight.moves(), Bishop.moves(), Rook.moves(), Queen.moves()];
    orthodox.contains(&variant.moves_of(piece))
        || SIDES
            .iter()
            .any(|&side| variant.royal_of(side) == Some(piece))
        || [piece, PieceType::KING]
            .iter()
            .any(|&it| variant.mobility.confines(it))
        || variant.drops.recycles()
        || variant.blast.on_capture
}

/// How many pairs of the squares that a piece attacks nearby, by different rays, share a side. H. G.
/// Muller puts the archbishop's surprising strength down to these.
fn compactness(moves: &MoveSet) -> i32 {
    let (near, centre) = (Board::square(5), Square::new(2, 2));
    let rays = (moves.rays().iter().enumerate()).filter(|(_, ray)| ray.path() == Path::Leap);
    let targets: Vec<_> = rays
        .flat_map(|(number, ray)| {
            let ride = near.ride(centre, ray.step());
            ride.take(ray.capture_range() as usize)
                .map(move |at| (number, at))
        })
        .collect();
    let pairs = targets
        .iter()
        .flat_map(|one| targets.iter().map(move |other| (one, other)));
    let touching = pairs.filter(|(one, other)| {
        one.0 < other.0
            && one.1.row().abs_diff(other.1.row()) + one.1.column().abs_diff(other.1.column()) == 1
    });
    touching.count() as i32
}

/// Whether a piece stays on squares of one colour.
pub(crate) fn is_colour_bound(moves: &MoveSet) -> bool {
    moves
        .rays()
        .iter()
        .all(|ray| (ray.step().0 + ray.step().1) % 2 == 0)
}
