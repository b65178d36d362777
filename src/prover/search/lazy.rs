//! Lazy unfolding, for the long chains of definitions that a trick's moves make.
//!
//! To unfold them all at once takes a size that doubles with each move. Here a call or an `if` stays an atom until it is
//! met. It is then evaluated as a program would be: the arguments first, and of an `if` only the side that is taken.

use super::algebra::{Algebra, atoms_of};
use super::branch::Branch;
use super::normal::arguments;
use super::saturate::apply_laws;
use crate::kernel::{Fact, Form, Function, Law, Recipe, Rule, Ruled, Term};
use crate::prover::logic::{assume, by, conclude, law, sides};
use std::ops::RangeInclusive;

/// The quotients by a variable that are tried one by one.
const SMALL_QUOTIENTS: RangeInclusive<i32> = -2..=2;

/// A proposition to suppose, with its generation.
pub type Case = (Term, u8);

impl Algebra {
    /// Whether the atom is left for [`evaluate`].
    pub fn is_deferred(&self, atom: &Term) -> bool {
        self.laziness.is_some()
            && match atom.form() {
                Form::Call(function) => matches!(function.recipe(), Recipe::Plain(_)),
                form => *form == Form::If,
            }
    }
}

/// Evaluates the atoms that have been met, the latest first, as far as a condition that may be true or false.
pub fn evaluate(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<Option<Case>> {
    while let Some(&number) = branch.deferred.last().filter(|_| !branch.is_closed()) {
        if branch.evaluated.contains(&number) {
            branch.deferred.pop();
        } else if let Some(case) = evaluate_atom(algebra, branch, number)? {
            return Ok(Some(case));
        }
    }
    Ok(None)
}

fn evaluate_all(algebra: &mut Algebra, branch: &mut Branch, terms: &[Term], generation: u8) -> Ruled<Option<Case>> {
    for term in terms {
        branch.meet(algebra, term, generation)?;
        for number in atoms_of(&algebra.normal(term)?.0) {
            if let Some(case) = evaluate_atom(algebra, branch, number)? {
                return Ok(Some(case));
            }
        }
    }
    Ok(None)
}

fn evaluate_atom(algebra: &mut Algebra, branch: &mut Branch, number: usize) -> Ruled<Option<Case>> {
    if branch.evaluated.contains(&number) || branch.is_closed() {
        return Ok(None);
    }
    algebra.spend(4)?;
    let atom = algebra.atom_term(number);
    let generation = branch.atoms[&number];
    let first_needed = if *atom.form() == Form::If { &atom.parts()[0] } else { &atom };
    if let Some(case) = evaluate_all(algebra, branch, &arguments(first_needed), generation)? {
        return Ok(Some(case));
    }
    let is_opaque = |function: &Function| algebra.laziness.as_ref().is_some_and(|is_opaque| is_opaque(function));
    let equation = match atom.form() {
        Form::Call(function) if algebra.is_deferred(&atom) && !is_opaque(function) => {
            Some(law(Law::Unfold(atom.clone()), &[])?)
        }
        Form::If => match side_taken(algebra, branch, &atom)? {
            None => return Ok(Some((first_needed.clone(), generation))),
            equation => equation,
        },
        _ => None,
    };
    if let Some(equation) = equation {
        if let Some(case) = evaluate_all(algebra, branch, &equation.conclusion().parts()[1..], generation)? {
            return Ok(Some(case));
        }
        let known = algebra.known(&equation)?;
        branch.numbers.insert(algebra, known)?;
    }
    branch.evaluated.insert(number);
    Ok(None)
}

/// That an `if` equals one of its sides, if the branch settles its condition.
fn side_taken(algebra: &mut Algebra, branch: &mut Branch, choice: &Term) -> Ruled<Option<Fact>> {
    apply_laws(algebra, branch)?;
    let condition = &choice.parts()[0];
    if !branch.denies(condition)
        && let Some(holds) = branch.show(algebra, condition)?
    {
        return law(Law::Then(choice.clone()), &[&holds]).map(Some);
    }
    branch.show(algebra, &condition.denied())?.map(|fails| law(Law::Else(choice.clone()), &[&fails])).transpose()
}

/// Finds the quotient of each division by a variable whose dividend is within a few multiples of it, which makes the
/// division linear. It gives a case if there is more than one that the quotient could be.
pub fn small_quotients(algebra: &mut Algebra, branch: &mut Branch) -> Ruled<Option<Case>> {
    for remainder in branch.remainders(algebra) {
        let [dividend, divisor] = [0, 1].map(|place| &remainder.parts()[place]);
        let mut is_constant = |term: &Term| Ok(branch.numbers.value(algebra, term)?.0.as_constant().is_some());
        if is_constant(divisor)? || is_constant(&dividend.join(Form::Divide, divisor))? {
            continue;
        }
        let reaches = |quotient: i32| Term::from(quotient).times(divisor).at_most(dividend);
        let Some(positive) = branch.show(algebra, &Term::from(0).below(divisor))? else { continue };
        let Some(mut reached) = branch.show(algebra, &reaches(*SMALL_QUOTIENTS.start()))? else { continue };
        if branch.show(algebra, &reaches(SMALL_QUOTIENTS.end() + 1).denied())?.is_none() {
            continue;
        }
        for quotient in SMALL_QUOTIENTS {
            let next = reaches(quotient + 1);
            if let Some(short) = branch.show(algebra, &next.denied())? {
                let exact = exact_quotient([dividend, divisor], quotient, [&positive, &reached, &short])?;
                branch.add(algebra, &exact, 0)?;
                break;
            }
            match branch.show(algebra, &next)? {
                Some(further) => reached = further,
                None => return Ok(Some((next, 0))),
            }
        }
    }
    Ok(None)
}

/// a / m = q, from 0 < m, q·m ≤ a and the denial of (q + 1)·m ≤ a.
fn exact_quotient([a, m]: [&Term; 2], q: i32, [positive, reached, short]: [&Fact; 3]) -> Ruled<Fact> {
    let zero = Term::from(0);
    let [quotient, q] = [a.join(Form::Divide, m), Term::from(q)];
    let combine = |goal: Term, multiples: &[(i32, &Fact)]| {
        let (cofactors, premises): (Vec<Term>, Vec<&Fact>) =
            multiples.iter().map(|&(factor, fact)| (Term::from(factor), fact)).unzip();
        by(Rule::Combine { goal, scale: 1.into(), cofactors }, &premises)
    };
    let division = law(Law::Division(a.clone(), m.clone()), &[])?;
    let [least, most] = sides(&law(Law::PositiveDivisor(a.clone(), m.clone()), &[positive])?)?;
    let natural = combine(zero.at_most(m), &[(1, positive)])?;
    let at_most = |low: &Term, high: &Term, others: [(i32, &Fact); 3]| {
        let goal = low.at_most(high);
        let gap = low.minus(high).minus(&Term::from(1));
        let apart = combine(zero.at_most(&gap), &[(1, &assume(&goal.denied())?)])?;
        let product = law(Law::Product(m.clone(), gap), &[&natural, &apart])?;
        conclude(&goal, &combine(Term::absurd(), &[&others[..], &[(1, &product)]].concat())?)
    };
    let upper = at_most(&quotient, &q, [(1, &least), (1, short), (-1, &division)])?;
    let lower = at_most(&q, &quotient, [(1, &most), (1, reached), (1, &division)])?;
    law(Law::Squeeze(quotient, q), &[&upper, &lower])
}
