//! The multiplicative order of one number modulo another, at any size.

use super::factor::{self, Factoring, Factors, product, remove};
use super::gcd::gcd;
use super::power::power;
use super::split::Activity;
use super::word;
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

/// Smaller numbers factor faster than a small order could be looked for.
const SMALL_ORDER_BITS: u64 = 128;

#[derive(Debug, Default)]
pub struct Order {
    /// The order's own prime factors.
    pub factors: Factors,
    /// Whether the search took a number past 64 bits to be prime on the Baillie–PSW test alone.
    pub probable: bool,
}

impl Order {
    pub fn value(&self) -> BigUint {
        product(&self.factors)
    }

    /// Takes the lcm with another number.
    fn include(&mut self, other: Factors) {
        for (prime, exponent) in other {
            self.probable |= prime.bits() > 64;
            let known = self.factors.entry(prime).or_default();
            *known = exponent.max(*known);
        }
    }
}

/// What was known when time ran out.
#[derive(Debug)]
pub struct Unfinished {
    /// The primes found in the modulus.
    pub factors: Factors,
    /// The part of the modulus that was not factored. If it is 1, then p − 1 resisted for one of the primes p.
    pub cofactor: BigUint,
    /// A divisor of the order.
    pub divisor: BigUint,
}

/// The least k ≥ 1 with `base^k ≡ 1`, for a base coprime to the modulus. `note` hears what is being worked on.
pub fn order(base: &BigUint, modulus: &BigUint, budget: Budget, note: &dyn Fn(Activity)) -> Result<Order, Unfinished> {
    let search = OrderSearch { base, budget, note };
    let mut order = Order::default();
    let mut factoring = Factoring::new(modulus);
    let mut finished = search.factor_modulus(modulus, &mut factoring, &mut order).is_ok();
    let primes = factoring.primes();
    for (prime, &exponent) in primes {
        order.probable |= prime.bits() > 64;
        finished &= search.prime_power_order(prime, exponent).map(|factors| order.include(factors)).is_ok();
    }
    if finished {
        return Ok(order);
    }
    Err(Unfinished { cofactor: modulus / product(primes), factors: primes.clone(), divisor: order.value() })
}

struct OrderSearch<'a> {
    base: &'a BigUint,
    budget: Budget,
    note: &'a dyn Fn(Activity),
}

impl OrderSearch<'_> {
    /// Factors the modulus, except for pieces with a small order, which goes straight into `order`.
    fn factor_modulus(&self, modulus: &BigUint, factoring: &mut Factoring, order: &mut Order) -> Result<(), OutOfTime> {
        factoring.take_small_primes(self.budget)?;
        let mut examined = BigUint::one();
        while let Some(piece) = factoring.next_piece().cloned() {
            let small = if piece == examined { None } else { self.small_order(&piece)? };
            match small.filter(|_| gcd(&(modulus / &piece), &piece).is_one()) {
                Some(factors) => {
                    order.include(factors);
                    factoring.set_aside_piece();
                }
                None => factoring.step(self.budget, self.note)?,
            }
            examined = piece;
        }
        Ok(())
    }

    /// The order of 2, if it is at most a few thousand times the modulus's length. The powers of 2 under the modulus
    /// are plain to see, so they serve as baby steps, and each giant step is a shift by that length.
    fn small_order(&self, modulus: &BigUint) -> Result<Option<Factors>, OutOfTime> {
        if modulus.bits() <= SMALL_ORDER_BITS || self.base != &2u8.into() {
            return Ok(None);
        }
        let stride = modulus.bits() - 1;
        let mut power = BigUint::one() << (stride - 1);
        // The steps must stay cheap beside factoring a short number, and beside the budget for a long one.
        let steps = (modulus.bits() - SMALL_ORDER_BITS).pow(2) / 4;
        for step in 1..=steps.min((1 << 38) / stride.pow(2)).clamp(8, 4096) {
            self.budget.check()?;
            power = (power << stride) % modulus;
            if power.count_ones() == 1 {
                let order = (step + 1) * stride - power.bits();
                return factor::factors(&order.into(), self.budget).map(Some);
            }
        }
        Ok(None)
    }

    /// The order modulo p divides p − 1. Each prime is taken out of p − 1 for as long as the power stays 1.
    fn prime_order(&self, prime: &BigUint) -> Result<Factors, OutOfTime> {
        if let (Ok(base), Ok(word)) = (u64::try_from(self.base % prime), u64::try_from(prime)) {
            let order = if word == 2 { 1 } else { word::order_mod_prime(base, word) };
            return factor::factors(&order.into(), self.budget);
        }
        if let Some(factors) = self.small_order(prime)? {
            return Ok(factors);
        }
        let mut multiple = prime - 1u8;
        let mut factors = Factoring::new(&multiple).finish(self.budget, self.note)?;
        for (factor, exponent) in &mut factors {
            while *exponent > 0 && power(self.base, &(&multiple / factor), prime, self.budget)?.is_one() {
                multiple /= factor;
                *exponent -= 1;
            }
        }
        factors.retain(|_, exponent| *exponent > 0);
        Ok(factors)
    }

    /// If k is the order modulo p, and p^v is the most that divides base^k − 1, then the order modulo p^e is
    /// k·p^(e − v) for e > v. For p = 2 this holds from the order modulo 4.
    fn prime_power_order(&self, prime: &BigUint, exponent: u32) -> Result<Factors, OutOfTime> {
        let mut factors = self.prime_order(prime)?;
        if prime.is_even() && exponent > 1 && self.base.bit(1) {
            factors.insert(prime.clone(), 1);
        }
        let k = product(&factors);
        let mut precision = 1;
        while precision < exponent {
            precision = exponent.min(2 * precision);
            let residue = power(self.base, &k, &prime.pow(precision), self.budget)?;
            if !residue.is_one() {
                *factors.entry(prime.clone()).or_default() += exponent - remove(&mut (residue - 1u8), prime);
                break;
            }
        }
        Ok(factors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;
    use std::time::Duration;

    fn of_two(modulus: &str) -> BigUint {
        order(&big("2"), &big(modulus), Budget::UNLIMITED, &|_| ()).unwrap().value()
    }

    #[test]
    fn every_small_base_and_modulus_matches_stepping() {
        for modulus in 1..200u32 {
            for base in (0..40).filter(|base| base.gcd(&modulus) == 1) {
                let powers = std::iter::successors(Some(base % modulus), |power| Some(power * base % modulus));
                let stepped = powers.take_while(|&power| power != 1 % modulus).count() + 1;
                let found = order(&base.into(), &modulus.into(), Budget::UNLIMITED, &|_| ()).unwrap();
                assert_eq!(found.value(), stepped.into(), "{base} mod {modulus}");
            }
        }
    }

    #[test]
    fn known_orders() {
        for (modulus, expected) in [
            ("1093^2", "364"),
            ("3511^2", "1755"),
            ("1093^40", "364*1093^38"),
            ("2007193456621", "1001796"),
            ("15073^3", "71339333306"),
            ("2^70-1", "70"),
            ("10^30-1", "9245948040"),
            ("10^50-1", "2000357110595050920505674000"),
            ("2^127+1", "254"),
            ("4187198403433737618826326136890283", "523399800429217186161850185972026"),
            ("3^20000", "2*3^19999"),
            ("(2^521-1)^3", "521*(2^521-1)^2"),
        ] {
            assert_eq!(of_two(modulus), big(expected), "{modulus}");
        }
    }

    #[test]
    fn small_orders_need_no_factors() {
        assert_eq!(of_two("2^1277-1"), big("1277"));
        assert_eq!(of_two("2^1277+1"), big("2554"));
        assert_eq!(of_two("(2^1277+1)/3"), big("2554"));
        assert_eq!(of_two("(2^1277-1)*1000003"), big("1277*1000002"));
        assert_eq!(of_two("2^100000-1"), big("100000"));
    }

    #[test]
    fn out_of_time_keeps_what_is_known() {
        let hard = big("(10^60+7)*(10^70+33)");
        let known = order(&big("2"), &(&hard * 77u8), Budget::starting_now(Duration::ZERO), &|_| ()).unwrap_err();
        assert_eq!((product(&known.factors), known.cofactor, known.divisor), (big("77"), hard, big("30")));
    }
}
