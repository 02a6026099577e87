use std::hash::Hash;

use siphasher::sip128::{Hasher128, SipHasher13};

/// A 128-bit hash, for a [`key`](super::Game::key) made of some of a position's fields.
///
/// It is the same on every run, but may differ between platforms and versions.
///
/// ```
/// use menace::game::{Player, wide_hash};
///
/// let pits = [4, 4, 0, 5];
/// assert_ne!(wide_hash(&(pits, Player::First)), wide_hash(&(pits, Player::Second)));
/// ```
#[inline]
#[must_use]
pub fn wide_hash(fields: &impl Hash) -> u128 {
    let mut hasher = SipHasher13::new();
    fields.hash(&mut hasher);
    hasher.finish128().as_u128()
}
