use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Limits;

/// How well an opponent plays, from 1 for a beginner to 10 for full strength.
///
/// A low level errs as people do. It sees only a few plies ahead, and often settles for a move that
/// looks nearly as good as the best. It never misses a win that it sees, nor walks into a loss that
/// it sees. A Monte Carlo search gets few playouts instead. Levels below 10 limit their own search, so they play alike on any machine. Thinking
/// in slices gives them no more.
///
/// ```
/// use menace::games::ConnectFour;
/// use menace::prelude::*;
///
/// let game: ConnectFour = "112233".parse()?;
/// let beginner = Engine::new().analyse(&game).level(Level::BEGINNER).run()?;
/// assert_eq!(beginner.best_move(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Level(u8);

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Level {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let level = Self::new(u8::deserialize(deserializer)?);
        level.ok_or_else(|| serde::de::Error::custom("a level is from 1 to 10"))
    }
}

/// For each level, its limits and its temperature: how readily it takes a worse move. At 1, a
/// middling move is taken 1/e times as often as the best.
const LEVELS: [(Limits, f64); 10] = [
    (Limits::depth(1), 0.6),
    (Limits::depth(2), 0.45),
    (Limits::depth(3), 0.3),
    (Limits::depth(4), 0.15),
    (Limits::nodes(1_500), 0.0),
    (Limits::nodes(5_000), 0.0),
    (Limits::nodes(15_000), 0.0),
    (Limits::nodes(50_000), 0.0),
    (Limits::nodes(150_000), 0.0),
    (Limits::NONE, 0.0),
];

/// The playouts of a Monte Carlo search at each level but the last. Few are error enough.
const PLAYOUTS: [u64; 9] = [15, 40, 100, 250, 600, 1_500, 4_000, 12_000, 40_000];

impl Level {
    /// Level 1.
    pub const BEGINNER: Self = Self(1);

    /// Level 10, which only the search's own limits hold back.
    pub const FULL_STRENGTH: Self = Self(10);

    /// The level with this number, if it is from 1 to 10.
    #[must_use]
    pub fn new(number: u8) -> Option<Self> {
        Some(Self(number)).filter(|level| (Self::BEGINNER..=Self::FULL_STRENGTH).contains(level))
    }

    /// Its limits for a search whose earlier slices have visited `spent` nodes.
    pub(super) fn limits_after(self, spent: u64) -> Limits {
        let whole = LEVELS[usize::from(self.0) - 1].0;
        Limits {
            nodes: whole.nodes.map(|nodes| nodes.saturating_sub(spent)),
            ..whole
        }
    }

    pub(super) fn temperature(self) -> f64 {
        LEVELS[usize::from(self.0) - 1].1
    }

    pub(super) fn playouts(self) -> Option<u64> {
        PLAYOUTS.get(usize::from(self.0) - 1).copied()
    }
}

/// The index of the move to take at `temperature`, of some whose `values` fall.
///
/// Gaps are measured against that between the best move and a middling one, so the units of the
/// evaluation do not matter.
pub(super) fn settle_for(values: &[f64], temperature: f64, seed: u64) -> usize {
    let Some(&best) = values.first().filter(|_| temperature > 0.0) else {
        return 0;
    };
    let scale = temperature * (best - values[values.len() / 2]);
    let weight = |&value: &f64| {
        if value < best {
            ((value - best) / scale).exp()
        } else {
            1.0
        }
    };
    let point = ChaCha8Rng::seed_from_u64(seed).random::<f64>();
    let mut left = point * values.iter().map(weight).sum::<f64>();
    let index = values.iter().position(|value| {
        left -= weight(value);
        left < 0.0
    });
    index.unwrap_or(0)
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
