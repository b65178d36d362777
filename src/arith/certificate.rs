//! The search for an order's certificate. Nothing here is trusted: `recheck` decides.

use super::decimal::Decimal;
use super::factor::{Factoring, product};
use super::order::Order;
use super::power::power;
use super::recheck::{Certificate, PocklingtonBase, PrimePower, PrimeProof};
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_traits::One;

pub fn certify(cards: &BigUint, shuffle: &str, modulus: &BigUint, order: &Order, budget: Budget) -> Certificate {
    let decimal = |n: &BigUint| Decimal(n.clone());
    let mut chain = Vec::new();
    let unproved = order.factors.keys().filter(|prime| prove(prime, &mut chain, budget).is_err());
    Certificate {
        probable_primes: unproved.map(decimal).collect(),
        cards: decimal(cards),
        shuffle: shuffle.to_owned(),
        modulus: decimal(modulus),
        order: Decimal(order.value()),
        factors: order
            .factors
            .iter()
            .map(|(prime, &exponent)| PrimePower { prime: decimal(prime), exponent })
            .collect(),
        chain,
    }
}

/// Adds the links that prove n prime, factoring n − 1 only as far as Pocklington's theorem needs.
fn prove(n: &BigUint, chain: &mut Vec<PrimeProof>, budget: Budget) -> Result<(), OutOfTime> {
    if n.bits() <= 64 || chain.iter().any(|link| &link.prime.0 == n) {
        return Ok(());
    }
    let less_one = n - 1u8;
    let mut factoring = Factoring::new(&less_one);
    while &product(factoring.primes()).pow(2) <= n {
        factoring.step(budget, &|_| ())?;
    }
    let mut witnesses = Vec::new();
    for prime in factoring.primes().keys() {
        prove(prime, chain, budget)?;
        let mut base = 2u32;
        while power(&base.into(), &(&less_one / prime), n, budget)?.is_one() {
            base += 1;
        }
        witnesses.push(PocklingtonBase { prime: Decimal(prime.clone()), base });
    }
    chain.push(PrimeProof { prime: Decimal(n.clone()), witnesses });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::{order::order, recheck::recheck};
    use crate::testing::big;
    use std::time::Duration;

    fn certificate(cards: &str, budget: Budget) -> Certificate {
        let cards = big(cards);
        let modulus = &cards - 1u8;
        certify(&cards, "out", &modulus, &order(&big("2"), &modulus, Budget::UNLIMITED, &|_| ()).unwrap(), budget)
    }

    /// One less is a prime whose order has a prime past 64 bits.
    const DECK: &str = "10^40+122";

    #[test]
    fn certificates_pass() {
        for cards in ["2", "4", "52", "1093^2+1", "10^40", "2^1277", "3^200+1", DECK] {
            let certificate = certificate(cards, Budget::UNLIMITED);
            assert_eq!(
                (recheck(&certificate, Budget::UNLIMITED), certificate.probable_primes.len()),
                (Ok(()), 0),
                "{cards}"
            );
        }
    }

    #[test]
    fn a_chain_out_of_reach_is_declared() {
        let hurried = certificate("(2^521-1)^2+1", Budget::starting_now(Duration::ZERO));
        assert!(hurried.probable_primes.contains(&Decimal(big("2^521-1"))));
        assert_eq!(recheck(&hurried, Budget::UNLIMITED), Ok(()));
    }

    #[test]
    fn every_altered_field_is_rejected() {
        let good = certificate(DECK, Budget::UNLIMITED);
        assert!(!good.chain.is_empty());
        let alterations: [fn(&mut Certificate); 17] = [
            |c| c.cards.0 += 2u8,
            |c| c.cards.0 = big("0"),
            |c| c.shuffle = "in".into(),
            |c| c.modulus.0 += 2u8,
            |c| c.order.0 += 1u8,
            |c| c.order.0 = big("0"),
            |c| c.factors[0].prime.0 = big("1"),
            |c| c.factors[0].exponent += 1,
            |c| drop(c.factors.pop()),
            |c| c.chain.clear(),
            |c| c.chain[0].prime.0 += 2u8,
            |c| c.chain[0].witnesses.truncate(1),
            |c| c.chain[0].witnesses[0].base = 1,
            |c| c.chain[0].witnesses[0].prime.0 += 2u8,
            |c| c.probable_primes.push(Decimal(big("2^67-1"))),
            |c| {
                c.order.0 *= 1000003u32;
                c.factors.push(PrimePower { prime: Decimal(big("1000003")), exponent: 1 });
            },
            |c| c.factors = vec![PrimePower { prime: c.order.clone(), exponent: 1 }],
        ];
        for (number, alter) in alterations.iter().enumerate() {
            let mut bad = good.clone();
            alter(&mut bad);
            assert!(recheck(&bad, Budget::UNLIMITED).is_err(), "alteration {number}");
        }
    }
}
