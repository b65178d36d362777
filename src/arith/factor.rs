//! Factoring big numbers one step at a time, so that a caller can stop as soon as it knows enough.

use super::divide::remainder;
use super::eratosthenes::primes_to;
use super::split::{Activity, Split, split};
use super::word::{self, TRIAL_BOUND};
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};
use std::collections::BTreeMap;

/// Trial division goes no further than this, however long the number.
const LAST_TRIAL: u64 = 1 << 24;

/// Primes and their exponents.
pub type Factors = BTreeMap<BigUint, u32>;

pub fn product(factors: &Factors) -> BigUint {
    factors.iter().map(|(prime, &exponent)| prime.pow(exponent)).product()
}

/// Divides out every factor of `divisor` ≥ 2 from n ≥ 1, and counts them. Squaring keeps high powers quick.
pub fn remove(n: &mut BigUint, divisor: &BigUint) -> u32 {
    let (quotient, remainder) = n.div_rem(divisor);
    if !remainder.is_zero() {
        return 0;
    }
    *n = quotient;
    let pairs = remove(n, &(divisor * divisor));
    let one_more = n.is_multiple_of(divisor);
    if one_more {
        *n /= divisor;
    }
    1 + 2 * pairs + u32::from(one_more)
}

/// A factor that is still to be examined.
#[derive(Default)]
struct Piece {
    exponent: u32,
    /// The rounds of elliptic curves that have been tried on it, or on a multiple of it.
    rounds: u64,
}

/// A number as the primes found so far, times pieces that are still to be examined.
pub struct Factoring {
    whole: BigUint,
    primes: Factors,
    pieces: BTreeMap<BigUint, Piece>,
    /// The product of the pieces that the caller had no more use for.
    set_aside: BigUint,
    /// No piece has a prime up to this.
    tried_to: u64,
}

impl Factoring {
    /// Starts on n ≥ 1 with a little trial division.
    pub fn new(n: &BigUint) -> Self {
        let pieces = BTreeMap::from([(n.clone(), Piece { exponent: 1, rounds: 0 })]);
        let mut factoring =
            Self { whole: n.clone(), primes: Factors::new(), pieces, set_aside: BigUint::one(), tried_to: 1 };
        if n.bits() > 64 {
            factoring.try_primes_to(TRIAL_BOUND);
        }
        factoring.finish_words();
        factoring
    }

    /// The piece that the next step will examine. There is none once the number is factored.
    pub fn next_piece(&self) -> Option<&BigUint> {
        self.pieces.keys().next()
    }

    /// Leaves the next piece as it is.
    pub fn set_aside_piece(&mut self) {
        if let Some((piece, Piece { exponent, .. })) = self.pieces.pop_first() {
            self.set_aside *= piece.pow(exponent);
        }
    }

    /// The primes found so far. Whatever method found them, they are multiplied back first.
    pub fn primes(&self) -> &Factors {
        let pieces: BigUint = self.pieces.iter().map(|(piece, known)| piece.pow(known.exponent)).product();
        assert!(product(&self.primes) * pieces * &self.set_aside == self.whole, "the factors must multiply back");
        &self.primes
    }

    /// Makes some progress on the next piece: takes small primes out of it, splits it, or finds that it is prime.
    pub fn step(&mut self, budget: Budget, note: &dyn Fn(Activity)) -> Result<(), OutOfTime> {
        let Some((piece, &Piece { exponent, rounds })) = self.pieces.first_key_value() else { return Ok(()) };
        let piece = piece.clone();
        if self.is_trial_due() {
            return self.try_more_primes(budget);
        }
        match split(&piece, rounds, budget, note)? {
            Split::Prime => self.take_out(piece),
            Split::Power(root, power) => self.replace(&piece, [(root, Piece { exponent: exponent * power, rounds })]),
            Split::Factor(factor, rounds) => {
                // The factor's own primes appeared together, so the first curves are the ones to part them.
                let rest = (&piece / &factor, Piece { exponent, rounds });
                self.replace(&piece, [(factor, Piece { exponent, rounds: 0 }), rest]);
            }
        }
        self.finish_words();
        Ok(())
    }

    /// Goes on with trial division for as long as it keeps finding primes.
    pub fn take_small_primes(&mut self, budget: Budget) -> Result<(), OutOfTime> {
        let mut known = 0;
        while self.primes.len() > known && self.is_trial_due() {
            known = self.primes.len();
            self.try_more_primes(budget)?;
        }
        Ok(())
    }

    /// Takes every remaining step.
    pub fn finish(mut self, budget: Budget, note: &dyn Fn(Activity)) -> Result<Factors, OutOfTime> {
        while self.next_piece().is_some() {
            self.step(budget, note)?;
        }
        Ok(self.primes().clone())
    }

    fn replace(&mut self, piece: &BigUint, parts: impl IntoIterator<Item = (BigUint, Piece)>) {
        self.pieces.remove(piece);
        parts.into_iter().for_each(|(part, known)| self.add_piece(part, known));
    }

    fn add_piece(&mut self, piece: BigUint, Piece { exponent, rounds }: Piece) {
        if !piece.is_one() {
            let known = self.pieces.entry(piece).or_default();
            known.exponent += exponent;
            known.rounds = known.rounds.max(rounds);
        }
    }

    /// A curve's cost grows with the square of the length and a division's with the length, so longer numbers deserve
    /// more trial division. It also takes out any number of small primes in one pass.
    fn is_trial_due(&self) -> bool {
        self.next_piece().is_some_and(|piece| self.tried_to < (piece.bits().pow(2) / 16).min(LAST_TRIAL))
    }

    fn try_more_primes(&mut self, budget: Budget) -> Result<(), OutOfTime> {
        budget.check()?;
        self.try_primes_to(self.tried_to + self.tried_to.min(1 << 18));
        self.finish_words();
        Ok(())
    }

    /// Divides by as many primes at a time as fit a word.
    fn try_primes_to(&mut self, bound: u64) {
        let primes: Vec<u64> = primes_to(bound).skip_while(|&prime| prime <= self.tried_to).collect();
        for (mut piece, known) in std::mem::take(&mut self.pieces) {
            for group in primes.chunks((64 / bound.next_power_of_two().ilog2()) as usize) {
                let rest = remainder(&piece, group.iter().product());
                let found = group.iter().filter(|&&prime| rest.is_multiple_of(prime));
                let together: u64 = found.clone().product();
                if together == 1 {
                    continue;
                }
                piece /= together;
                let rest = remainder(&piece, together);
                for &prime in found {
                    let more = if rest.is_multiple_of(prime) { remove(&mut piece, &prime.into()) } else { 0 };
                    *self.primes.entry(prime.into()).or_default() += known.exponent * (1 + more);
                }
            }
            self.add_piece(piece, known);
        }
        self.tried_to = bound;
    }

    /// Moves every power of a prime from the pieces to the primes.
    fn take_out(&mut self, prime: BigUint) {
        let mut exponent = 0;
        for (mut piece, known) in std::mem::take(&mut self.pieces) {
            exponent += known.exponent * remove(&mut piece, &prime);
            self.add_piece(piece, known);
        }
        *self.primes.entry(prime).or_default() += exponent;
    }

    /// Factors the pieces that fit a word, which needs no budget.
    fn finish_words(&mut self) {
        while let Some(word) = self.next_piece().and_then(BigUint::to_u64) {
            word::factors(word).into_iter().for_each(|prime| self.take_out(prime.into()));
            self.pieces.remove(&BigUint::one());
        }
    }
}

/// The primes of n ≥ 1.
pub fn factors(n: &BigUint, budget: Budget) -> Result<Factors, OutOfTime> {
    Factoring::new(n).finish(budget, &|_| ())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;

    #[test]
    fn products_of_known_primes_come_apart() {
        let cases: [&[(&str, u32)]; 9] = [
            &[],
            &[("2", 70), ("3", 1000)],
            &[("2^61-1", 6)],
            &[("2^89-1", 2), ("1000003", 3)],
            &[("1000000000039", 1), ("1000000000061", 1)],
            &[("1000000000039", 2), ("1000000000061", 1)],
            &[("2053", 1), ("2063", 2), ("2069", 1), ("2081", 3), ("2083", 1)],
            &[("65537", 300), ("65539", 1), ("2^127-1", 1)],
            &[("10000000019", 1), ("2^1279-1", 1)],
        ];
        for case in cases {
            let primes: Factors = case.iter().map(|&(prime, exponent)| (big(prime), exponent)).collect();
            assert_eq!(factors(&product(&primes), Budget::UNLIMITED), Ok(primes));
        }
    }

    #[test]
    fn many_small_primes_come_out() {
        let from = |start: u64, count: usize| (start..).filter(|&n| machine_prime::is_prime(n)).take(count);
        for primes in [from(3, 3000), from(2000, 12), from(1_000_000, 40), from(1_000_000_000, 12)] {
            let primes: Factors = primes.map(|prime| (prime.into(), 1)).collect();
            assert_eq!(factors(&product(&primes), Budget::UNLIMITED), Ok(primes));
        }
    }

    #[test]
    fn the_seventh_fermat_number_comes_apart() {
        let primes = factors(&big("2^128+1"), Budget::UNLIMITED).unwrap();
        assert_eq!(primes.into_keys().collect::<Vec<_>>(), [big("59649589127497217"), big("5704689200685129054721")]);
    }
}
