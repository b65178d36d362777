//! The choice of vector instructions, made at run time. This is the crate's only `unsafe`.
//!
//! Kernels are safe Rust loops over arrays. [`Lanes::run`] compiles one for each instruction set and lets the compiler
//! vectorise it, so a plain `cargo install` holds every variant. The compiler does not find the 52-bit
//! multiplications by itself, so `Eight` names them.

#[cfg(target_arch = "x86_64")]
pub use ifma::{Eight, Ifma};
use std::sync::LazyLock;

/// An instruction set that this processor has. The field is private so that only detection can make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes(Width);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Lanes {
    pub const PORTABLE: Self = Self(Width::Portable);

    /// Every set that this processor has, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wider = {
            let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
            let avx512 = avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512dq");
            [avx2.then_some(Width::Avx2), avx512.then_some(Width::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [None];
        [Width::Portable].into_iter().chain(wider.into_iter().flatten()).map(Self)
    }

    #[inline]
    pub fn widest() -> Self {
        static WIDEST: LazyLock<Lanes> = LazyLock::new(|| Lanes::available().last().unwrap_or(Lanes::PORTABLE));
        *WIDEST
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Width::Portable => "the portable path",
            #[cfg(target_arch = "x86_64")]
            Width::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 if Ifma::detect().is_some() => "AVX-512 with IFMA",
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 => "AVX-512",
        }
    }

    /// Runs a kernel. It and all that it calls must be `#[inline(always)]`, or they stay scalar.
    #[allow(unsafe_code)]
    #[inline]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        match self.0 {
            Width::Portable => kernel(),
            // SAFETY: only `available` makes this value, and only after detecting the features that the callee enables.
            #[cfg(target_arch = "x86_64")]
            Width::Avx2 => unsafe { with_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 => unsafe { with_avx512(kernel) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,avx512f,avx512dq")]
fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod ifma {
    // SAFETY, for every block here: only `Ifma::detect` makes an `Ifma`, after detecting the two features that these
    // instructions need, and only an `Ifma` makes an `Eight`. A vector and eight words are the same 64 plain bytes.
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// Proof that this processor has AVX-512 with 52-bit multiplication.
    #[derive(Clone, Copy)]
    pub struct Ifma(());

    /// Eight words in one vector.
    #[derive(Clone, Copy)]
    pub struct Eight(__m512i);

    #[target_feature(enable = "avx512f,avx512ifma")]
    #[inline]
    fn with_ifma<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    impl Ifma {
        pub fn detect() -> Option<Self> {
            (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512ifma")).then_some(Self(()))
        }

        /// Runs a kernel, as `Lanes::run` does.
        #[inline(always)]
        pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
            unsafe { with_ifma(kernel) }
        }

        #[inline(always)]
        pub fn each(self, words: [u64; 8]) -> Eight {
            Eight(unsafe { transmute::<[u64; 8], __m512i>(words) })
        }

        #[inline(always)]
        pub fn all(self, word: u64) -> Eight {
            Eight(unsafe { _mm512_set1_epi64(word as i64) })
        }
    }

    impl Eight {
        #[inline(always)]
        pub fn lanes(self) -> [u64; 8] {
            unsafe { transmute::<__m512i, [u64; 8]>(self.0) }
        }

        #[inline(always)]
        pub fn plus(self, other: Self) -> Self {
            Self(unsafe { _mm512_add_epi64(self.0, other.0) })
        }

        #[inline(always)]
        pub fn minus(self, other: Self) -> Self {
            Self(unsafe { _mm512_sub_epi64(self.0, other.0) })
        }

        #[inline(always)]
        pub fn and(self, other: Self) -> Self {
            Self(unsafe { _mm512_and_si512(self.0, other.0) })
        }

        /// The signed words, shifted down.
        #[inline(always)]
        pub fn past_52_bits(self) -> Self {
            Self(unsafe { _mm512_srai_epi64::<52>(self.0) })
        }

        /// Adds the low 52 bits of the product of two 52-bit numbers.
        #[inline(always)]
        pub fn plus_low(self, a: Self, b: Self) -> Self {
            Self(unsafe { _mm512_madd52lo_epu64(self.0, a.0, b.0) })
        }

        /// Adds the other 52.
        #[inline(always)]
        pub fn plus_high(self, a: Self, b: Self) -> Self {
            Self(unsafe { _mm512_madd52hi_epu64(self.0, a.0, b.0) })
        }
    }
}
