//! All that is known in one branch of a search, sorted by what can be done with it.

use super::algebra::{Algebra, atoms_of};
use super::normal::arguments;
use super::numbers::Numbers;
use super::unfold::{self, Prospect};
use crate::kernel::{Binder, Comparison, Fact, Form, Law, Rule, Ruled, Sort, Symbol, Term};
use crate::prover::logic::{assume, both, by, clash, deny, law, sides, undeny};
use num_bigint::BigInt;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A fact, and how many guesses lie between it and the statement.
pub type Dated = (Fact, u8);

#[derive(Clone, Default)]
pub struct Branch {
    pub numbers: Numbers,
    known: HashMap<Term, Fact>,
    /// Facts `not (p and q)`.
    pub choices: Vec<Dated>,
    /// Facts `a ≠ b`. Each is among the choices too, as `not (a ≤ b and b ≤ a)`.
    pub unequal: Vec<Fact>,
    /// Facts about every value in a range.
    pub universals: Vec<Dated>,
    /// Their denials.
    pub exceptions: Vec<Dated>,
    pub prospects: Vec<Prospect>,
    /// The normal atoms that have been met, with their generations.
    pub atoms: BTreeMap<usize, u8>,
    /// The atoms that wait for lazy unfolding, and those that have had it.
    pub deferred: Vec<usize>,
    pub evaluated: HashSet<usize>,
    /// Terms that the facts raise to an even power.
    pub squared: Vec<Term>,
    /// Values that are worth putting into a universal fact.
    pub notable: Vec<Term>,
    /// What has been looked into, and need not be again.
    pub tried: HashSet<Vec<Term>>,
    /// How far the search has gone into guesses.
    pub depth: u8,
    /// How many sums and recursions have been unfolded.
    pub unfolded: usize,
}

impl Branch {
    pub fn is_closed(&self) -> bool {
        self.numbers.absurd.is_some()
    }

    /// Whether the proposition's denial is among the facts.
    pub fn denies(&self, proposition: &Term) -> bool {
        self.known.contains_key(&proposition.opposite())
    }

    /// Grows with every change.
    pub fn version(&self) -> usize {
        self.known.len() + self.numbers.version + self.tried.len()
    }

    pub fn add(&mut self, algebra: &mut Algebra, fact: &Fact, generation: u8) -> Ruled<()> {
        let proposition = fact.conclusion();
        if self.is_closed() || self.known.contains_key(proposition) {
            return Ok(());
        }
        algebra.spend(1 + proposition.size() as usize / 16)?;
        if let Some(opposite) = self.known.get(&proposition.opposite()) {
            self.numbers.absurd = Some(clash(fact, opposite)?);
            return Ok(());
        }
        self.known.insert(proposition.clone(), fact.clone());
        let (is_denied, asserted) = proposition.without_denial();
        let mut follows = Vec::new();
        match (asserted.form(), is_denied) {
            (Form::Not, _) => follows.push(undeny(fact)?),
            (Form::And, false) => follows.extend(sides(fact)?),
            (Form::And, true) => self.choices.push((fact.clone(), generation)),
            (Form::Over(Binder::Every), false) => self.universals.push((fact.clone(), generation)),
            (Form::Over(Binder::Every), true) => self.exceptions.push((fact.clone(), generation)),
            (Form::Call(_), false) => follows.push(law(Law::Unfold(asserted.clone()), &[fact])?),
            (Form::Call(_), true) => {
                let body = assume(&body(asserted))?;
                let call = law(Law::Refold(asserted.clone()), &[&body])?;
                follows.push(deny(body.conclusion(), &clash(&call, fact)?)?);
            }
            (Form::Compare(Comparison::Equal), true) => {
                let [left, right] = [0, 1].map(|side| asserted.parts()[side].clone());
                let squeezed = assume(&left.at_most(&right).and(&right.at_most(&left)))?;
                let equal = law(Law::Squeeze(left, right), &sides(&squeezed)?.each_ref())?;
                follows.push(deny(squeezed.conclusion(), &clash(&equal, fact)?)?);
                self.unequal.push(fact.clone());
            }
            _ => {
                let known = algebra.known(fact)?;
                self.numbers.insert(algebra, known)?;
            }
        }
        if matches!(asserted.form(), Form::Compare(_)) {
            asserted.parts().iter().for_each(|side| self.note_squares(side));
            self.meet(algebra, &asserted.parts()[0].minus(&asserted.parts()[1]), generation)?;
        }
        follows.iter().try_for_each(|fact| self.add(algebra, fact, generation))
    }

    fn note_squares(&mut self, term: &Term) {
        match (term.form(), term.parts()) {
            (Form::Power, [base, exponent]) if let Some(exponent) = exponent.as_integer().filter(|n| !n.bit(0)) => {
                self.squared.push(base.join(Form::Power, &Term::from(exponent / 2)));
            }
            (Form::Multiply, [left, right]) if left == right => self.squared.push(left.clone()),
            (Form::Add | Form::Multiply | Form::Negate, parts) => parts.iter().for_each(|part| self.note_squares(part)),
            _ => {}
        }
    }

    /// Notes the laws for the new atoms of a number.
    pub fn meet(&mut self, algebra: &mut Algebra, term: &Term, generation: u8) -> Ruled<()> {
        let (polynomial, _) = algebra.normal(term)?;
        for number in atoms_of(&polynomial) {
            if let Some(earlier) = self.atoms.get_mut(&number) {
                if algebra.laziness.is_some() {
                    *earlier = generation.min(*earlier);
                }
                continue;
            }
            self.atoms.insert(number, generation);
            let atom = algebra.atom_term(number);
            algebra.spend(1 + atom.size() as usize / 4)?;
            let is_deferred = algebra.is_deferred(&atom);
            self.deferred.extend(is_deferred.then_some(number));
            // The values of an `if` are met only once it is decided.
            let inner = if *atom.form() == Form::If { arguments(&atom.parts()[0]) } else { arguments(&atom) };
            inner.iter().try_for_each(|argument| self.meet(algebra, argument, generation))?;
            if *atom.form() == Form::Entry && atom.parts()[0].sort() == Sort::NaturalSequence {
                self.add(algebra, &by(Rule::Natural(atom.clone()), &[])?, generation)?;
            }
            if !is_deferred {
                self.prospects.extend(unfold::prospects(algebra, &atom, generation)?);
            }
        }
        Ok(())
    }

    /// A proposition, if it follows without splitting into cases.
    pub fn show(&mut self, algebra: &mut Algebra, goal: &Term) -> Ruled<Option<Fact>> {
        if let Some(fact) = self.known.get(goal) {
            return Ok(Some(fact.clone()));
        }
        algebra.work.spend(1 + goal.size() / 16)?;
        let (is_denied, asserted) = goal.without_denial();
        let parts = asserted.parts();
        match (asserted.form(), is_denied) {
            (Form::And, false) => {
                let Some(left) = self.show(algebra, &parts[0])? else { return Ok(None) };
                self.show(algebra, &parts[1])?.map(|right| both(&left, &right)).transpose()
            }
            (Form::Call(_), false) => {
                let body = self.show(algebra, &body(asserted))?;
                body.map(|body| law(Law::Refold(asserted.clone()), &[&body])).transpose()
            }
            (Form::And, true) => self.deny_by(algebra, asserted, &sides(&assume(asserted)?)?),
            (Form::Not, _) => self.deny_by(algebra, asserted, &[assume(asserted)?]),
            (Form::Call(_), true) => {
                self.deny_by(algebra, asserted, &[law(Law::Unfold(asserted.clone()), &[&assume(asserted)?])?])
            }
            (Form::Compare(Comparison::Equal), true) => {
                for (apart, sign) in [(parts[0].below(&parts[1]), -1), (parts[1].below(&parts[0]), 1)] {
                    if let Some(apart) = self.numbers.show(algebra, &apart)? {
                        let cofactors = vec![Term::from(1), Term::from(sign)];
                        let rule = Rule::Combine { goal: Term::absurd(), scale: 1.into(), cofactors };
                        return deny(asserted, &by(rule, &[&apart, &assume(asserted)?])?).map(Some);
                    }
                }
                Ok(None)
            }
            _ => self.numbers.show(algebra, goal),
        }
    }

    /// The denial of a proposition, if one of its consequences can be shown false.
    fn deny_by(&mut self, algebra: &mut Algebra, proposition: &Term, consequences: &[Fact]) -> Ruled<Option<Fact>> {
        for consequence in consequences {
            if let Some(opposite) = self.show(algebra, &consequence.conclusion().opposite())? {
                return deny(proposition, &clash(consequence, &opposite)?).map(Some);
            }
        }
        Ok(None)
    }

    /// Whether a proposition can be shown neither true nor false.
    pub fn is_open(&mut self, algebra: &mut Algebra, proposition: &Term) -> Ruled<bool> {
        Ok(self.show(algebra, proposition)?.is_none() && self.show(algebra, &proposition.opposite())?.is_none())
    }

    /// Values of the variables that satisfy the linear part of what is known.
    pub fn example(&self, algebra: &mut Algebra) -> Ruled<Vec<(Symbol, BigInt)>> {
        let mut values = Vec::new();
        for (atom, _) in self.atom_terms(algebra) {
            if let (Form::Symbol(symbol), Some(solution)) = (atom.form(), self.numbers.solutions.first()) {
                values.push((symbol.clone(), solution.value(&self.numbers.value(algebra, &atom)?.0)));
            }
        }
        Ok(values)
    }

    /// The atoms with their generations, oldest first.
    pub fn atom_terms(&self, algebra: &Algebra) -> Vec<(Term, u8)> {
        self.atoms.iter().map(|(number, generation)| (algebra.atom_term(*number), *generation)).collect()
    }

    /// The terms `a % m` that have been met.
    pub fn remainders(&self, algebra: &Algebra) -> Vec<Term> {
        let atoms = self.atoms.keys().map(|number| algebra.atom_term(*number));
        atoms.filter(|atom| *atom.form() == Form::Remainder).collect()
    }
}

/// The body of a named proposition, at the arguments of its call.
pub fn body(call: &Term) -> Term {
    Law::Unfold(call.clone()).statement().expect("only a plain function can be a proposition").1
}
