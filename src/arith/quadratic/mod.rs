//! The self-initialising quadratic sieve, with one large prime. Its cost follows the size of the number, not of its
//! factors, so it takes over where elliptic curves have found nothing.
//!
//! It looks for many y whose y² − kn is a product of small primes. Some of those multiply to a square z², and then the
//! product of their y, less z, usually shares a factor with n. Nothing here is trusted: the answer is a gcd with n.
//!
//! | File | Holds |
//! |---|---|
//! | `base` | The multiplier k, the small primes, and the sizes that suit n |
//! | `family` | The polynomials that give y, and where each prime divides them |
//! | `scan` | The sieve over one family, which yields relations |
//! | `squares` | The relations, and the elimination that finds squares among them |

mod base;
mod family;
mod scan;
mod squares;

use super::lanes::Lanes;
use crate::sweep::{self, Budget, OutOfTime};
use base::FactorBase;
use num_bigint::BigUint;
use squares::Relations;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::AtomicBool;

/// The lengths that the sieve takes on. Its time doubles every ten bits, from a second at 200.
pub const BITS: RangeInclusive<u64> = 80..=300;
/// Below this length the sieve is over too soon to be worth sharing among threads.
const SHARED_FROM_BITS: u64 = 150;

/// A proper factor of an odd composite that is no perfect power. None is possible, but very rare.
/// `note` hears how many hundredths of the relations are in.
pub fn find(n: &BigUint, lanes: Lanes, budget: Budget, note: &dyn Fn(usize)) -> Result<Option<BigUint>, OutOfTime> {
    let base = FactorBase::new(n);
    let mut relations = Relations::new(n, &base);
    let mut families = family::choices(&base);
    let sieve = |chosen: Vec<usize>, unwanted: &AtomicBool| scan::relations(&base, &chosen, lanes, budget, unwanted);
    let mut keep = |found: Result<Vec<_>, OutOfTime>| {
        let Ok(found) = found else { return ControlFlow::Break(Err(OutOfTime)) };
        found.into_iter().for_each(|relation| relations.add(relation));
        note(relations.percent());
        if relations.percent() < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(Ok(())) }
    };
    let ending = if n.bits() < SHARED_FROM_BITS {
        families.try_for_each(|chosen| keep(sieve(chosen, &AtomicBool::new(false)))).break_value()
    } else {
        sweep::in_order(families, sieve, keep)
    };
    ending.transpose()?;
    relations.factor(lanes, budget)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::primes::is_prime;
    use crate::testing::big;
    use proptest::prelude::*;
    use std::time::Duration;

    fn prime_after(mut n: BigUint) -> BigUint {
        while is_prime(&n, Budget::UNLIMITED) != Ok(true) {
            n += 1u8;
        }
        n
    }

    fn splits(n: &BigUint, lanes: Lanes) -> bool {
        let factor = find(n, lanes, Budget::UNLIMITED, &|_| ()).unwrap();
        factor.is_some_and(|factor| factor.bits() > 1 && &factor < n && (n % factor).bits() == 0)
    }

    #[test]
    fn every_path_splits_awkward_numbers() {
        // Close primes, a repeated prime, three primes, and a prime of the factor base.
        let awkward =
            ["(10^15+37)*(10^15+91)", "(10^9+7)^2*(10^12+39)", "(10^9+7)*(10^9+9)*(10^10+19)", "101*(2^89-1)"];
        for (n, lanes) in awkward.iter().flat_map(|n| Lanes::available().map(move |lanes| (n, lanes))) {
            assert!(splits(&big(n), lanes), "{n} on {lanes:?}");
        }
    }

    #[test]
    fn threads_share_a_longer_number() {
        assert!(splits(&(prime_after(big("3^47")) * prime_after(big("5^33"))), Lanes::widest()));
    }

    #[test]
    fn the_budget_stops_the_longest_number() {
        let n = prime_after(big("3^94")) * prime_after(big("5^65"));
        assert_eq!(n.bits(), *BITS.end());
        assert_eq!(find(&n, Lanes::widest(), Budget::starting_now(Duration::from_millis(50)), &|_| ()), Err(OutOfTime));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(40))]
        #[test]
        fn products_of_two_primes_come_apart(a in 1u64 << 62.., b in 1u64 << 62.., shift in 4..23u32) {
            prop_assert!(splits(&(prime_after((a >> shift).into()) * prime_after((b >> shift).into())), Lanes::widest()));
        }
    }
}
