//! The operators and functions on machine words. Anything out of the ordinary, overflow included, is left to `exact`.

use super::builtin::Builtin;
use super::eval::Number;
use super::source::Place;
use super::syntax::Operator;
use crate::arith::word;
use crate::cards::{faro, packet::Faro, packet::Handling, piles};
use crate::sweep::Budget;
use num_bigint::BigInt;
use num_integer::Integer;

impl Number for i64 {
    type Fault = ();
    const PACE: u32 = 1024;

    fn fault(_: Place, _: impl FnOnce() -> String) {}

    #[inline(always)]
    fn literal(_: &BigInt, word: Option<i64>) -> Result<Self, ()> {
        word.ok_or(())
    }

    #[inline(always)]
    fn operate(self, operator: Operator, other: Self, _: Place) -> Result<Self, ()> {
        let value = match operator {
            Operator::Add => self.checked_add(other),
            Operator::Subtract => self.checked_sub(other),
            Operator::Multiply => self.checked_mul(other),
            Operator::Divide => (other > 0).then(|| self.div_euclid(other)),
            Operator::Remainder => (other > 0).then(|| self.rem_euclid(other)),
            Operator::Power => u32::try_from(other).ok().and_then(|exponent| self.checked_pow(exponent)),
        };
        value.ok_or(())
    }

    #[inline(always)]
    fn apply(builtin: Builtin, arguments: &[Self], _: Place, _: Budget) -> Result<Self, ()> {
        let value = match (builtin, arguments) {
            (Builtin::DigitSum, &[n @ (0..), 10]) => Some(decimal_digit_sum(n as u64)),
            (Builtin::Abs, &[n]) => return n.checked_abs().ok_or(()),
            (Builtin::Min, &[a, b]) => return Ok(a.min(b)),
            (Builtin::Max, &[a, b]) => return Ok(a.max(b)),
            _ => apply(builtin, arguments),
        };
        value.and_then(|value| value.try_into().ok()).ok_or(())
    }
}

/// Four digits at a time, from a table.
#[inline(always)]
fn decimal_digit_sum(mut n: u64) -> u64 {
    static SUMS: [u8; 10_000] = {
        let (mut sums, mut n) = ([0; 10_000], 0);
        while n < sums.len() {
            sums[n] = digit_sum(n as u64, 10) as u8;
            n += 1;
        }
        sums
    };
    let mut sum = 0;
    while n >= 10_000 {
        (sum, n) = (sum + u64::from(SUMS[(n % 10_000) as usize]), n / 10_000);
    }
    sum + u64::from(SUMS[n as usize])
}

const fn digit_sum(mut n: u64, base: u64) -> u64 {
    let mut sum = 0;
    while n > 0 {
        (sum, n) = (sum + n % base, n / base);
    }
    sum
}

fn power_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    let times = |a: u64, b: u64| {
        a.checked_mul(b).map_or_else(|| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64, |ab| ab % modulus)
    };
    let (mut power, mut square) = (1 % modulus, base);
    for bit in 0..u64::BITS - exponent.leading_zeros() {
        (power, square) = (if exponent >> bit & 1 == 1 { times(power, square) } else { power }, times(square, square));
    }
    power
}

#[inline(never)]
fn apply(builtin: Builtin, arguments: &[i64]) -> Option<u64> {
    let mut naturals = [0u64; 4];
    for (place, &argument) in arguments.iter().enumerate() {
        *naturals.get_mut(place)? = argument.try_into().ok()?;
    }
    Some(match (builtin, &naturals[..arguments.len()]) {
        (Builtin::DigitSum, &[n, base @ (2..)]) => digit_sum(n, base),
        (Builtin::DigitCount, &[n, base @ (2..)]) => u64::from(n.max(1).ilog(base)) + 1,
        (Builtin::Digit, &[n, base @ (2..), place @ ..64]) => n / base.checked_pow(place as u32)? % base,
        (Builtin::Reverse, &[mut n, base @ (2..), length @ ..64]) => {
            let mut reversed = 0u64;
            for _ in 0..length {
                (reversed, n) = (reversed.checked_mul(base)?.checked_add(n % base)?, n / base);
            }
            (n == 0).then_some(reversed)?
        }
        (Builtin::Gcd, &[a, b]) => word::gcd(a, b),
        (Builtin::Lcm, &[a @ (1..), b]) => (a / word::gcd(a, b)).checked_mul(b)?,
        (Builtin::IsPrime, &[n]) => machine_prime::is_prime(n).into(),
        (Builtin::PowMod, &[base, exponent, modulus @ (1..)]) => power_mod(base, exponent, modulus),
        (Builtin::Order, &[2, modulus]) if modulus.is_odd() => word::order_of_two(modulus),
        (Builtin::FaroOut, &[cards, position @ (1..)]) if position <= cards => faro::step(cards, position, Faro::Out),
        (Builtin::FaroIn, &[cards, position @ (1..)]) if position <= cards => faro::step(cards, position, Faro::In),
        (Builtin::Deal, &[cards, piles, slot @ (1..), position @ (1..)]) if slot <= piles && position <= cards => {
            piles::step(cards, piles, slot, position, Handling::TurnPiles)
        }
        (Builtin::Factorial, &[n @ ..=20]) => (1..=n).product(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn word() -> impl Strategy<Value = i64> {
        let edge = prop::sample::select(&[i64::MIN, i64::MAX, 1 << 32]);
        prop_oneof![4 => -2..14i64, 2 => 0..5000i64, 1 => any::<i64>(), 1 => edge]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]
        #[test]
        fn the_table_gives_the_digit_sum(n: u64, shift in 0..64) {
            prop_assert_eq!(decimal_digit_sum(n >> shift), digit_sum(n >> shift, 10));
        }

        #[test]
        fn words_agree_with_bigints_or_give_up(words in [word(), word(), word(), word()]) {
            use Operator::*;
            let (place, bigs) = (Place::default(), words.map(BigInt::from));
            for operator in [Add, Subtract, Multiply, Divide, Remainder, Power] {
                if let Ok(value) = words[0].operate(operator, words[1], place) {
                    prop_assert_eq!(bigs[0].clone().operate(operator, bigs[1].clone(), place).ok(), Some(value.into()));
                }
            }
            for (_, builtin, count) in Builtin::NAMED.into_iter().chain([("!", Builtin::Factorial, 1)]) {
                if let Ok(value) = i64::apply(builtin, &words[..count], place, Budget::UNLIMITED) {
                    let exact = BigInt::apply(builtin, &bigs[..count], place, Budget::UNLIMITED);
                    prop_assert_eq!(exact.ok(), Some(value.into()), "{:?}", builtin);
                }
            }
        }
    }
}
