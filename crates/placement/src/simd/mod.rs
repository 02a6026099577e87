//! Picks the vector instructions at run time, so that a kernel is written once over [`Isa`].
//!
//! Kernels are `#[inline(always)]` down from [`with_vectors`], since code that is not inlined there
//! is compiled without the instructions. All that they inline is compiled once for each instruction
//! set, so the code around them takes a [`Vectors`] instead.
#![expect(clippy::inline_always, reason = "see above")]

pub(crate) mod bytes;
mod lanes;
pub(crate) mod matrix;
pub(crate) mod products;
#[cfg(target_arch = "x86_64")]
mod x86;

use fearless_simd::Level;
use menace_base::vectors::InstructionSet;

pub(crate) use self::lanes::{
    Isa, MOST_LANES, Selection, bit_position, extract_bits, extract_bits_plainly, load, prefetch,
    prefetch_far, store,
};

cfg_select! {
    target_arch = "x86_64" => {
        use fearless_simd::Sse2 as Baseline;
        const BASELINE: fn(Level) -> Option<Baseline> = Level::as_sse2;
    }
    target_arch = "aarch64" => {
        use fearless_simd::Neon as Baseline;
        const BASELINE: fn(Level) -> Option<Baseline> = Level::as_neon;
    }
    target_feature = "simd128" => {
        use fearless_simd::WasmSimd128 as Baseline;
        const BASELINE: fn(Level) -> Option<Baseline> = Level::as_wasm_simd128;
    }
    _ => {
        use fearless_simd::Fallback as Baseline;
        const BASELINE: fn(Level) -> Option<Baseline> = |_| Some(Baseline::new());
    }
}

/// The instructions in use. Each variant holds the proof that the processor has them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Vectors {
    /// Without optimisation it would only lengthen the build.
    #[cfg(all(target_arch = "x86_64", not(unoptimised)))]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// The path for AVX-512, in four registers a vector.
    #[cfg(all(target_arch = "x86_64", test))]
    Emulated(fearless_simd::Sse4_2),
    Baseline(Baseline),
}

/// Evaluates the expression, which must inline all that it calls, with an [`Isa`] of those vectors.
macro_rules! with_vectors {
    (@with $token:ident, $isa:pat => $body:expr) => {{
        let $isa = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $body)
    }};
    ($vectors:expr, $isa:pat => $body:expr) => {
        match $vectors {
            #[cfg(all(target_arch = "x86_64", not(unoptimised)))]
            $crate::simd::Vectors::Avx512(token) => with_vectors!(@with token, $isa => $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Vectors::Avx2(token) => with_vectors!(@with token, $isa => $body),
            #[cfg(all(target_arch = "x86_64", test))]
            $crate::simd::Vectors::Emulated(token) => with_vectors!(@with token, $isa => $body),
            $crate::simd::Vectors::Baseline(token) => with_vectors!(@with token, $isa => $body),
        }
    };
}
pub(crate) use with_vectors;

impl Vectors {
    pub(crate) fn best(cap: InstructionSet) -> Self {
        let level = Level::new();
        #[cfg(all(target_arch = "x86_64", not(unoptimised)))]
        if let (Some(avx512), InstructionSet::Avx512) = (level.as_avx512(), cap) {
            return Self::Avx512(avx512);
        }
        #[cfg(all(target_arch = "x86_64", test))]
        if let (Some(sse), InstructionSet::Avx512) = (level.as_sse4_2(), cap) {
            return Self::Emulated(sse);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = level.as_avx2().filter(|_| cap >= InstructionSet::Avx2) {
            return Self::Avx2(avx2);
        }
        let _ = cap;
        Self::Baseline(BASELINE(level).expect("every processor of its kind has these"))
    }

    /// Whether [`extract_bits`] takes a few cycles.
    pub(crate) fn extracts_fast(self) -> bool {
        match self {
            Self::Baseline(_) => false,
            #[cfg(target_arch = "x86_64")]
            _ => !*x86::PEXT_IS_MICROCODE,
        }
    }

    /// Whether they are worth having for a kernel that is mostly [`Selection`]s.
    pub(crate) fn shuffle_fast(self) -> bool {
        fn unrolls<I: Isa>(_: I) -> bool {
            I::UNROLLS
        }
        with_vectors!(self, isa => unrolls(isa))
    }
}
