//! Tests many scramble pairs at once, in vector lanes, with no division.
//!
//! Divisibility: write the modulus as 2ˢ times an odd number. Multiplying by the odd part's inverse maps the multiples,
//! and only them, onto 2ˢ times their quotients. That product is taken once for each arrangement, so a pair costs a
//! subtraction, a maximum and an `or`. Only if those show a violation are the pairs counted again by plain division.
//!
//! Playability: the digits are packed into fields of one word, so one subtraction does every column with its borrow.
//! The difference has nothing to hide when each digit is 0 or b − 1.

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
    modulus: T,
    /// The inverse of the modulus's odd part.
    inverse: T,
    /// The largest product that a multiple can give.
    largest_product: T,
    /// The odd part of b − 1, and in each field the lowest bit that b − 1 sets.
    odd_part_of_top: T,
    top_bits: T,
    /// The arrangements last tested, ascending.
    pub values: Vec<T>,
    /// Each of them times `inverse`.
    products: Vec<T>,
    packed: Vec<T>,
}

impl<T: Lane> Columns<T> {
    /// The packed numerals must fit `T`.
    pub fn new(base: u32, length: u32, modulus: u32) -> Self {
        let ones = T::low_bits((0..length).fold(0, |ones, _| ones << packed_bits(base, 1) | 1));
        let twos = modulus.trailing_zeros();
        let top_bit = (base - 1).trailing_zeros();
        Self {
            base,
            ones,
            modulus: T::low_bits(modulus.into()),
            inverse: T::low_bits(inverse((modulus >> twos).into())),
            largest_product: (T::max_value() / T::low_bits(modulus.into())) << twos as usize,
            odd_part_of_top: T::low_bits(((base - 1) >> top_bit).into()),
            top_bits: ones << top_bit as usize,
            values: Vec::new(),
            products: Vec::new(),
            packed: Vec::new(),
        }
    }

    pub fn test(&mut self, lanes: Lanes, scrambles: &Scrambles, counts: &mut Counts) {
        let width = packed_bits(self.base, 1);
        self.values.clear();
        self.products.clear();
        self.packed.clear();
        scrambles.arrange(|digits| {
            let number = T::low_bits(value(digits, self.base));
            self.values.push(number);
            self.products.push(number.wrapping_mul(&self.inverse));
            self.packed.push(T::low_bits(value(digits, 1 << width)));
        });
        let are_all_multiples = lanes.run(
            #[inline(always)]
            || self.test_rows(scrambles, counts),
        );
        if !are_all_multiples {
            counts.violations += self.violations(scrambles);
        }
    }

    /// Counts the pairs and the unplayable ones, and says whether the modulus divides every difference.
    #[inline(always)]
    fn test_rows(&self, scrambles: &Scrambles, counts: &mut Counts) -> bool {
        let &Self { odd_part_of_top, top_bits, .. } = self;
        let width = packed_bits(self.base, 1) as usize;
        let lenders = self.ones << width;
        let mut largest = T::zero();
        let mut bits_seen = T::zero();
        for (larger, smaller) in scrambles.rows() {
            let larger_product = self.products[larger];
            let above = self.packed[larger];
            let mut unplayable = 0u32;
            for (product, below) in self.products[smaller.clone()].iter().zip(&self.packed[smaller.clone()]) {
                let product = larger_product.wrapping_sub(product);
                largest = largest.max(product);
                bits_seen = bits_seen | product;
                // Inverting a field that borrowed turns its digit d into b − 1 − d, which only swaps 0 and b − 1.
                let raw = above.wrapping_sub(below);
                let borrows = (raw ^ above ^ *below) & lenders;
                let digits = raw ^ borrows.wrapping_sub(&(borrows >> width));
                let is_unplayable = digits == (digits & top_bits).wrapping_mul(&odd_part_of_top);
                unplayable = unplayable.wrapping_add(is_unplayable.into());
            }
            counts.pairs += smaller.len() as u64;
            counts.unplayable += u64::from(unplayable);
        }
        largest <= self.largest_product && bits_seen.trailing_zeros() >= self.modulus.trailing_zeros()
    }

    #[cold]
    fn violations(&self, scrambles: &Scrambles) -> u64 {
        let mut violations = 0;
        for (larger, smaller) in scrambles.rows() {
            let is_violation = |&&value: &&T| !((self.values[larger] - value) % self.modulus).is_zero();
            violations += self.values[smaller].iter().filter(is_violation).count() as u64;
        }
        violations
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
            modulus in prop::option::of(1..40u32),
            start: u64,
        ) {
            let modulus = modulus.unwrap_or(base - 1);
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
                    let mut columns = Columns::<u64>::new(base, length, modulus);
                    columns.test(lanes, scrambles, &mut wide);
                    assert_eq!(wide, plain);
                    assert_eq!(columns.test_rows(scrambles, &mut wide), plain.violations == 0);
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
