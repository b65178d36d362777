//! Powers and lcms of a group of numbers, each as a vector kernel beside its portable twin.
//!
//! Vector units multiply floats far faster than they divide or widen integers, so the kernels hold whole numbers in
//! floats. Every value stays exact: a fused multiply-add rounds only its result, and each result here is a whole
//! number small enough to need no rounding. Only quotients are approximate, and any whole quotient will do.

use super::lanes::Lanes;
use super::word;
use std::array::from_fn;

/// Values worked on together: enough independent vectors to hide the latency of each step.
pub const GROUP: usize = 32;
/// Adding 1.5·2⁵² rounds a double to a whole number, and leaves that number in the low bits.
const ROUND: f64 = (3u64 << 51) as f64;
/// Below this, a product's quotient is near enough to leave a residue within 0.7 of the modulus either side of 0.
pub const FLOAT_LIMIT: u64 = 1 << 50;

#[inline(always)]
fn float(n: impl Into<u64>) -> f64 {
    f64::from_bits(ROUND.to_bits() | n.into()) - ROUND
}

/// For each odd modulus from 3, whether the base to its exponent is 1.
pub fn powers_are_one(lanes: Lanes, base: u64, moduli: &[u32; GROUP], exponents: &[u32; GROUP]) -> [bool; GROUP] {
    if base == 2 && lanes != Lanes::PORTABLE {
        return lanes.run(
            #[inline(always)]
            || vector_powers_of_two(moduli, exponents),
        );
    }
    let bases = if base < FLOAT_LIMIT { [base; GROUP] } else { moduli.map(|modulus| base % u64::from(modulus)) };
    powers(lanes, &bases, &exponents.map(u64::from), &moduli.map(u64::from)).map(|power| power == 1)
}

/// Each base to its exponent, modulo its modulus. The bases and moduli must be under [`FLOAT_LIMIT`].
pub fn powers(lanes: Lanes, bases: &[u64; GROUP], exponents: &[u64; GROUP], moduli: &[u64; GROUP]) -> [u64; GROUP] {
    if lanes == Lanes::PORTABLE {
        return from_fn(|i| word::power_mod(bases[i], exponents[i], moduli[i]));
    }
    lanes.run(
        #[inline(always)]
        || vector_powers(bases, exponents, moduli),
    )
}

#[inline(always)]
fn vector_powers(bases: &[u64; GROUP], exponents: &[u64; GROUP], moduli: &[u64; GROUP]) -> [u64; GROUP] {
    let mut modulus = [0.0; GROUP];
    let mut reciprocal = [0.0; GROUP];
    let mut square = [0.0; GROUP];
    let mut power = [0.0; GROUP];
    for i in 0..GROUP {
        modulus[i] = float(moduli[i]);
        reciprocal[i] = 1.0 / modulus[i];
        square[i] = product(float(bases[i]), 1.0, modulus[i], reciprocal[i]);
        power[i] = product(1.0, 1.0, modulus[i], reciprocal[i]);
    }
    for bit in 0..=exponents.iter().fold(1, |all, exponent| all | exponent).ilog2() {
        for i in 0..GROUP {
            let factor = if exponents[i] >> bit & 1 == 1 { square[i] } else { 1.0 };
            power[i] = product(power[i], factor, modulus[i], reciprocal[i]);
            square[i] = product(square[i], square[i], modulus[i], reciprocal[i]);
        }
    }
    let mut residues = [0; GROUP];
    for i in 0..GROUP {
        let residue = if power[i] < 0.0 { power[i] + modulus[i] } else { power[i] };
        residues[i] = (residue + ROUND).to_bits() ^ ROUND.to_bits();
    }
    residues
}

/// Takes the exponent four bits at a time: four squarings, the last also times 2^bits. Residues stay within 0.56 of
/// the modulus either side of 0, so quotients stay under 2⁴⁷ and the only residue that means 1 is 1.
#[inline(always)]
fn vector_powers_of_two(moduli: &[u32; GROUP], exponents: &[u32; GROUP]) -> [bool; GROUP] {
    let mut modulus = [0.0; GROUP];
    let mut reciprocal = [0.0; GROUP];
    let mut power = [0.0; GROUP];
    let two_to = |bits: u32| f64::from_bits(u64::from(1023 + bits) << 52);
    let mut unread = exponents.iter().fold(16, |all, exponent| all | exponent).ilog2() - 3;
    for i in 0..GROUP {
        modulus[i] = float(moduli[i]);
        reciprocal[i] = 1.0 / modulus[i];
        power[i] = two_to(exponents[i] >> unread);
    }
    while unread > 0 {
        let width = unread.min(4);
        unread -= width;
        for _ in 1..width {
            for i in 0..GROUP {
                power[i] = product(power[i], power[i], modulus[i], reciprocal[i]);
            }
        }
        for i in 0..GROUP {
            let scale = two_to(exponents[i] >> unread & ((1 << width) - 1));
            power[i] = product(power[i], power[i] * scale, modulus[i], reciprocal[i]);
        }
    }
    let mut is_one = [false; GROUP];
    for i in 0..GROUP {
        is_one[i] = power[i] == 1.0;
    }
    is_one
}

#[inline(always)]
fn product(a: f64, b: f64, modulus: f64, reciprocal: f64) -> f64 {
    let high = a * b;
    let quotient = high.mul_add(reciprocal, ROUND) - ROUND;
    (-quotient).mul_add(modulus, high) + a.mul_add(b, -high)
}

/// The lcm of each pair. The smaller must be from 1 to 2¹⁶, and the lcm under 2³².
pub fn lcms(lanes: Lanes, pairs: &[[u32; 2]; 2 * GROUP]) -> [u32; 2 * GROUP] {
    if lanes == Lanes::PORTABLE {
        return pairs.map(|[a, b]| word::lcm(a.into(), b.into()) as u32);
    }
    lanes.run(
        #[inline(always)]
        || vector_lcms(pairs),
    )
}

/// Euclid's algorithm with nearest remainders. One step in doubles leaves numbers that fit single floats.
#[inline(always)]
fn vector_lcms(pairs: &[[u32; 2]; 2 * GROUP]) -> [u32; 2 * GROUP] {
    const N: usize = 2 * GROUP;
    const ROUND_SINGLE: f32 = (3u32 << 22) as f32;
    let mut large = [0u32; N];
    let mut small = [0f32; N];
    let mut b = [0f32; N];
    for i in 0..N {
        large[i] = pairs[i][0].max(pairs[i][1]);
        small[i] = pairs[i][0].min(pairs[i][1]) as i32 as f32;
    }
    for i in 0..N {
        let dividend = float(large[i]);
        let divisor = f64::from(small[i]);
        b[i] = (-(dividend / divisor).round_ties_even()).mul_add(divisor, dividend) as f32;
    }
    // Dividing by 0 gives an infinite or undefined quotient. Capping it leaves the dividend as it was.
    let remainder = |a: f32, b: f32| {
        let quotient = a / b;
        (-if quotient.abs() < 1e9 { quotient } else { 0.0 }.round_ties_even()).mul_add(b, a)
    };
    let mut a = small;
    loop {
        let mut unfinished = 0;
        for i in 0..N {
            a[i] = remainder(a[i], b[i]);
            b[i] = remainder(b[i], a[i]);
            unfinished |= (a[i] * b[i]).abs().to_bits();
        }
        if unfinished == 0 {
            break;
        }
    }
    for i in 0..N {
        large[i] = large[i].wrapping_mul((small[i] / (a[i] + b[i]).abs() + ROUND_SINGLE).to_bits() & 0x1f_ffff);
    }
    large
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn every_path_finds_the_same_powers(
            moduli in prop::array::uniform32(prop_oneof![3..200u32, 3..u32::MAX, u32::MAX - 99..u32::MAX]),
            slips in prop::array::uniform32(0..2u32),
        ) {
            let moduli = moduli.map(|modulus| modulus | 1);
            let exponents = from_fn(|i| word::order_of_two(moduli[i].into()) as u32 - slips[i]);
            for lanes in Lanes::available() {
                prop_assert_eq!(powers_are_one(lanes, 2, &moduli, &exponents), slips.map(|slip| slip == 0));
            }
        }

        #[test]
        fn every_path_finds_the_same_lcms(
            seeds in prop::collection::vec((1..=65536u32, any::<u32>(), 1..300u32), 2 * GROUP),
        ) {
            let pairs = from_fn(|i| {
                let (a, b, common) = seeds[i];
                let a = (a / common).max(1) * common;
                if i % 3 == 0 { [b.div_ceil(a).max(1) / a * a + a, a] } else { [a, (b / a / common).max(1) * common] }
            });
            for lanes in Lanes::available() {
                prop_assert_eq!(lcms(lanes, &pairs), pairs.map(|[a, b]| num_integer::lcm(a, b)));
            }
        }
    }
}
