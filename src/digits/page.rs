//! Numerals on paper, a page at a time, so that vector lanes can work on many lines at once.
//!
//! A page is stored place by place: the units digits of all its lines lie together, and so on. Every loop runs over
//! the whole page, with no branch and no division, so the compiler can vectorise it. Lines past the last that is
//! written hold zeros or earlier numerals, and the caller passes over their results. The twins of these functions,
//! for one numeral, are in `numeral`.

use super::numeral::{Numeral, count_on, value};
use super::scrambles::{Pairs, Scrambles};
use crate::arith::lanes::Lanes;
use std::iter;
use std::ops::{ControlFlow, Range};

/// Few enough that the three numerals of a subtraction, and all that is worked out from them, stay in the L1 cache.
pub const LINES: usize = 256;

/// One value for each line of a page.
pub type Lines<T> = [T; LINES];

/// A value for each line, worked out in the widest vector lanes that the processor has. It takes some steps, such as
/// one for each place, and each must be small enough for the compiler to inline.
#[inline]
pub fn fold_lines<T: Copy + Default, S: Copy>(
    steps: impl Iterator<Item = S>,
    next: impl Fn(T, S, usize) -> T,
) -> Lines<T> {
    Lanes::widest().run(
        #[inline(always)]
        move || {
            let mut lines = [T::default(); LINES];
            for step in steps {
                for (line, value) in lines.iter_mut().enumerate() {
                    *value = next(*value, step, line);
                }
            }
            lines
        },
    )
}

/// The same in one step.
#[inline]
pub fn each_line<T: Copy + Default>(entry: impl Fn(usize) -> T) -> Lines<T> {
    fold_lines(iter::once(()), move |_, (), line| entry(line))
}

/// Divides numbers below 2⁵⁰ exactly, in floating point, for which every instruction set has vector lanes.
///
/// The number times the rounded reciprocal is within ¼ of the true quotient, so the nearest integer to it is that
/// quotient or one more. The remainder is then exact, because no integer in it passes 2⁵³, and its sign says which.
#[derive(Clone, Copy)]
pub struct LaneDivisor {
    divisor: f64,
    reciprocal: f64,
}

/// Between this and its double, the floats are the integers, and their low bits count them.
const INTEGERS: f64 = (1u64 << 52) as f64;

impl LaneDivisor {
    pub fn new(divisor: u64) -> Self {
        Self { divisor: divisor as f64, reciprocal: 1.0 / divisor as f64 }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub fn divide(self, number: u64) -> (u64, u64) {
        let to_integer = |float: f64| (float + INTEGERS).to_bits() ^ INTEGERS.to_bits();
        let number = f64::from_bits(number | INTEGERS.to_bits()) - INTEGERS;
        let nearest = (number * self.reciprocal + INTEGERS) - INTEGERS;
        let left = number - nearest * self.divisor;
        let quotient = if left < 0.0 { nearest - 1.0 } else { nearest };
        let remainder = if left < 0.0 { left + self.divisor } else { left };
        (to_integer(quotient), to_integer(remainder))
    }

    #[inline(always)]
    pub fn remainder(self, number: u64) -> u64 {
        self.divide(number).1
    }

    #[inline(always)]
    pub fn divides(self, number: u64) -> bool {
        self.remainder(number) == 0
    }
}

/// A numeral of the same base and length on each line.
#[derive(Clone)]
pub struct NumeralPage {
    pub base: u32,
    /// The digits in each place, highest first.
    pub places: Vec<Lines<u32>>,
}

impl NumeralPage {
    pub fn new(base: u32, length: u32) -> Self {
        Self { base, places: vec![[0; LINES]; length as usize] }
    }

    pub fn numeral(&self, line: usize) -> Numeral {
        Numeral { base: self.base, digits: self.places.iter().map(|digits| digits[line]).collect() }
    }

    /// Writes what an odometer shows on each line, and leaves it at the numeral after the last.
    pub fn count(&mut self, odometer: &mut [u32]) {
        let Some((units, higher)) = self.places.split_last_mut() else { return };
        let last = higher.len();
        let mut line = 0;
        while line < LINES {
            let run = (LINES - line).min((self.base - odometer[last]) as usize);
            for (digits, &digit) in higher.iter_mut().zip(&*odometer) {
                digits[line..line + run].fill(digit);
            }
            for (step, written) in units[line..line + run].iter_mut().enumerate() {
                *written = odometer[last] + step as u32;
            }
            odometer[last] += run as u32 - 1;
            count_on(odometer, self.base);
            line += run;
        }
    }

    /// Each numeral read from the left, when a place is worth `radix` times the next.
    pub fn values(&self, radix: u32) -> Lines<u64> {
        fold_lines(self.places.iter(), move |value, digits, line| value * u64::from(radix) + u64::from(digits[line]))
    }

    pub fn digit_sums(&self) -> Lines<u32> {
        fold_lines(self.places.iter(), |sum, digits, line| sum + digits[line])
    }

    /// The sum of each digit times `weight` of its place's power of the base.
    pub fn weighted(&self, weight: impl Fn(u64) -> u64) -> Lines<u64> {
        let weights = (0..).map(|place| weight(u64::from(self.base).pow(place)));
        let places = self.places.iter().rev().zip(weights);
        fold_lines(places, |sum, (digits, weight), line| sum + u64::from(digits[line]) * weight)
    }

    /// How many of each line's digits pass a test, which is given the line and the digit.
    pub fn digits_that(&self, passes: impl Fn(usize, u32) -> bool) -> Lines<u32> {
        fold_lines(self.places.iter(), move |count, digits, line| count + u32::from(passes(line, digits[line])))
    }

    #[inline(always)]
    fn unpack(&mut self, packed: &Lines<u64>) {
        let width = digit_bits(self.base);
        for (place, digits) in (0..).zip(self.places.iter_mut().rev()) {
            for (digit, packed) in digits.iter_mut().zip(packed) {
                *digit = (packed >> (place * width)) as u32 & ((1 << width) - 1);
            }
        }
    }
}

fn digit_bits(base: u32) -> u32 {
    (base - 1).ilog2() + 1
}

/// Pairs of scrambles that wait to be written out, each numeral packed into a word.
pub struct PackedPairs {
    larger: Lines<u64>,
    smaller: Lines<u64>,
    pub lines: usize,
}

impl PackedPairs {
    /// Hands over a range of one cell's pairs in order, a page at a time. Their packed digits must fit a word.
    pub fn visit(pairs: &Pairs, range: Range<u64>, mut each: impl FnMut(&Self) -> ControlFlow<()>) -> ControlFlow<()> {
        let field = 1 << digit_bits(pairs.cell(range.start).base);
        let mut page = Self { larger: [0; LINES], smaller: [0; LINES], lines: 0 };
        let mut arrangements = Vec::new();
        pairs.visit(range, |scrambles| {
            arrangements.clear();
            scrambles.arrange(|digits| arrangements.push(value(digits, field)));
            page.add(scrambles, &arrangements, &mut each)
        })?;
        if page.lines > 0 { each(&page) } else { ControlFlow::Continue(()) }
    }

    #[inline(always)]
    fn add(
        &mut self,
        scrambles: &Scrambles,
        arrangements: &[u64],
        when_full: &mut impl FnMut(&Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (larger, smaller) in scrambles.rows() {
            let mut waiting = &arrangements[smaller];
            while !waiting.is_empty() {
                let (now, later) = waiting.split_at(waiting.len().min(LINES - self.lines));
                let lines = self.larger[self.lines..].iter_mut().zip(&mut self.smaller[self.lines..]);
                for ((above, below), &smaller) in lines.zip(now) {
                    *above = arrangements[larger];
                    *below = smaller;
                }
                self.lines += now.len();
                waiting = later;
                if self.lines == LINES {
                    when_full(self)?;
                    self.lines = 0;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// A subtraction on each line. The differences keep their leading zeros.
pub struct SubtractionPage {
    pub larger: NumeralPage,
    pub smaller: NumeralPage,
    pub difference: NumeralPage,
}

impl SubtractionPage {
    pub fn new(base: u32, length: u32) -> Self {
        let blank = NumeralPage::new(base, length);
        Self { larger: blank.clone(), smaller: blank.clone(), difference: blank }
    }

    /// Writes the pairs out, and subtracts column by column from the right, with borrowing.
    #[inline(always)]
    pub fn work(&mut self, pairs: &PackedPairs) {
        self.larger.unpack(&pairs.larger);
        self.smaller.unpack(&pairs.smaller);
        let base = self.larger.base;
        let mut borrowed = [0; LINES];
        let numerals = self.larger.places.iter().zip(&self.smaller.places);
        for ((above, below), written) in numerals.zip(&mut self.difference.places).rev() {
            for (line, borrowed) in borrowed.iter_mut().enumerate() {
                let taken = below[line] + *borrowed;
                *borrowed = u32::from(above[line] < taken);
                written[line] = if *borrowed == 1 { above[line] + base - taken } else { above[line] - taken };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digits::numeral::digit_sum;
    use proptest::prelude::*;

    fn cell() -> impl Strategy<Value = (u32, u32)> {
        prop_oneof![(2..20u32, 2..7u32), (2..1100u32, 2..4u32), Just((100_000, 2)), Just((3, 11))]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn lane_division_is_division(number: u64, divisor: u64, number_bits in 1..=50u32, divisor_bits in 1..=50u32) {
            let divisor = (divisor >> (64 - divisor_bits)).max(1);
            let number = number >> (64 - number_bits);
            let multiple = number - number % divisor;
            for number in [number, multiple, multiple.saturating_sub(1), 0, (1 << 50) - 1] {
                prop_assert_eq!(LaneDivisor::new(divisor).divide(number), (number / divisor, number % divisor));
            }
        }

        #[test]
        fn a_counted_page_matches_one_numeral_at_a_time((base, length) in cell(), first: u64) {
            let numerals = u64::from(base).pow(length);
            let first = first % numerals;
            let mut page = NumeralPage::new(base, length);
            let mut odometer = Numeral::of(first, base, length as usize).digits;
            page.count(&mut odometer);
            let values = page.values(base);
            let weighted = page.weighted(|power| power);
            let sums = page.digit_sums();
            let zeros = page.digits_that(|_, digit| digit == 0);
            for (line, number) in (first..).take(LINES).map(|number| number % numerals).enumerate() {
                let numeral = Numeral::of(number, base, length as usize);
                prop_assert_eq!([values[line], weighted[line]], [number; 2]);
                prop_assert_eq!(u64::from(sums[line]), digit_sum(&numeral.digits));
                prop_assert_eq!(zeros[line] as usize, numeral.digits.iter().filter(|&&digit| digit == 0).count());
                prop_assert_eq!(page.numeral(line), numeral);
            }
            prop_assert_eq!(value(&odometer, base), (first + LINES as u64) % numerals);
        }

        #[test]
        fn pages_of_pairs_match_plain_subtraction((base, length) in cell(), start: u64, width in 1..700u64) {
            let pairs = Pairs::new(&[base], &[length]).unwrap();
            let start = start % pairs.total();
            let range = start..pairs.total().min(start + width);
            let mut plain = Vec::new();
            let _ = pairs.visit(range.clone(), |scrambles| {
                let mut values = Vec::new();
                scrambles.arrange(|digits| values.push(value(digits, base)));
                for (i, smaller) in scrambles.rows() {
                    plain.extend(smaller.map(|j| [values[i], values[j], values[i] - values[j]]));
                }
                ControlFlow::Continue(())
            });
            let plain: Vec<_> =
                plain.iter().map(|line| line.map(|number| Numeral::of(number, base, length as usize))).collect();
            for lanes in Lanes::available() {
                let mut page = SubtractionPage::new(base, length);
                let mut written = Vec::new();
                let _ = PackedPairs::visit(&pairs, range.clone(), |packed| {
                    lanes.run(|| page.work(packed));
                    let parts = [&page.larger, &page.smaller, &page.difference];
                    written.extend((0..packed.lines).map(|line| parts.map(|part| part.numeral(line))));
                    ControlFlow::Continue(())
                });
                prop_assert_eq!(&written, &plain);
            }
        }
    }
}
