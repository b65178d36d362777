//! Drives the kernel through a theorem's steps. It proposes; the kernel decides, and `accept` confirms that what the
//! kernel proved is what was stated.

use super::cofactors;
use super::smt::Obligation;
use super::translate::{Meaning, Obstacle, Translator};
use super::trial;
use crate::kernel::{self, Fact, MAX_WORK, Polynomial, Refusal, Ruled, Substitution, Term, Theorem, Variable, Work};
use crate::language::source::{Source, Span};
use crate::language::tree::{Definition, Expr, Kind, Thesis, Use};
use crate::words::{commas, excerpt};
use num_integer::Integer;
use std::collections::BTreeSet;

/// The most equations of powers and recursions that one step may draw on.
const MAX_UNFOLDINGS: usize = 200;

/// A proved theorem, for later ones to use.
pub struct Lemma {
    /// Each with whether it is a sequence.
    variables: Vec<(Variable, bool)>,
    pub steps: Vec<Theorem>,
}

pub struct Prover<'a> {
    statement: &'a Thesis,
    source: &'a Source,
    variables: Vec<Variable>,
    given: Vec<Fact>,
    known: Vec<Theorem>,
    /// The search's effort, which is shared by all steps.
    work: Work,
    place: Span,
    obligations: &'a mut Vec<Obligation>,
}

/// A step that the search could not close.
struct Gap {
    stage: &'static str,
    left_over: Term,
}

pub fn prove<'l>(
    statement: &Thesis,
    source: &Source,
    definitions: &[Definition],
    lemma: impl Fn(usize) -> Option<&'l Lemma>,
    obligations: &mut Vec<Obligation>,
) -> Result<Lemma, Obstacle> {
    let (mut variables, mut scope) = (Vec::new(), Vec::new());
    for declared in &statement.variables {
        let variable = Variable { name: (*declared.name.text).into(), is_natural: declared.is_natural };
        variables.push(variable.clone());
        scope.push(if declared.is_sequence {
            Meaning::Sequence(variable)
        } else {
            Meaning::Integer(Term::Variable(variable))
        });
    }
    let (work, place) = (Work(2 * MAX_WORK), Span::default());
    let mut prover =
        Prover { statement, source, variables, given: Vec::new(), known: Vec::new(), work, place, obligations };
    let mut translator = Translator::new(definitions);
    for condition in &statement.given {
        for (fact, place) in translator.facts(condition, &scope)? {
            fact.excess(Term::from(0)).polynomial(&mut prover.work).map_err(refused(place))?;
            prover.known.push(kernel::assume(fact.clone()).map_err(refused(place))?);
            prover.given.push(fact);
        }
    }
    for Use { item, name, arguments, .. } in &statement.uses {
        let place = &name.span;
        let lemma =
            lemma(*item).ok_or_else(|| Obstacle::Unproved(place.fault("not justified: that theorem was rejected")))?;
        prover.place = *place;
        prover.apply(lemma, translator.arguments(arguments, &scope)?)?;
    }
    let mut steps = Vec::new();
    for condition in &statement.shown {
        for (fact, place) in translator.facts(condition, &scope)? {
            prover.place = place;
            steps.push(prover.step(fact)?);
        }
    }
    let kinds = statement.variables.iter().map(|variable| variable.is_sequence);
    Ok(Lemma { variables: prover.variables.into_iter().zip(kinds).collect(), steps })
}

fn refused(place: Span) -> impl Fn(Refusal) -> Obstacle {
    move |refusal| match refusal {
        Refusal::TooLarge => Obstacle::Bad(place.fault(format!(
            "multiplying this out passes the kernel's limit of {} products of terms",
            commas(MAX_WORK)
        ))),
        Refusal::NotNatural(term) => Obstacle::Unproved(place.fault(format!(
            "not justified: `{}` might be negative. Exponents, lengths of sums and variables of induction must be \
             built from `: nat` variables without subtraction",
            excerpt(&term.expand().map_or(term, |polynomial| polynomial.term()).to_string())
        ))),
        Refusal::IllFormed | Refusal::Mismatch => {
            Obstacle::Unproved(place.fault("not justified: the kernel refused this step"))
        }
    }
}

impl Prover<'_> {
    /// Adds the steps of an earlier theorem, for these arguments, to what is known.
    fn apply(&mut self, lemma: &Lemma, arguments: Vec<Meaning>) -> Result<(), Obstacle> {
        let (mut substitution, refused) = (Substitution::default(), refused(self.place));
        for ((variable, is_sequence), argument) in lemma.variables.iter().cloned().zip(arguments) {
            match argument {
                _ if is_sequence != matches!(argument, Meaning::Sequence(_)) => {
                    let kind = if is_sequence { "a sequence" } else { "a number" };
                    return Err(Obstacle::Bad(
                        self.place.fault(format!("that theorem needs {kind} for `{}`", variable.name)),
                    ));
                }
                Meaning::Integer(term) => drop(substitution.integers.insert(variable, term)),
                Meaning::Sequence(sequence) => drop(substitution.sequences.insert(variable, sequence)),
            }
        }
        for step in &lemma.steps {
            let copied = |term: &Term| match term {
                Term::Variable(variable) => substitution.integers.get(variable).map_or(1, Term::size),
                _ => 1,
            };
            for term in step.hypotheses().iter().chain([step.conclusion()]).flat_map(Fact::terms) {
                pay_for(term, &copied, &mut self.work).map_err(&refused)?;
            }
            let mut instance = kernel::instantiate(step, &substitution).map_err(&refused)?;
            instance.conclusion().excess(Term::from(0)).polynomial(&mut self.work).map_err(&refused)?;
            for hypothesis in instance.hypotheses().clone() {
                let proof = self.derive(&hypothesis, self.known.clone(), "a hypothesis").map_err(&refused)?;
                let needs = format!("not justified: that theorem needs `{}`", excerpt(&hypothesis.to_string()));
                let proof = proof.map_err(|_| Obstacle::Unproved(self.place.fault(needs)))?;
                instance = kernel::discharge(&instance, &proof).map_err(&refused)?;
            }
            self.known.push(instance);
        }
        Ok(())
    }

    fn step(&mut self, goal: Fact) -> Result<Theorem, Obstacle> {
        let (refused, recorded) = (refused(self.place), self.obligations.len());
        goal.terms().into_iter().try_for_each(Term::check).map_err(&refused)?;
        let mut proof = self.derive(&goal, self.known.clone(), "the step").map_err(&refused)?;
        if proof.is_err()
            && let Some(theorem) = self.by_cancelling(&goal, recorded)
        {
            proof = Ok(theorem);
        }
        if let (Err(_), &Some(Expr { kind: Kind::Variable(slot), span: place })) = (&proof, &self.statement.induction) {
            if !self.variables[slot].is_natural || self.statement.variables[slot].is_sequence {
                return Err(Obstacle::Unproved(
                    place.fault("not justified: induction needs a variable marked `: nat`"),
                ));
            }
            self.obligations.truncate(recorded);
            proof = self.induct(&goal, &self.variables[slot].clone()).map_err(&refused)?;
        }
        let theorem = proof.map_err(|gap| Obstacle::Unproved(self.place.fault(self.explain(&goal, gap))))?;
        self.accept(&goal, &theorem).map_err(refused)?;
        self.known.push(theorem.clone());
        Ok(theorem)
    }

    /// A step counts only if the kernel proved that very fact, from nothing but what was given.
    fn accept(&self, goal: &Fact, theorem: &Theorem) -> Ruled<()> {
        let as_stated =
            theorem.conclusion() == goal && theorem.hypotheses().iter().all(|fact| self.given.contains(fact));
        if as_stated { Ok(()) } else { Err(Refusal::Mismatch) }
    }

    /// Tries the goal times the leading coefficients of what was given, and cancels them again.
    fn by_cancelling(&mut self, goal: &Fact, recorded: usize) -> Option<Theorem> {
        let leading = |fact: &Fact| fact.excess(Term::from(0)).expand().ok()?.0.into_values().next_back();
        let factor = self.given.iter().filter_map(leading).reduce(|all, next| all.lcm(&next))?;
        let failed = self.obligations.split_off(recorded);
        let scaled = (factor.bits() > 1)
            .then(|| self.derive(&goal.scaled(&factor), self.known.clone(), "a multiple of the step"));
        let Some(Ok(Ok(scaled))) = scaled else {
            self.obligations.splice(recorded.., failed);
            return None;
        };
        kernel::cancel(goal.clone(), &factor, &scaled).ok()
    }

    fn induct(&mut self, goal: &Fact, k: &Variable) -> Ruled<Result<Theorem, Gap>> {
        let is_free = |theorem: &&Theorem| !theorem.hypotheses().iter().any(|fact| fact.mentions(k));
        let usable: Vec<Theorem> = self.known.iter().filter(is_free).cloned().collect();
        let at = |value: Term| -> Ruled<(Fact, Vec<Theorem>)> {
            let substitution = Substitution::of(k, value);
            let known = usable.iter().map(|theorem| kernel::instantiate(theorem, &substitution));
            Ok((goal.substitute(&substitution), known.collect::<Ruled<_>>()?))
        };
        let ((first, known_first), (next, mut known)) =
            (at(Term::from(0))?, at(Term::Variable(k.clone()).successor())?);
        let base = match self.derive(&first, known_first, "the base case of the induction")? {
            Ok(base) => base,
            gap => return Ok(gap),
        };
        known.extend(usable.iter().filter(|theorem| theorem.conclusion().mentions(k)).cloned());
        known.push(kernel::assume(goal.clone())?);
        match self.derive(&next, known, "the step of the induction")? {
            Ok(step) => kernel::induct(goal.clone(), k, &base, &step).map(Ok),
            gap => Ok(gap),
        }
    }

    /// Looks for cofactors that give the goal from what is known, and hands them to the kernel.
    fn derive(&mut self, goal: &Fact, known: Vec<Theorem>, stage: &'static str) -> Ruled<Result<Theorem, Gap>> {
        let difference = goal.excess(Term::from(0)).polynomial(&mut self.work)?;
        let mut premises = if difference.0.is_empty() { Vec::new() } else { known };
        let mut generators = vec![goal.modulus.polynomial(&mut self.work)?];
        let (mut seen, mut kept) = (BTreeSet::new(), Vec::new());
        premises.reverse();
        premises.extend(unfoldings(&difference, &mut seen, &mut self.work)?);
        premises.extend(unfoldings(&generators[0], &mut seen, &mut self.work)?);
        while let Some(premise) = premises.pop() {
            let generator = premise.conclusion().excess(Term::Quotient(kept.len())).polynomial(&mut self.work)?;
            if !generator.0.is_empty() {
                premises.extend(unfoldings(&generator, &mut seen, &mut self.work)?);
                generators.push(generator);
                kept.push(premise);
            }
        }
        let mut effort = Work(self.work.0 / 8);
        let found = cofactors::reduce(difference, &generators, &mut effort);
        self.work.spend(self.work.0 / 8 - effort.0)?;

        let mut cofactors = found.cofactors.into_iter().map(|mut cofactor| {
            cofactor.0.values_mut().for_each(|coefficient| *coefficient = -&*coefficient);
            cofactor.term()
        });
        let multiple = cofactors.next().unwrap_or(Term::from(0));
        let premises: Vec<(Term, Theorem)> = cofactors.zip(kept).collect();
        let facts =
            premises.iter().map(|(cofactor, premise)| (cofactor.clone(), premise.conclusion().clone())).collect();
        self.obligations.push(Obligation {
            line: self.source.line(self.place),
            stage,
            goal: goal.clone(),
            multiple: multiple.clone(),
            premises: facts,
        });
        if !found.value.0.is_empty() {
            return Ok(Err(Gap { stage, left_over: found.value.term() }));
        }
        kernel::combine(goal.clone(), &multiple, &premises).map(Ok)
    }

    fn explain(&self, goal: &Fact, Gap { stage, left_over }: Gap) -> String {
        let left_over = format!("In {stage}, `{}` is left over", excerpt(&left_over.to_string()));
        if let Some(values) = trial::counterexample(&self.statement.variables, &self.given, goal) {
            return format!("false{values}. {left_over}");
        }
        let is_free = |variable: &Variable| !self.given.iter().any(|fact| fact.mentions(variable));
        let natural =
            self.variables.iter().find(|variable| variable.is_natural && goal.mentions(variable) && is_free(variable));
        let advice = match natural.filter(|_| self.statement.induction.is_none()) {
            Some(variable) => format!("`by induction on {}`", variable.name),
            None => "smaller steps, or `using` an earlier theorem".to_owned(),
        };
        format!("not justified, though no counterexample was found. {left_over}. Try {advice}")
    }
}

/// Pays for a term with its parts replaced, before a rule builds it.
fn pay_for(term: &Term, cost: &impl Fn(&Term) -> u64, work: &mut Work) -> Ruled<()> {
    work.spend(cost(term))?;
    term.parts().iter().try_for_each(|part| pay_for(part, cost, work))
}

/// The kernel's equations for the powers and recursions of a polynomial that have not been seen yet.
fn unfoldings(polynomial: &Polynomial, seen: &mut BTreeSet<Term>, work: &mut Work) -> Ruled<Vec<Theorem>> {
    let mut equations = Vec::new();
    for (atom, _) in polynomial.0.keys().flat_map(|monomial| &monomial.0) {
        if seen.len() == MAX_UNFOLDINGS
            || !matches!(**atom, Term::Power(_) | Term::Fold(_))
            || !seen.insert(Term::clone(atom))
        {
            continue;
        }
        let equation = match atom.parts() {
            [base, exponent] => kernel::split_power(base.clone(), exponent.clone()),
            [count, start, step] if count == &Term::from(0) => kernel::fold_start(start.clone(), step.clone()),
            [count, start, step] => {
                let size = atom.size();
                pay_for(step, &|term| if matches!(term, Term::Index(_) | Term::Previous(_)) { size } else { 1 }, work)?;
                let fewer = Term::Sum(vec![count.clone(), Term::from(-1)]).expand()?.term();
                kernel::fold_step(fewer, start.clone(), step.clone())
            }
            _ => continue,
        };
        match equation {
            Err(Refusal::NotNatural(_)) => {}
            equation => equations.push(equation?),
        }
    }
    Ok(equations)
}
