//! Pairs up atoms: two that are equal because their arguments are, and one that a fact about every value speaks of.

use super::algebra::{Algebra, atom, atoms_of, difference, negated};
use super::branch::{Branch, body};
use super::normal::{arguments, map_arguments};
use super::unfold::{Prospect, Splitting};
use crate::kernel::{Form, Law, Monomial, Polynomial, Ruled, Sort, Symbol, Term};
use crate::prover::logic::conjunction;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use std::collections::BTreeSet;

/// The longest range of which every value is put into a universal fact.
const MAX_SPELLED_OUT: usize = 64;

/// An atom with arguments, in the light of a branch's equations.
pub struct Application {
    term: Term,
    generation: u8,
    /// The term with 0 for each argument.
    shape: Term,
    values: Vec<Polynomial>,
}

fn shape(term: &Term) -> Term {
    map_arguments(term, &mut |_| Term::from(0))
}

pub fn applications(algebra: &mut Algebra, branch: &Branch) -> Ruled<Vec<Application>> {
    let mut applications = Vec::new();
    for (term, generation) in branch.atom_terms(algebra) {
        if !matches!(term.form(), Form::Symbol(_) | Form::If) {
            let values = arguments(&term).into_iter().map(|part| Ok(branch.numbers.value(algebra, &part)?.0));
            let values = values.collect::<Ruled<_>>()?;
            applications.push(Application { shape: shape(&term), term, generation, values });
        }
    }
    Ok(applications)
}

fn pairs(applications: &[Application]) -> impl Iterator<Item = (&Application, &Application)> {
    let later = applications.iter().enumerate();
    later.flat_map(|(place, later)| applications[..place].iter().map(move |earlier| (earlier, later)))
}

/// Adds that atoms are equal if their arguments are, and puts in place each argument that is known to be a constant.
pub fn equate(algebra: &mut Algebra, branch: &mut Branch, applications: &[Application]) -> Ruled<()> {
    algebra.spend(applications.len().pow(2) / 32)?;
    for (earlier, later) in pairs(applications) {
        if earlier.shape == later.shape && earlier.values == later.values {
            rewrite(algebra, branch, later, arguments(&earlier.term))?;
        }
        let wholes = [earlier, later].map(|application| undivided(&application.term));
        if wholes[0] == wholes[1]
            && branch.tried.insert(vec![earlier.term.equals(&later.term)])
            && let Some(equal) = branch.show(algebra, &earlier.term.equals(&later.term))?
        {
            branch.add(algebra, &equal, 0)?;
        }
    }
    for application in applications.iter().filter(|own| !matches!(own.term.form(), Form::Divide | Form::Remainder)) {
        if algebra.is_deferred(&application.term) {
            continue;
        }
        // Only a count, an exponent or an index gains by a constant.
        let place = usize::from(matches!(application.term.form(), Form::Power | Form::Over(_)));
        let is_exponent = *application.term.form() == Form::Power && branch.depth > application.generation;
        if application.values[place].as_constant().is_some() || is_exponent {
            let mut simpler = arguments(&application.term);
            simpler[place] = algebra.term(&application.values[place]);
            rewrite(algebra, branch, application, simpler)?;
        }
    }
    Ok(())
}

/// x and 100, for both `x/10/10` and `x/100`.
fn undivided(term: &Term) -> (&Term, BigInt) {
    match (term.form(), term.parts()) {
        (Form::Divide, [dividend, divisor]) if let Some(divisor) = divisor.as_integer() => {
            let (whole, earlier) = undivided(dividend);
            (whole, earlier * divisor)
        }
        _ => (term, BigInt::from(1)),
    }
}

fn rewrite(algebra: &mut Algebra, branch: &mut Branch, application: &Application, others: Vec<Term>) -> Ruled<()> {
    let own = arguments(&application.term);
    if own == others || !branch.tried.insert([std::slice::from_ref(&application.term), &others].concat()) {
        return Ok(());
    }
    let mut equations = Vec::new();
    for (own, other) in own.iter().zip(&others) {
        let (_, added) = branch.numbers.value(algebra, &other.minus(own))?;
        equations.push((own != other).then(|| algebra.combine(own.equals(other), negated(added))).transpose()?);
    }
    let (rewritten, equation) = algebra.rewrite(&application.term, &equations)?;
    let is_guess = others.iter().zip(&own).any(|(other, own)| other != own && other.as_integer().is_none());
    branch.meet(algebra, &rewritten, application.generation + u8::from(is_guess))?;
    branch.numbers.insert(algebra, equation)
}

/// That the arguments of two atoms are equal, if they are so in a solution that gives the atoms different values.
pub fn coincidence(algebra: &mut Algebra, branch: &mut Branch, applications: &[Application]) -> Ruled<Option<Term>> {
    let Some(solution) = branch.numbers.solutions.first().cloned() else { return Ok(None) };
    for (earlier, later) in pairs(applications).filter(|(earlier, later)| earlier.shape == later.shape) {
        let agree = |(left, right): (&Polynomial, &Polynomial)| solution.value(left) == solution.value(right);
        if earlier.values == later.values || !earlier.values.iter().zip(&later.values).all(agree) {
            continue;
        }
        let (gap, _) = branch.numbers.value(algebra, &earlier.term.minus(&later.term))?;
        let sides = arguments(&earlier.term).into_iter().zip(arguments(&later.term));
        let equations: Vec<Term> = sides.filter(|(a, b)| a != b).map(|(a, b)| a.equals(&b)).collect();
        if !solution.value(&gap).is_zero() && branch.tried.insert(equations.clone()) {
            return Ok(Some(conjunction(&equations)));
        }
    }
    Ok(None)
}

/// Notes that two powers of one base differ by a power, and that two sums of one length may agree term by term.
pub fn compare(branch: &mut Branch, applications: &[Application]) -> Ruled<()> {
    for (earlier, later) in pairs(applications).filter(|(a, b)| a.generation == 0 && b.generation == 0) {
        let [first, second] = [&earlier.term, &later.term];
        let mut laws = Vec::new();
        match first.form() {
            form if form != second.form() => {}
            Form::Power if first.parts()[0] == second.parts()[0] => {
                for (j, k) in [(&first.parts()[1], &second.parts()[1]), (&second.parts()[1], &first.parts()[1])] {
                    laws.push((Law::PowerOfSum(first.parts()[0].clone(), j.clone(), k.minus(j)), Splitting::Never));
                }
            }
            Form::Over(_) if earlier.values[1] == later.values[1] => {
                let law = Law::Termwise { first: first.clone(), second: second.clone(), shift: Term::from(0) };
                laws.push((law, Splitting::Late));
            }
            _ => {}
        }
        if !laws.is_empty() && branch.tried.insert(vec![first.minus(second)]) {
            for (law, splitting) in laws {
                branch.prospects.push(Prospect::guess(law, splitting, 0)?);
            }
        }
    }
    Ok(())
}

/// Notes the values at which each universal fact may help.
pub fn specialise(algebra: &mut Algebra, branch: &mut Branch, applications: &[Application]) -> Ruled<()> {
    for (fact, generation) in branch.universals.clone() {
        let every = fact.conclusion();
        let mut values = matches(algebra, every, applications)?;
        // Other values are guesses, unless there is nothing else to go on.
        let lateness = u8::from(!values.is_empty() || algebra.laziness.is_some());
        let notable = branch.notable.iter().chain(&every.parts()[..2]);
        values.extend(notable.map(|value| (value.clone(), generation + lateness)));
        let symbols = branch.atom_terms(algebra).into_iter().filter(|(atom, _)| atom.parts().is_empty());
        values.extend(symbols.map(|(symbol, _)| (symbol, generation + 1)));
        let (length, _) = branch.numbers.value(algebra, &every.parts()[1].minus(&every.parts()[0]))?;
        let length = length.as_constant().and_then(|length| length.to_usize()).filter(|n| *n <= MAX_SPELLED_OUT);
        values.extend((1..length.unwrap_or(0)).map(|place| (every.parts()[0].plus(&place.into()), generation + 1)));
        for (value, depth) in values.into_iter().filter(|(_, depth)| *depth <= branch.depth) {
            let value = algebra.normal(&value).map(|(value, _)| algebra.term(&value))?;
            if branch.tried.insert(vec![every.clone(), value.clone()]) {
                let law = Law::Specialise { every: every.clone(), value };
                branch.prospects.push(Prospect::sure(law, Splitting::Late, depth + 1)?);
            }
        }
    }
    Ok(())
}

/// The values that make an atom of a universal fact like one that has been met, each with the depth that it needs.
fn matches(algebra: &mut Algebra, every: &Term, applications: &[Application]) -> Ruled<Vec<(Term, u8)>> {
    let variable = Symbol::number("#every");
    let number = algebra.atoms.number(&variable.term());
    let mut patterns = BTreeSet::new();
    collect_atoms(algebra, &every.at(&variable.term()), &mut patterns)?;
    let mut values = Vec::new();
    for pattern in patterns.into_iter().map(|pattern| algebra.atom_term(pattern)).collect::<Vec<_>>() {
        let own_shape = shape(&pattern);
        let own = arguments(&pattern);
        for application in applications.iter().filter(|application| application.shape == own_shape) {
            let met = arguments(&application.term);
            let is_named = matches!(pattern.form(), Form::Entry | Form::Call(_));
            if !is_named && own.iter().zip(&met).any(|(own, met)| own != met && !own.mentions(&variable)) {
                continue;
            }
            for (own, met) in own.iter().zip(&met) {
                let own = algebra.expand(own)?;
                let Some(slope) = own.0.get(&Monomial(vec![(number, 1)])) else { continue };
                let gap = difference(&algebra.expand(met)?, &difference(&own, &atom(number).scaled(slope)));
                let value = gap.0.iter().map(|(monomial, coefficient)| (monomial.clone(), coefficient / slope));
                let is_lazy = algebra.laziness.is_some();
                let value = if gap.0.values().all(|coefficient: &BigInt| coefficient.is_multiple_of(slope)) {
                    Some(algebra.term(&Polynomial(value.collect())))
                } else {
                    let is_wanted = is_lazy && is_named;
                    is_wanted.then(|| algebra.term(&gap).join(Form::Divide, &slope.clone().into()))
                };
                let value = value.filter(|value| !value.mentions(&variable) && !value.mentions(&inner_variable()));
                // A fact about each card and its neighbour would otherwise lead from one to the next for ever.
                let depth = application.generation.saturating_sub(u8::from(!is_lazy));
                values.extend(value.map(|value| (value, depth)));
            }
        }
    }
    Ok(values)
}

fn inner_variable() -> Symbol {
    Symbol::number("#inner")
}

/// The normal atoms of a proposition or number, with those inside them.
fn collect_atoms(algebra: &mut Algebra, term: &Term, atoms: &mut BTreeSet<usize>) -> Ruled<()> {
    algebra.work.spend(1)?;
    let mut inner = Vec::new();
    match term.form() {
        _ if term.sort() == Sort::Number => {
            for number in atoms_of(&algebra.normal(term)?.0).filter(|number| atoms.insert(*number)) {
                inner.extend(arguments(&algebra.atom_term(number)));
            }
        }
        Form::Call(_) => inner.push(body(term)),
        Form::Over(_) => inner.push(term.at(&inner_variable().term())),
        _ => inner.extend_from_slice(term.parts()),
    }
    inner.iter().try_for_each(|part| collect_atoms(algebra, part, atoms))
}
