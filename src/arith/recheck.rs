//! The checker for order certificates. It decides; the search only proposes.
//!
//! It factors nothing and shares no arithmetic with the search: every power here is plain squaring and division.
//! k is the order of 2 modulo m when 2^k ≡ 1, and 2^(k/q) ≢ 1 for each prime q of k. A prime n past 64 bits is proved
//! by Pocklington's theorem: if F divides n − 1, F² > n, and each prime q of F has a base a with a^(n−1) ≡ 1 and
//! gcd(a^((n−1)/q) − 1, n) = 1, then n is prime.

use super::decimal::Decimal;
use crate::sweep::{Budget, OutOfTime};
use crate::words::brief;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Certificate {
    pub cards: Decimal,
    /// `out` or `in`.
    pub shuffle: String,
    pub modulus: Decimal,
    pub order: Decimal,
    /// The order's prime factors, ascending.
    pub factors: Vec<PrimePower>,
    /// Each link may rest on those before it.
    pub chain: Vec<PrimeProof>,
    /// Primes of the order for which no chain was found in time.
    pub probable_primes: Vec<Decimal>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PrimePower {
    pub prime: Decimal,
    pub exponent: u32,
}

/// Pocklington's proof of one prime n. F is the largest divisor of n − 1 made of the witnesses' primes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PrimeProof {
    pub prime: Decimal,
    pub witnesses: Vec<PocklingtonBase>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PocklingtonBase {
    pub prime: Decimal,
    pub base: u32,
}

/// Why a certificate is not accepted.
#[derive(Debug, PartialEq, Eq)]
pub enum Objection {
    Invalid(String),
    OutOfTime,
}

impl From<OutOfTime> for Objection {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(Objection::Invalid(fault())) }
}

/// The first fault in a certificate, if it has one.
pub fn recheck(certificate: &Certificate, budget: Budget) -> Result<(), Objection> {
    let Certificate { cards: Decimal(cards), modulus: Decimal(modulus), order: Decimal(order), .. } = certificate;
    require(!cards.is_zero(), || "a deck has at least one card".to_owned())?;
    let expected = match certificate.shuffle.as_str() {
        "out" | "in" if cards.is_odd() => cards.clone(),
        "out" => cards - 1u8,
        "in" => cards + 1u8,
        _ => return Err(Objection::Invalid("the shuffle is neither `out` nor `in`".to_owned())),
    };
    require(modulus == &expected, || format!("the modulus for this deck and shuffle is {}", brief(&expected)))?;
    // The powers of 2 up to the order are all different and not 0. Modulo 1 the order is 1.
    require(order < modulus || order.is_one(), || {
        format!("an order must be less than its modulus, {}", brief(modulus))
    })?;

    let mut proved = BTreeSet::new();
    for link in &certificate.chain {
        check_link(link, &proved, budget)?;
        proved.insert(&link.prime.0);
    }
    for Decimal(n) in &certificate.probable_primes {
        require(passes_miller_rabin(n, budget)? && passes_lucas(n, budget)?, || format!("{} is not prime", brief(n)))?;
        proved.insert(n);
    }

    let is_one =
        |exponent: &BigUint| power(2, exponent, modulus, budget).map(|power| power == BigUint::one() % modulus);
    require(!order.is_zero() && is_one(order)?, || format!("{} shuffles do not restore the deck", brief(order)))?;
    let mut rest = order.clone();
    for PrimePower { prime: Decimal(prime), exponent } in &certificate.factors {
        check_prime(prime, &proved, budget)?;
        let found = divide_out(&mut rest, prime, budget)?;
        require(found > 0 && found == *exponent, || format!("the exponent of {} in the order is wrong", brief(prime)))?;
        require(!is_one(&(order / prime))?, || format!("{} shuffles already restore the deck", brief(order / prime)))?;
    }
    require(rest.is_one(), || format!("the order's factor {} is not listed", brief(&rest)))
}

fn check_prime(n: &BigUint, proved: &BTreeSet<&BigUint>, budget: Budget) -> Result<(), Objection> {
    if n.bits() <= 64 {
        return require(passes_miller_rabin(n, budget)?, || format!("{n} is not prime"));
    }
    require(proved.contains(n), || format!("nothing shows that {} is prime", brief(n)))
}

fn check_link(link: &PrimeProof, proved: &BTreeSet<&BigUint>, budget: Budget) -> Result<(), Objection> {
    let n = &link.prime.0;
    let fault = |why: &'static str| move || format!("the proof that {} is prime fails: {why}", brief(n));
    require(n.bits() > 1, fault("it is less than 2"))?;
    let less_one = n - 1u8;
    let mut rest = less_one.clone();
    for PocklingtonBase { prime: Decimal(q), base } in &link.witnesses {
        check_prime(q, proved, budget)?;
        require(divide_out(&mut rest, q, budget)? > 0, fault("a listed prime does not divide n − 1"))?;
        require(power(*base, &less_one, n, budget)?.is_one(), fault("a base fails Fermat's test"))?;
        let short = power(*base, &(&less_one / q), n, budget)?;
        require((short + &less_one).gcd(n).is_one(), fault("a base is no witness"))?;
    }
    require(&(less_one / rest).pow(2) > n, fault("too little of n − 1 is factored"))
}

fn divide_out(n: &mut BigUint, prime: &BigUint, budget: Budget) -> Result<u32, OutOfTime> {
    let mut exponent = 0;
    while n.is_multiple_of(prime) {
        budget.check()?;
        *n /= prime;
        exponent += 1;
    }
    Ok(exponent)
}

fn power(base: u32, exponent: &BigUint, modulus: &BigUint, budget: Budget) -> Result<BigUint, OutOfTime> {
    (0..exponent.bits()).rev().try_fold(BigUint::one() % modulus, |power, bit| {
        budget.check()?;
        Ok(&power * &power * if exponent.bit(bit) { base } else { 1 } % modulus)
    })
}

/// With these bases the test is certain below 3,317,044,064,679,887,385,961,981, and so for every 64-bit number.
fn passes_miller_rabin(n: &BigUint, budget: Budget) -> Result<bool, OutOfTime> {
    const BASES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    if n <= &41u8.into() {
        return Ok(BASES.iter().any(|&base| n == &base.into()));
    }
    let less_one = n - 1u8;
    let twos = less_one.trailing_zeros().unwrap_or(0);
    for base in BASES {
        let mut square = power(base, &(&less_one >> twos), n, budget)?;
        let mut passes = square.is_one();
        for _ in 0..twos {
            budget.check()?;
            passes |= square == less_one;
            square = &square * &square % n;
        }
        if !passes {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The strong Lucas test with Selfridge's parameters, which with Miller–Rabin to base 2 makes Baillie–PSW.
/// D is the first of 5, −7, 9, −11, … with Jacobi symbol −1, P is 1, and Q is (1 − D)/4.
fn passes_lucas(n: &BigUint, budget: Budget) -> Result<bool, OutOfTime> {
    if n.is_even() || &n.sqrt().pow(2) == n {
        return Ok(n == &2u8.into());
    }
    let n = BigInt::from(n.clone());
    let mut discriminants = (5i64..).step_by(2).map(|size| if size % 4 == 1 { size } else { -size });
    let d = discriminants.find(|&d| jacobi(d.into(), n.clone()) == -1).expect("n is no square");
    let q = (1 - d) / 4;
    let twos = (&n + 1u8).trailing_zeros().unwrap_or(0);
    let half = |x: BigInt| (if x.is_odd() { x + &n } else { x } >> 1u8).mod_floor(&n);
    // U(k), V(k) and Qᵏ, where k is the leading bits of n + 1.
    let mut u = BigInt::ZERO;
    let mut v = BigInt::from(2);
    let mut q_power = BigInt::one();
    let index = &n + 1u8;
    for bit in (1..index.bits()).rev() {
        budget.check()?;
        u = (&u * &v).mod_floor(&n);
        v = (&v * &v - 2u8 * &q_power).mod_floor(&n);
        q_power = (&q_power * &q_power).mod_floor(&n);
        if index.bit(bit) {
            (u, v) = (half(&u + &v), half(d * &u + &v));
            q_power *= q;
        }
        if (bit == twos && u.is_zero()) || (bit <= twos && v.is_zero()) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The Jacobi symbol (a/n), for an odd n ≥ 1.
fn jacobi(mut a: BigInt, mut n: BigInt) -> i8 {
    let mut symbol = 1;
    a = a.mod_floor(&n);
    while a.is_positive() {
        let twos = a.trailing_zeros().unwrap_or(0);
        a >>= twos;
        if (twos % 2 == 1 && n.bit(1) != n.bit(2)) != (a.bit(1) && n.bit(1)) {
            symbol = -symbol;
        }
        (a, n) = (n % &a, a);
    }
    if n.is_one() { symbol } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::big;

    /// `expected` is a part of the objection, or `valid`.
    fn assert_finds(outcome: Result<(), Objection>, expected: &str) {
        match outcome {
            Err(Objection::Invalid(fault)) => assert!(fault.contains(expected), "{fault}; expected {expected}"),
            _ => assert_eq!((outcome, expected), (Ok(()), "valid")),
        }
    }

    fn decimal(number: u32) -> Decimal {
        Decimal(number.into())
    }

    fn written(cards: u32, shuffle: &str, modulus: u32, order: u32, factors: &[(u32, u32)]) -> Certificate {
        let factor = |&(prime, exponent): &(u32, u32)| PrimePower { prime: decimal(prime), exponent };
        Certificate {
            cards: decimal(cards),
            shuffle: shuffle.to_owned(),
            modulus: decimal(modulus),
            order: decimal(order),
            factors: factors.iter().map(factor).collect(),
            chain: Vec::new(),
            probable_primes: Vec::new(),
        }
    }

    #[test]
    fn each_fault_in_an_order_is_found_by_its_own_rule() {
        let usual = |order, factors| written(52, "out", 51, order, factors);
        for (certificate, expected) in [
            (usual(8, &[(2, 3)]), "valid"),
            (written(52, "in", 53, 52, &[(2, 2), (13, 1)]), "valid"),
            (written(7, "out", 7, 3, &[(3, 1)]), "valid"),
            (written(7, "in", 7, 3, &[(3, 1)]), "valid"),
            (written(2, "out", 1, 1, &[]), "valid"),
            (written(52, "in", 51, 8, &[(2, 3)]), "the modulus for this deck and shuffle is 53"),
            (written(7, "riffle", 7, 3, &[(3, 1)]), "neither `out` nor `in`"),
            (usual(51, &[(3, 1), (17, 1)]), "less than its modulus"),
            (usual(0, &[]), "0 shuffles do not restore"),
            (usual(4, &[(2, 2)]), "4 shuffles do not restore"),
            (usual(24, &[(2, 3), (3, 1)]), "8 shuffles already restore"),
            (usual(24, &[(2, 3)]), "factor 3 is not listed"),
            (usual(48, &[(48, 1)]), "48 is not prime"),
            (usual(8, &[(2, 2)]), "the exponent of 2"),
            (usual(8, &[(2, 3), (3, 0)]), "the exponent of 3"),
            (Certificate { probable_primes: vec![decimal(5459)], ..usual(8, &[(2, 3)]) }, "is not prime"),
        ] {
            assert_finds(recheck(&certificate, Budget::UNLIMITED), expected);
        }
    }

    #[test]
    fn each_fault_in_a_link_is_found_by_its_own_rule() {
        let links = [
            (3, &[(2, 2)][..], "valid"),
            (31, &[(2, 3), (3, 3)], "valid"),
            (97, &[(2, 5)], "valid"),
            (1, &[], "less than 2"),
            (31, &[(5, 3)], "too little"),
            (31, &[(15, 3)], "15 is not prime"),
            (31, &[(5, 3), (5, 3)], "does not divide"),
            (31, &[(2, 3), (3, 3), (7, 3)], "does not divide"),
            (15, &[(7, 2)], "Fermat's test"),
            (97, &[(2, 4)], "no witness"),
            // Every base prime to 561 passes Fermat's test, and 2¹¹² − 1 shares only a part of it.
            (561, &[(5, 2), (7, 2)], "no witness"),
        ];
        for (prime, bases, expected) in links {
            let witnesses =
                bases.iter().map(|&(prime, base)| PocklingtonBase { prime: decimal(prime), base }).collect();
            let link = PrimeProof { prime: decimal(prime), witnesses };
            assert_finds(check_link(&link, &BTreeSet::new(), Budget::UNLIMITED), expected);
        }
    }

    #[test]
    fn a_prime_needs_a_proof_from_65_bits() {
        let is_accepted = |prime| check_prime(&big(prime), &BTreeSet::new(), Budget::UNLIMITED).is_ok();
        assert_eq!(["2^64-59", "2^64+13"].map(is_accepted), [true, false]);
    }

    #[test]
    fn miller_rabin_is_right_on_small_numbers_and_strong_pseudoprimes() {
        for n in (0..2100u64).chain([3_215_031_751, 3_825_123_056_546_413_051]) {
            assert_eq!(passes_miller_rabin(&n.into(), Budget::UNLIMITED), Ok(machine_prime::is_prime(n)), "{n}");
        }
    }

    #[test]
    fn the_jacobi_symbol_is_a_product_of_legendre_symbols() {
        let legendre = |a: i64, prime: i64| match (0..prime).find(|root| (root * root - a) % prime == 0) {
            Some(0) => 0,
            Some(_) => 1,
            None => -1,
        };
        for (a, [p, q]) in (-40..40).flat_map(|a| [[3, 5], [7, 7], [11, 13], [3, 17]].map(|primes| (a, primes))) {
            assert_eq!(jacobi(a.into(), (p * q).into()), legendre(a, p) * legendre(a, q), "({a}/{})", p * q);
        }
    }

    #[test]
    fn the_lucas_test_errs_only_on_its_known_pseudoprimes() {
        let is_wrong = |&n: &u64| passes_lucas(&n.into(), Budget::UNLIMITED) != Ok(machine_prime::is_prime(n));
        assert_eq!((0..17_000).filter(is_wrong).collect::<Vec<_>>(), [5459, 5777, 10877, 16109]);
    }

    #[test]
    fn a_number_that_fools_thirteen_bases_is_no_probable_prime() {
        let liar = big("3317044064679887385961981");
        assert_eq!(passes_miller_rabin(&liar, Budget::UNLIMITED), Ok(true));
        let mut certificate = Certificate {
            cards: Decimal(big("1790617730505152490")),
            shuffle: "out".to_owned(),
            modulus: Decimal(big("1790617730505152489")),
            order: Decimal(liar.clone()),
            factors: vec![PrimePower { prime: Decimal(liar.clone()), exponent: 1 }],
            chain: Vec::new(),
            probable_primes: vec![Decimal(liar)],
        };
        let fault = |certificate: &Certificate| format!("{:?}", recheck(certificate, Budget::UNLIMITED));
        assert!(fault(&certificate).contains("must be less than its modulus"));
        certificate.order = Decimal(big("5"));
        assert!(fault(&certificate).contains("is not prime"));
    }
}
