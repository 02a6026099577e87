//! Counts the terms of the evaluation. All come from how the men move and where they stand.
//!
//! One pass over the pawns and one over the pieces gather sets of squares. Nearly all terms are
//! then counts of such sets, which take no branch.

use super::chart::Court;
use super::station::{Class, STATION_TERMS, Station};
use super::weights::{TERMS, Term};
use crate::bitboard::Bitboard;
use crate::position::Position;
use crate::routes::Placing;
use menace_search::game::Player;

/// One side's count of each term.
pub(crate) struct Counts(pub(crate) [i32; TERMS]);

impl Counts {
    pub(crate) const NONE: Self = Self([0; TERMS]);

    #[inline(always)]
    pub(super) fn add(&mut self, term: Term, count: impl Into<i32>) {
        self.0[term as usize] += count.into();
    }

    /// `first` is the leapers' term.
    #[inline(always)]
    fn add_for(&mut self, class: Class, first: Term, count: i32) {
        self.0[first as usize + class as usize] += count;
    }

    #[inline(always)]
    pub(super) fn add_each(&mut self, term: Term, set: impl Bitboard) {
        self.add(term, set.count() as i32);
    }
}

/// What a side attacks: by each class, by its pawns and twice. Then where its pawns step, and all that
/// it attacks.
pub(super) type Reach<B> = [B; 8];

/// One side's men, and what they attack.
#[derive(Default)]
pub(super) struct Army<B> {
    /// Royal or pseudo-royal.
    pub(super) king: Option<u8>,
    pub(super) pawns: B,
    /// Neither pawns nor royal; then the same by [`Class`].
    pub(super) pieces: B,
    pub(super) classes: [B; 4],
    /// Their values.
    pub(super) material: i32,
    pub(super) pawn_attacks: B,
    /// Where its pawns attack now or may later, where they go next, and where at any time.
    pub(super) pawn_span: B,
    pub(super) pawn_steps: B,
    pub(super) pawn_paths: B,
    /// The squares behind them.
    pawn_rears: B,
    pub(super) class_attacks: [B; 4],
    /// Those of all but the royal piece, its own, and the squares that two men attack.
    pub(super) attacks: B,
    pub(super) royal_attacks: B,
    pub(super) double_attacks: B,
    /// Where each class can go with check.
    pub(super) checks: [B; 4],
    /// The pieces that attack next to the other king, and the sum of the squares that they do.
    pub(super) besiegers: i32,
    pub(super) hits: i32,
    pub(super) colour_bound: B,
    /// The pieces that ride forward along their files.
    file_riders: B,
}

impl<B: Bitboard> Army<B> {
    #[inline(always)]
    pub(super) fn all_attacks(&self) -> B {
        self.attacks | self.royal_attacks
    }

    #[inline(always)]
    pub(super) fn reach(&self) -> Reach<B> {
        let [leapers, sliders, majors, greats] = self.class_attacks;
        [
            leapers,
            sliders,
            majors,
            greats,
            self.pawn_attacks,
            self.double_attacks,
            self.pawn_steps,
            self.all_attacks(),
        ]
    }

    /// Sorts the men, and finds the attacks of the pawns and the king.
    #[inline(always)]
    pub(super) fn muster(&mut self, game: &Position<B>, side: Player, counts: &mut Counts) {
        self.king = game.king(side);
        self.pawns = game.side(side) & game.state.pawns;
        self.pieces = game.side(side) & !self.pawns & !B::of(self.king);
        let mut stations = [0; STATION_TERMS];
        let mut add = |station: &Station| {
            for (sum, &count) in stations.iter_mut().zip(&station.counts) {
                *sum += i16::from(count);
            }
        };
        let (mut once, mut twice, mut ways) = (B::EMPTY, B::EMPTY, [B::EMPTY; 4]);
        for at in self.pawns.squares() {
            let entry = game.entry(at);
            let Placing {
                path,
                span,
                next,
                rear,
                ..
            } = entry.placing;
            twice |= once & entry.masks.might_capture;
            once |= entry.masks.might_capture;
            for (all, more) in ways.iter_mut().zip([path, span, next, rear]) {
                *all |= more;
            }
            add(&entry.station);
        }
        [
            self.pawn_paths,
            self.pawn_span,
            self.pawn_steps,
            self.pawn_rears,
        ] = ways;
        (self.pawn_attacks, self.attacks, self.double_attacks) = (once, once, twice);
        for at in self.pieces.squares() {
            let (station, bit) = (&game.entry(at).station, B::bit(at));
            add(station);
            self.material += station.value;
            self.classes[station.class as usize] |= bit;
            self.colour_bound |= bit.only_if(station.is_colour_bound);
            self.file_riders |= bit.only_if(station.rides_forward);
        }
        for (count, sum) in counts.0.iter_mut().zip(stations) {
            *count = sum.into();
        }
        if let Some(king) = self.king {
            self.royal_attacks = game.entry(king).masks.might_capture;
        }
    }

    /// Finds the attacks of the pieces, and counts the terms that each has by itself.
    #[inline(always)]
    pub(super) fn deploy(
        &mut self,
        game: &Position<B>,
        side: Player,
        foe: &Self,
        counts: &mut Counts,
    ) {
        let (layout, occupied) = (&*game.layout, game.occupied());
        let (home, siege) = (layout.chart.court(self.king), layout.chart.court(foe.king));
        let (empty, prey) = (
            !occupied & !foe.pawn_attacks,
            game.side(side.other()) & !foe.pawn_attacks,
        );
        let (far_half, sight) = (layout.zones(side).far_half, siege.sight(occupied));
        // Without a king there, the sight is empty.
        let king = foe.king.unwrap_or(0);
        let (mut once, mut twice) = (self.attacks, self.double_attacks);
        let (mut reach, mut besiegers, mut hits) = (0, 0, 0);
        for at in self.pieces.squares() {
            let man = game.man(at);
            let entry = layout.entry(man, at);
            let (station, targets) = (&entry.station, entry.masks.targets(occupied));
            let (class, moves) = (
                station.class,
                targets.quiet & empty | targets.capture & prey,
            );
            let (mobility, usual) = (16 * moves.count() as i32, i32::from(station.usual_mobility));
            let scaled = |sixteenths: i32| (sixteenths * i32::from(station.mobility_scale)) >> 6;
            counts.add_for(class, Term::LeaperMobility, scaled(mobility - usual));
            counts.add_for(
                class,
                Term::LeaperCramp,
                scaled(usual - 2 * mobility).max(0),
            );
            counts.add_for(
                class,
                Term::LeaperFromOwn,
                home.distances[usize::from(at)].into(),
            );
            counts.add_for(
                class,
                Term::LeaperFromFoe,
                siege.distances[usize::from(at)].into(),
            );
            reach += (moves & far_half).count();
            self.class_attacks[class as usize] |= targets.capture;
            (once, twice) = (once | targets.capture, twice | once & targets.capture);
            let hit = (targets.capture & siege.ring).count() as i32;
            (besiegers, hits) = (besiegers + hit.min(1), hits + hit);
            let checks = layout.checking_squares(man, king) & sight[usize::from(station.hops)];
            self.checks[class as usize] |= moves & checks;
        }
        counts.add(Term::Reach, reach as i32);
        (self.attacks, self.double_attacks) = (once, twice | once & self.royal_attacks);
        (self.besiegers, self.hits) = (besiegers, hits);
    }
}

impl<B: Bitboard> Court<B> {
    /// Roughly the squares from which nothing keeps a piece from the king; and the same for a hopper.
    #[inline(always)]
    pub(super) fn sight(&self, occupied: B) -> [B; 2] {
        let clear = self.lines.targets(occupied).capture;
        [clear | !self.lines.might_capture, !clear].map(|sight| sight.only_if(self.ring.any()))
    }
}

/// One side's view of a position, once both armies are known.
pub(super) struct View<'a, B: Bitboard> {
    pub(super) game: &'a Position<B>,
    pub(super) side: Player,
    pub(super) own: &'a Army<B>,
    pub(super) foe: &'a Army<B>,
}

impl<B: Bitboard> View<'_, B> {
    #[inline(always)]
    pub(super) fn count(&self, counts: &mut Counts) {
        self.count_pieces(counts);
        self.count_threats(counts);
        self.count_pawns(counts);
        self.count_king(counts);
        self.count_siege(counts);
        counts.add(Term::Tempo, self.side == self.game.mover());
        if self.game.layout.has_extras {
            self.count_extras(counts);
        }
    }

    #[inline(always)]
    fn count_pieces(&self, counts: &mut Counts) {
        let (Self { own, foe, .. }, layout) = (self, &self.game.layout);
        counts.add(Term::Pieces, own.material / 10);
        let (dark, light) = (layout.dark, !layout.dark);
        let on =
            |colour: B| ((own.colour_bound & colour).count() * (own.pawns & colour).count()) as i32;
        counts.add(Term::PawnOnColour, on(dark) + on(light));
        counts.add(
            Term::BothColours,
            own.colour_bound.meets(dark) & own.colour_bound.meets(light),
        );
        let on_half_open_files = own.file_riders & !own.pawn_rears;
        counts.add_each(Term::HalfOpenFile, on_half_open_files);
        counts.add_each(Term::OpenFile, on_half_open_files & !foe.pawn_paths);
        let outposts = layout.zones(self.side).far_half & own.pawn_attacks & !foe.pawn_span;
        let [leapers, sliders, ..] = own.classes;
        counts.add_each(Term::LeaperOutpost, leapers & outposts);
        counts.add_each(Term::SliderOutpost, sliders & outposts);
        counts.add_each(
            Term::OutpostInReach,
            own.class_attacks[0] & outposts & !own.pieces & !own.pawns,
        );
        counts.add(
            Term::LeaperAmongPawns,
            leapers.count() as i32 * (own.pawns.count() as i32 - 5),
        );
    }

    #[inline(always)]
    fn count_threats(&self, counts: &mut Counts) {
        let Self { own, foe, .. } = self;
        let [leapers, sliders, majors, greats] = foe.classes;
        let by_minor = own.class_attacks[0] | own.class_attacks[1];
        let hanging = own.all_attacks() & !foe.all_attacks();
        let outnumbered = own.double_attacks & !foe.double_attacks & !foe.pawn_attacks;
        counts.add_each(Term::PawnThreat, foe.pieces & own.pawn_attacks);
        counts.add_each(
            Term::LesserThreat,
            (majors | greats) & by_minor | greats & own.class_attacks[2],
        );
        counts.add_each(Term::MinorThreat, (leapers | sliders) & by_minor);
        counts.add_each(Term::HangingPiece, foe.pieces & hanging);
        counts.add_each(Term::HangingPawn, foe.pawns & hanging);
        counts.add_each(Term::Outnumbered, (foe.pawns | foe.pieces) & outnumbered);
        counts.add_each(
            Term::RoyalThreat,
            foe.pawns & own.royal_attacks & !foe.pawn_attacks,
        );
        let contested = own.all_attacks() & foe.all_attacks();
        counts.add_each(
            Term::Contested,
            contested & !foe.pawn_attacks & !foe.double_attacks,
        );
    }
}
