//! Normal forms. The kernel takes `d(i + 1)` and `d(1 + i)` for different atoms, so the search proves each atom equal
//! to one whose parts are multiplied out, whose sums start at 0, and which calls no plain function.

use super::algebra::{Algebra, Known, Multiples, atom, atoms_of, constant, difference, negated};
use crate::kernel::{Binder, Fact, Form, Law, MAX_WORK, Polynomial, Recipe, Rule, Ruled, Sort, Symbol, Term};
use crate::prover::logic::{by, fresh, law};
use num_bigint::BigInt;
use std::collections::BTreeSet;

/// A term with other numbers in place of its arguments: the largest numbers inside it that use no variable it binds.
pub fn map_arguments(term: &Term, change: &mut impl FnMut(&Term) -> Term) -> Term {
    let part = |part: &Term| {
        if part.sort() == Sort::Number && part.is_closed() { change(part) } else { map_arguments(part, change) }
    };
    if term.parts().is_empty() {
        term.clone()
    } else {
        Term::new(term.form().clone(), term.parts().iter().map(part).collect())
    }
}

pub fn arguments(term: &Term) -> Vec<Term> {
    let mut arguments = Vec::new();
    map_arguments(term, &mut |argument| {
        arguments.push(argument.clone());
        argument.clone()
    });
    arguments
}

impl Algebra {
    /// The term as a polynomial of normal atoms, and the multiples of equations that were added to make it so.
    pub fn normal(&mut self, term: &Term) -> Ruled<(Polynomial, Multiples)> {
        let mut polynomial = self.expand(term)?;
        let added = self.normalise(&mut polynomial)?;
        Ok((polynomial, added))
    }

    pub fn normalise(&mut self, polynomial: &mut Polynomial) -> Ruled<Multiples> {
        let mut added = Vec::new();
        for number in atoms_of(polynomial).collect::<BTreeSet<_>>() {
            if !self.normal_forms.contains_key(&number) {
                let equation = self.normal_form(number)?;
                self.normal_forms.insert(number, equation);
            }
            if let Some(equation) = self.normal_forms[&number].clone() {
                self.eliminate(polynomial, number, &equation, &mut added)?;
            }
        }
        Ok(added)
    }

    /// The value of a term that multiplies out to a constant.
    pub fn constant(&mut self, term: &Term) -> Option<BigInt> {
        self.work.0 = MAX_WORK;
        self.normal(term).ok()?.0.as_constant()
    }

    /// Refuses a proposition whose numbers are too large to multiply out.
    pub fn check_size(&mut self, proposition: &Term) -> Ruled<()> {
        self.work.0 = MAX_WORK;
        arguments(proposition).iter().try_for_each(|number| self.normal(number).map(drop))
    }

    /// That a term equals its normal form.
    fn equal_to_normal(&mut self, term: &Term) -> Ruled<Option<Fact>> {
        let (polynomial, added) = self.normal(term)?;
        let normal = self.term(&polynomial);
        (normal != *term).then(|| self.combine(term.equals(&normal), added)).transpose()
    }

    /// Rewrites the arguments of a term by equations, one or none for each. Gives the new term, and that it less the
    /// old is 0.
    pub fn rewrite(&mut self, term: &Term, equations: &[Option<Fact>]) -> Ruled<(Term, Known)> {
        let hole = Symbol::number("#hole");
        let mut rewritten = term.clone();
        let mut links = Vec::new();
        for (place, equation) in equations.iter().enumerate() {
            let Some(equation) = equation else { continue };
            self.spend(rewritten.size() as usize / 4)?;
            let mut places = 0..;
            let context = map_arguments(&rewritten, &mut |argument| {
                if places.next() == Some(place) { hole.term() } else { argument.clone() }
            });
            let [from, to] = [0, 1].map(|side| equation.conclusion().parts()[side].clone());
            let link = law(Law::Replace { context, hole: hole.clone(), from, to }, &[equation])?;
            rewritten = link.conclusion().parts()[1].clone();
            links.push((constant(1), self.known(&link)?));
        }
        Ok((rewritten, self.sum(links)?))
    }

    /// That an atom less its normal form is 0.
    fn normal_form(&mut self, number: usize) -> Ruled<Option<Known>> {
        let term = self.atom_term(number);
        self.spend(1 + term.size() as usize / 4)?;
        let Some((simpler, link)) = self.simpler(&term)? else { return Ok(None) };
        let (normal, mut added) = self.normal(&simpler)?;
        added.push((constant(1), link));
        Ok(Some(self.summed(difference(&atom(number), &normal), negated(added))))
    }

    /// A term that is nearer to normal than this atom, and that it less the atom is 0.
    fn simpler(&mut self, term: &Term) -> Ruled<Option<(Term, Known)>> {
        let equation = match term.form() {
            Form::If if self.is_deferred(term) => None,
            Form::Call(function) if matches!(function.recipe(), Recipe::Plain(_)) && !self.is_deferred(term) => {
                Some(law(Law::Unfold(term.clone()), &[])?)
            }
            Form::Over(binder) => self.normal_series(*binder, term)?,
            _ => {
                let equations: Ruled<Vec<_>> = arguments(term).iter().map(|part| self.equal_to_normal(part)).collect();
                let equations = equations?;
                return equations.iter().any(Option::is_some).then(|| self.rewrite(term, &equations)).transpose();
            }
        };
        equation.map(|fact| Ok((fact.conclusion().parts()[1].clone(), self.known(&fact)?))).transpose()
    }

    fn normal_series(&mut self, binder: Binder, series: &Term) -> Ruled<Option<Fact>> {
        let [low, high] = [0, 1].map(|place| &series.parts()[place]);
        let index = fresh(&[series]);
        let (last, _) = self.normal(&high.minus(low))?;
        let (body, _) = self.normal(&series.at(&index.term().plus(low)))?;
        let normal = Term::over(binder, &index, &Term::from(0), &self.term(&last), &self.term(&body));
        if normal == *series {
            return Ok(None);
        }
        let shift = Term::new(Form::Negate, vec![low.clone()]);
        let lows = self.identity(&normal.parts()[0], &low.plus(&shift))?;
        let highs = self.identity(&normal.parts()[1], &high.plus(&shift))?;
        let terms = self.identity(&series.at(&index.term()), &normal.at(&index.term().plus(&shift)))?;
        let (Some(lows), Some(highs), Some(terms)) = (lows, highs, terms) else { return Ok(None) };
        let all_terms = by(Rule::Generalise { symbol: index, low: low.clone(), high: high.clone() }, &[&terms])?;
        // What has just been made normal is not looked at again.
        let number = self.atoms.number(&normal);
        self.normal_forms.entry(number).or_insert(None);
        law(Law::Termwise { first: series.clone(), second: normal, shift }, &[&lows, &highs, &all_terms]).map(Some)
    }

    /// That two terms are equal, if they have the same normal form.
    pub fn identity(&mut self, left: &Term, right: &Term) -> Ruled<Option<Fact>> {
        let (difference, added) = self.normal(&right.minus(left))?;
        difference.0.is_empty().then(|| self.combine(left.equals(right), negated(added))).transpose()
    }
}
