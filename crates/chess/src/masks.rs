//! Where one piece on one square can go: its rays, laid on the board as sets of squares.
//!
//! Along any ray the squares' numbers only rise or only fall, so the nearest piece on it is the
//! lowest or the highest bit.

use crate::bitboard::Bitboard;
use crate::geometry::{facing, steps};
use crate::pins::Pins;
use menace_piece::board::{Board, Square};
use menace_piece::piece::{Path, Ray};
use menace_search::game::Player;

/// The squares reached by a ray, or by all of a piece's rays.
#[derive(Clone, Copy, Default)]
pub(crate) struct Targets<B> {
    pub(crate) quiet: B,
    pub(crate) capture: B,
}

impl<B: Bitboard> Targets<B> {
    #[inline]
    fn add(&mut self, allowed: Self, reached: B) {
        self.quiet |= allowed.quiet & reached;
        self.capture |= allowed.capture & reached;
    }
}

/// A ray that needs more than a [`Masks`] has room for.
struct Detour<B> {
    /// All its squares, even those on which it may not end.
    line: B,
    ends: Targets<B>,
    rising: bool,
    way: Way<B>,
}

enum Way<B> {
    Slide,
    Cannon,
    Grasshopper,
    /// For each step, the squares that would block it, and the one where it ends.
    Lame(Box<[(B, B)]>),
}

/// A queen has so many slides towards higher squares, and as many towards lower.
const SLIDES: usize = 4;

#[derive(Default)]
#[repr(C)] // What a leaper needs comes first, in one cache line.
pub(crate) struct Masks<B> {
    /// Single leaps, which nothing can block.
    leaps: Targets<B>,
    /// Where it could capture with the right pieces in between.
    pub(crate) might_capture: B,
    /// How many pairs of `slides` are in use.
    pairs: u8,
    has_others: bool,
    /// Plain slides that share no square, as a rising and a falling one, and where they may end.
    /// They are worked out two pairs at a time, since a branch costs more than an empty slide.
    slide_ends: Targets<B>,
    slides: [[B; 2]; SLIDES],
    /// Single leaps with the squares that block them, as the horse's.
    lame_leaps: Vec<(B, Targets<B>)>,
    others: Vec<Detour<B>>,
}

/// The squares of `line` up to and including the first that is in `stops`.
#[inline]
fn up_to<B: Bitboard>(line: B, stops: B, rising: bool) -> B {
    let stops = line & stops;
    line & if rising {
        stops.up_to_lowest()
    } else {
        stops.down_to_highest()
    }
}

impl<B: Bitboard> Masks<B> {
    /// Each ray comes with the squares on which it may end.
    pub(crate) fn new(
        rays: impl Iterator<Item = (Ray, B)>,
        side: Player,
        from: Square,
        board: Board,
    ) -> Self {
        let mut masks = Self::default();
        for (ray, region) in rays {
            let steps = steps(ray, side, from, board);
            let Some(first) = steps.clone().next() else {
                continue;
            };
            let within = |range: u32| B::of_squares(steps.clone().take(range as usize));
            let (quiet, capture) = (within(ray.quiet_range()), within(ray.capture_range()));
            let ends = Targets {
                quiet: quiet & region,
                capture: capture & region,
            };
            masks.might_capture |= ends.capture;
            let (line, rising) = (quiet | capture, B::index(first) > B::index(from));
            let way = match ray.path() {
                Path::Leap if line.is_single() => {
                    masks.leaps.add(ends, B::ALL);
                    continue;
                }
                Path::Leap if masks.add_slide(line, ends, rising) => continue,
                Path::Leap => Way::Slide,
                Path::Lame => {
                    let legs = |at| {
                        B::of_squares(
                            ray.legs()
                                .filter_map(|leg| board.step(at, facing(side, leg))),
                        )
                    };
                    let starts = std::iter::once(from).chain(steps.clone());
                    Way::Lame(
                        starts
                            .zip(steps)
                            .map(|(at, to)| (legs(at), B::of_squares([to])))
                            .collect(),
                    )
                }
                Path::Cannon => Way::Cannon,
                Path::Grasshopper => Way::Grasshopper,
            };
            masks.has_others = true;
            match way {
                Way::Lame(steps) if line.is_single() => masks.lame_leaps.push((steps[0].0, ends)),
                way => masks.others.push(Detour {
                    line,
                    ends,
                    rising,
                    way,
                }),
            }
        }
        masks
    }

    /// Says whether there was room for it.
    fn add_slide(&mut self, line: B, ends: Targets<B>, rising: bool) -> bool {
        let way = usize::from(!rising);
        let overlaps = self.slides.as_flattened().iter().any(|it| it.meets(line));
        let free = self.slides.iter().position(|pair| !pair[way].any());
        let Some(pair) = free.filter(|_| !overlaps) else {
            return false;
        };
        self.slides[pair][way] = line;
        self.slide_ends.add(ends, B::ALL);
        self.pairs = self.pairs.max(pair as u8 + 1);
        true
    }

    /// Every square that it could go to with the right pieces in between.
    pub(crate) fn span(&self) -> B {
        let others = self.others.iter().map(|detour| detour.ends.quiet);
        others.fold(
            self.might_capture | self.targets(B::EMPTY).quiet,
            |all, more| all | more,
        )
    }

    /// Where it can go if the square is empty, whatever else is on the board.
    #[inline]
    pub(crate) fn sure_steps(&self) -> B {
        self.leaps.quiet
    }

    /// Where the piece can go if the square is empty, and where if an enemy stands there.
    #[expect(
        clippy::inline_always,
        reason = "only inlined code gets the newer instructions"
    )]
    #[inline(always)]
    pub(crate) fn targets(&self, occupied: B) -> Targets<B> {
        let mut targets = self.leaps;
        if self.pairs > 0 {
            let pair = |at: usize| {
                let [rising, falling] = self.slides[at];
                up_to(rising, occupied, true) | up_to(falling, occupied, false)
            };
            let mut reached = pair(0) | pair(1);
            if self.pairs > 2 {
                reached |= pair(2) | pair(3);
            }
            targets.add(self.slide_ends, reached);
        }
        if self.has_others {
            targets.add(self.other_targets(occupied), B::ALL);
        }
        targets
    }

    #[inline(never)]
    fn other_targets(&self, occupied: B) -> Targets<B> {
        let mut targets = Targets::default();
        for &(legs, ends) in &self.lame_leaps {
            targets.add(ends, B::ALL.only_if(!occupied.meets(legs)));
        }
        for detour in &self.others {
            targets.add(detour.ends, detour.reached(occupied));
        }
        targets
    }

    /// Whether the piece captures on `target`, a set of one square.
    #[inline]
    pub(crate) fn captures(&self, target: B, occupied: B) -> bool {
        self.might_capture.meets(target)
            && (self.leaps.capture.meets(target) || self.targets(occupied).capture.meets(target))
    }

    /// The squares that one of its plain slides passes on the way to a capture on `target`.
    #[inline]
    fn slide_to(&self, target: B) -> Option<B> {
        let before = |[rising, falling]: [B; 2]| {
            up_to(rising, target, true).only_if(rising.meets(target))
                | up_to(falling, target, false).only_if(falling.meets(target))
        };
        let passed = || {
            self.slides
                .iter()
                .fold(B::EMPTY, |all, &it| all | before(it))
                ^ target
        };
        self.slide_ends.capture.meets(target).then(passed)
    }

    /// Given that the piece captures on `target`, at least the squares where a man could block that.
    #[inline]
    pub(crate) fn blocks(&self, target: B) -> B {
        if self.has_others {
            return B::ALL;
        }
        self.slide_to(target).unwrap_or(B::EMPTY)
    }

    /// Given that the piece does not capture on `target`, adds the squares where one piece leaving
    /// or arriving could change that.
    #[inline]
    pub(crate) fn add_pins(&self, target: B, occupied: B, pins: &mut Pins<B>) {
        let blockers = self.slide_to(target).unwrap_or(B::EMPTY) & occupied;
        pins.leaving |= blockers.only_if(blockers.is_single());
        if !self.has_others {
            return;
        }
        for &(legs, ends) in &self.lame_leaps {
            pins.leaving |= legs.only_if(ends.capture.meets(target));
        }
        for detour in self
            .others
            .iter()
            .filter(|it| it.ends.capture.meets(target))
        {
            let between = up_to(detour.line, target, detour.rising);
            pins.leaving |= between;
            match &detour.way {
                Way::Slide => {}
                Way::Lame(steps) => steps.iter().for_each(|&(legs, _)| pins.leaving |= legs),
                Way::Cannon | Way::Grasshopper => pins.arriving |= between,
            }
        }
    }
}

impl<B: Bitboard> Detour<B> {
    #[inline]
    fn reached(&self, occupied: B) -> B {
        let line = self.line;
        let beyond_screen = line ^ up_to(line, occupied, self.rising);
        match &self.way {
            Way::Slide => line ^ beyond_screen,
            Way::Cannon => up_to(beyond_screen, occupied, self.rising),
            Way::Grasshopper => up_to(beyond_screen, B::ALL, self.rising),
            Way::Lame(steps) => {
                let open = steps.iter().take_while(|step| !occupied.meets(step.0));
                open.fold(B::EMPTY, |all, step| all | step.1) & !beyond_screen
            }
        }
    }
}
