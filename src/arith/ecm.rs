//! Lenstra's elliptic-curve method, on Montgomery curves with Suyama's parameters.
//!
//! A curve finds the prime p when its order modulo p is a product of prime powers up to B1 (stage one) and at most
//! one more prime up to B2 (stage two). The cost follows the size of p, not of the number.

use super::eratosthenes::primes_to;
use super::ring::Ring;
use crate::sweep::{self, Budget, OutOfTime};
use num_integer::Integer;
use num_traits::One;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

/// B1, and the curves tried before moving on. The first rows were tuned on the benchmark's 10^18 to 10^50 ranges;
/// the others are the usual ones for factors of 20, 25 and 30 digits.
const LEVELS: [(u64, u64); 9] = [
    (100, 1),
    (180, 3),
    (400, 8),
    (900, 16),
    (2000, 32),
    (5000, 40),
    (11_000, 88),
    (50_000, 304),
    (250_000, u32::MAX as u64),
];
/// From this B1 a round takes long enough to be worth handing to another thread.
const SHARED_FROM: u64 = 5000;

/// The work of one curve at one level, which is the same for every number.
struct Stages {
    /// The prime powers up to B1, multiplied into words.
    multipliers: Vec<u64>,
    /// Stage two reaches each prime as giant·wheel ± baby.
    wheel: u64,
    babies: Vec<u64>,
    /// For each giant step from 1, the babies that give a prime.
    meetings: Vec<Vec<u16>>,
}

impl Stages {
    fn new(b1: u64) -> Self {
        let mut multipliers = vec![1u64];
        for prime in primes_to(b1) {
            let power = prime.pow(b1.ilog(prime));
            match multipliers.last_mut() {
                Some(word) if word.checked_mul(power).is_some() => *word *= power,
                _ => multipliers.push(power),
            }
        }
        let (b2, wheel) = match b1 {
            0..150 => (30 * b1, 90),
            150..2000 => (50 * b1, 210),
            _ => (100 * b1, 2310),
        };
        let babies: Vec<u64> = (1..wheel / 2).filter(|baby| baby.gcd(&wheel) == 1).collect();
        let mut meetings = vec![Vec::new(); (b2 / wheel) as usize];
        for prime in primes_to(b2 / wheel * wheel).filter(|&prime| prime > b1) {
            let giant = (prime + wheel / 2) / wheel;
            meetings[giant as usize - 1]
                .push(babies.partition_point(|&baby| baby < prime.abs_diff(giant * wheel)) as u16);
        }
        for meeting in &mut meetings {
            meeting.sort_unstable();
            meeting.dedup();
        }
        Self { multipliers, wheel, babies, meetings }
    }
}

/// A point's x-coordinate as the fraction x/z.
#[derive(Clone)]
struct CurvePoint<T> {
    x: T,
    z: T,
}

/// The curve y² = x³ + Ax² + x, with (A + 2)/4 as a fraction so that nothing need be inverted.
struct Curve<'a, R: Ring> {
    ring: &'a R,
    numerator: R::Residue,
    denominator: R::Residue,
    budget: Budget,
}

impl<'a, R: Ring> Curve<'a, R> {
    /// With u = σ² − 5 and v = 4σ: the point u³/v³ on the curve (A + 2)/4 = (v − u)³(3u + v) / 16u³v.
    /// Each round and each lane has its own σ.
    fn suyama(ring: &'a R, round: u64, budget: Budget) -> (Self, CurvePoint<R::Residue>) {
        let cube = |a: &R::Residue| ring.mul(&ring.mul(a, a), a);
        let of_sigma = |formula: fn(u64) -> u64| ring.residues(|lane| formula(6 + round * R::LANES + lane));
        let u = of_sigma(|sigma| sigma * sigma - 5);
        let v = of_sigma(|sigma| 4 * sigma);
        let point = CurvePoint { x: cube(&u), z: cube(&v) };
        let numerator = ring.mul(&cube(&ring.sub(&v, &u)), &of_sigma(|sigma| 3 * (sigma * sigma - 5) + 4 * sigma));
        let denominator = ring.mul(&point.x, &of_sigma(|sigma| 64 * sigma));
        (Self { ring, numerator, denominator, budget }, point)
    }

    #[inline(always)]
    fn double(&self, p: &CurvePoint<R::Residue>) -> CurvePoint<R::Residue> {
        let r = self.ring;
        let sum = r.add(&p.x, &p.z);
        let difference = r.sub(&p.x, &p.z);
        let sum = r.mul(&sum, &sum);
        let difference = r.mul(&difference, &difference);
        let cross = r.sub(&sum, &difference);
        let scaled = r.mul(&difference, &self.denominator);
        CurvePoint { x: r.mul(&sum, &scaled), z: r.mul(&cross, &r.add(&scaled, &r.mul(&cross, &self.numerator))) }
    }

    /// p + q, given p − q.
    #[inline(always)]
    fn add(
        &self,
        p: &CurvePoint<R::Residue>,
        q: &CurvePoint<R::Residue>,
        gap: &CurvePoint<R::Residue>,
    ) -> CurvePoint<R::Residue> {
        let r = self.ring;
        let a = r.mul(&r.sub(&p.x, &p.z), &r.add(&q.x, &q.z));
        let b = r.mul(&r.add(&p.x, &p.z), &r.sub(&q.x, &q.z));
        let sum = r.add(&a, &b);
        let difference = r.sub(&a, &b);
        CurvePoint { x: r.mul(&gap.z, &r.mul(&sum, &sum)), z: r.mul(&gap.x, &r.mul(&difference, &difference)) }
    }

    /// Montgomery's ladder.
    fn multiply(&self, p: &CurvePoint<R::Residue>, times: u64) -> Result<CurvePoint<R::Residue>, OutOfTime> {
        self.ring.run(
            #[inline(always)]
            || {
                let mut rungs = [p.clone(), self.double(p)];
                for place in (0..times.ilog2()).rev() {
                    self.ring.pace(self.budget)?;
                    let bit = (times >> place & 1) as usize;
                    rungs[1 - bit] = self.add(&rungs[0], &rungs[1], p);
                    rungs[bit] = self.double(&rungs[bit]);
                }
                Ok(rungs[0].clone())
            },
        )
    }

    /// `count` points that start with `first` and `second` and go up by `step`.
    fn progression(
        &self,
        [first, second, step]: [&CurvePoint<R::Residue>; 3],
        count: usize,
    ) -> Result<Vec<CurvePoint<R::Residue>>, OutOfTime> {
        let mut points = vec![first.clone(), second.clone()];
        points.reserve(count);
        self.ring.run(
            #[inline(always)]
            || {
                for next in 2..count {
                    self.ring.pace(self.budget)?;
                    points.push(self.add(&points[next - 1], step, &points[next - 2]));
                }
                Ok(points)
            },
        )
    }

    /// A product that is 0 modulo p if some prime of stage two, times `q`, is the point at infinity modulo p.
    #[inline(always)]
    fn stage_two(&self, q: &CurvePoint<R::Residue>, stages: &Stages) -> Result<R::Residue, OutOfTime> {
        let r = self.ring;
        let twice = self.double(q);
        let giant = self.multiply(q, stages.wheel)?;
        let odd = self.progression([q, &self.add(&twice, q, q), &twice], stages.wheel as usize / 4 + 1)?;
        let mut points: Vec<_> = stages.babies.iter().map(|&baby| odd[baby as usize / 2].clone()).collect();
        points.extend(self.progression([&giant, &self.double(&giant), &giant], stages.meetings.len())?);
        // Put all the points over one denominator, so that comparing two costs one subtraction.
        let one = r.residue(1);
        let last = points.len() - 1;
        let mut before = one.clone();
        let mut after = one.clone();
        for i in 0..=last {
            r.pace(self.budget)?;
            points[i].x = r.mul(&points[i].x, &before);
            before = r.mul(&before, &points[i].z);
            points[last - i].x = r.mul(&points[last - i].x, &after);
            after = r.mul(&after, &points[last - i].z);
        }
        let (babies, giants) = points.split_at(stages.babies.len());
        // Two running products, so that one multiplication need not wait for the last.
        let mut product = one.clone();
        let mut other = one;
        for (number, (giant, meeting)) in giants.iter().zip(&stages.meetings).enumerate() {
            if number.is_multiple_of(64) {
                self.budget.check()?;
            }
            for &baby in meeting {
                r.pace(self.budget)?;
                (product, other) = (other, r.mul(&product, &r.sub(&giant.x, &babies[usize::from(baby)].x)));
            }
        }
        Ok(r.mul(&product, &other))
    }
}

/// The level of a round, which is one curve in each lane. With many lanes the very first level is passed over.
fn level<R: Ring>(round: u64) -> usize {
    let mut ends = LEVELS.iter().scan(0, |end, (_, curves)| {
        *end += (curves + R::LANES * 2 / 3) / R::LANES;
        Some(*end)
    });
    ends.position(|end| round < end).unwrap_or(LEVELS.len() - 1)
}

/// How many rounds from the first have B1 adding up to no more than `effort`. A round costs about 25·B1 products.
pub fn rounds_within<R: Ring>(effort: u64) -> u64 {
    let totals = (0..).scan(0, |total, round| {
        *total += LEVELS[level::<R>(round)].0;
        Some(*total)
    });
    totals.take_while(|&total| total <= effort).count() as u64
}

fn try_round<R: Ring>(ring: &R, round: u64, budget: Budget) -> Result<Option<R::Int>, OutOfTime> {
    static STAGES: [OnceLock<Stages>; LEVELS.len()] = [const { OnceLock::new() }; LEVELS.len()];
    let level = level::<R>(round);
    let stages = STAGES[level].get_or_init(|| Stages::new(LEVELS[level].0));
    let (curve, start) = Curve::suyama(ring, round, budget);
    let mut point = start.clone();
    for &times in &stages.multipliers {
        budget.check()?;
        point = curve.multiply(&point, times)?;
    }
    let mut factor = ring.gcd(&point.z);
    if factor.is_one() {
        factor = ring.gcd(&ring.run(
            #[inline(always)]
            || curve.stage_two(&point, stages),
        )?);
    } else if &factor == ring.modulus() {
        // Every prime appeared in stage one. Going through it again in steps may part them.
        point = start;
        for &times in &stages.multipliers {
            point = curve.multiply(&point, times)?;
            factor = ring.gcd(&point.z);
            if !factor.is_one() {
                break;
            }
        }
    }
    Ok((!factor.is_one() && &factor != ring.modulus()).then_some(factor))
}

/// The first of some rounds to find a proper factor, and that factor. The modulus must not be a prime power.
pub fn find<R: Ring>(ring: &R, rounds: Range<u64>, budget: Budget) -> Result<Option<(u64, R::Int)>, OutOfTime> {
    let is_short = |round: u64| LEVELS[level::<R>(round)].0 < SHARED_FROM;
    let attempt = |round: u64| Ok(try_round(ring, round, budget)?.map(|factor| (round, factor)));
    first_found(rounds, &is_short, &attempt).transpose()
}

/// Apart from `find` so that it is compiled once, and not for every ring.
fn first_found<T: Send>(
    mut rounds: Range<u64>,
    is_short: &dyn Fn(u64) -> bool,
    attempt: &(dyn Fn(u64) -> Result<Option<T>, OutOfTime> + Sync),
) -> Option<Result<T, OutOfTime>> {
    while !rounds.is_empty() && is_short(rounds.start) {
        if let Some(found) = attempt(rounds.next()?).transpose() {
            return Some(found);
        }
    }
    let stop_at_any = |found: Option<_>| found.map_or(ControlFlow::Continue(()), ControlFlow::Break);
    (!rounds.is_empty()).then(|| sweep::in_order(rounds, |round, _| attempt(round).transpose(), stop_at_any))?
}
