//! The choice of vector instructions, made at run time. This is the crate's only `unsafe`.
//!
//! Kernels are safe Rust loops over arrays. [`Lanes::run`] compiles one for each instruction set and lets the compiler
//! vectorise it, so a plain `cargo install` holds every variant.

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

    pub fn widest() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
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
