//! The operators and relations on columns.

use super::column::Column;
use crate::arith::lanes::Lanes;
use crate::language::arithmetic::on_words;
use crate::language::tree::{Operator, Relation};

/// Integers below this in size are divided as floats, which vector units can do.
const FLOAT_LIMIT: i64 = 1 << 51;
/// Adding this to a float below that limit rounds it to an integer, and leaves that integer in the low bits.
const SHIFT: f64 = (3u64 << 51) as f64;

#[inline(always)]
fn to_float(word: i64) -> f64 {
    f64::from_bits(SHIFT.to_bits().wrapping_add_signed(word)) - SHIFT
}

#[inline(always)]
fn to_word(float: f64) -> i64 {
    (float + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}

/// The quotient and remainder, rounding down. `estimate` is within ½ of the true quotient, so once rounded it is the
/// right one or one too many. No product passes 2⁵³, so the remainder is exact.
#[inline(always)]
fn corrected(dividend: f64, divisor: f64, estimate: f64) -> (f64, f64) {
    let quotient = (estimate + SHIFT) - SHIFT;
    let remainder = dividend - quotient * divisor;
    let is_over = remainder < 0.0;
    (quotient - if is_over { 1.0 } else { 0.0 }, remainder + if is_over { divisor } else { 0.0 })
}

/// Two columns of one batch, not both the same in every case.
#[derive(Clone, Copy)]
struct Operands<'a> {
    left: &'a Column,
    right: &'a Column,
    lanes: Lanes,
}

impl Operands<'_> {
    #[inline(always)]
    fn map(self, combine: impl Fn(i64, i64) -> i64) -> Vec<i64> {
        let cases =
            [self.left, self.right].map(|column| if let Column::Each(words, ..) = column { words.len() } else { 1 });
        let mut results = vec![0; cases[0].max(cases[1])];
        self.lanes.run(
            #[inline(always)]
            || match (self.left, self.right) {
                (Column::Each(lefts, ..), Column::Each(rights, ..)) => {
                    for ((result, &left), &right) in results.iter_mut().zip(&lefts[..]).zip(&rights[..]) {
                        *result = combine(left, right);
                    }
                }
                (Column::Each(lefts, ..), &Column::Same(right)) => {
                    for (result, &left) in results.iter_mut().zip(&lefts[..]) {
                        *result = combine(left, right);
                    }
                }
                (&Column::Same(left), Column::Each(rights, ..)) => {
                    for (result, &right) in results.iter_mut().zip(&rights[..]) {
                        *result = combine(left, right);
                    }
                }
                (&Column::Same(left), &Column::Same(right)) => results[0] = combine(left, right),
            },
        );
        results
    }

    /// Bounds on the results of an operator that is monotonic in each operand, if they fit a word.
    fn corners(self, operator: Operator) -> Option<(i64, i64)> {
        let (left_least, left_most) = self.left.bounds();
        let (right_least, right_most) = self.right.bounds();
        let mut least = i64::MAX;
        let mut most = i64::MIN;
        for left in [left_least, left_most] {
            for right in [right_least, right_most] {
                let corner = on_words(operator, left, right)?;
                least = least.min(corner);
                most = most.max(corner);
            }
        }
        Some((least, most))
    }

    /// None if the bounds do not show that every case has a value.
    fn unchecked(self, operator: Operator) -> Option<Column> {
        let (least, most) = match operator {
            Operator::Power => return self.small_power(),
            Operator::Remainder => {
                Some((0, self.right.bounds().1.checked_sub(1)?)).filter(|_| self.right.bounds().0 > 0)?
            }
            _ => self.corners(operator)?,
        };
        let words = match operator {
            Operator::Add => self.map(i64::wrapping_add),
            Operator::Subtract => self.map(i64::wrapping_sub),
            Operator::Divide => self.division(|word, shift| word >> shift, |(quotient, _)| quotient)?,
            Operator::Remainder => {
                self.division(|word, shift| word & ((1 << shift) - 1), |(_, remainder)| remainder)?
            }
            _ => self.map(i64::wrapping_mul),
        };
        Some(Column::bounded(words, least, most))
    }

    /// The divisors are positive.
    #[inline(always)]
    fn division(self, by_shift: impl Fn(i64, u32) -> i64, part: impl Fn((f64, f64)) -> f64) -> Option<Vec<i64>> {
        let (least, most) = self.left.bounds();
        let fits_floats = -FLOAT_LIMIT < least && most.max(self.right.bounds().1) < FLOAT_LIMIT;
        Some(match *self.right {
            Column::Same(divisor) if divisor.count_ones() == 1 => {
                let shift = divisor.trailing_zeros();
                self.map(|word, _| by_shift(word, shift))
            }
            _ if !fits_floats => return None,
            Column::Same(divisor) => {
                let divisor = divisor as f64;
                let reciprocal = divisor.recip();
                self.map(|word, _| to_word(part(corrected(to_float(word), divisor, to_float(word) * reciprocal))))
            }
            Column::Each(..) => self.map(|word, divisor| {
                to_word(part(corrected(to_float(word), to_float(divisor), to_float(word) / to_float(divisor))))
            }),
        })
    }

    fn small_power(self) -> Option<Column> {
        let &Column::Same(exponent @ 1..=8) = self.right else { return None };
        (1..exponent).try_fold(self.left.clone(), |power, _| operate(Operator::Multiply, &power, self.left, self.lanes))
    }

    fn checked(self, operator: Operator) -> Option<Column> {
        let is_whole = std::cell::Cell::new(true);
        let words = Self { lanes: Lanes::PORTABLE, ..self }.map(|left, right| {
            on_words(operator, left, right).unwrap_or_else(|| {
                is_whole.set(false);
                0
            })
        });
        is_whole.get().then(|| Column::new(words, self.lanes))
    }
}

/// None if some case has no value on words.
pub fn operate(operator: Operator, left: &Column, right: &Column, lanes: Lanes) -> Option<Column> {
    match (operator, left, right) {
        (_, &Column::Same(left), &Column::Same(right)) => on_words(operator, left, right).map(Column::Same),
        (Operator::Add | Operator::Subtract, _, Column::Same(0)) => Some(left.clone()),
        _ => {
            let operands = Operands { left, right, lanes };
            operands.unchecked(operator).or_else(|| operands.checked(operator))
        }
    }
}

pub fn compare(relation: Relation, left: &Column, right: &Column, lanes: Lanes) -> Column {
    let forward = Operands { left, right, lanes };
    let backward = Operands { left: right, right: left, lanes };
    let words = match (relation, left, right) {
        (_, Column::Same(left), Column::Same(right)) => return Column::Same(relation.holds(left, right).into()),
        (Relation::Equal, ..) => forward.map(|left, right| (left == right).into()),
        (Relation::Unequal, ..) => forward.map(|left, right| (left != right).into()),
        (Relation::Less | Relation::Greater, ..) => {
            if relation == Relation::Less { forward } else { backward }.map(|left, right| (left < right).into())
        }
        (Relation::AtMost | Relation::AtLeast, ..) => {
            if relation == Relation::AtMost { forward } else { backward }.map(|left, right| (left <= right).into())
        }
    };
    Column::bounded(words, 0, 1)
}

/// The sum of a column, if it fits a word.
pub fn total(column: &Column, cases: usize, lanes: Lanes) -> Option<i64> {
    let (least, most) = column.bounds();
    let cannot_overflow = least.checked_mul(cases as i64).and(most.checked_mul(cases as i64)).is_some();
    match column {
        Column::Same(word) => word.checked_mul(cases as i64),
        Column::Each(words, ..) if cannot_overflow => Some(lanes.run(
            #[inline(always)]
            || words.iter().fold(0, |total: i64, &word| total.wrapping_add(word)),
        )),
        Column::Each(words, ..) => words.iter().copied().try_fold(0, i64::checked_add),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Words of one size, with many at its top and near multiples of small numbers.
    fn words() -> impl Strategy<Value = Vec<i64>> {
        let bits = prop::sample::select(&[1u32, 3, 12, 31, 32, 50, 51, 51, 52, 63]);
        (bits, any::<bool>(), any::<bool>(), prop::collection::vec((any::<i64>(), 0..4u8), 19)).prop_map(
            |(bits, is_signed, is_same, seeds)| {
                let word = |(seed, style): (i64, u8)| {
                    let top = i64::MAX >> (63 - bits);
                    let size = if style == 0 { top - (seed & top & 15) } else { (seed & top).max(1) };
                    if is_signed && seed < 0 { -size } else { size }
                };
                seeds.iter().map(|&seed| word(if is_same { seeds[0] } else { seed })).collect()
            },
        )
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1500))]
        #[test]
        fn every_width_agrees_with_one_word_at_a_time(lefts in words(), rights in words()) {
            use {Operator::*, Relation::*};
            for lanes in Lanes::available() {
                let [left, right] = [&lefts, &rights].map(|words| Column::new(words.clone(), lanes));
                for operator in [Add, Subtract, Multiply, Divide, Remainder, Power] {
                    let wanted: Option<Vec<i64>> = lefts.iter().zip(&rights).map(|(&a, &b)| on_words(operator, a, b)).collect();
                    let found = operate(operator, &left, &right, lanes);
                    prop_assert_eq!(found.as_ref().map(|column| column.words(19).into_owned()), wanted, "{:?}", operator);
                    let is_bounded = |column: &Column| column.words(19).iter().all(|word| (column.bounds().0..=column.bounds().1).contains(word));
                    prop_assert!(found.iter().all(is_bounded));
                }
                for relation in [Equal, Unequal, Less, AtMost, Greater, AtLeast] {
                    let wanted: Vec<i64> = lefts.iter().zip(&rights).map(|(a, b)| relation.holds(a, b).into()).collect();
                    prop_assert_eq!(compare(relation, &left, &right, lanes).words(19).into_owned(), wanted);
                }
                prop_assert_eq!(total(&left, 19, lanes), lefts.iter().copied().try_fold(0, i64::checked_add));
            }
        }
    }
}
