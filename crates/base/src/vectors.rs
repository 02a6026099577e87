//! Which vector instructions the processor has.

use std::fmt;
use std::str::FromStr;

use fearless_simd::Level;

/// A cap on the vector instructions that a count uses. The result is the same under any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// What every processor of its kind has: SSE2, NEON, or WebAssembly's `simd128` if that is on.
    Scalar,
    /// AVX2 and BMI2.
    Avx2,
    /// AVX-512, as in Ice Lake, Zen 4 and later.
    Avx512,
}

impl InstructionSet {
    const NAMES: [(Self, &str); 3] = [
        (Self::Scalar, "scalar"),
        (Self::Avx2, "avx2"),
        (Self::Avx512, "avx512"),
    ];

    /// The best that this processor has.
    #[must_use]
    pub fn detect() -> Self {
        match Level::new() {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => Self::Avx512,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => Self::Avx2,
            _ => Self::Scalar,
        }
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for InstructionSet {
    type Err = ParseInstructionSetError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::NAMES
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(text));
        named
            .map(|&(set, _)| set)
            .ok_or_else(|| ParseInstructionSetError(text.to_owned()))
    }
}

/// The text is not the name of an instruction set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an instruction set: use scalar, avx2 or avx512")]
pub struct ParseInstructionSetError(String);
