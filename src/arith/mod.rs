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
pub mod order;
mod power;
pub mod primes;
mod quadratic;
pub mod recheck;
mod rho;
pub mod ring;
pub mod sieve;
mod split;
#[cfg(target_arch = "x86_64")]
mod wide;
pub mod word;

pub use decimal::Decimal;
pub use gcd::gcd;
pub use power::power;
pub use split::Activity;
