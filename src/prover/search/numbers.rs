//! The equations and inequalities of one branch of a search. An equation that gives an atom's value is used to take
//! that atom out of everything else.

use super::algebra::{
    Algebra, Known, Multiples, atom, atoms_of, constant, constant_term, degree, difference, negated, negative, varying,
};
use super::linear::{self, FEW_SPLITS, Solution, Solved};
use crate::kernel::{Fact, Form, Law, Monomial, Polynomial, Ruled, Term, excess};
use crate::prover::logic::{assume, conclude, law};
use num_traits::{One, Signed, Zero};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Numbers {
    /// For an atom: how many were solved before it, and an equation in which it stands alone with coefficient 1.
    solved: HashMap<usize, (usize, Known)>,
    /// The rest, in which no solved atom is left.
    pub rows: Vec<Known>,
    /// Values that satisfy the rows. Nothing that one of them breaks can follow linearly.
    pub solutions: Vec<Rc<Solution>>,
    pub absurd: Option<Fact>,
    /// Grows with every change.
    pub version: usize,
}

impl Numbers {
    pub fn equations(&self) -> Vec<Known> {
        self.rows.iter().filter(|row| row.is_zero).cloned().collect()
    }

    pub fn bounds(&self) -> Vec<Known> {
        self.rows.iter().filter(|row| !row.is_zero).cloned().collect()
    }

    pub fn solved_count(&self) -> usize {
        self.solved.len()
    }

    /// Makes the atoms normal and takes out those that are solved. Gives the multiples of equations that it added.
    fn reduce(&self, algebra: &mut Algebra, polynomial: &mut Polynomial) -> Ruled<Multiples> {
        let mut added = algebra.normalise(polynomial)?;
        loop {
            let solved = atoms_of(polynomial).filter_map(|number| Some((number, self.solved.get(&number)?)));
            let Some((number, (_, equation))) = solved.min_by_key(|(_, (order, _))| *order) else { return Ok(added) };
            algebra.eliminate(polynomial, number, equation, &mut added)?;
        }
    }

    /// A term in the atoms that are left, and the multiples of equations that were added to it.
    pub fn value(&self, algebra: &mut Algebra, term: &Term) -> Ruled<(Polynomial, Multiples)> {
        let mut polynomial = algebra.expand(term)?;
        let added = self.reduce(algebra, &mut polynomial)?;
        Ok((polynomial, added))
    }

    pub fn reduced(&self, algebra: &mut Algebra, known: &Known) -> Ruled<Known> {
        let mut value = known.value.clone();
        let mut added = self.reduce(algebra, &mut value)?;
        if added.is_empty() {
            return Ok(known.clone());
        }
        added.push((constant(1), known.clone()));
        Ok(algebra.summed(value, added))
    }

    pub fn insert(&mut self, algebra: &mut Algebra, known: Known) -> Ruled<()> {
        let mut pending = vec![known];
        while let Some(known) = pending.pop().filter(|_| self.absurd.is_none()) {
            algebra.work.spend(1 + (self.rows.len() / 8 + known.value.0.len()) as u64)?;
            let known = self.reduced(algebra, &known).and_then(|known| algebra.tightened(&known))?;
            if known.value.as_constant().is_some() {
                self.absurd = algebra.absurdity(&known)?;
            } else if known.is_zero {
                pending.extend(self.insert_equation(algebra, known)?);
            } else {
                pending.extend(self.insert_bound(algebra, known)?);
            }
        }
        Ok(())
    }

    /// Gives the rows that must be reduced again.
    fn insert_equation(&mut self, algebra: &mut Algebra, equation: Known) -> Ruled<Vec<Known>> {
        let alone = varying(&equation.value).filter_map(|(monomial, coefficient)| {
            let [(number, 1)] = monomial.0[..] else { return None };
            let is_alone = atoms_of(&equation.value).filter(|other| *other == number).count() == 1;
            (is_alone && coefficient.magnitude().is_one()).then(|| (number, coefficient.clone()))
        });
        // With the remainder taken out, a division is the same two bounds in every proof.
        let preference = |number: usize| {
            let atom = &algebra.atoms.terms()[number];
            (algebra.is_deferred(atom), *atom.form() == Form::Remainder, number)
        };
        let Some((number, sign)) = alone.max_by_key(|(number, _)| preference(*number)) else {
            let opposite = negative(&equation.value);
            if !self.rows.iter().any(|row| row.is_zero && (row.value == equation.value || row.value == opposite)) {
                self.rows.push(equation);
                self.version += 1;
            }
            return Ok(Vec::new());
        };
        self.solved.insert(number, (self.solved.len(), algebra.sum(vec![(constant(sign), equation)])?));
        self.version += 1;
        Ok(self.rows.extract_if(.., |row| atoms_of(&row.value).any(|other| other == number)).collect())
    }

    /// Gives what follows if the opposite bound leaves no room.
    fn insert_bound(&mut self, algebra: &mut Algebra, bound: Known) -> Ruled<Option<Known>> {
        if let Some(place) = self.parallel(&bound.value) {
            if constant_term(&self.rows[place].value) <= constant_term(&bound.value) {
                return Ok(None);
            }
            self.rows.remove(place);
        }
        self.version += 1;
        if let Some(place) = self.parallel(&negative(&bound.value)) {
            let room = constant_term(&self.rows[place].value) + constant_term(&bound.value);
            if room.is_zero() {
                return Ok(Some(algebra.squeezed(&bound, &self.rows.remove(place))));
            } else if room.is_negative() {
                return algebra.sum(vec![(constant(1), bound), (constant(1), self.rows.remove(place))]).map(Some);
            }
        }
        self.rows.push(bound);
        Ok(None)
    }

    /// The place of a bound that differs from this polynomial only by a constant.
    fn parallel(&self, polynomial: &Polynomial) -> Option<usize> {
        self.rows.iter().position(|row| !row.is_zero && varying(&row.value).eq(varying(polynomial)))
    }

    /// Looks for a solution of the rows, or their absurdity.
    pub fn check(&mut self, algebra: &mut Algebra, splits: usize) -> Ruled<()> {
        algebra.spend(self.solutions.len() * self.rows.len() / 4)?;
        self.solutions.retain(|solution| self.rows.iter().all(|row| solution.satisfies(row)));
        if self.solutions.is_empty() && self.absurd.is_none() {
            match linear::solve(algebra, &self.rows, splits)? {
                Solved::Absurd(absurd) => self.absurd = Some(absurd),
                Solved::Possible(solution) => self.solutions.push(solution.into()),
                Solved::Unsettled => {}
            }
        }
        Ok(())
    }

    /// A comparison, if it follows by linear arithmetic and the signs of its own products.
    pub fn show(&mut self, algebra: &mut Algebra, goal: &Term) -> Ruled<Option<Fact>> {
        let Some(excess) = excess(goal) else { return Ok(None) };
        let (normal, mut added) = algebra.normal(&excess.term)?;
        let mut value = normal.clone();
        added.extend(self.reduce(algebra, &mut value)?);
        if let Some(value) = value.as_constant() {
            let holds = if excess.is_zero { value.is_zero() } else { !value.is_negative() };
            return holds.then(|| algebra.combine(goal.clone(), negated(added))).transpose();
        }
        if excess.is_zero {
            return self.show_by_squeezing(algebra, goal, &value);
        }
        let bound = self.parallel(&value).map(|place| self.rows[place].clone());
        if let Some(bound) = bound.filter(|bound| constant_term(&bound.value) <= constant_term(&value)) {
            return algebra.combine(goal.clone(), [negated(added), vec![(constant(1), bound)]].concat()).map(Some);
        }
        let mut extra = Vec::new();
        for (monomial, _) in
            varying(&normal).filter(|(monomial, coefficient)| degree(monomial) > 1 && coefficient.is_positive())
        {
            extra.extend(self.sign(algebra, monomial)?);
        }
        let breaks = |solution: &Rc<Solution>| {
            solution.value(&value).is_negative() && extra.iter().all(|row| solution.satisfies(row))
        };
        if self.solutions.iter().any(breaks) {
            return Ok(None);
        }
        let opposite = algebra.known(&assume(&goal.opposite())?)?;
        extra.push(self.reduced(algebra, &opposite)?);
        match linear::solve(algebra, &[&self.rows[..], &extra].concat(), FEW_SPLITS)? {
            Solved::Absurd(absurd) => return conclude(goal, &absurd).map(Some),
            Solved::Possible(solution) => self.solutions.push(solution.into()),
            Solved::Unsettled => {}
        }
        Ok(None)
    }

    fn show_by_squeezing(&mut self, algebra: &mut Algebra, goal: &Term, value: &Polynomial) -> Ruled<Option<Fact>> {
        if self.solutions.iter().any(|solution| !solution.value(value).is_zero()) {
            return Ok(None);
        }
        let [left, right] = [0, 1].map(|side| goal.parts()[side].clone());
        let Some(up) = self.show(algebra, &left.at_most(&right))? else { return Ok(None) };
        let Some(down) = self.show(algebra, &right.at_most(&left))? else { return Ok(None) };
        law(Law::Squeeze(left, right), &[&up, &down]).map(Some)
    }

    /// That a polynomial is at least 0, if [`Self::show`] can tell.
    pub fn at_least_zero(&mut self, algebra: &mut Algebra, polynomial: &Polynomial) -> Ruled<Option<Known>> {
        let goal = Term::from(0).at_most(&algebra.term(polynomial));
        self.show(algebra, &goal)?.map(|fact| algebra.known(&fact)).transpose()
    }

    /// That a monomial is at least 1, or else at least 0, since its atoms are.
    fn sign(&mut self, algebra: &mut Algebra, monomial: &Monomial) -> Ruled<Option<Known>> {
        for least in [1, 0] {
            let mut factors = Vec::new();
            for &(number, exponent) in monomial.0.iter().filter(|_| degree(monomial) <= 64) {
                let bound = self.at_least_zero(algebra, &difference(&atom(number), &constant(least)))?;
                factors.extend(std::iter::repeat_n(bound, exponent as usize));
            }
            let Some(factors) = factors.into_iter().collect::<Option<Vec<Known>>>() else { continue };
            let Some((first, others)) = factors.split_first() else { break };
            let mut bound = first.clone();
            for factor in others {
                // (a − 1)(b − 1) + (a − 1) + (b − 1) = ab − 1.
                let product = algebra.product(&bound, factor)?;
                bound = algebra.sum(vec![
                    (constant(1), product),
                    (constant(least), bound),
                    (constant(least), factor.clone()),
                ])?;
            }
            return self.reduced(algebra, &bound).map(Some);
        }
        Ok(None)
    }
}
