//! Lenstra's elliptic-curve method, on Montgomery curves with Suyama's parameters.
//!
//! A curve finds the prime p when its order modulo p is a product of prime powers up to B1 (stage one) and at most
//! one more prime up to B2 (stage two). The cost follows the size of p, not of the number.

use super::eratosthenes::primes_to;
use super::ring::Ring;
use crate::sweep::{Budget, OutOfTime};
use num_integer::Integer;
use num_traits::One;
use std::sync::OnceLock;

/// B1, and the curves tried before moving on. The first rows were tuned on the benchmark's 10^18 and 10^30 ranges;
/// the others are the usual ones for factors of 15, 20, 25 and 30 digits.
const LEVELS: [(u64, u32); 8] =
    [(100, 1), (250, 3), (600, 10), (1400, 14), (2000, 25), (11_000, 90), (50_000, 300), (250_000, u32::MAX)];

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
        let is_wanted = |n: u64| n > b1 && machine_prime::is_prime(n);
        let meeting = |giant: u64| {
            let near = |baby: &u64| is_wanted(giant * wheel - baby) || is_wanted(giant * wheel + baby);
            (0u16..).zip(&babies).filter(|(_, baby)| near(baby)).map(|(place, _)| place).collect()
        };
        Self { multipliers, wheel, meetings: (1..=b2 / wheel).map(meeting).collect(), babies }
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
    fn suyama(ring: &'a R, sigma: u64, budget: Budget) -> (Self, CurvePoint<R::Residue>) {
        let cube = |a: &R::Residue| ring.mul(&ring.mul(a, a), a);
        let u = sigma * sigma - 5;
        let v = 4 * sigma;
        let point = CurvePoint { x: cube(&ring.residue(u)), z: cube(&ring.residue(v)) };
        let numerator = ring.mul(&cube(&ring.sub(&ring.residue(v), &ring.residue(u))), &ring.residue(3 * u + v));
        (Self { ring, numerator, denominator: ring.mul(&point.x, &ring.residue(16 * v)), budget }, point)
    }

    #[inline]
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
    #[inline]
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
        self.budget.check()?;
        let mut rungs = [p.clone(), self.double(p)];
        for place in (0..times.ilog2()).rev() {
            self.ring.pace(self.budget)?;
            let bit = (times >> place & 1) as usize;
            (rungs[1 - bit], rungs[bit]) = (self.add(&rungs[0], &rungs[1], p), self.double(&rungs[bit]));
        }
        Ok(rungs[0].clone())
    }

    /// `count` points that start with `first` and `second` and go up by `step`.
    fn progression(
        &self,
        [first, second, step]: [&CurvePoint<R::Residue>; 3],
        count: usize,
    ) -> Result<Vec<CurvePoint<R::Residue>>, OutOfTime> {
        let mut points = vec![first.clone(), second.clone()];
        for next in 2..count {
            self.ring.pace(self.budget)?;
            points.push(self.add(&points[next - 1], step, &points[next - 2]));
        }
        Ok(points)
    }

    /// A product that is 0 modulo p if some prime of stage two, times `q`, is the point at infinity modulo p.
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
        for (giant, meeting) in giants.iter().zip(&stages.meetings) {
            for &baby in meeting {
                r.pace(self.budget)?;
                (product, other) = (other, r.mul(&product, &r.sub(&giant.x, &babies[usize::from(baby)].x)));
            }
        }
        Ok(r.mul(&product, &other))
    }
}

/// A proper factor of a composite modulus that is not a prime power. It goes on until it finds one or time is up.
pub fn find<R: Ring>(ring: &R, budget: Budget) -> Result<R::Int, OutOfTime> {
    static STAGES: [OnceLock<Stages>; LEVELS.len()] = [const { OnceLock::new() }; LEVELS.len()];
    let mut level = 0;
    let mut misses = 0;
    let mut sigma = 5;
    loop {
        sigma += 1;
        let stages = STAGES[level].get_or_init(|| Stages::new(LEVELS[level].0));
        let (curve, start) = Curve::suyama(ring, sigma, budget);
        let point = stages.multipliers.iter().try_fold(start, |point, &times| curve.multiply(&point, times))?;
        let mut factor = ring.gcd(&point.z);
        if factor.is_one() {
            factor = ring.gcd(&curve.stage_two(&point, stages)?);
        }
        if factor.is_one() {
            misses += 1;
            if misses == LEVELS[level].1 {
                (level, misses) = (level + 1, 0);
            }
        } else if &factor == ring.modulus() {
            // Every prime appeared at once, so the bounds are too generous for this number.
            (level, misses) = (level.saturating_sub(1), 0);
        } else {
            return Ok(factor);
        }
    }
}
