//! The checker for order certificates. It decides; the search only proposes.
//!
//! It factors nothing and shares no arithmetic with the search: every power here is plain squaring and division.
//! k is the order of 2 modulo m when 2^k ≡ 1, and 2^(k/q) ≢ 1 for each prime q of k. A prime n past 64 bits is proved
//! by Pocklington's theorem: if F divides n − 1, F² > n, and each prime q of F has a base a with a^(n−1) ≡ 1 and
//! gcd(a^((n−1)/q) − 1, n) = 1, then n is prime.

use crate::files::Decimal;
use crate::words::brief;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};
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

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// The first fault in a certificate, if it has one.
pub fn recheck(certificate: &Certificate) -> Result<(), String> {
    let Certificate { cards: Decimal(cards), modulus: Decimal(modulus), order: Decimal(order), .. } = certificate;
    let expected = match certificate.shuffle.as_str() {
        _ if cards.is_zero() => return Err("a deck has at least one card".to_owned()),
        "out" | "in" if cards.is_odd() => cards.clone(),
        "out" => cards - 1u8,
        "in" => cards + 1u8,
        _ => return Err("the shuffle is neither `out` nor `in`".to_owned()),
    };
    require(modulus == &expected, || format!("the modulus for this deck and shuffle is {}", brief(&expected)))?;

    let mut proved = BTreeSet::new();
    for link in &certificate.chain {
        check_link(link, &proved)?;
        proved.insert(&link.prime.0);
    }
    for Decimal(n) in &certificate.probable_primes {
        require(passes_miller_rabin(n), || format!("{} is not prime", brief(n)))?;
        proved.insert(n);
    }

    let is_one = |exponent: &BigUint| power(2, exponent, modulus) == BigUint::one() % modulus;
    require(!order.is_zero() && is_one(order), || format!("{} shuffles do not restore the deck", brief(order)))?;
    let mut rest = order.clone();
    for PrimePower { prime: Decimal(prime), exponent } in &certificate.factors {
        check_prime(prime, &proved)?;
        let found = divide_out(&mut rest, prime);
        require(found > 0 && found == *exponent, || format!("the exponent of {} in the order is wrong", brief(prime)))?;
        require(!is_one(&(order / prime)), || format!("{} shuffles already restore the deck", brief(order / prime)))?;
    }
    require(rest.is_one(), || format!("the order's factor {} is not listed", brief(&rest)))
}

fn check_prime(n: &BigUint, proved: &BTreeSet<&BigUint>) -> Result<(), String> {
    if n.bits() <= 64 {
        return require(passes_miller_rabin(n), || format!("{n} is not prime"));
    }
    require(proved.contains(n), || format!("nothing shows that {} is prime", brief(n)))
}

fn check_link(link: &PrimeProof, proved: &BTreeSet<&BigUint>) -> Result<(), String> {
    let n = &link.prime.0;
    let fault = |why: &'static str| move || format!("the proof that {} is prime fails: {why}", brief(n));
    require(n.bits() > 1, fault("it is less than 2"))?;
    let less_one = n - 1u8;
    let mut rest = n - 1u8;
    for PocklingtonBase { prime: Decimal(q), base } in &link.witnesses {
        check_prime(q, proved)?;
        require(divide_out(&mut rest, q) > 0, fault("a listed prime does not divide n − 1"))?;
        require(power(*base, &less_one, n).is_one(), fault("a base fails Fermat's test"))?;
        require((power(*base, &(&less_one / q), n) + &less_one).gcd(n).is_one(), fault("a base is no witness"))?;
    }
    require(&(less_one / rest).pow(2) > n, fault("too little of n − 1 is factored"))
}

fn divide_out(n: &mut BigUint, prime: &BigUint) -> u32 {
    let mut exponent = 0;
    while n.is_multiple_of(prime) {
        *n /= prime;
        exponent += 1;
    }
    exponent
}

fn power(base: u32, exponent: &BigUint, modulus: &BigUint) -> BigUint {
    let step = |power: BigUint, bit: u64| &power * &power * if exponent.bit(bit) { base } else { 1 } % modulus;
    (0..exponent.bits()).rev().fold(BigUint::one() % modulus, step)
}

/// With these bases the test is certain up to 3·10²⁴, and so for every 64-bit number.
fn passes_miller_rabin(n: &BigUint) -> bool {
    const BASES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    if n <= &41u8.into() {
        return BASES.iter().any(|&base| n == &base.into());
    }
    let less_one = n - 1u8;
    let twos = less_one.trailing_zeros().unwrap_or(0);
    BASES.iter().all(|&base| {
        let start = power(base, &(&less_one >> twos), n);
        start.is_one()
            || std::iter::successors(Some(start), |x| Some(x * x % n)).take(twos as usize).any(|x| x == less_one)
    })
}
