//! Lehmer's greatest common divisor. num-bigint's own passes over both numbers for each bit or two that it removes;
//! this finds some 30 bits of quotients from their leading words, and passes over them once for those.

use super::divide::{self, remainder};
use super::limbs;
use super::radix::{divide_in_place, join};
use num_bigint::{BigInt, BigUint};

pub fn gcd(first: &BigUint, second: &BigUint) -> BigUint {
    let (larger, smaller) = if first < second { (second, first) } else { (first, second) };
    match u64::try_from(smaller) {
        Ok(0) => return larger.clone(),
        Ok(1) => return smaller.clone(),
        Ok(small) => return divide::gcd(small, remainder(larger, small)).into(),
        Err(_) => {}
    }
    let mut pair = [larger, smaller].map(|number| {
        let mut limbs = Vec::with_capacity(larger.iter_u64_digits().len() + 1);
        limbs.extend(number.iter_u64_digits());
        limbs
    });
    while pair[1].len() > 1 {
        match cofactors(&pair) {
            [[_, 0], _] => {
                let [larger, smaller] = &mut pair;
                larger.push(0);
                limbs::divide(larger, smaller);
                larger.truncate(smaller.len());
                pair.swap(0, 1);
            }
            matrix => apply(matrix, &mut pair),
        }
        for limbs in &mut pair {
            while limbs.pop_if(|highest| *highest == 0).is_some() {}
        }
    }
    match pair[1][..] {
        [small] => divide::gcd(small, divide_in_place(&mut pair[0], small)).into(),
        _ => join(&pair[0]),
    }
}

/// Never negative, whatever the signs.
pub fn signed_gcd(first: &BigInt, second: &BigInt) -> BigInt {
    gcd(first.magnitude(), second.magnitude()).into()
}

/// The steps of Euclid's algorithm that the leading 62 bits settle, as a matrix (Knuth's Algorithm 4.5.2L).
fn cofactors(pair: &[Vec<u64>; 2]) -> [[i64; 2]; 2] {
    let top = pair[0].len() - 1;
    let shift = 66 - pair[0][top].leading_zeros();
    let [mut x, mut y] = pair.each_ref().map(|words| {
        let high = words.get(top).copied().unwrap_or(0);
        let next = words.get(top - 1).copied().unwrap_or(0);
        ((u128::from(high) << 64 | u128::from(next)) >> shift) as i64
    });
    let [[mut a, mut b], [mut c, mut d]] = [[1, 0], [0, 1]];
    while y + c > 0 && y + d > 0 {
        let quotient = (x + a) / (y + c);
        let left_over = i128::from(x + b) - i128::from(quotient) * i128::from(y + d);
        if !(0..i128::from(y + d)).contains(&left_over) {
            break;
        }
        (a, c) = (c, a - quotient * c);
        (b, d) = (d, b - quotient * d);
        (x, y) = (y, x - quotient * y);
    }
    [[a, b], [c, d]]
}

fn apply(matrix: [[i64; 2]; 2], [larger, smaller]: &mut [Vec<u64>; 2]) {
    smaller.resize(larger.len(), 0);
    let mut carries = [0i128; 2];
    for (x, y) in larger.iter_mut().zip(smaller.iter_mut()) {
        let sums = [0, 1].map(|row| {
            carries[row] + i128::from(matrix[row][0]) * i128::from(*x) + i128::from(matrix[row][1]) * i128::from(*y)
        });
        [*x, *y] = sums.map(|sum| sum as u64);
        carries = sums.map(|sum| sum >> 64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use num_integer::Integer;
    use proptest::prelude::*;

    fn long() -> impl Strategy<Value = BigUint> {
        let word = prop_oneof![4 => any::<u64>(), 1 => 0..3u64, 1 => Just(u64::MAX)];
        prop::collection::vec(word, 0..7).prop_map(|words| join(&words))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]
        #[test]
        fn it_agrees_with_the_binary_algorithm(first in long(), second in long(), common in long()) {
            let [first, second] = [first, second].map(|number| number * (&common + 1u8));
            prop_assert_eq!(gcd(&first, &second), first.gcd(&second));
        }
    }
}
