use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::{Game, GameError, Player, Status};

/// What a position is worth to one side.
///
/// Values are ordered as a player ranks them: quick losses, slow losses, margins, slow wins, quick
/// wins. Negating one gives the other side's view.
///
/// ```
/// use menace::game::Value;
///
/// assert!(Value::win_in(3) > Value::win_in(5));
/// assert!(Value::win_in(5) > Value::from_margin(i32::MAX));
/// assert_eq!(-Value::win_in(3), Value::loss_in(3));
/// assert_eq!(Value::from_margin(-4).to_string(), "-4");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Spelt", into = "Spelt"))]
pub struct Value(pub(crate) i32);

/// Far enough above the margins that a margin less a score is still told from a win.
const WIN: i32 = 3 * Value::MAX_MARGIN;
const SLOWEST_WIN: u32 = 1_000_000;

impl Value {
    /// A draw, or a margin of nothing.
    pub const DRAW: Self = Self(0);

    /// The largest score or evaluation, either way.
    pub const MAX_MARGIN: i32 = 10_000_000;

    /// Above every value that a position can have.
    pub(crate) const INFINITE: Self = Self(WIN + 1);

    /// An outright win after this many plies, up to a million.
    #[inline]
    #[must_use]
    pub fn win_in(plies: u32) -> Self {
        Self(WIN - plies.min(SLOWEST_WIN) as i32)
    }

    /// An outright loss after this many plies, up to a million.
    #[inline]
    #[must_use]
    pub fn loss_in(plies: u32) -> Self {
        -Self::win_in(plies)
    }

    /// A margin, cut off at [`MAX_MARGIN`](Self::MAX_MARGIN).
    #[inline]
    #[must_use]
    pub fn from_margin(margin: i32) -> Self {
        Self(margin.clamp(-Self::MAX_MARGIN, Self::MAX_MARGIN))
    }

    /// The margin, unless this is an outright win or loss.
    #[inline]
    #[must_use]
    pub fn margin(self) -> Option<i32> {
        (!self.is_outright()).then_some(self.0)
    }

    /// The plies until an outright win or loss.
    #[inline]
    #[must_use]
    pub fn plies(self) -> Option<u32> {
        self.is_outright().then(|| (WIN - self.0.abs()) as u32)
    }

    /// Who comes out ahead, if this value is the final one.
    #[must_use]
    pub fn outcome(self) -> Outcome {
        match self.0.cmp(&0) {
            Ordering::Less => Outcome::Loss,
            Ordering::Equal => Outcome::Draw,
            Ordering::Greater => Outcome::Win,
        }
    }

    /// Turns the first player's value into `player`'s, or `player`'s into the first player's.
    #[inline]
    #[must_use]
    pub fn seen_by(self, player: Player) -> Self {
        Self(self.0 * player.sign())
    }

    /// 1 for a win, ½ for a draw and 0 for a loss.
    #[inline]
    pub(crate) fn points(self) -> f64 {
        0.5 + 0.5 * f64::from(self.0.signum())
    }

    pub(crate) fn in_thousandths(payoff: f64) -> Self {
        Self::from_margin((1000.0 * payoff) as i32)
    }

    #[inline]
    pub(crate) fn is_outright(self) -> bool {
        self.0.abs() > 2 * Self::MAX_MARGIN
    }

    /// The same result, counted from `plies` earlier in the game.
    #[inline]
    pub(crate) fn delayed(self, plies: i32) -> Self {
        if self.is_outright() {
            Self(self.0 - self.0.signum() * plies)
        } else {
            self
        }
    }

    /// The first player's value of a game that has ended with `status`.
    #[inline]
    pub(crate) fn of_end(game: &impl Game, status: Status) -> Result<Self, GameError> {
        match status {
            Status::Won(winner) => Ok(Self::win_in(0).seen_by(winner)),
            Status::Scored => Self::of_score(game),
            Status::Draw | Status::Turn(_) => Ok(Self::DRAW),
        }
    }

    #[inline]
    pub(crate) fn of_score(game: &impl Game) -> Result<Self, GameError> {
        match game.score() {
            score if score.unsigned_abs() <= Self::MAX_MARGIN as u32 => Ok(Self(score)),
            score => Err(GameError::ScoreOutOfRange(score)),
        }
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(plies) => f.pad(&format!("{} in {plies}", self.outcome())),
            None if self.0 == 0 => f.pad("0"),
            None => f.pad(&format!("{:+}", self.0)),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A value as `serde` writes it, such as `{"win_in": 3}`.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Spelt {
    WinIn(u32),
    LossIn(u32),
    Margin(i32),
}

#[cfg(feature = "serde")]
impl From<Value> for Spelt {
    fn from(value: Value) -> Self {
        match value.plies() {
            Some(plies) if value > Value::DRAW => Self::WinIn(plies),
            Some(plies) => Self::LossIn(plies),
            None => Self::Margin(value.0),
        }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Spelt> for Value {
    type Error = String;

    fn try_from(spelt: Spelt) -> Result<Self, String> {
        let most = Self::MAX_MARGIN;
        match spelt {
            Spelt::WinIn(plies @ ..=SLOWEST_WIN) => Ok(Self::win_in(plies)),
            Spelt::LossIn(plies @ ..=SLOWEST_WIN) => Ok(Self::loss_in(plies)),
            Spelt::Margin(margin) if (-most..=most).contains(&margin) => Ok(Self(margin)),
            Spelt::Margin(_) => Err(format!("a margin is at most {most}, either way")),
            _ => Err(format!("a win or a loss takes at most {SLOWEST_WIN} plies")),
        }
    }
}

/// How a game ends for one side, outright or on points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// The other side wins.
    Loss,
    /// Neither side wins.
    Draw,
    /// This side wins.
    Win,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}
