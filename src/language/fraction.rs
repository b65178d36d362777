//! Exact fractions. Sums and products cancel before they multiply (Knuth, 4.5.1), so a term with a small denominator
//! costs one pass over a long total.
//!
//! num-rational would take a binary gcd of the long parts at every step, and compares and hashes by recursion.

use super::likelihood::decimal;
use crate::arith::{signed_gcd, word};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use std::{borrow::Cow, cmp::Ordering, fmt};

/// In its lowest terms, with a positive denominator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: BigInt,
    denominator: BigInt,
}

/// `number` over one of its divisors.
fn over<'a>(number: &'a BigInt, divisor: &BigInt) -> Cow<'a, BigInt> {
    if divisor.is_one() { Cow::Borrowed(number) } else { Cow::Owned(number / divisor) }
}

impl Fraction {
    /// None unless the denominator is positive.
    pub fn of_words(numerator: i64, denominator: i64) -> Option<Self> {
        let common = word::gcd(numerator.unsigned_abs(), u64::try_from(denominator).ok()?) as i64;
        (denominator > 0)
            .then(|| Self { numerator: (numerator / common).into(), denominator: (denominator / common).into() })
    }

    pub fn numerator(&self) -> &BigInt {
        &self.numerator
    }

    pub fn denominator(&self) -> &BigInt {
        &self.denominator
    }

    /// The integer that it is, or else itself.
    pub fn into_whole(self) -> Result<BigInt, Self> {
        if self.denominator.is_one() { Ok(self.numerator) } else { Err(self) }
    }

    pub fn floor(&self) -> BigInt {
        self.numerator.div_floor(&self.denominator)
    }

    fn words(&self) -> Option<(i64, u64)> {
        Some((self.numerator.to_i64()?, self.denominator.to_i64()? as u64))
    }

    pub fn plus(&self, other: &Self) -> Self {
        let (Some((a, b)), Some((c, d))) = (self.words(), other.words()) else { return self.long_plus(other) };
        let shared = word::gcd(b, d);
        let total = i128::from(a) * i128::from(d / shared) + i128::from(c) * i128::from(b / shared);
        let common = word::gcd((total.unsigned_abs() % u128::from(shared)) as u64, shared);
        let denominator = u128::from(b / shared) * u128::from(d / common);
        Self { numerator: (total / i128::from(common)).into(), denominator: denominator.into() }
    }

    fn long_plus(&self, other: &Self) -> Self {
        let shared = signed_gcd(&self.denominator, &other.denominator);
        let own_share = over(&self.denominator, &shared);
        let total = &self.numerator * &*over(&other.denominator, &shared) + &other.numerator * &*own_share;
        if total.is_zero() {
            return total.into();
        }
        let common = signed_gcd(&total, &shared);
        let denominator = own_share.into_owned() * &*over(&other.denominator, &common);
        Self { numerator: if common.is_one() { total } else { total / common }, denominator }
    }

    pub fn negated(&self) -> Self {
        Self { numerator: -&self.numerator, denominator: self.denominator.clone() }
    }

    pub fn times(&self, other: &Self) -> Self {
        let first = signed_gcd(&self.numerator, &other.denominator);
        let second = signed_gcd(&other.numerator, &self.denominator);
        Self {
            numerator: &*over(&self.numerator, &first) * &*over(&other.numerator, &second),
            denominator: &*over(&self.denominator, &second) * &*over(&other.denominator, &first),
        }
    }

    /// None for 0.
    pub fn reciprocal(&self) -> Option<Self> {
        let numerator = &self.denominator * self.numerator.signum();
        (!numerator.is_zero()).then(|| Self { numerator, denominator: self.numerator.abs() })
    }

    /// Both parts put through a power, which keeps them in lowest terms.
    pub fn raised(&self, power: impl Fn(&BigInt) -> Result<BigInt, String>) -> Result<Self, String> {
        Ok(Self { numerator: power(&self.numerator)?, denominator: power(&self.denominator)? })
    }

    /// Four significant figures, at any size.
    pub fn decimal(&self) -> String {
        let [(above, twos_above), (below, twos_below)] = [&self.numerator, &self.denominator].map(|part| {
            let dropped = part.bits().saturating_sub(64);
            ((part.magnitude() >> dropped).to_f64().unwrap_or(f64::NAN), dropped as i32)
        });
        let twos = twos_above - twos_below;
        let sign = if self.numerator.is_negative() { "-" } else { "" };
        if twos.abs() < 900 {
            return format!("{sign}{}", decimal(above / below * 2f64.powi(twos)));
        }
        let digits = (above / below).log10() + f64::from(twos) * std::f64::consts::LOG10_2;
        format!("{sign}{:.3}e{}", 10f64.powf(digits - digits.floor()), digits.floor())
    }

    /// For people: a decimal, and the fraction too if that is short.
    pub fn brief(&self) -> String {
        const MOST_BITS: u64 = 80;
        if self.numerator.bits() + self.denominator.bits() <= MOST_BITS {
            format!("{} ({self})", self.decimal())
        } else {
            format!("about {}", self.decimal())
        }
    }
}

impl From<BigInt> for Fraction {
    fn from(numerator: BigInt) -> Self {
        Self { numerator, denominator: BigInt::one() }
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tests::word;
    use proptest::prelude::*;

    /// By the schoolbook rule: cancel last.
    fn reduced(above: i64, below: i64) -> Fraction {
        let common = above.gcd(&below) * below.signum();
        Fraction { numerator: (above / common).into(), denominator: (below / common).into() }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]
        #[test]
        fn cancelling_first_agrees_with_cancelling_last(a in -30..30i64, b in 1..30i64, c in -30..30i64, d in 1..30i64) {
            let (left, right) = (reduced(a, b), reduced(c, d));
            prop_assert_eq!(Fraction::of_words(a, c), (c > 0).then(|| reduced(a, c)));
            prop_assert_eq!(left.plus(&right), reduced(a * d + c * b, b * d));
            prop_assert_eq!(left.times(&right), reduced(a * c, b * d));
            prop_assert_eq!(left.reciprocal(), (a != 0).then(|| reduced(b, a)));
            prop_assert_eq!(left.cmp(&right), (a * d).cmp(&(c * b)));
        }

        #[test]
        fn sums_on_words_agree_with_sums_on_bigints(a in word(), b in word(), c in word(), d in word()) {
            let [left, right] = [(a, b), (c, d)].map(|(above, below)| Fraction::of_words(above, below.saturating_abs().max(1)).unwrap());
            for other in [right, left.negated(), left.clone()] {
                prop_assert_eq!(left.plus(&other), left.long_plus(&other));
            }
        }
    }
}
