//! The terms that only a model has. Most count apart for the side to move and the side that waits,
//! since a threat or an offer means one thing to each.
//!
//! They are the few that most lowered the error on unseen games, of some 3,000 that were tried.

use menace_search::game::Player;

use super::terms::{Counts, Reach};
use super::weights::TERMS;
use super::worksheet::Worksheet;
use crate::bitboard::Bitboard;
use crate::man::Man;
use crate::position::Position;

/// Each part of a side's reach, on each of eight sets of squares.
const OVERLAPS: usize = 64;

/// The steps of [`rung`], and how many things are counted by it.
const RUNGS: usize = 12;
const LADDERS: usize = 4;

/// For a kind of man: where it stands; whether it is guarded and attacked; and what it can do from the hand.
const AREAS: usize = 32;
const STATES: usize = 4;
const IN_HAND: usize = 6;

const OF_A_TURN: usize = OVERLAPS + LADDERS * RUNGS;
const OF_A_KIND: usize = AREAS + 2 * (STATES + IN_HAND);

/// What a term that holds or does not counts for. The larger, the further its weight may stray.
const FACT: f32 = 4.0;

/// One side's details: the evaluation's terms by whose turn it is, those of each turn, those of each kind.
#[derive(Clone, Copy)]
pub(super) struct Details<'a, B: Bitboard> {
    pub(super) game: &'a Position<B>,
    pub(super) side: Player,
    pub(super) own: &'a Reach<B>,
    pub(super) foe: &'a Reach<B>,
    /// Where they start in the list.
    pub(super) first: usize,
}

pub(super) const fn number_of_details(kinds: usize) -> usize {
    TERMS + 2 * OF_A_TURN + kinds * OF_A_KIND
}

/// 0, 1, 2, 3, and then two steps for each doubling: the last move or man matters more than the tenth.
#[inline(always)]
fn rung(count: u32) -> usize {
    let dropped = (count | 2).ilog2() - 1;
    ((2 * dropped + (count >> dropped)) as usize).min(RUNGS - 1)
}

impl<B: Bitboard> Details<'_, B> {
    #[inline(always)]
    fn turn(&self) -> usize {
        usize::from(self.side == self.game.mover())
    }

    #[inline(always)]
    fn first_of(&self, man: Man) -> usize {
        self.first + number_of_details(man.index() / 2)
    }

    /// All but those of the men on the board.
    #[inline(always)]
    pub(super) fn write(&self, counts: &Counts, sheet: &mut impl Worksheet) {
        let first = self.first + TERMS + self.turn() * OF_A_TURN;
        sheet.add_counts(self.first, &counts.0, self.turn() as f32 - 0.5);
        sheet.add_counts(first, &self.overlaps(), 1.0);
        sheet.add(self.ladders(first + OVERLAPS));
        if self.game.layout.has_extras && self.game.variant().drops.has_hands() {
            self.write_hand(sheet);
        }
    }

    #[inline(always)]
    fn overlaps(&self) -> [i32; OVERLAPS] {
        let (Self { game, side, .. }, [.., their_steps, guarded]) = (*self, *self.foe);
        let (layout, empty, foes) = (&game.layout, !game.occupied(), game.side(side.other()));
        let sets = [
            empty & !guarded,
            empty & guarded,
            empty & layout.zones(side).far_half,
            foes,
            foes & !guarded,
            game.side(side),
            layout.chart.court(game.king(side.other())).ring,
            their_steps,
        ];
        let mut counts = [0; OVERLAPS];
        for (row, set) in counts.as_chunks_mut::<8>().0.iter_mut().zip(sets) {
            for (count, &part) in row.iter_mut().zip(self.own) {
                *count = (part & set).count() as i32;
            }
        }
        counts
    }

    /// Its men, its safe moves, its offers and its captures, by the squares that they go to.
    #[inline(always)]
    fn ladders(&self, first: usize) -> [(usize, f32); LADDERS] {
        let [leapers, sliders, majors, greats, _, _, steps, attacked] = *self.own;
        let (Self { game, side, .. }, [.., guarded]) = (*self, *self.foe);
        let moves = (leapers | sliders | majors | greats | steps) & !game.occupied();
        let term = |ladder: usize, set: B| (first + ladder * RUNGS + rung(set.count()), FACT);
        [
            term(0, game.side(side)),
            term(1, moves & !guarded),
            term(2, moves & guarded),
            term(3, attacked & game.side(side.other())),
        ]
    }

    /// Where the man on a square stands, and whether it is guarded and attacked.
    #[inline(always)]
    pub(super) fn of_man(&self, at: u8) -> [(usize, f32); 2] {
        let ([.., guarded], [.., attacked]) = (self.own, self.foe);
        let first = self.first_of(self.game.man(at));
        let state = usize::from(guarded.has(at)) + 2 * usize::from(attacked.has(at));
        [
            (first + usize::from(self.game.entry(at).station.area), 1.0),
            (first + AREAS + self.turn() * STATES + state, FACT / 2.0),
        ]
    }

    /// For each kind that is held: that it is, and twice; the holes and the attacked squares beside the
    /// other king; and the squares to check from that are safe, or beside the king and guarded.
    #[inline(always)]
    fn write_hand(&self, sheet: &mut impl Worksheet) {
        let (Self { game, side, .. }, [.., attacked]) = (*self, *self.own);
        let [.., guarded_twice, _, guarded] = *self.foe;
        let (king, empty) = (game.king(side.other()), !game.occupied());
        let ring = game.layout.chart.court(king).ring;
        for (man, count) in game.hand(side) {
            let first = self.first_of(man) + AREAS + 2 * STATES + self.turn() * IN_HAND;
            let checks = king.map_or(B::EMPTY, |king| {
                game.layout.checking_squares(man, king) & empty
            });
            let few = |set: B| FACT / 2.0 * set.count().min(2) as f32;
            sheet.add([
                (first, FACT),
                (first + 1, FACT * f32::from(count > 1)),
                (first + 2, (ring & empty).count() as f32),
                (first + 3, (ring & attacked).count() as f32),
                (first + 4, few(checks & !guarded)),
                (first + 5, few(checks & ring & attacked & !guarded_twice)),
            ]);
        }
    }
}
