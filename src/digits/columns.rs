//! Tests many scramble pairs at once, in vector lanes, with no division.
//!
//! Divisibility: write the modulus as 2ˢ times an odd number. Multiplying by the odd part's inverse and rotating right
//! by s maps the multiples, and only them, onto their quotients.
//! Playability: the digits are packed into fields of one word, so one subtraction does every column with its borrow.
//! The difference has nothing to hide when each field is 0 or b − 1.

use super::numeral::value;
use super::scrambles::Scrambles;
use crate::arith::{lanes::Lanes, ring::inverse};
use num_traits::{AsPrimitive, PrimInt, WrappingMul, WrappingSub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub pairs: u64,
    /// Differences that are no multiple of the modulus.
    pub violations: u64,
    pub unplayable: u64,
}

/// A word that holds a packed numeral. Vectors have twice as many 32-bit lanes, and multiply them faster.
pub trait Lane: PrimInt + WrappingMul + WrappingSub + AsPrimitive<u64> {
    fn low_bits(word: u64) -> Self;
}

impl Lane for u32 {
    #[inline(always)]
    fn low_bits(word: u64) -> Self {
        word as u32
    }
}

impl Lane for u64 {
    #[inline(always)]
    fn low_bits(word: u64) -> Self {
        word
    }
}

/// The bits that a packed numeral takes.
pub fn packed_bits(base: u32, length: u32) -> u32 {
    ((base - 1).ilog2() + 1) * length
}

pub struct Columns<T> {
    base: u32,
    /// A 1 at the bottom of each field.
    ones: T,
    /// The modulus, as its factors of 2 and the inverse of the rest.
    twos: u32,
    inverse: T,
    /// Were this worked out beside the loop, the compiler would turn the comparison into a scalar overflow test.
    largest_quotient: T,
    /// The arrangements last tested, ascending.
    pub values: Vec<T>,
    packed: Vec<T>,
}

impl<T: Lane> Columns<T> {
    /// The packed numerals must fit `T`.
    pub fn new(base: u32, length: u32, modulus: u32) -> Self {
        let ones = T::low_bits((0..length).fold(0, |ones, _| ones << packed_bits(base, 1) | 1));
        let twos = modulus.trailing_zeros();
        let largest_quotient = T::max_value() / T::low_bits(modulus.into());
        let inverse = T::low_bits(inverse((modulus >> twos).into()));
        Self { base, ones, twos, inverse, largest_quotient, values: Vec::new(), packed: Vec::new() }
    }

    pub fn test(&mut self, lanes: Lanes, scrambles: &Scrambles, counts: &mut Counts) {
        let width = packed_bits(self.base, 1);
        self.values.clear();
        self.packed.clear();
        scrambles.arrange(|digits| {
            self.values.push(T::low_bits(value(digits, self.base)));
            self.packed.push(T::low_bits(value(digits, 1 << width)));
        });
        lanes.run(
            #[inline(always)]
            || self.test_rows(scrambles, counts),
        );
    }

    #[inline(always)]
    fn test_rows(&self, scrambles: &Scrambles, counts: &mut Counts) {
        let &Self { ones, twos, inverse, largest_quotient, .. } = self;
        let width = packed_bits(self.base, 1) as usize;
        let top = T::low_bits(u64::from(self.base - 1));
        let top_bit = top.trailing_zeros() as usize;
        let slack = T::low_bits((1 << width) - u64::from(self.base));
        for (larger, smaller) in scrambles.rows() {
            let larger_value = self.values[larger];
            let above = self.packed[larger];
            let mut violations = 0u32;
            let mut unplayable = 0u32;
            for (value, below) in self.values[smaller.clone()].iter().zip(&self.packed[smaller.clone()]) {
                let quotient = larger_value.wrapping_sub(value).wrapping_mul(&inverse).rotate_right(twos);
                violations = violations.wrapping_add((quotient > largest_quotient).into());
                // A field that borrowed got 2^width from its neighbour and should have got the base.
                let raw = above.wrapping_sub(below);
                let digits = raw.wrapping_sub(&((raw ^ above ^ *below) >> width & ones).wrapping_mul(&slack));
                unplayable = unplayable.wrapping_add((digits == (digits >> top_bit & ones).wrapping_mul(&top)).into());
            }
            counts.pairs += smaller.len() as u64;
            counts.violations += u64::from(violations);
            counts.unplayable += u64::from(unplayable);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::digits::{mind_reader::hideable, numeral::Numeral, scrambles::Pairs};
    use proptest::prelude::*;
    use std::ops::ControlFlow;

    proptest! {
        #![proptest_config(crate::testing::seeded(150))]
        #[test]
        fn every_path_matches_plain_division(
            (base, length) in prop_oneof![(2..20u32, 2..9u32), (2..1100u32, 2..4u32), Just((256, 4))],
            modulus in 1..40u32,
            start: u64,
        ) {
            let pairs = Pairs::new(&[base], &[length]).unwrap();
            let start = if start.is_multiple_of(3) { 0 } else { start % pairs.total() };
            let _ = pairs.visit(start..pairs.total().min(start + 2000), |scrambles| {
                let mut values = Vec::new();
                let mut plain = Counts::default();
                scrambles.arrange(|digits| values.push(value(digits, base)));
                for difference in
                    scrambles.rows().flat_map(|(i, js)| js.map(move |j| (i, j))).map(|(i, j)| values[i] - values[j])
                {
                    plain.pairs += 1;
                    plain.violations += u64::from(difference % u64::from(modulus) != 0);
                    plain.unplayable += u64::from(hideable(&Numeral::of(difference, base, 1)).is_empty());
                }
                for lanes in Lanes::available() {
                    let mut wide = Counts::default();
                    let mut narrow = Counts::default();
                    Columns::<u64>::new(base, length, modulus).test(lanes, scrambles, &mut wide);
                    assert_eq!(wide, plain);
                    if packed_bits(base, length) <= 32 {
                        Columns::<u32>::new(base, length, modulus).test(lanes, scrambles, &mut narrow);
                        assert_eq!(narrow, plain);
                    }
                }
                ControlFlow::Continue(())
            });
        }
    }
}
