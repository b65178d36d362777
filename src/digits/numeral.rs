//! Numerals: digits on paper, most significant first, with leading zeros allowed.

use crate::error::{Result, refuse};
use crate::words::{excerpt, join};
use num_bigint::BigUint;
use num_integer::Integer;
use std::fmt;

/// Up to this base a digit is one character. Above it a digit is written in decimal.
pub const LETTER_BASES: u32 = 36;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numeral {
    pub base: u32,
    pub digits: Vec<u32>,
}

impl Numeral {
    /// Writes a value by repeated division, padded with zeros to at least `length` digits.
    pub fn of(value: impl Into<BigUint>, base: u32, length: usize) -> Self {
        // One long division yields as many digits as fit a word.
        let width = u64::MAX.ilog(base.into());
        let group = BigUint::from(u64::from(base).pow(width));
        let mut value = value.into();
        let mut digits = Vec::new();
        while value.bits() > 0 {
            let low;
            (value, low) = value.div_rem(&group);
            let mut low = low.iter_u64_digits().next().unwrap_or(0);
            let end = digits.len() + width as usize;
            while digits.len() < end && (low > 0 || value.bits() > 0) {
                digits.push((low % u64::from(base)) as u32);
                low /= u64::from(base);
            }
        }
        digits.resize(digits.len().max(length).max(1), 0);
        digits.reverse();
        Self { base, digits }
    }

    /// Reads digits as people type them: together, or apart with spaces, commas or colons.
    pub fn read(text: &str, base: u32) -> Result<Self> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | '_' | ':');
        let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        let top = base - 1;
        let shown = excerpt(text);
        let decimal_digit =
            |word: &str| word.parse::<u32>().ok().filter(|&digit| digit < base && !word.starts_with('+'));
        let mut digits = Vec::new();
        if base > LETTER_BASES || text.contains(':') {
            let grouped = |word: &&str| word.split_once([',', '_']).is_some_and(|(_, rest)| rest.len() == 3);
            let mut as_one = text.split([' ', ':']).filter(grouped).map(|word| word.replace([',', '_'], ""));
            if as_one.any(|word| decimal_digit(&word).is_some()) {
                refuse!(
                    "`{shown}` could mean two things in base {base}; put `:` between digits and nothing inside one"
                );
            }
            for word in words {
                let Some(digit) = decimal_digit(word) else {
                    refuse!(
                        "`{}` is not a digit of base {base}; write numbers from 0 to {top} with `:` between them",
                        excerpt(word)
                    );
                };
                digits.push(digit);
            }
        } else {
            if let Some(digit) =
                words.iter().filter_map(|word| decimal_digit(word)).find(|&digit| digit > 9 && words.len() > 1)
            {
                let letter = spell(digit, base);
                refuse!(
                    "in `{shown}`, `{digit}` could be one digit or two; write {letter} for one, or `{} {}` for two",
                    digit / 10,
                    digit % 10
                );
            }
            for character in words.concat().chars() {
                let Some(digit) = character.to_digit(base) else {
                    refuse!(
                        "`{}` is not a digit of base {base}, whose digits are 0 to {}",
                        character.escape_debug(),
                        spell(top, base)
                    );
                };
                digits.push(digit);
            }
        }
        if digits.is_empty() {
            refuse!("there are no digits in `{shown}`");
        }
        Ok(Self { base, digits })
    }

    pub fn value(&self) -> BigUint {
        self.digits.iter().fold(BigUint::ZERO, |value, &digit| value * self.base + digit)
    }

    /// The digits apart, to show how they were read.
    pub fn spaced(&self) -> String {
        join(self.digits.iter().map(|&digit| spell(digit, self.base)), " ")
    }
}

impl fmt::Display for Numeral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&join(
            self.digits.iter().map(|&digit| spell(digit, self.base)),
            if self.base > LETTER_BASES { ":" } else { "" },
        ))
    }
}

pub fn spell(digit: u32, base: u32) -> String {
    if base > LETTER_BASES { digit.to_string() } else { char::from_digit(digit, LETTER_BASES).into_iter().collect() }
}

/// The value of a numeral that fits a word.
#[inline]
pub fn value(digits: &[u32], base: u32) -> u64 {
    digits.iter().fold(0, |value, &digit| value * u64::from(base) + u64::from(digit))
}

#[inline]
pub fn digit_sum(digits: &[u32]) -> u64 {
    digits.iter().copied().map(u64::from).sum()
}

/// Counts on by one, like an odometer.
#[inline]
pub fn count_on(digits: &mut [u32], base: u32) {
    for digit in digits.iter_mut().rev() {
        *digit += 1;
        if *digit < base {
            return;
        }
        *digit = 0;
    }
}

/// Subtracts column by column, with borrowing, and gives the difference without its leading zeros.
#[inline]
pub fn subtract<'a>(larger: &[u32], smaller: &[u32], base: u32, paper: &'a mut [u32]) -> &'a [u32] {
    let mut borrow = false;
    let mut start = larger.len() - 1;
    for (place, ((written, &above), &below)) in paper.iter_mut().zip(larger).zip(smaller).enumerate().rev() {
        let digit;
        (digit, borrow) = above.borrowing_sub(below, borrow);
        *written = digit.wrapping_add(base * u32::from(borrow));
        start = if *written == 0 { start } else { place };
    }
    &paper[start..larger.len()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn spellings() {
        let read = |text, base| Numeral::read(text, base).map(|numeral| numeral.digits).ok();
        for text in ["997", "9 9 7", "9,9,7", " 9, 9,\u{a0}7 ", "99 7", "9:9:7"] {
            assert_eq!(read(text, 10), Some(vec![9, 9, 7]), "{text}");
        }
        assert_eq!(read("aF", 16), Some(vec![10, 15]));
        assert_eq!(read("10:3", 16), Some(vec![10, 3]));
        assert_eq!(read("36 0,1", 37), Some(vec![36, 0, 1]));
        for (text, base) in [("10 3", 16), ("8", 7), ("", 10), ("-9", 10), ("a", 37), ("37", 37), ("1,500", 2000)] {
            assert_eq!(read(text, base), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn a_long_number_is_written_as_by_dividing_a_digit_at_a_time(
            limbs in prop::collection::vec(prop_oneof![Just(0), any::<u32>()], 1..9),
            base in prop_oneof![2..40u32, 2..u32::MAX],
            zeros in 0..70u32,
        ) {
            let mut value = BigUint::new(limbs) * BigUint::from(base).pow(zeros) + 1u8;
            for digit in Numeral::of(value.clone(), base, 1).digits.into_iter().rev() {
                prop_assert!(value.bits() > 0);
                prop_assert_eq!(&value % base, digit.into());
                value /= base;
            }
            prop_assert_eq!(value.bits(), 0);
        }

        #[test]
        fn column_subtraction_is_subtraction(a: u64, b: u64, base in prop_oneof![2..40u32, 2..u32::MAX]) {
            let [larger, smaller] = [a.max(b), a.min(b)].map(|value| Numeral::of(value, base, 64));
            let difference = Numeral::of(a.abs_diff(b), base, 1);
            prop_assert_eq!(subtract(&larger.digits, &smaller.digits, base, &mut [0; 64]).to_vec(), difference.digits);
            prop_assert_eq!(Numeral::read(&larger.to_string(), base).unwrap().value(), a.max(b).into());
        }
    }
}
