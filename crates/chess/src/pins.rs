//! Which moves must be tried out to see whether they are legal.

use crate::bitboard::Bitboard;

/// Moves from `leaving`, and moves to `arriving`, may expose the royal piece.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pins<B> {
    pub(crate) leaving: B,
    pub(crate) arriving: B,
    /// No other man answers a check by going to one of these.
    pub(crate) useless: B,
}

impl<B: Bitboard> Pins<B> {
    /// It is exposed already, so every move to one of `answers` is tried out, and each of its own.
    #[inline]
    pub(crate) fn exposed(answers: B) -> Self {
        Self {
            leaving: B::ALL,
            arriving: B::ALL,
            useless: !answers,
        }
    }
}
