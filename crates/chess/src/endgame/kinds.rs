//! A variant's pieces, laid on the board of an ending.

use super::error::EndgameError;
use super::movement::{Cell, Direction, Movement, Offset};
use crate::geometry::facing;
use crate::man::{SIDES, in_case_of, side_of};
use crate::piece_value::is_colour_bound;
use crate::variant::{PieceType, Region, Variant};
use menace_piece::board::{Board, Symmetry};
use menace_piece::piece::{Path, Ray};
use menace_search::game::{Outcome, Player};

/// A piece of one colour.
pub(super) struct Kind {
    /// A capital for White.
    pub(super) letter: char,
    pub(super) side: Player,
    pub(super) quiet: Movement,
    pub(super) capture: Movement,
    pub(super) double_steps: Vec<DoubleStep>,
    pub(super) captures_en_passant: bool,
    pub(super) promotions: Vec<usize>,
    /// For each square. The first is all false for a piece that does not promote.
    pub(super) promotion_zone: Vec<bool>,
    pub(super) double_step_zone: Vec<bool>,
    /// Whether it stays on squares of one colour.
    pub(super) is_colour_bound: bool,
    /// Whether it is a pawn that cannot get back to its first rank.
    pub(super) leaves_first_rank: bool,
    /// Its quiet moves and its captures.
    directions: [Vec<Direction>; 2],
}

pub(super) struct DoubleStep {
    pub(super) movement: Movement,
    step: Offset,
    /// The difference in the number of the square that each of its two steps makes.
    pub(super) half: i32,
}

impl Kind {
    fn new(
        variant: &Variant,
        letter: char,
        letters: &[char],
        board: Board,
    ) -> Result<Self, EndgameError> {
        let (side, piece) = (side_of(letter), variant.type_of(letter)?);
        let moves = variant.moves_of(piece);
        let directions = [Ray::quiet_range, Ray::capture_range].map(|range| {
            let rays = moves.rays().iter().filter(|&&ray| range(ray) > 0);
            rays.map(|&ray| Direction {
                step: facing(side, ray.step()),
                legs: ray.legs().map(|leg| facing(side, leg)).collect(),
                path: ray.path(),
                range: range(ray),
            })
            .collect::<Vec<_>>()
        });
        let double_steps = double_steps(variant, piece);
        let is_double_step = |ray: &Ray| {
            let (rows, columns) = ray.step();
            (ray.path(), ray.quiet_range(), ray.capture_range()) == (Path::Lame, 1, 0)
                && ray
                    .legs()
                    .any(|leg| (2 * leg.0, 2 * leg.1) == (rows, columns))
        };
        if variant.pawns.double_step && !moves.initial_rays().iter().all(is_double_step) {
            return Err(EndgameError::InitialMove(letter));
        }
        let promotions = promotions(variant, letter)
            .filter_map(|it| letters.iter().position(|&known| known == it));
        let promotions: Vec<_> = promotions.collect();
        let lay = |zone: Region, applies: bool| {
            board
                .squares()
                .map(|at| applies && zone.contains(at))
                .collect()
        };
        Ok(Self {
            letter,
            side,
            quiet: Movement::new(&directions[0], board),
            capture: Movement::new(&directions[1], board),
            captures_en_passant: variant.pawns.captures_en_passant(piece, side),
            promotion_zone: lay(variant.promotion.zone(side, board), !promotions.is_empty()),
            double_step_zone: lay(
                variant.pawns.double_step_zone(side, board),
                !double_steps.is_empty(),
            ),
            double_steps: double_steps
                .iter()
                .map(|&step| DoubleStep::new(facing(side, step), board))
                .collect(),
            is_colour_bound: promotions.is_empty() && is_colour_bound(moves),
            leaves_first_rank: variant.promoters(side).has(piece)
                && moves.rays().iter().all(|ray| ray.step().0 >= 0),
            promotions,
            directions,
        })
    }

    /// The square that this piece skipped, if it can have come to `to` by that double step.
    pub(super) fn skipped(&self, step: usize, to: Cell) -> Option<Cell> {
        let (step, mut skipped) = (&self.double_steps[step], None);
        step.movement.origins(
            to,
            !0,
            |_| 0,
            |from, _| {
                skipped = self.double_step_zone[usize::from(from)]
                    .then_some((i32::from(to) - step.half) as Cell);
            },
        );
        skipped
    }

    fn is_invariant(&self, symmetry: Symmetry, board: Board) -> bool {
        let turned = |it: &Direction| Direction {
            step: symmetry.turn(it.step),
            legs: it.legs.iter().map(|&leg| symmetry.turn(leg)).collect(),
            ..*it
        };
        let keeps = |zone: &[bool]| {
            board
                .squares()
                .all(|at| zone[board.index(at)] == zone[board.index(symmetry.apply(board, at))])
        };
        self.directions
            .iter()
            .all(|all| all.iter().all(|it| all.contains(&turned(it))))
            && self
                .double_steps
                .iter()
                .all(|it| symmetry.turn(it.step) == it.step)
            && keeps(&self.promotion_zone)
            && keeps(&self.double_step_zone)
    }
}

impl DoubleStep {
    fn new(step: Offset, board: Board) -> Self {
        let direction = Direction {
            step: (2 * step.0, 2 * step.1),
            legs: vec![step],
            path: Path::Lame,
            range: 1,
        };
        Self {
            movement: Movement::new(&[direction], board),
            step,
            half: (step.0 * board.columns() as isize + step.1) as i32,
        }
    }
}

/// The steps, as White makes them, that a piece may take twice over from its double step zone and
/// then be captured en passant.
fn double_steps(variant: &Variant, piece: PieceType) -> Vec<Offset> {
    let moves = variant.moves_of(piece);
    let is_ordinary = |(rows, columns): Offset| {
        let mut leaps = moves
            .rays()
            .iter()
            .filter(|ray| ray.path() == Path::Leap && ray.quiet_range() > 0);
        leaps.any(|ray| ray.step() == (2 * rows, 2 * columns))
    };
    let initial = moves
        .initial_rays()
        .iter()
        .filter_map(|ray| ray.legs().next());
    let steps = variant.pawn_steps(piece).chain(initial);
    let mut steps: Vec<_> = steps
        .filter(|&step| variant.pawns.double_step && !is_ordinary(step))
        .collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}

fn promotions(variant: &Variant, letter: char) -> impl Iterator<Item = char> {
    let side = side_of(letter);
    let promotes = variant
        .holder_of(letter)
        .is_some_and(|it| variant.promoters(side).has(it));
    let choices = variant
        .types_by_letter()
        .filter(move |&it| promotes && variant.promotion_choices(side).has(it));
    choices.map(move |it| in_case_of(side, variant.letters[&it]))
}

/// The letters of the kings, the attacker's first, if the rules are ones that the tables follow.
pub(super) fn kings(variant: &Variant, attacker: Player) -> Result<[char; 2], EndgameError> {
    variant.check()?;
    let (ends, pawns) = (&variant.adjudication, &variant.pawns);
    let promotes_twice =
        |side| !(variant.promotion_choices(side) & variant.promoters(side)).is_empty();
    let has_pawns = SIDES
        .iter()
        .any(|&side| !variant.promoters(side).is_empty());
    let rules = [
        (variant.must_capture, "compulsory capture"),
        (variant.extinction.outcome.is_some(), "extinction"),
        (variant.checks.to_win.is_some(), "counted checks"),
        (ends.checkmate != Outcome::Loss, "a mate that does not win"),
        (
            ends.stalemate != Outcome::Draw,
            "a stalemate that does not draw",
        ),
        (variant.goal.applies(), "a goal"),
        (
            pawns.en_passant_zones != [None, None],
            "a zone for en passant",
        ),
        (
            pawns.triple_step_zones.iter().any(|zone| !zone.is_empty()),
            "a triple step",
        ),
        (SIDES.into_iter().any(promotes_twice), "promotion to a pawn"),
        (
            has_pawns && variant.promotion.pawns.is_blocked_without_choice,
            "a pawn that cannot promote",
        ),
    ];
    let unknown = rules.into_iter().filter(|it| it.0).map(|it| it.1);
    if let Some(rule) = variant.extra_rules().chain(unknown).next() {
        return Err(EndgameError::UnsupportedRule(rule));
    }
    let [first, second] = [attacker, attacker.other()]
        .map(|side| Some(in_case_of(side, variant.letters[&variant.royal_of(side)?])));
    (first.zip(second).map(Into::into)).ok_or(EndgameError::UnsupportedRule(
        "a side that has no royal piece",
    ))
}

/// The kinds of `men` and of all that they may become, and for each man the number of its kind.
pub(super) fn lay(
    variant: &Variant,
    men: &[char],
    board: Board,
) -> Result<(Vec<Kind>, Vec<usize>), EndgameError> {
    let mut letters: Vec<_> = men
        .iter()
        .flat_map(|&man| promotions(variant, man).chain([man]))
        .collect();
    letters.sort_unstable();
    letters.dedup();
    let kinds = letters
        .iter()
        .map(|&letter| Kind::new(variant, letter, &letters, board));
    let kinds: Vec<_> = kinds.collect::<Result<_, _>>()?;
    for captor in kinds.iter().filter(|kind| kind.captures_en_passant) {
        let [quiet, captures] = &captor.directions;
        let has_prey = kinds
            .iter()
            .any(|kind| kind.side != captor.side && !kind.double_steps.is_empty());
        if has_prey
            && captures
                .iter()
                .any(|capture| quiet.iter().any(|it| it.step == capture.step))
        {
            return Err(EndgameError::EnPassant(captor.letter));
        }
    }
    Ok((
        kinds,
        men.iter()
            .map(|man| letters.partition_point(|known| known < man))
            .collect(),
    ))
}

/// The symmetries of the board that change nothing for any of the kinds, the identity first.
pub(super) fn symmetries(kinds: &[Kind], board: Board) -> Vec<Symmetry> {
    Symmetry::turns(board)
        .filter(|&it| kinds.iter().all(|kind| kind.is_invariant(it, board)))
        .collect()
}
