//! What the unit tests share.

use num_bigint::BigUint;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(52), failure_persistence: None, ..Config::default() }
}

/// A number as the command line would read it.
pub fn big(text: &str) -> BigUint {
    crate::language::argument::natural(text).unwrap()
}
