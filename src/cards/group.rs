//! How many arrangements in- and out-faros can reach: computed by Schreier–Sims, and as the 1983 theorem predicts.
//!
//! Stabiliser k of the chain holds the group that fixes the first k positions, as one permutation for each place that it
//! can send position k to. Every Schreier generator is sifted, so the order is exact. Nothing is random.

use super::packet::{Faro, Packet};
use super::permutation::Permutation;
use num_bigint::BigUint;

/// The work grows as about the fifth power of the deck, and is some seconds here.
pub const MAX_CARDS: u32 = 256;

#[derive(Clone)]
struct Stabiliser {
    generators: Vec<Permutation>,
    /// For each point in the orbit, a permutation that takes this level's point there, and its inverse.
    cosets: Vec<Option<(Permutation, Permutation)>>,
}

struct Chain(Vec<Stabiliser>);

impl Chain {
    fn new(points: usize) -> Self {
        let identity = Permutation::identity(points);
        let level = |own: usize| {
            let cosets =
                (0..points).map(|point| (point == own).then(|| (identity.clone(), identity.clone()))).collect();
            Stabiliser { generators: Vec::new(), cosets }
        };
        Self((0..points).map(level).collect())
    }

    fn contains(&self, level: usize, mut permutation: Permutation) -> bool {
        for point in level..permutation.cards() {
            let image = permutation.destination(point);
            match &self.0[point].cosets[image] {
                None => return false,
                Some((_, back)) if image != point => permutation = permutation.then(back),
                Some(_) => {}
            }
        }
        true
    }

    /// Adds a permutation that fixes the points before `level`, keeping this level and all deeper ones complete.
    fn add(&mut self, level: usize, generator: Permutation) {
        if self.contains(level, generator.clone()) {
            return;
        }
        let mut pending: Vec<Permutation> =
            self.0[level].cosets.iter().flatten().map(|(to, _)| to.clone().then(&generator)).collect();
        self.0[level].generators.push(generator);
        while let Some(permutation) = pending.pop() {
            let Stabiliser { generators, cosets } = &mut self.0[level];
            let image = permutation.destination(level);
            if let Some((_, back)) = &cosets[image] {
                let schreier = permutation.then(back);
                self.add(level + 1, schreier);
            } else {
                pending.extend(generators.iter().map(|generator| permutation.clone().then(generator)));
                let back = permutation.inverse();
                cosets[image] = Some((permutation, back));
            }
        }
    }
}

/// The order of the group that some rearranged packets generate.
pub fn order(packets: &[Packet]) -> BigUint {
    let mut chain = Chain::new(packets[0].cards().len());
    for packet in packets {
        chain.add(0, packet.permutation());
    }
    chain.0.iter().map(|level| BigUint::from(level.cosets.iter().flatten().count())).product()
}

pub fn shuffle_group_order(cards: u32) -> BigUint {
    order(&[Faro::Out, Faro::In].map(|faro| Packet::new(cards).faro(faro)))
}

/// n!·2ⁿ for 2n cards: the arrangements in which cards that start equally far from the two ends still are.
pub fn symmetric_arrangements(cards: u32) -> BigUint {
    (1..=cards / 2).map(|n| BigUint::from(2 * n)).product()
}

/// The order for an even deck by Diaconis, Graham and Kantor (1983), and the case of their theorem that gives it.
pub fn predicted(cards: u32) -> (BigUint, &'static str) {
    let all = symmetric_arrangements(cards);
    match cards {
        _ if cards.is_power_of_two() => (BigUint::from(cards) * cards.ilog2(), "k·2^k"),
        12 => (7680u32.into(), "2^6·120"),
        24 => (194_641_920u32.into(), "2^11·|M12|"),
        _ if cards % 4 == 2 => (all / 2u8, "n!·2^(n−1)"),
        _ if cards % 8 == 4 => (all, "n!·2^n"),
        _ => (all / 4u8, "n!·2^(n−2)"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn the_chain_matches_listing_every_arrangement() {
        for cards in (1..=13).chain([15, 16, 32]) {
            let mut seen = HashSet::new();
            let mut pending = vec![Packet::new(cards)];
            while let Some(packet) = pending.pop() {
                if seen.insert(packet.clone()) {
                    pending.extend([packet.faro(Faro::Out), packet.faro(Faro::In)]);
                }
            }
            assert_eq!(shuffle_group_order(cards), seen.len().into(), "{cards} cards");
        }
    }

    #[test]
    fn a_full_deck() {
        assert_eq!(shuffle_group_order(52).to_string(), "27064431817106664380040216576000000");
    }
}
