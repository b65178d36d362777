//! Where the plain evaluator keeps a value between the operators of an expression. A long integer is changed in place,
//! in memory that the next expression uses again. `arithmetic::operate` is the plain twin.

use super::arithmetic::{MAX_BITS, Operator, on_words, operate, power, too_large};
use super::recent::Recent;
use super::value::Value;
use crate::arith::{self, short};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::Signed;
use std::{borrow::Cow, cmp::Ordering, mem, sync::Arc};

thread_local! {
    static POWERS: Recent = const { Recent::new() };
}

#[derive(Default)]
pub struct Register {
    /// None while it holds `long`, which is then too large for a word.
    value: Option<Value>,
    long: BigInt,
}

/// A value that is only read. It is passed in two machine registers.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    Word(i64),
    Long(&'a BigInt),
    Other(&'a Value),
}

impl<'a> From<&'a Value> for Operand<'a> {
    #[inline(always)]
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Word(word) => Self::Word(*word),
            Value::Big(long) => Self::Long(long),
            _ => Self::Other(value),
        }
    }
}

impl<'a> Operand<'a> {
    pub fn value(self) -> Cow<'a, Value> {
        match self {
            Self::Word(word) => Cow::Owned(word.into()),
            Self::Long(long) => Cow::Owned(long.clone().into()),
            Self::Other(value) => Cow::Borrowed(value),
        }
    }

    /// About what `Value::weight` gives.
    #[inline(always)]
    pub fn weight(self) -> usize {
        match self {
            Self::Word(_) => 1,
            Self::Long(long) => 1 + long.iter_u64_digits().len() / 2,
            Self::Other(value) => value.weight(),
        }
    }

    /// Refuses what is neither an integer nor a fraction.
    #[inline(always)]
    pub fn number(self) -> Result<(), String> {
        if let Self::Other(value) = self { value.number().map(drop) } else { Ok(()) }
    }

    /// As values are ordered.
    #[inline(always)]
    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Word(left), Self::Word(right)) => left.cmp(&right),
            (Self::Long(left), Self::Long(right)) => left.cmp(right),
            (Self::Long(left), Self::Word(_)) => left.sign().cmp(&Sign::NoSign),
            (Self::Word(_), Self::Long(right)) => Sign::NoSign.cmp(&right.sign()),
            _ => self.value().cmp(&other.value()),
        }
    }
}

impl Register {
    #[inline(always)]
    pub fn get(&self) -> Operand<'_> {
        self.value.as_ref().map_or(Operand::Long(&self.long), Operand::from)
    }

    #[inline(always)]
    pub fn set(&mut self, value: Value) {
        self.value = Some(value);
    }

    /// A long integer is copied, not shared: it is about to change, and threads would contend for its reference count.
    #[inline(always)]
    pub fn load(&mut self, operand: Operand) {
        match operand {
            Operand::Word(word) => self.set(word.into()),
            Operand::Long(long) => {
                self.long.clone_from(long);
                self.value = None;
            }
            Operand::Other(value) => self.set(value.clone()),
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Value {
        self.value.replace(Value::Word(0)).unwrap_or_else(|| Value::Big(Arc::new(mem::take(&mut self.long))))
    }

    /// Whether that was done on words.
    #[inline(always)]
    pub fn operate_on_words(&mut self, operator: Operator, right: Operand) -> bool {
        let (Some(Value::Word(left)), Operand::Word(right)) = (&mut self.value, right) else { return false };
        on_words(operator, *left, right).map(|word| *left = word).is_some()
    }

    #[inline(always)]
    pub fn operate(&mut self, operator: Operator, right: Operand) -> Result<(), String> {
        self.operate_beyond_limit(operator, right)?;
        match self.get() {
            Operand::Long(long) if long.iter_u64_digits().len() as u64 > MAX_BITS / 64 => {
                Err(too_large(long.bits() as f64))
            }
            _ => Ok(()),
        }
    }

    /// The same, but a sum, difference or product of integers may pass the limit on size.
    pub fn operate_beyond_limit(&mut self, operator: Operator, right: Operand) -> Result<(), String> {
        use {Operand::*, Operator::*};
        match (operator, self.value.as_ref().map_or(Long(&self.long), Operand::from), right) {
            (Power, Word(base), Word(exponent @ 0..)) => return self.power_of_words(base, exponent),
            (Add | Multiply, Word(word), Long(_)) => {
                self.load(right);
                return self.operate_beyond_limit(operator, Word(word));
            }
            (Subtract, Word(word), Long(long)) => self.long = word - long,
            (Add, Long(_), Word(word)) => *self.own() += word,
            (Add, Long(_), Long(long)) => *self.own() += long,
            (Subtract, Long(_), Word(word)) => *self.own() -= word,
            (Subtract, Long(_), Long(long)) => *self.own() -= long,
            (Multiply, Long(_), Word(word)) => *self.own() *= word,
            (Multiply, Long(left), Long(right)) => short::Product::of(left, right).store(&mut self.long),
            (Power, Long(left), Word(2)) if left.bits() <= MAX_BITS / 2 => {
                short::Product::of(left, left).store(&mut self.long);
            }
            (Power, Long(left), Word(exponent @ 3..=8)) if left.bits() <= MAX_BITS / 8 => {
                let mut power = left.clone();
                (2..exponent).for_each(|_| short::Product::of(&power, left).store(&mut power));
                short::Product::of(&power, left).store(&mut self.long);
            }
            (Divide, Long(_), Word(word @ 1..)) if word.count_ones() == 1 => *self.own() >>= word.ilog2(),
            (Divide, Long(left), Word(word @ 1..)) if left.is_positive() => *self.own() /= word as u64,
            (Divide, Long(left), Long(right)) => self.long = left.div_floor(right),
            (Remainder, Long(left), Long(right)) => self.long = left.mod_floor(right),
            (Remainder, Long(left), Word(word @ 1..)) => {
                let size = arith::remainder(left.magnitude(), word as u64) as i64;
                self.set(Value::Word(if left.is_negative() && size > 0 { word - size } else { size }));
                return Ok(());
            }
            _ => return operate(operator, &self.take(), &right.value()).map(|value| self.set(value)),
        }
        self.settle();
        Ok(())
    }

    /// The long integer that it holds, to be changed.
    #[inline(always)]
    fn own(&mut self) -> &mut BigInt {
        if let Some(Value::Big(shared)) = &self.value {
            self.long.clone_from(shared);
        }
        &mut self.long
    }

    /// Makes `long` its value.
    #[inline(always)]
    fn settle(&mut self) {
        let is_short = self.long.iter_u64_digits().len() <= 1;
        self.value = if is_short { i64::try_from(&self.long).ok().map(Value::Word) } else { None };
    }

    fn power_of_words(&mut self, base: i64, exponent: i64) -> Result<(), String> {
        if base == 2 && exponent < MAX_BITS as i64 {
            self.long.assign_from_slice(Sign::NoSign, &[]);
            self.long.set_bit(exponent as u64, true);
        } else if base > 2
            && let Some(power) = short::Product::power(base as u64, exponent as u64)
        {
            power.store(&mut self.long);
        } else {
            return recent_power(base, exponent).map(|power| self.set(power));
        }
        self.settle();
        Ok(())
    }
}

/// It starts from a recent power of the same base, if one is a little lower.
fn recent_power(base: i64, exponent: i64) -> Result<Value, String> {
    const FARTHEST: i64 = 64;
    let afresh = || power(&base.into(), &exponent.into());
    if base.unsigned_abs().is_power_of_two() {
        return afresh().map(Value::from);
    }
    let distance = |[old_base, old]: [i64; 2]| {
        (old_base == base && (0..=FARTHEST).contains(&(exponent - old))).then(|| exponent.abs_diff(old))
    };
    POWERS.with(|recent| {
        recent.or_find([base, exponent], || {
            let Some(([_, old], known)) = recent.nearest(distance) else { return afresh() };
            let gap = (exponent - old) as u32;
            let next =
                base.checked_pow(gap).map_or_else(|| &*known * BigInt::from(base).pow(gap), |word| &*known * word);
            // Near the limit, the refusal must not depend on what was remembered.
            if next.bits() < MAX_BITS { Ok(next) } else { afresh() }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::tests::word;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]
        #[test]
        fn the_shortcuts_for_long_numbers_change_nothing(words in [word(), word(), word(), word()], small in -1..10i64) {
            use Operator::*;
            let long = |high: i64, low: i64| Value::from((BigInt::from(high) << 64u8) + low);
            let [left, right, small] = [long(words[0], words[1]), long(words[2] % 2, words[3]), small.into()];
            let mut register = Register::default();
            for (left, right) in [(&left, &right), (&right, &left), (&left, &left), (&left, &small), (&small, &left)] {
                for operator in [Add, Subtract, Multiply, Divide, Remainder, Power] {
                    for is_shared in [false, true] {
                        if is_shared { register.set(left.clone()) } else { register.load(left.into()) }
                        prop_assert_eq!(register.get().compare(right.into()), left.cmp(right));
                        let found = register.operate(operator, right.into());
                        prop_assert_eq!(found.map(|()| register.get().value().into_owned()), operate(operator, left, right));
                    }
                }
            }
        }

        #[test]
        fn a_power_is_the_same_from_any_recent_one(word in word(), exponent in 0..90i64) {
            let mut register = Register::default();
            for (base, exponent) in [(word, exponent), (word % 7, 9 * exponent)] {
                register.set(base.into());
                register.operate(Operator::Power, Operand::Word(exponent)).unwrap();
                prop_assert_eq!(register.take(), BigInt::from(base).pow(exponent as u32).into());
            }
        }
    }

    #[test]
    fn the_limit_on_size_is_exact() {
        let mut register = Register::default();
        register.set(Value::Word(2));
        assert_eq!(register.operate(Operator::Power, Operand::Word(MAX_BITS as i64 - 1)), Ok(()));
        assert_eq!(register.operate(Operator::Multiply, Operand::Word(2)), Err(too_large(MAX_BITS as f64 + 1.0)));
    }
}
