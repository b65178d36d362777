//! Takes a theorem through its steps. It proposes; the kernel decides, and `accept` confirms that what the kernel
//! proved is what was stated.

use super::context::{Citation, Context, Lemma};
use super::counterexample::{self, TRIALS};
use super::definedness::SideConditions;
use super::diagnosis::Diagnosis;
use super::error::{ProofError, ProofResult, refused, unjustified};
use super::induction::{is_count, recursions};
use super::logic::{both, conjoin, conjunction, conjuncts, implication, imply, parts};
use super::proof::{Proof, Step};
use super::search::{Algebra, Effort, MAX_MODULUS};
use super::strategy::{Outcome, Strategy};
use super::translate::{self, Translator};
use crate::kernel::{Fact, Form, Refusal, Ruled, Sort, Symbol, Term};
use crate::language::items::{Theorem, Use};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind};
use crate::sweep::Budget;
use crate::words::commas;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

/// The proof of one theorem, under way.
pub struct Prover<'a, 'l> {
    translator: &'l mut Translator<'a>,
    theorem: &'a Theorem,
    variables: Vec<Symbol>,
    algebra: Algebra,
    context: Context,
    /// For each of the context's citations of a theorem, that theorem's name.
    used_names: Vec<&'a str>,
    inductions: Vec<Symbol>,
    side_conditions: SideConditions,
    proved_conditions: Vec<Lemma>,
    /// The side conditions that the theorems it uses have proved.
    cited_conditions: Vec<Citation>,
    pub steps: Vec<Step>,
    /// The step that was rejected.
    pub failed: Option<(Term, Span)>,
}

impl<'a, 'l> Prover<'a, 'l> {
    pub fn new(translator: &'l mut Translator<'a>, theorem: &'a Theorem, budget: Budget) -> Self {
        Self {
            translator,
            theorem,
            variables: theorem.variables.iter().map(translate::symbol).collect(),
            algebra: Algebra::new(budget),
            context: Context::default(),
            used_names: Vec::new(),
            inductions: Vec::new(),
            side_conditions: SideConditions::default(),
            proved_conditions: Vec::new(),
            cited_conditions: Vec::new(),
            steps: Vec::new(),
            failed: None,
        }
    }

    pub fn prove(&mut self, id: &'a str, span: Span, earlier: &BTreeMap<usize, Proof>) -> ProofResult<Proof<'a>> {
        let theorem = self.theorem;
        let mut scope: Vec<Term> = self.variables.iter().map(Symbol::term).collect();
        for (_, value) in &theorem.lets {
            scope.push(self.translator.abbreviation(value, &scope)?);
        }
        let naturals = theorem.variables.iter().zip(&scope).filter(|(own, _)| own.is_natural && !own.is_sequence);
        let signs: Vec<Term> = naturals.map(|(_, variable)| Term::from(0).at_most(variable)).collect();
        let given: Vec<Term> =
            theorem.given.iter().map(|own| self.translator.condition(own, &scope)).collect::<ProofResult<_>>()?;
        let shown: Vec<Term> =
            theorem.shown.iter().map(|own| self.translator.condition(own, &scope)).collect::<ProofResult<_>>()?;
        self.context.hypotheses = given.iter().chain(&signs).flat_map(conjuncts).collect();
        self.context.cases = theorem.cases.iter().map(|case| self.case(case, &scope)).collect::<ProofResult<_>>()?;
        let uses = theorem.uses.iter().map(|used| self.cite(used, &scope, earlier)).collect::<ProofResult<_>>()?;
        self.inductions = self.induction_variables(&conjunction(&shown));

        let mut pending = VecDeque::new();
        for (number, condition) in theorem.shown.iter().enumerate() {
            pending
                .extend(self.translator.steps(condition, &scope)?.into_iter().map(|(goal, span)| (goal, span, number)));
        }
        while !pending.is_empty() {
            self.step(&mut pending)?;
        }
        let spans = theorem.given.iter().map(|condition| condition.span);
        let parts =
            given.iter().zip(spans).flat_map(|(own, span)| conjuncts(own).into_iter().map(move |part| (part, span)));
        self.prove_hypotheses_defined(parts.collect())?;
        for (value, (_, written)) in scope[self.variables.len()..].iter().zip(&theorem.lets) {
            self.prove_defined(value, written.span)?;
        }
        let whole = self.accept(&[&signs[..], &given].concat(), &shown).map_err(refused(span))?;
        Ok(Proof {
            id,
            theorem,
            variables: self.variables.clone(),
            is_contradictory: self.is_contradictory().map_err(refused(span))?,
            signs,
            given,
            shown,
            cases: self.context.cases.clone(),
            uses,
            steps: self.steps.clone(),
            side_conditions: self.proved_conditions.clone(),
            whole,
        })
    }

    fn case(&mut self, case: &Expr, scope: &[Term]) -> ProofResult<Term> {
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
        Err(ProofError::Invalid(case.span.error(format!(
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
    ) -> ProofResult<(usize, Vec<Term>)> {
        let span = used.name.span;
        let proof = earlier.get(&used.item).ok_or_else(|| unjustified(span, "that theorem was not proved"))?;
        let mut values = Vec::new();
        for (variable, argument) in proof.variables.iter().zip(&used.arguments) {
            let value = self.translator.term(argument, scope)?;
            if !value.sort().fits(variable.sort) {
                let needs = |kind: &str| format!("that theorem needs {kind} for `{}`", variable.name);
                return Err(match (variable.sort, value.sort()) {
                    (Sort::Number, _) => ProofError::Invalid(span.error(needs("a number"))),
                    (_, Sort::Sequence) => unjustified(span, &needs("a `nat seq`")),
                    _ => ProofError::Invalid(span.error(needs("a sequence"))),
                });
            }
            values.push((variable.clone(), value));
        }
        self.cited_conditions.extend(
            proof.side_conditions.iter().map(|lemma| Citation { lemma: lemma.clone(), values: values.clone() }),
        );
        for step in &proof.steps {
            self.context.used.push(Citation { lemma: step.lemma.clone(), values: values.clone() });
            self.used_names.push(&used.name.text);
        }
        Ok((used.item, values.into_iter().map(|(_, value)| value).collect()))
    }

    /// The variable of `by induction on`. With none, a theorem that names one recursion in two ways may use any.
    fn induction_variables(&self, shown: &Term) -> Vec<Symbol> {
        let numbers = |slots: &[Symbol]| slots.iter().filter(|own| own.sort == Sort::Number).cloned().collect();
        if let Some(Expr { kind: Kind::Variable(slot), .. }) = &self.theorem.induction {
            return numbers(&self.variables[*slot..=*slot]);
        }
        let kinds: HashSet<Form> = recursions(shown).iter().map(|recursion| recursion.form().clone()).collect();
        let counts = self.variables.iter().filter(|variable| kinds.len() > 1 && is_count(shown, variable));
        numbers(&counts.cloned().collect::<Vec<_>>())
    }

    /// Proves the first pending step. Each has its span and the number of its `show`. An induction may have to be
    /// strengthened with the later steps, and then proves those too.
    fn step(&mut self, pending: &mut VecDeque<(Term, Span, usize)>) -> ProofResult<()> {
        let (goal, span, show) = pending[0].clone();
        self.prove_defined(&goal, span)?;
        let mut counts = vec![1];
        if self.theorem.induction.is_some() {
            counts.extend([pending.iter().take_while(|(.., own)| *own == show).count(), pending.len()]);
            counts.dedup();
        }
        let first = |count: &usize| pending.iter().take(*count).map(|(goal, ..)| goal.clone()).collect::<Vec<_>>();
        let goals: Vec<Term> = counts.iter().map(|count| conjunction(&first(count))).collect();
        let (fact, scheme) = match self.search(&goals, span)? {
            Outcome::Proved(fact, scheme) => (fact, scheme),
            outcome => {
                self.failed = Some((goal.clone(), span));
                return Err(ProofError::Rejected(span.error(self.diagnosis().of_step(&goal, outcome))));
            }
        };
        let place = goals.iter().position(|goal| goal == fact.conclusion()).unwrap_or(0);
        let induction = scheme.map(|scheme| (scheme, goals[place].clone()));
        let together = if place == 0 { Ok(fact) } else { Lemma::of(&fact).and_then(|lemma| lemma.reopened()) };
        let parts = together.and_then(|together| parts(&together)).map_err(refused(span))?;
        for (number, (goal, span, _)) in pending.drain(..counts[place]).enumerate() {
            if number > 0 {
                self.prove_defined(&goal, span)?;
            }
            let lemma = parts.get(&goal).ok_or(Refusal::Mismatch).and_then(Lemma::of).map_err(refused(span))?;
            self.context.steps.push(Citation { lemma: lemma.clone(), values: Vec::new() });
            self.steps.push(Step { lemma, span, induction: induction.clone() });
        }
        Ok(())
    }

    fn search(&mut self, goals: &[Term], span: Span) -> ProofResult<Outcome> {
        let mut strategy = Strategy {
            algebra: &mut self.algebra,
            context: &self.context,
            inductions: &self.inductions,
            is_induction_first: self.theorem.induction.is_some(),
            goals,
        };
        let outcome = strategy.run();
        if !matches!(outcome, Ok(Outcome::Proved(..) | Outcome::False(_))) && self.algebra.budget.check().is_err() {
            let mut fault = span.out_of_time();
            fault.message = "gave up on this step when its --budget ran out".to_owned();
            return Err(ProofError::Invalid(fault));
        }
        outcome.map_err(refused(span))
    }

    fn diagnosis(&mut self) -> Diagnosis<'_> {
        let Self { algebra, context, variables, used_names, theorem, inductions, .. } = self;
        let induction = theorem.induction.as_ref().map(|_| inductions.first());
        Diagnosis { algebra, context, variables, used_names, induction }
    }

    /// A hypothesis may be used only once it is known to be well defined, so none can justify its own divisor.
    fn prove_hypotheses_defined(&mut self, hypotheses: Vec<(Term, Span)>) -> ProofResult<()> {
        let mut doubtful = Vec::new();
        for (hypothesis, span) in hypotheses {
            if !self.side_conditions.of(&hypothesis).map_err(refused(span))?.is_empty() {
                doubtful.push((hypothesis, span));
            }
        }
        let all = self.context.hypotheses.clone();
        self.context.hypotheses.retain(|own| doubtful.iter().all(|(hypothesis, _)| hypothesis != own));
        while !doubtful.is_empty() {
            let mut failure = None;
            let count = doubtful.len();
            for (hypothesis, span) in std::mem::take(&mut doubtful) {
                match self.prove_defined(&hypothesis, span) {
                    Ok(()) => self.context.hypotheses.push(hypothesis),
                    Err(error) => {
                        failure.get_or_insert(error);
                        doubtful.push((hypothesis, span));
                    }
                }
            }
            if let Some(error) = failure.filter(|_| doubtful.len() == count) {
                return Err(error);
            }
        }
        self.context.hypotheses = all;
        Ok(())
    }

    /// Proves the side conditions under which a proposition is well defined.
    fn prove_defined(&mut self, proposition: &Term, span: Span) -> ProofResult<()> {
        for side_condition in self.side_conditions.of(proposition).map_err(refused(span))? {
            let applies = |lemma: &&Lemma| lemma.premises.iter().all(|own| self.context.hypotheses.contains(own));
            if self.proved_conditions.iter().filter(applies).any(|lemma| lemma.conclusion == side_condition.proposition)
            {
                continue;
            }
            let is_the_same =
                |cited: &&Citation| cited.lemma.conclusion.substitute(&cited.values) == side_condition.proposition;
            let used = self.context.used.len();
            self.context.used.extend(self.cited_conditions.iter().filter(is_the_same).cloned());
            let outcome = self.search(std::slice::from_ref(&side_condition.proposition), span);
            self.context.used.truncate(used);
            match outcome? {
                Outcome::Proved(fact, _) if *fact.conclusion() != side_condition.proposition => {
                    return Err(refused(span)(Refusal::Mismatch));
                }
                Outcome::Proved(fact, _) => self.proved_conditions.push(Lemma::of(&fact).map_err(refused(span))?),
                outcome => {
                    return Err(unjustified(span, &self.diagnosis().of_side_condition(&side_condition, outcome)));
                }
            }
        }
        Ok(())
    }

    /// A theorem counts only if the kernel proved that very statement, with no hypothesis left.
    fn accept(&self, hypotheses: &[Term], shown: &[Term]) -> Ruled<Fact> {
        let steps = self.steps.iter().map(|step| Ok((step.lemma.conclusion.clone(), step.lemma.reopened()?)));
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
            counterexample::find(&self.context.hypotheses, &absurd, TRIALS / 100, self.algebra.budget).is_some();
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
