//! Which numbers are prime: certainly up to 64 bits, and by the Baillie–PSW test above.

use super::divide::remainder;
use super::eratosthenes::primes_to;
use super::long::Long;
use super::ring::{Limbs, Ring};
use super::root::square_root;
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

/// Above 64 bits, true means a probable prime: no composite that passes is known.
pub fn is_prime(n: &BigUint, budget: Budget) -> Result<bool, OutOfTime> {
    if let Some(word) = n.to_u64() {
        return Ok(machine_prime::is_prime(word));
    }
    match n.bits().div_ceil(64) {
        _ if has_small_factor(n) => Ok(false),
        2 => baillie_psw(&Limbs::<2>::new(n), budget),
        3 => baillie_psw(&Limbs::<3>::new(n), budget),
        4 => baillie_psw(&Limbs::<4>::new(n), budget),
        _ => baillie_psw(&Long::new(n), budget),
    }
}

/// It tries as many primes as are likely to save their cost, with one division for all those whose product fits a word.
fn has_small_factor(n: &BigUint) -> bool {
    let mut primes = primes_to((n.bits().pow(2) / 64).min(1 << 16)).peekable();
    let mut group = Vec::new();
    while primes.peek().is_some() {
        let mut product = 1u64;
        while let Some(prime) = primes.next_if(|&prime| product.checked_mul(prime).is_some()) {
            product *= prime;
            group.push(prime);
        }
        let left_over = remainder(n, product);
        if group.drain(..).any(|prime| left_over.is_multiple_of(prime)) {
            return true;
        }
    }
    false
}

fn baillie_psw<R: Ring<Int = BigUint, Residue: PartialEq>>(ring: &R, budget: Budget) -> Result<bool, OutOfTime> {
    Ok(strong_fermat(ring, budget)? && lucas(ring, budget)?)
}

/// The strong test to base 2.
fn strong_fermat<R: Ring<Int = BigUint, Residue: PartialEq>>(ring: &R, budget: Budget) -> Result<bool, OutOfTime> {
    let even = ring.modulus() - 1u8;
    let twos = even.trailing_zeros().unwrap_or(0);
    let one = ring.residue(1);
    let minus_one = ring.sub(&ring.residue(0), &one);
    let mut power = one.clone();
    for bit in (twos..even.bits()).rev() {
        ring.pace(budget)?;
        power = ring.square(&power);
        if even.bit(bit) {
            power = ring.add(&power, &power);
        }
    }
    if power == one {
        return Ok(true);
    }
    for _ in 0..twos {
        ring.pace(budget)?;
        if power == minus_one {
            return Ok(true);
        }
        power = ring.square(&power);
    }
    Ok(false)
}

/// The extra strong Lucas test, with Q = 1 and the least P from 3 for which P² − 4 has Jacobi symbol −1.
fn lucas<R: Ring<Int = BigUint, Residue: PartialEq>>(ring: &R, budget: Budget) -> Result<bool, OutOfTime> {
    let n = ring.modulus();
    if &square_root(n).pow(2) == n {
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
    let doubled = |v: &R::Residue| ring.sub(&ring.square(v), &two);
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
        let errors = |test: fn(&BigUint) -> Result<bool, OutOfTime>| -> Vec<u32> {
            let by_division = |n: u32| (2..=n.isqrt()).all(|d| !n.is_multiple_of(d));
            (7..11_000).step_by(2).filter(|&n| test(&n.into()) != Ok(by_division(n))).collect()
        };
        assert_eq!(errors(|n| strong_fermat(&Long::new(n), Budget::UNLIMITED)), [2047, 3277, 4033, 4681, 8321]);
        assert_eq!(errors(|n| lucas(&Long::new(n), Budget::UNLIMITED)), [989, 3239, 5777, 10877]);
    }

    #[test]
    fn hard_cases() {
        let verdict = |text| is_prime(&big(text), Budget::UNLIMITED).unwrap();
        for prime in ["2", "2^61-1", "2^64-59", "2^64+13", "2^127-1", "2^128+51", "2^255-19", "2^521-1", "(10^317-1)/9"]
        {
            assert!(verdict(prime), "{prime}");
        }
        let strong =
            ["2007193456621", "3825123056546413051", "318665857834031151167461", "2^67-1", "2^128+1", "1093^2"];
        for composite in strong.into_iter().chain(["0", "1", "15073^3", "(2^61-1)^2", "2^523-1", "(2^521-1)*4093"]) {
            assert!(!verdict(composite), "{composite}");
        }
    }
}
