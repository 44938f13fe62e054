//! Vectors of bits, one bit (a lane) for each state, and the choice of one for this processor.
//!
//! The search is written once over [`Lanes`]. This is the only module with `unsafe`. The x86 types
//! are private to it, and reach the search only through [`dispatch`], after the processor has been
//! asked. So wherever one of them exists, its instructions do too.

#![allow(unsafe_code, reason = "vector instructions have no safe form that is picked at run time")]

#[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
mod pair;
mod places;
mod portable;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub use self::places::Places;
pub use self::portable::Portable;
pub(super) use self::vector::vectorised;
pub use self::vector::{Lanes, Ones};

/// Work that can be done with any kind of lanes.
pub trait Job {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// The kinds of lanes, from the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simd {
    Portable,
    /// NEON or WebAssembly's SIMD, in a build that has one.
    Pair,
    Avx2,
    Avx512,
}

impl Simd {
    /// The fastest kind that this processor has.
    pub fn available() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
                return if has!("avx512f") && has!("avx512bw") && has!("avx512vl") {
                    Self::Avx512
                } else {
                    Self::Avx2
                };
            }
        }
        Self::Pair
    }

    /// The kind that `TILEWRIGHT_SIMD` asks for, or else the fastest.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<Simd> =
            LazyLock::new(|| match std::env::var("TILEWRIGHT_SIMD").as_deref() {
                Ok("portable") => Simd::Portable,
                Ok("avx2") => Simd::Avx2,
                _ => Simd::Avx512,
            });
        *CHOSEN
    }
}

/// Runs the job with `simd`, or with the fastest kind below it that this processor has.
pub fn dispatch<J: Job>(simd: Simd, job: J) -> J::Output {
    match simd.min(Simd::available()) {
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 => job.run::<x86::Avx512>(),
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 => job.run::<x86::Avx2>(),
        #[cfg(any(
            all(target_arch = "aarch64", target_feature = "neon"),
            target_feature = "simd128"
        ))]
        Simd::Pair => job.run::<pair::Pair>(),
        _ => job.run::<Portable<4>>(),
    }
}
