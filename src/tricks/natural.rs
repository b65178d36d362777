//! A natural number that is two machine words until it overflows, and a bigint from then on.

use crate::language::likelihood::gcd;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use std::{borrow::Cow, ops::AddAssign, ops::Div, ops::Mul};

/// A number that fits in `Words` is always kept there, so equal numbers are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Natural {
    /// The low word first. A `u128` would be aligned, and so a third larger.
    Words([u64; 2]),
    Big(Box<BigUint>),
}

impl Natural {
    pub const ZERO: Self = Self::Words([0, 0]);
    pub const ONE: Self = Self::Words([1, 0]);

    #[inline(always)]
    fn small(&self) -> Option<u128> {
        if let Self::Words([low, high]) = *self { Some(u128::from(high) << 64 | u128::from(low)) } else { None }
    }

    pub fn big(&self) -> Cow<'_, BigUint> {
        match self {
            Self::Words(_) => Cow::Owned(self.small().unwrap_or_default().into()),
            Self::Big(number) => Cow::Borrowed(number),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Words([0, 0]))
    }

    /// The memory that it takes beyond its own size, with what the allocator adds.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        if let Self::Big(number) = self { number.bits() as usize / 8 + 64 } else { 0 }
    }

    pub fn gcd(&self, other: &Self) -> Self {
        match (self.small(), other.small()) {
            (Some(first), Some(second)) => first.gcd(&second).into(),
            _ => gcd(&self.big(), &other.big()).into(),
        }
    }

    /// The quotient, if nothing is left over.
    pub fn exactly_over(&self, divisor: &Self) -> Option<Self> {
        if let (Some(dividend), Some(divisor)) = (self.small(), divisor.small()) {
            return dividend.is_multiple_of(divisor).then(|| (dividend / divisor).into());
        }
        let (quotient, remainder) = self.big().div_rem(&divisor.big());
        remainder.is_zero().then(|| quotient.into())
    }

    pub fn power_of_two(exponent: usize) -> Self {
        if exponent < 128 { (1u128 << exponent).into() } else { (BigUint::from(1u8) << exponent).into() }
    }

    pub fn factorial(n: usize) -> Self {
        (2..=n).fold(Self::ONE, |product, factor| &product * &factor.into())
    }

    /// It is 0 if there are too few to choose from.
    pub fn binomial(n: usize, chosen: usize) -> Self {
        let Some(others) = n.checked_sub(chosen) else { return Self::ZERO };
        let more = chosen.max(others);
        (1..=chosen.min(others)).fold(Self::ONE, |count, added| &(&count * &(more + added).into()) / &added.into())
    }
}

impl From<u128> for Natural {
    #[inline(always)]
    fn from(number: u128) -> Self {
        Self::Words([number as u64, (number >> 64) as u64])
    }
}

impl From<usize> for Natural {
    #[inline(always)]
    fn from(number: usize) -> Self {
        Self::Words([number as u64, 0])
    }
}

impl From<BigUint> for Natural {
    fn from(number: BigUint) -> Self {
        number.to_u128().map_or_else(|| Self::Big(number.into()), Self::from)
    }
}

impl AddAssign<&Self> for Natural {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        if let Some(sum) = self.small().zip(other.small()).and_then(|(own, other)| own.checked_add(other)) {
            *self = sum.into();
        } else if let Self::Big(sum) = self {
            **sum += &*other.big();
        } else {
            *self = (&*self.big() + &*other.big()).into();
        }
    }
}

impl Mul for &Natural {
    type Output = Natural;

    #[inline]
    fn mul(self, other: Self) -> Natural {
        #[inline(never)]
        fn long(first: &Natural, second: &Natural) -> BigUint {
            match (first.small(), second.small()) {
                (_, Some(small)) => &*first.big() * small,
                (Some(small), _) => &*second.big() * small,
                _ => &*first.big() * &*second.big(),
            }
        }
        let product = self.small().zip(other.small()).and_then(|(own, other)| own.checked_mul(other));
        product.map_or_else(|| long(self, other).into(), Natural::from)
    }
}

/// It rounds down.
impl Div for &Natural {
    type Output = Natural;

    fn div(self, divisor: Self) -> Natural {
        match (self.small(), divisor.small()) {
            (Some(dividend), Some(divisor)) => (dividend / divisor).into(),
            (None, Some(divisor)) => (&*self.big() / divisor).into(),
            _ => (&*self.big() / &*divisor.big()).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_bigints_on_both_sides_of_the_overflow() {
        let near = |bits: usize| [0u8, 1, 2].map(|added| (BigUint::from(1u8) << bits) + added - 1u8);
        let numbers = [0, 1, 63, 64, 127, 128, 200].map(near).concat();
        for (first, second) in numbers.iter().flat_map(|first| numbers.iter().map(move |second| (first, second))) {
            let [mut own, other] = [first, second].map(|number| Natural::from(number.clone()));
            assert_eq!(&own * &other, (first * second).into());
            assert_eq!(own.gcd(&other), first.gcd(second).into());
            if !second.is_zero() {
                assert_eq!(&own / &other, (first / second).into());
                assert_eq!(own.exactly_over(&other), (first % second).is_zero().then(|| (first / second).into()));
            }
            own += &other;
            assert_eq!(own, (first + second).into());
        }
        assert_eq!(Natural::binomial(52, 13), 635_013_559_600usize.into());
    }
}
