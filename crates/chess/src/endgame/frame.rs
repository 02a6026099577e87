//! How positions are numbered.
//!
//! The attacking king's square, brought into one sector of the board by a symmetry, picks a
//! *slice* of a table. The men other than the kings make a *frame*, numbered in base `cells`. The
//! defending king's square is a bit of a word. A slice holds the first word of every frame, then
//! the second of every frame, and so on; each such stretch is a *page*. The frames that differ only
//! in the last man's square are a *run*.

use super::movement::{Cell, Kings, NOWHERE};
use menace_piece::board::{Board, Square, Symmetry};

pub(super) const MOST_MEN: usize = 5;

/// So that a square's number and a ride's steps are small integers.
pub(super) const LONGEST_SIDE: usize = 255;

/// The slots of the kings among the men of a table.
pub(super) const ATTACKING_KING: usize = 0;
pub(super) const DEFENDING_KING: usize = 1;

/// The square of the man in each slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cells(pub(super) [Cell; MOST_MEN]);

impl Cells {
    pub(super) const NONE: Self = Self([NOWHERE; MOST_MEN]);

    #[inline]
    pub(super) fn with(mut self, slot: usize, cell: Cell) -> Self {
        self.0[slot] = cell;
        self
    }

    #[inline]
    pub(super) fn holds(self, cell: Cell) -> bool {
        // Counted, so that there is no branch to mispredict.
        self.0.iter().filter(|&&other| other == cell).count() > 0
    }

    /// For which places of the king a square is occupied, if the king is among these men or absent.
    #[inline]
    pub(super) fn occupancy(self) -> impl Fn(Cell) -> Kings + Copy {
        move |cell| Kings::from(self.holds(cell)).wrapping_neg()
    }

    /// The same, if the king stands somewhere in `page`.
    #[inline]
    pub(super) fn occupancy_in(self, page: usize) -> impl Fn(Cell) -> Kings + Copy {
        move |cell| self.occupancy()(cell) | king_on(cell, page)
    }

    pub(super) fn turned(self, turn: &[Cell]) -> Self {
        Self(
            self.0
                .map(|cell| turn.get(usize::from(cell)).copied().unwrap_or(NOWHERE)),
        )
    }
}

/// [`Cells::occupancy_in`] as a table, which is quicker to ask along a ride.
pub(super) struct Occupancy {
    page: usize,
    by_cell: Vec<Kings>,
}

impl Occupancy {
    pub(super) fn new(cells: usize, page: usize) -> Self {
        let by_cell = (0..cells).map(|cell| king_on(cell as Cell, page)).collect();
        Self { page, by_cell }
    }

    /// Lends `work` the table with `men` on the board.
    #[inline]
    pub(super) fn with(&mut self, men: Cells, work: impl FnOnce(&[Kings])) {
        self.fill(men, |_| !0);
        work(&self.by_cell);
        let page = self.page;
        self.fill(men, |cell| king_on(cell, page));
    }

    #[inline]
    fn fill(&mut self, men: Cells, kings: impl Fn(Cell) -> Kings) {
        for slot in [ATTACKING_KING, 2, 3, 4] {
            if let Some(word) = self.by_cell.get_mut(usize::from(men.0[slot])) {
                *word = kings(men.0[slot]);
            }
        }
    }
}

/// The page of a king's square, and its bit there.
#[inline]
pub(super) fn page_of(king: Cell) -> (usize, Kings) {
    (usize::from(king) / 64, 1 << (king % 64))
}

/// That bit, if the square is in `page`.
#[inline]
pub(super) fn king_on(cell: Cell, page: usize) -> Kings {
    Kings::from(usize::from(cell) / 64 == page) << (cell % 64)
}

/// The squares that a word of `page` stands for.
#[inline]
pub(super) fn kings_of(mut word: Kings, page: usize) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some((64 * page) as Cell + bit as Cell)
    })
}

/// What each slot's square counts for in the number of a frame. It is 0 for the kings, and for a man
/// that the frame does not have.
#[derive(Clone, Copy)]
pub(super) struct Strides(pub(super) [usize; MOST_MEN]);

impl Strides {
    #[inline]
    pub(super) fn frame(&self, men: Cells) -> usize {
        (2..MOST_MEN)
            .map(|slot| self.0[slot] * usize::from(men.0[slot]))
            .sum()
    }

    /// The slot whose square varies within a run, unless the kings are bare.
    #[inline]
    pub(super) fn innermost(&self) -> Option<usize> {
        self.0.iter().position(|&stride| stride == 1)
    }

    /// Sets the other men to those of the run that starts at `frame`.
    #[inline]
    pub(super) fn men_of_run(&self, frame: usize, cells: usize, mut men: Cells) -> Cells {
        for (cell, stride) in men.0.iter_mut().zip(self.0).filter(|it| it.1 > 1) {
            *cell = (frame / stride % cells) as Cell;
        }
        men
    }

    /// Visits each word of a page that is not empty, with its frame's number and `men` set to that
    /// frame.
    #[inline]
    pub(super) fn scan(
        &self,
        page: &[Kings],
        cells: usize,
        men: Cells,
        mut visit: impl FnMut(usize, Cells, Kings),
    ) {
        let innermost = self.innermost();
        for (run, words) in page.chunks(cells).enumerate() {
            if words.iter().fold(0, |any, word| any | word) == 0 {
                continue;
            }
            let men = self.men_of_run(run * cells, cells, men);
            for (cell, &word) in words.iter().enumerate().filter(|it| *it.1 != 0) {
                let men = innermost.map_or(men, |slot| men.with(slot, cell as Cell));
                visit(run * cells + cell, men, word);
            }
        }
    }
}

/// The board, folded by the symmetries that the men share with it.
pub(super) struct Fold {
    pub(super) board: Board,
    /// Each symmetry as a map of the squares, the identity first.
    pub(super) turns: Vec<Vec<Cell>>,
    /// The squares of the attacking king that have a slice.
    pub(super) sector: Vec<Cell>,
    pub(super) images: Vec<Image>,
}

/// How a square of the attacking king comes into the sector.
#[derive(Clone, Copy)]
pub(super) struct Image {
    pub(super) slice: usize,
    /// The turn that takes the square there, and the one that takes it back.
    pub(super) there: usize,
    pub(super) back: usize,
}

impl Fold {
    pub(super) fn new(board: Board, symmetries: &[Symmetry]) -> Self {
        let map = |it: &Symmetry| {
            board
                .squares()
                .map(|at| board.index(it.apply(board, at)) as Cell)
                .collect()
        };
        let turns: Vec<Vec<Cell>> = symmetries.iter().map(map).collect();
        let (mut sector, mut images) = (Vec::new(), Vec::<Image>::new());
        for cell in 0..board.area() {
            let there = (0..turns.len())
                .min_by_key(|&turn| turns[turn][cell])
                .unwrap_or(0);
            let least = usize::from(turns[there][cell]);
            let slice = images.get(least).map_or(sector.len(), |image| image.slice);
            sector.extend((least == cell).then_some(cell as Cell));
            images.push(Image {
                slice,
                there,
                back: inverse(symmetries, there),
            });
        }
        Self {
            board,
            turns,
            sector,
            images,
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.board.area()
    }

    pub(super) fn pages(&self) -> usize {
        self.cells().div_ceil(64)
    }

    /// The places of the king in a page that are on the board.
    pub(super) fn on_board(&self, page: usize) -> Kings {
        Kings::MAX >> (64 * (page + 1)).saturating_sub(self.cells())
    }

    pub(super) fn square(&self, cell: Cell) -> Square {
        let columns = self.board.columns();
        Square::new(usize::from(cell) / columns, usize::from(cell) % columns)
    }
}

fn inverse(symmetries: &[Symmetry], turn: usize) -> usize {
    const OBLIQUE: (isize, isize) = (1, 2);
    let undoes = |other: &Symmetry| other.turn(symmetries[turn].turn(OBLIQUE)) == OBLIQUE;
    symmetries
        .iter()
        .position(undoes)
        .expect("the symmetries form a group")
}
