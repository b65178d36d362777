//! From relations to a factor: pair off the large primes, and find sets in which every prime comes an even number of
//! times by Gaussian elimination modulo 2.

use super::base::FactorBase;
use crate::arith::lanes::Lanes;
use crate::sweep::{Budget, OutOfTime};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

// The columns of a relation. The base's odd primes follow in order.
pub const MINUS_ONE: u16 = 0;
pub const TWO: u16 = 1;
pub const FIRST_ODD: u16 = 2;
/// Each relation past the number of columns gives a square, and each square splits n at least half the time.
const SPARE: usize = 24;

/// root² is the product of the columns' primes and `large`, modulo n.
pub struct SmoothSquare {
    pub root: BigUint,
    pub columns: Vec<u16>,
    pub large: u64,
}

pub struct Relations<'a> {
    n: &'a BigUint,
    base: &'a FactorBase,
    /// In these, `large` counts twice.
    whole: Vec<SmoothSquare>,
    /// The first relation with each large prime, which every later one is multiplied by.
    waiting: HashMap<u64, SmoothSquare>,
    /// The roots' low bits. Two polynomials can meet the same root, and it would only make a useless square.
    seen: HashSet<Option<u64>>,
}

impl<'a> Relations<'a> {
    pub fn new(n: &'a BigUint, base: &'a FactorBase) -> Self {
        Self { n, base, whole: Vec::new(), waiting: HashMap::new(), seen: HashSet::new() }
    }

    pub fn add(&mut self, mut relation: SmoothSquare) {
        if !self.seen.insert(relation.root.iter_u64_digits().next()) {
            return;
        }
        if relation.large > 1 {
            let partner = match self.waiting.entry(relation.large) {
                Entry::Occupied(partner) => partner.into_mut(),
                Entry::Vacant(room) => {
                    room.insert(relation);
                    return;
                }
            };
            relation.root *= &partner.root;
            relation.columns.extend(&partner.columns);
        }
        self.whole.push(relation);
    }

    fn columns(&self) -> usize {
        usize::from(FIRST_ODD) + self.base.primes.len()
    }

    /// How many hundredths of the relations that are needed are in.
    pub fn percent(&self) -> usize {
        (100 * self.whole.len() / (self.columns() + SPARE)).min(100)
    }

    pub fn factor(mut self, lanes: Lanes, budget: Budget) -> Result<Option<BigUint>, OutOfTime> {
        self.whole.truncate(self.columns() + 2 * SPARE);
        let sets = even_sets(&self.whole, self.columns(), lanes, budget)?;
        let members = |set: u32| self.whole.iter().zip(&sets).filter(move |(_, sets)| *sets >> set & 1 == 1);
        let mut divisors = (0..u64::BITS).map(|set| self.divisor(members(set).map(|(relation, _)| relation)));
        Ok(divisors.find(|divisor| !divisor.is_one() && divisor != self.n))
    }

    /// The divisor of n that comes from a set of relations whose product is a square.
    fn divisor<'r>(&self, relations: impl Iterator<Item = &'r SmoothSquare>) -> BigUint {
        let mut counts = vec![0u32; self.columns()];
        let mut left = BigUint::one();
        let mut right = BigUint::one();
        for relation in relations {
            left = left * &relation.root % self.n;
            right = right * relation.large % self.n;
            relation.columns.iter().for_each(|&column| counts[usize::from(column)] += 1);
        }
        for (&prime, count) in [2].iter().chain(&self.base.primes).zip(&counts[usize::from(TWO)..]) {
            right = right * BigUint::from(prime).pow(count / 2) % self.n;
        }
        (left + right).gcd(self.n)
    }
}

/// 64 sets of relations in which each column comes an even number of times. Bit j of a relation's word says whether
/// it is in set j.
fn even_sets(relations: &[SmoothSquare], columns: usize, lanes: Lanes, budget: Budget) -> Result<Vec<u64>, OutOfTime> {
    // One equation for each column. Those of large primes have few terms, and going first keeps the others sparse.
    let width = relations.len().div_ceil(64);
    let mut equations = vec![0u64; columns * width];
    for (place, relation) in relations.iter().enumerate() {
        for &column in &relation.columns {
            equations[(columns - 1 - usize::from(column)) * width + place / 64] ^= 1 << (place % 64);
        }
    }
    // Each equation in turn is solved for its first term, which then leaves all the later ones.
    for solved in 0..columns {
        budget.check()?;
        let (equation, later) = equations[solved * width..].split_at_mut(width);
        let Some(first) = terms(equation).next() else { continue };
        lanes.run(
            #[inline(always)]
            || {
                for other in later.chunks_exact_mut(width).filter(|other| other[first / 64] >> (first % 64) & 1 == 1) {
                    other.iter_mut().zip(&*equation).skip(first / 64).for_each(|(other, word)| *other ^= word);
                }
            },
        );
    }
    // The relations that no equation was solved for are free, and join each set at random.
    let mut random = fastrand::Rng::with_seed(52);
    let mut sets: Vec<u64> = relations.iter().map(|_| random.u64(..)).collect();
    for equation in equations.chunks_exact(width.max(1)).rev() {
        let mut terms = terms(equation);
        if let Some(first) = terms.next() {
            sets[first] = terms.fold(0, |sum, term| sum ^ sets[term]);
        }
    }
    Ok(sets)
}

/// The places of the bits that are set, ascending.
fn terms(equation: &[u64]) -> impl Iterator<Item = usize> {
    equation.iter().enumerate().flat_map(|(number, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * number + rest.trailing_zeros() as usize)
    })
}
