//! Which numbers are prime: certainly up to 64 bits, and by the Baillie–PSW test above.

use super::divide::remainder;
use super::eratosthenes::primes_to;
use super::power::power;
use super::ring::{Limbs, Plain, Ring};
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

/// Above 64 bits, true means a probable prime: no composite that passes is known.
pub fn is_prime(n: &BigUint, budget: Budget) -> Result<bool, OutOfTime> {
    match n.to_u64() {
        Some(word) => Ok(machine_prime::is_prime(word)),
        None if primes_to(50).any(|prime| remainder(n, prime) == 0) => Ok(false),
        None => Ok(passes_strong_fermat(n, budget)? && passes_lucas(n, budget)?),
    }
}

fn passes_strong_fermat(n: &BigUint, budget: Budget) -> Result<bool, OutOfTime> {
    let minus_one = n - 1u8;
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    let mut x = power(&2u8.into(), &(&minus_one >> twos), n, budget)?;
    if x.is_one() {
        return Ok(true);
    }
    for _ in 0..twos {
        budget.check()?;
        if x == minus_one {
            return Ok(true);
        }
        x = &x * &x % n;
    }
    Ok(false)
}

fn passes_lucas(n: &BigUint, budget: Budget) -> Result<bool, OutOfTime> {
    match n.bits().div_ceil(64) {
        2 => lucas(&Limbs::<2>::new(n), budget),
        3 => lucas(&Limbs::<3>::new(n), budget),
        _ => lucas(&Plain(n), budget),
    }
}

/// The extra strong Lucas test, with Q = 1 and the least P from 3 for which P² − 4 has Jacobi symbol −1.
fn lucas<R: Ring<Int = BigUint, Residue: PartialEq>>(ring: &R, budget: Budget) -> Result<bool, OutOfTime> {
    let n = ring.modulus();
    if &n.sqrt().pow(2) == n {
        return Ok(false);
    }
    let p = (3u64..).find(|p| jacobi(p * p - 4, n) != 1).expect("a number that is no square has a non-residue");
    if jacobi(p * p - 4, n) == 0 {
        // n shares a factor with a number far smaller than itself.
        return Ok(false);
    }
    let p = ring.residue(p);
    let two = ring.residue(2);
    let zero = ring.residue(0);
    let doubled = |v: &R::Residue| ring.sub(&ring.mul(v, v), &two);
    let twos = (n + 1u8).trailing_zeros().unwrap_or(0);
    let odd = (n + 1u8) >> twos;
    // V(k) and V(k + 1), where k is the leading bits of `odd`.
    let mut v = two.clone();
    let mut next = p.clone();
    for bit in (0..odd.bits()).rev() {
        ring.pace(budget)?;
        let between = ring.sub(&ring.mul(&v, &next), &p);
        (v, next) = if odd.bit(bit) { (between, doubled(&next)) } else { (doubled(&v), between) };
    }
    // U(k) is 0 exactly when P·V(k) = 2·V(k + 1).
    if (v == two || v == ring.sub(&zero, &two)) && ring.mul(&p, &v) == ring.add(&next, &next) {
        return Ok(true);
    }
    for _ in 1..twos {
        budget.check()?;
        if v == zero {
            return Ok(true);
        }
        v = doubled(&v);
    }
    Ok(false)
}

/// The Jacobi symbol (a/n) for an odd n, by quadratic reciprocity.
fn jacobi(a: u64, n: &BigUint) -> i8 {
    if a == 0 {
        return i8::from(n.is_one());
    }
    let twos = a.trailing_zeros();
    let eighth = n.iter_u64_digits().next().unwrap_or(0) % 8;
    let odd = a >> twos;
    let flips = (twos % 2 == 1 && matches!(eighth, 3 | 5)) != (odd % 4 == 3 && eighth % 4 == 3);
    let rest = jacobi(remainder(n, odd), &odd.into());
    if flips { -rest } else { rest }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;

    #[test]
    fn each_half_of_baillie_psw_errs_only_on_its_known_pseudoprimes() {
        let errors = |test: fn(&BigUint, Budget) -> Result<bool, OutOfTime>| -> Vec<u32> {
            let by_division = |n: u32| (2..=n.isqrt()).all(|d| !n.is_multiple_of(d));
            (7..11_000).step_by(2).filter(|&n| test(&n.into(), Budget::UNLIMITED) != Ok(by_division(n))).collect()
        };
        assert_eq!(errors(passes_strong_fermat), [2047, 3277, 4033, 4681, 8321]);
        assert_eq!(errors(passes_lucas), [989, 3239, 5777, 10877]);
    }

    #[test]
    fn hard_cases() {
        let verdict = |text| is_prime(&big(text), Budget::UNLIMITED).unwrap();
        for prime in ["2", "2^61-1", "2^64-59", "2^64+13", "2^127-1", "2^128+51", "2^521-1"] {
            assert!(verdict(prime), "{prime}");
        }
        let strong =
            ["2007193456621", "3825123056546413051", "318665857834031151167461", "2^67-1", "2^128+1", "1093^2"];
        for composite in strong.into_iter().chain(["0", "1", "15073^3", "(2^61-1)^2"]) {
            assert!(!verdict(composite), "{composite}");
        }
    }
}
