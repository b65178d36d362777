//! Takes a theorem through its steps. It proposes; the kernel decides, and `accept` confirms that what the kernel
//! proved is what was stated.

use super::context::{Citation, Context, Lemma};
use super::demands::Demands;
use super::induction::{is_count, recursions};
use super::logic::{both, conjoin, conjunction, conjuncts, implication, imply, parts};
use super::obstacle::{Obstacle, refused, unjustified};
use super::proof::{Proof, Proved};
use super::rejection::Rejection;
use super::search::{Algebra, Effort, MAX_MODULUS};
use super::strategy::{Outcome, Strategy};
use super::translate::{self, Translator};
use super::trial::{self, POINTS};
use crate::kernel::{Fact, Form, Refusal, Ruled, Sort, Symbol, Term};
use crate::language::items::{Thesis, Use};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind};
use crate::sweep::Budget;
use crate::words::commas;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

type Progress<T> = Result<T, Obstacle>;

/// The proof of one theorem, under way.
pub struct Prover<'a, 'l> {
    translator: &'l mut Translator<'a>,
    thesis: &'a Thesis,
    variables: Vec<Symbol>,
    algebra: Algebra,
    context: Context,
    /// For each of the context's citations of a theorem, that theorem's name.
    used_names: Vec<&'a str>,
    inductions: Vec<Symbol>,
    demands: Demands,
    met: Vec<Lemma>,
    /// The demands that the theorems it uses have met.
    met_elsewhere: Vec<Citation>,
    pub steps: Vec<Proved>,
    /// The step that was rejected.
    pub failed: Option<(Term, Span)>,
}

impl<'a, 'l> Prover<'a, 'l> {
    pub fn new(translator: &'l mut Translator<'a>, thesis: &'a Thesis, budget: Budget) -> Self {
        Self {
            translator,
            thesis,
            variables: thesis.variables.iter().map(translate::symbol).collect(),
            algebra: Algebra::new(budget),
            context: Context::default(),
            used_names: Vec::new(),
            inductions: Vec::new(),
            demands: Demands::default(),
            met: Vec::new(),
            met_elsewhere: Vec::new(),
            steps: Vec::new(),
            failed: None,
        }
    }

    pub fn prove(&mut self, id: &'a str, span: Span, earlier: &BTreeMap<usize, Proof>) -> Progress<Proof<'a>> {
        let thesis = self.thesis;
        let scope: Vec<Term> = self.variables.iter().map(Symbol::term).collect();
        let naturals = thesis.variables.iter().zip(&scope).filter(|(own, _)| own.is_natural && !own.is_sequence);
        let signs: Vec<Term> = naturals.map(|(_, variable)| Term::from(0).at_most(variable)).collect();
        let given: Vec<Term> =
            thesis.given.iter().map(|own| self.translator.condition(own, &scope)).collect::<Progress<_>>()?;
        let shown: Vec<Term> =
            thesis.shown.iter().map(|own| self.translator.condition(own, &scope)).collect::<Progress<_>>()?;
        self.context.hypotheses = given.iter().chain(&signs).flat_map(conjuncts).collect();
        self.context.cases = thesis.cases.iter().map(|case| self.case(case, &scope)).collect::<Progress<_>>()?;
        let uses = thesis.uses.iter().map(|used| self.cite(used, &scope, earlier)).collect::<Progress<_>>()?;
        self.inductions = self.induction_variables(&conjunction(&shown));

        let mut pending = VecDeque::new();
        for (number, condition) in thesis.shown.iter().enumerate() {
            pending
                .extend(self.translator.steps(condition, &scope)?.into_iter().map(|(goal, span)| (goal, span, number)));
        }
        while !pending.is_empty() {
            self.step(&mut pending)?;
        }
        for (hypothesis, condition) in given.iter().zip(&thesis.given) {
            self.meet_demands(hypothesis, condition.span)?;
        }
        let whole = self.accept(&[&signs[..], &given].concat(), &shown).map_err(refused(span))?;
        Ok(Proof {
            id,
            thesis,
            variables: self.variables.clone(),
            is_contradictory: self.is_contradictory().map_err(refused(span))?,
            signs,
            given,
            shown,
            cases: self.context.cases.clone(),
            uses,
            steps: self.steps.clone(),
            demands: self.met.clone(),
            whole,
        })
    }

    fn case(&mut self, case: &Expr, scope: &[Term]) -> Progress<Term> {
        let term = self.translator.term(case, scope)?;
        if term.sort() == Sort::Proposition {
            return Ok(term);
        }
        if let (Form::Remainder, [dividend, divisor]) = (term.form(), term.parts())
            && let Some(modulus) =
                self.algebra.constant(divisor).filter(|m| (1.into()..=MAX_MODULUS.into()).contains(m))
        {
            return Ok(dividend.join(Form::Remainder, &modulus.into()));
        }
        Err(Obstacle::Bad(case.span.fault(format!(
            "cases go by a condition, or by a remainder such as `n % 6` with a divisor from 1 to {}",
            commas(MAX_MODULUS)
        ))))
    }

    /// Adds the steps of an earlier theorem, at these arguments, to what is known.
    fn cite(
        &mut self,
        used: &'a Use,
        scope: &[Term],
        earlier: &BTreeMap<usize, Proof>,
    ) -> Progress<(usize, Vec<Term>)> {
        let span = used.name.span;
        let proof = earlier.get(&used.item).ok_or_else(|| unjustified(span, "that theorem was not proved"))?;
        let mut values = Vec::new();
        for (variable, argument) in proof.variables.iter().zip(&used.arguments) {
            let value = self.translator.term(argument, scope)?;
            if !value.sort().fits(variable.sort) {
                let needs = |kind: &str| format!("that theorem needs {kind} for `{}`", variable.name);
                return Err(match (variable.sort, value.sort()) {
                    (Sort::Number, _) => Obstacle::Bad(span.fault(needs("a number"))),
                    (_, Sort::Sequence) => unjustified(span, &needs("a `nat seq`")),
                    _ => Obstacle::Bad(span.fault(needs("a sequence"))),
                });
            }
            values.push((variable.clone(), value));
        }
        self.met_elsewhere
            .extend(proof.demands.iter().map(|lemma| Citation { lemma: lemma.clone(), values: values.clone() }));
        for step in &proof.steps {
            self.context.used.push(Citation { lemma: step.lemma.clone(), values: values.clone() });
            self.used_names.push(&used.name.text);
        }
        Ok((used.item, values.into_iter().map(|(_, value)| value).collect()))
    }

    /// The variable of `by induction on`. With none, a theorem that names one recursion in two ways may use any.
    fn induction_variables(&self, shown: &Term) -> Vec<Symbol> {
        let numbers = |slots: &[Symbol]| slots.iter().filter(|own| own.sort == Sort::Number).cloned().collect();
        if let Some(Expr { kind: Kind::Variable(slot), .. }) = &self.thesis.induction {
            return numbers(&self.variables[*slot..=*slot]);
        }
        let kinds: HashSet<Form> = recursions(shown).iter().map(|recursion| recursion.form().clone()).collect();
        let counts = self.variables.iter().filter(|variable| kinds.len() > 1 && is_count(shown, variable));
        numbers(&counts.cloned().collect::<Vec<_>>())
    }

    /// Proves the first of the steps, each of which has its place and the number of its `show`. An induction may need
    /// to take the later ones along.
    fn step(&mut self, pending: &mut VecDeque<(Term, Span, usize)>) -> Progress<()> {
        let (goal, span, show) = pending[0].clone();
        self.meet_demands(&goal, span)?;
        let mut counts = vec![1];
        if self.thesis.induction.is_some() {
            counts.extend([pending.iter().take_while(|(.., own)| *own == show).count(), pending.len()]);
            counts.dedup();
        }
        let first = |count: &usize| pending.iter().take(*count).map(|(goal, ..)| goal.clone()).collect::<Vec<_>>();
        let goals: Vec<Term> = counts.iter().map(|count| conjunction(&first(count))).collect();
        let (fact, scheme) = match self.search(&goals, span)? {
            Outcome::Proved(fact, scheme) => (fact, scheme),
            outcome => {
                self.failed = Some((goal.clone(), span));
                return Err(Obstacle::Unproved(span.fault(self.rejection().of_step(&goal, outcome))));
            }
        };
        let place = goals.iter().position(|goal| goal == fact.conclusion()).unwrap_or(0);
        let induction = scheme.map(|scheme| (scheme, goals[place].clone()));
        let together = if place == 0 { Ok(fact) } else { Lemma::of(&fact).and_then(|lemma| lemma.reopened()) };
        let parts = together.and_then(|together| parts(&together)).map_err(refused(span))?;
        for (number, (goal, span, _)) in pending.drain(..counts[place]).enumerate() {
            if number > 0 {
                self.meet_demands(&goal, span)?;
            }
            let lemma = parts.get(&goal).ok_or(Refusal::Mismatch).and_then(Lemma::of).map_err(refused(span))?;
            self.context.steps.push(Citation { lemma: lemma.clone(), values: Vec::new() });
            self.steps.push(Proved { lemma, span, induction: induction.clone() });
        }
        Ok(())
    }

    fn search(&mut self, goals: &[Term], span: Span) -> Progress<Outcome> {
        let mut strategy = Strategy {
            algebra: &mut self.algebra,
            context: &self.context,
            inductions: &self.inductions,
            is_induction_first: self.thesis.induction.is_some(),
            goals,
        };
        let outcome = strategy.run();
        if !matches!(outcome, Ok(Outcome::Proved(..) | Outcome::False(_))) && self.algebra.budget.check().is_err() {
            let mut fault = span.out_of_time();
            fault.message = "gave up on this step when its --budget ran out".to_owned();
            return Err(Obstacle::Bad(fault));
        }
        outcome.map_err(refused(span))
    }

    fn rejection(&mut self) -> Rejection<'_> {
        let Self { algebra, context, variables, used_names, thesis, inductions, .. } = self;
        let induction = thesis.induction.as_ref().map(|_| inductions.first());
        Rejection { algebra, context, variables, used_names, induction }
    }

    /// Proves that a proposition has a value.
    fn meet_demands(&mut self, proposition: &Term, span: Span) -> Progress<()> {
        for demand in self.demands.of(proposition).map_err(refused(span))? {
            if self.met.iter().any(|met| met.gives == demand.proposition) {
                continue;
            }
            let is_the_same = |met: &&Citation| met.lemma.gives.substitute(&met.values) == demand.proposition;
            let used = self.context.used.len();
            self.context.used.extend(self.met_elsewhere.iter().filter(is_the_same).cloned());
            let outcome = self.search(std::slice::from_ref(&demand.proposition), span);
            self.context.used.truncate(used);
            match outcome? {
                Outcome::Proved(fact, _) if *fact.conclusion() != demand.proposition => {
                    return Err(refused(span)(Refusal::Mismatch));
                }
                Outcome::Proved(fact, _) => self.met.push(Lemma::of(&fact).map_err(refused(span))?),
                outcome => return Err(unjustified(span, &self.rejection().of_demand(&demand, outcome))),
            }
        }
        Ok(())
    }

    /// A theorem counts only if the kernel proved that very statement, with no hypothesis left.
    fn accept(&self, hypotheses: &[Term], shown: &[Term]) -> Ruled<Fact> {
        let steps = self.steps.iter().map(|step| Ok((step.lemma.gives.clone(), step.lemma.reopened()?)));
        let steps: HashMap<Term, Fact> = steps.collect::<Ruled<_>>()?;
        let shows: Vec<Fact> = shown.iter().map(|show| assemble(show, &steps)).collect::<Ruled<_>>()?;
        let whole = imply(hypotheses, &conjoin(&shows)?)?;
        let statement = implication(&conjunction(hypotheses), &conjunction(shown));
        let is_as_stated = *whole.conclusion() == statement && whole.hypotheses().is_empty();
        if is_as_stated { Ok(whole) } else { Err(Refusal::Mismatch) }
    }

    fn is_contradictory(&mut self) -> Ruled<bool> {
        let absurd = Term::absurd();
        let is_met =
            trial::counterexample(&self.context.hypotheses, &absurd, POINTS / 100, self.algebra.budget).is_some();
        Ok(!is_met && self.context.prove(&mut self.algebra, &absurd, Effort::FAIR)?.is_some())
    }
}

fn assemble(proposition: &Term, steps: &HashMap<Term, Fact>) -> Ruled<Fact> {
    match (steps.get(proposition), proposition.form(), proposition.parts()) {
        (Some(step), ..) => Ok(step.clone()),
        (None, Form::And, [left, right]) => both(&assemble(left, steps)?, &assemble(right, steps)?),
        _ => Err(Refusal::Mismatch),
    }
}
