//! Linear arithmetic over the integers, in which each monomial counts as one unknown. It proposes; the kernel decides.
//!
//! Equations are solved by Euclid's algorithm, as a change of unknowns. That keeps the common factor of every row's
//! coefficients, so the kernel needs to know nothing of it. Inequalities go by Fourier and Motzkin's elimination, with
//! rounding. If no integer then fits between two bounds, one of them is split into "exactly" and "with room to spare",
//! as in Pugh's Omega test, or else a sum that has fewer values is.

use super::algebra::{Algebra, Known, constant, constant_term, varying};
use crate::kernel::{Fact, Monomial, Polynomial, Ruled, Term};
use crate::prover::logic::{assume, deny};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use std::collections::{BTreeMap, HashMap};

const MAX_EFFORT: u64 = 400_000;
/// The most splits on one path: while there may be a better way, and when there is none.
pub const FEW_SPLITS: usize = 3;
pub const MANY_SPLITS: usize = 200;

/// A value for each monomial. One that is missing is 0.
#[derive(Default)]
pub struct Solution(HashMap<Monomial, BigInt>);

impl Solution {
    pub fn value(&self, polynomial: &Polynomial) -> BigInt {
        let parts = varying(polynomial).filter_map(|(monomial, coefficient)| Some(self.0.get(monomial)? * coefficient));
        parts.sum::<BigInt>() + constant_term(polynomial)
    }

    pub fn satisfies(&self, known: &Known) -> bool {
        let value = self.value(&known.value);
        if known.is_zero { value.is_zero() } else { !value.is_negative() }
    }
}

pub enum Solved {
    Absurd(Fact),
    Possible(Solution),
    Unsettled,
}

pub fn solve(algebra: &mut Algebra, known: &[Known], splits: usize) -> Ruled<Solved> {
    let solved = algebra.within(MAX_EFFORT, |algebra| solve_by_splitting(algebra, known.to_vec(), splits))?;
    Ok(solved.unwrap_or(Solved::Unsettled))
}

fn solve_by_splitting(algebra: &mut Algebra, mut known: Vec<Known>, splits: usize) -> Ruled<Solved> {
    for splits in (0..splits).rev() {
        let mut system = System::default();
        let tight = match system.eliminate(algebra, &known)? {
            Some(absurd) => {
                let absurd = system.known(algebra, absurd)?;
                return Ok(algebra.absurdity(&absurd)?.map_or(Solved::Unsettled, Solved::Absurd));
            }
            None => match system.solution() {
                Ok(solution) => return Ok(Solved::Possible(solution)),
                Err(tight) => {
                    let (_, tight) = system.narrowest.take().into_iter().fold(tight, Ord::min);
                    system.known(algebra, tight)?
                }
            },
        };
        let exactly = algebra.term(&tight.value).at_most(&Term::from(0));
        let case = algebra.known(&assume(&exactly)?)?;
        let case = algebra.squeezed(&tight, &case);
        match solve_by_splitting(algebra, [&known[..], &[case]].concat(), splits)? {
            Solved::Absurd(absurd) if absurd.hypotheses().contains(&exactly) => {
                known.push(algebra.known(&deny(&exactly, &absurd)?)?);
            }
            other => return Ok(other),
        }
    }
    Ok(Solved::Unsettled)
}

/// Unknowns in ascending order, each with a coefficient other than 0.
type Coefficients = Vec<(usize, BigInt)>;

/// A sum that is 0, or at least 0.
#[derive(Clone)]
struct Constraint {
    coefficients: Coefficients,
    constant: BigInt,
    is_zero: bool,
    /// Its number among the system's reasons.
    reason: usize,
}

#[derive(Clone)]
enum Inference {
    Known(Known),
    Sum([(BigInt, usize); 2]),
    Tightened(usize),
    Squeezed(usize, usize),
}

/// How to find an unknown's value from those that outlasted it.
enum Elimination {
    /// It is the new unknown of the same number plus this sum.
    Shifted(Coefficients),
    Constrained(Vec<Constraint>),
}

#[derive(Default)]
struct System {
    monomials: Vec<Monomial>,
    reasons: Vec<Inference>,
    eliminated: Vec<(usize, Elimination)>,
    /// The least room that was seen between a bound and its opposite, and the reason for that bound.
    narrowest: Option<(BigInt, usize)>,
}

fn combined(a: &BigInt, left: &Coefficients, b: &BigInt, right: &Coefficients) -> Coefficients {
    let mut sum: Coefficients = left.iter().map(|(unknown, own)| (*unknown, a * own)).collect();
    for (unknown, own) in right {
        match sum.binary_search_by_key(unknown, |(known, _)| *known) {
            Ok(place) => sum[place].1 += b * own,
            Err(place) => sum.insert(place, (*unknown, b * own)),
        }
    }
    sum.retain(|(_, coefficient)| !coefficient.is_zero());
    sum
}

fn evaluated(coefficients: &Coefficients, values: &[BigInt]) -> BigInt {
    coefficients.iter().map(|(unknown, coefficient)| coefficient * &values[*unknown]).sum()
}

impl Constraint {
    fn coefficient(&self, unknown: usize) -> Option<&BigInt> {
        self.coefficients.iter().find(|(own, _)| *own == unknown).map(|(_, coefficient)| coefficient)
    }
}

impl System {
    fn note(&mut self, reason: Inference) -> usize {
        self.reasons.push(reason);
        self.reasons.len() - 1
    }

    /// Follows a reason in the original unknowns.
    fn known(&mut self, algebra: &mut Algebra, reason: usize) -> Ruled<Known> {
        let known = match self.reasons[reason].clone() {
            Inference::Known(known) => known,
            Inference::Sum([(a, left), (b, right)]) => {
                let parts = vec![(constant(a), self.known(algebra, left)?), (constant(b), self.known(algebra, right)?)];
                algebra.sum(parts)?
            }
            Inference::Tightened(loose) => self.known(algebra, loose).and_then(|loose| algebra.tightened(&loose))?,
            Inference::Squeezed(above, below) => {
                let sides = [self.known(algebra, above)?, self.known(algebra, below)?];
                algebra.squeezed(&sides[0], &sides[1])
            }
        };
        self.reasons[reason] = Inference::Known(known.clone());
        Ok(known)
    }

    fn sum(&mut self, a: BigInt, left: &Constraint, b: BigInt, right: &Constraint) -> Constraint {
        Constraint {
            coefficients: combined(&a, &left.coefficients, &b, &right.coefficients),
            constant: &a * &left.constant + &b * &right.constant,
            is_zero: left.is_zero && right.is_zero,
            reason: self.note(Inference::Sum([(a, left.reason), (b, right.reason)])),
        }
    }

    /// Eliminates every unknown, or gives the reason for a false constant.
    fn eliminate(&mut self, algebra: &mut Algebra, known: &[Known]) -> Ruled<Option<usize>> {
        let mut numbers: HashMap<&Monomial, usize> = HashMap::new();
        let mut fresh = Vec::new();
        for known in known {
            let mut coefficients = Vec::new();
            for (monomial, coefficient) in varying(&known.value) {
                let number = numbers.entry(monomial).or_insert_with(|| {
                    self.monomials.push(monomial.clone());
                    self.monomials.len() - 1
                });
                coefficients.push((*number, coefficient.clone()));
            }
            coefficients.sort();
            let reason = self.note(Inference::Known(known.clone()));
            fresh.push(Constraint {
                coefficients,
                constant: constant_term(&known.value),
                is_zero: known.is_zero,
                reason,
            });
        }
        let mut kept = Vec::new();
        loop {
            for constraint in fresh {
                algebra.work.spend(1 + (constraint.coefficients.len() + kept.len() / 8) as u64 / 2)?;
                if let Err(absurd) = self.keep(&mut kept, constraint) {
                    return Ok(Some(absurd));
                }
            }
            if kept.is_empty() {
                return Ok(None);
            }
            algebra.spend(1 + kept.len() / 4)?;
            fresh = match self.use_an_equation(&mut kept) {
                Some(fresh) => fresh,
                None => self.use_inequalities(algebra, &mut kept)?,
            };
        }
    }

    /// Rounds a constraint, and keeps it unless a stronger one is there. The error is the reason for a false constant.
    fn keep(&mut self, kept: &mut Vec<Constraint>, mut new: Constraint) -> Result<(), usize> {
        let factor = new.coefficients.iter().fold(BigInt::zero(), |factor, (_, own)| factor.gcd(own));
        if factor.is_zero() {
            let is_false = new.constant.is_negative() || (new.is_zero && new.constant.is_positive());
            return if is_false { Err(new.reason) } else { Ok(()) };
        }
        if !factor.is_one() {
            new.reason = self.note(Inference::Tightened(new.reason));
            if new.is_zero && !new.constant.is_multiple_of(&factor) {
                return Err(new.reason);
            }
            new.constant = new.constant.div_floor(&factor);
            new.coefficients.iter_mut().for_each(|(_, own)| *own /= &factor);
        }
        if !new.is_zero {
            if let Some(place) = kept.iter().position(|old| !old.is_zero && old.coefficients == new.coefficients) {
                if kept[place].constant <= new.constant {
                    return Ok(());
                }
                kept.swap_remove(place);
            }
            let opposite: Coefficients = new.coefficients.iter().map(|(unknown, own)| (*unknown, -own)).collect();
            if let Some(place) = kept.iter().position(|old| !old.is_zero && old.coefficients == opposite) {
                let room = &kept[place].constant + &new.constant;
                if room.is_negative() {
                    return Err(self.sum(BigInt::one(), &kept[place], BigInt::one(), &new).reason);
                } else if room.is_zero() {
                    new.reason = self.note(Inference::Squeezed(new.reason, kept.swap_remove(place).reason));
                    new.is_zero = true;
                }
            }
        }
        kept.push(new);
        Ok(())
    }

    /// Takes out the constraints on the unknown with the least coefficient in any equation, and gives what they become.
    fn use_an_equation(&mut self, kept: &mut Vec<Constraint>) -> Option<Vec<Constraint>> {
        let equations = kept.iter().filter(|constraint| constraint.is_zero);
        let entries = equations.flat_map(|equation| equation.coefficients.iter().map(move |entry| (equation, entry)));
        let (equation, entry) = entries.min_by_key(|(_, (_, coefficient))| coefficient.magnitude())?;
        let equation = equation.clone();
        let (unknown, least) = entry.clone();
        let mut changed: Vec<_> = kept.extract_if(.., |other| other.coefficient(unknown).is_some()).collect();
        let is_solved = least.magnitude().is_one();
        let others = equation.coefficients.iter().filter(|(other, _)| *other != unknown);
        let shift: Coefficients = others.map(|(other, own)| (*other, -own.div_floor(&least))).collect();
        for constraint in &mut changed {
            let own = constraint.coefficient(unknown)?.clone();
            if is_solved {
                *constraint = self.sum(BigInt::one(), constraint, -own * &least, &equation);
            } else {
                constraint.coefficients = combined(&BigInt::one(), &constraint.coefficients, &own, &shift);
            }
        }
        let elimination =
            if is_solved { Elimination::Constrained(vec![equation]) } else { Elimination::Shifted(shift) };
        self.eliminated.push((unknown, elimination));
        Some(changed)
    }

    /// The same for the unknown that makes the fewest new inequalities, of those that lose no precision if there is one.
    fn use_inequalities(&mut self, algebra: &mut Algebra, kept: &mut Vec<Constraint>) -> Ruled<Vec<Constraint>> {
        // For the upper and the lower bounds of each unknown: their number, and their greatest coefficient.
        let mut bounds: BTreeMap<usize, [(usize, BigInt); 2]> = BTreeMap::new();
        for (unknown, coefficient) in kept.iter().flat_map(|constraint| &constraint.coefficients) {
            let (count, greatest) = &mut bounds.entry(*unknown).or_default()[usize::from(coefficient.is_positive())];
            *count += 1;
            *greatest = coefficient.abs().max(greatest.clone());
        }
        let cost = |[upper, lower]: &[(usize, BigInt); 2]| {
            ((&upper.1).min(&lower.1).clone().max(BigInt::one()), upper.0 * lower.0)
        };
        let Some((&unknown, _)) = bounds.iter().min_by_key(|(_, sides)| cost(sides)) else { return Ok(Vec::new()) };
        let taken: Vec<_> = kept.extract_if(.., |constraint| constraint.coefficient(unknown).is_some()).collect();
        let sides = taken.iter().filter_map(|constraint| Some((constraint.coefficient(unknown)?, constraint)));
        let (lower, upper): (Vec<_>, Vec<_>) = sides.partition(|(coefficient, _)| coefficient.is_positive());
        algebra.spend(lower.len() * upper.len())?;
        let mut fresh = Vec::new();
        for (a, lower) in &lower {
            for (b, upper) in &upper {
                let common = a.gcd(b);
                let sum = self.sum(-*b / &common, lower, *a / &common, upper);
                if sum.coefficients.is_empty() && self.narrowest.as_ref().is_none_or(|(least, _)| sum.constant < *least)
                {
                    self.narrowest = Some((sum.constant.clone(), lower.reason));
                }
                fresh.push(sum);
            }
        }
        self.eliminated.push((unknown, Elimination::Constrained(taken)));
        Ok(fresh)
    }

    /// Gives each unknown the value nearest 0 that its constraints allow. The error is a bound that left no room,
    /// after the most splits of it that could be needed.
    fn solution(&self) -> Result<Solution, (BigInt, usize)> {
        let mut values = vec![BigInt::zero(); self.monomials.len()];
        for (unknown, elimination) in self.eliminated.iter().rev() {
            values[*unknown] = match elimination {
                Elimination::Shifted(shift) => &values[*unknown] + evaluated(shift, &values),
                Elimination::Constrained(constraints) => value_within(*unknown, constraints, &values)?,
            };
        }
        Ok(Solution(self.monomials.iter().cloned().zip(values).collect()))
    }
}

/// The unknown is still 0 among the values.
fn value_within(unknown: usize, constraints: &[Constraint], values: &[BigInt]) -> Result<BigInt, (BigInt, usize)> {
    let mut lower = Vec::new();
    let mut upper = Vec::new();
    for constraint in constraints {
        let Some(coefficient) = constraint.coefficient(unknown) else { continue };
        let rest = evaluated(&constraint.coefficients, values) + &constraint.constant;
        let room = rest.div_floor(&coefficient.abs());
        match coefficient.is_positive() {
            _ if constraint.is_zero => return Ok(-room * coefficient),
            true => lower.push((-room, coefficient.abs(), constraint.reason)),
            false => upper.push((room, coefficient.abs(), constraint.reason)),
        }
    }
    match (lower.into_iter().max(), upper.into_iter().min()) {
        (Some(low), Some(high)) if low.0 > high.0 => Err((low.1, low.2).min((high.1, high.2))),
        (Some((low, ..)), _) if low.is_positive() => Ok(low),
        (_, Some((high, ..))) if high.is_negative() => Ok(high),
        _ => Ok(BigInt::zero()),
    }
}
