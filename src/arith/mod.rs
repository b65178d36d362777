//! Number theory: modular powers, primes, factoring, orders and their certificates.

pub mod batch;
pub mod certificate;
mod decimal;
mod divide;
mod ecm;
mod eratosthenes;
pub mod factor;
mod gcd;
mod kernels;
pub mod lanes;
pub mod least;
mod limbs;
mod long;
pub mod order;
mod power;
pub mod primes;
mod quadratic;
mod radix;
pub mod recheck;
mod rho;
pub mod ring;
mod root;
pub mod short;
pub mod sieve;
mod split;
#[cfg(target_arch = "x86_64")]
mod wide;
pub mod word;

pub use decimal::Decimal;
pub use divide::remainder;
pub use gcd::{gcd, signed_gcd};
pub use power::power;
pub use radix::{digit_count, digits};
pub use root::square_root;
pub use split::Activity;
