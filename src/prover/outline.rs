//! A proof as a reader would want it told. Formulas are as [`printed`] writes them.

use super::induction::Scheme;
use super::notation::{self, printed, typed};
use super::proof::{Proof, Step, cited, derivation};
use super::standard::is_standard;
use crate::kernel::{Fact, Form, Function, Law, Recipe, Rule, Sort, Term};
use crate::words::{excerpt, join, list};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, HashSet};

#[derive(Clone, Debug, Serialize)]
pub struct Outline {
    /// As in "for all integers b and natural numbers k". Empty if there is no variable.
    pub variables: String,
    pub hypotheses: Vec<String>,
    /// The same in the claim language, as they were read.
    pub typed_hypotheses: Vec<String>,
    /// Whether the hypotheses were proved to contradict each other.
    pub is_contradictory: bool,
    /// Each `show`.
    pub shown: Vec<String>,
    /// The equations of the definitions that it speaks of.
    pub definitions: Vec<String>,
    /// Each `using`: the theorem's name, and what stands for its variables, as in "10 for b and m for k".
    pub uses: Vec<(String, String)>,
    /// Each `by cases on`, as in "n mod 4 is 0, 1, 2 or 3".
    pub cases: Vec<String>,
    pub steps: Vec<OutlineStep>,
}

#[derive(Clone, Debug, Serialize)]
pub struct OutlineStep {
    pub statement: String,
    /// As in "by algebra, from the hypotheses and step 1".
    pub reason: String,
    /// The names of the theorems that it drew on.
    pub uses: Vec<String>,
    pub induction: Option<OutlineInduction>,
}

/// What the kernel checked: each base case, and that what is assumed gives the next.
#[derive(Clone, Debug, Serialize)]
pub struct OutlineInduction {
    pub variable: String,
    /// Each with the variable's value.
    pub bases: Vec<(String, String)>,
    pub assumed: Vec<String>,
    pub next: String,
}

impl Outline {
    pub(super) fn of(proof: &Proof, earlier: &BTreeMap<usize, Proof>) -> Self {
        let used = |(item, arguments): &(usize, Vec<Term>)| {
            let Proof { id, theorem, .. } = &earlier[item];
            let names = theorem.variables.iter().map(|variable| &variable.name.text);
            let renamed = arguments.iter().map(printed).zip(names).filter(|(value, name)| **value != ***name);
            ((*id).to_owned(), list(renamed.map(|(value, name)| format!("{value} for {name}")), "and"))
        };
        let mut functions = Vec::new();
        let mut seen = HashSet::new();
        proof.given.iter().chain(&proof.shown).for_each(|term| collect_functions(term, &mut seen, &mut functions));
        Self {
            variables: variables(proof),
            hypotheses: proof.given.iter().map(printed).collect(),
            typed_hypotheses: proof.given.iter().map(typed).collect(),
            is_contradictory: proof.is_contradictory,
            shown: proof.shown.iter().map(printed).collect(),
            definitions: functions.iter().flat_map(notation::equations).collect(),
            uses: proof.uses.iter().map(used).collect(),
            cases: proof.cases.iter().map(case).collect(),
            steps: proof.steps.iter().map(|step| OutlineStep::of(step, proof, earlier)).collect(),
        }
    }

    /// What follows the word "proved".
    pub fn summary(&self) -> String {
        let hypotheses =
            list(self.typed_hypotheses.iter().map(|hypothesis| format!("`{}`", excerpt(hypothesis))), "and");
        match self.typed_hypotheses.len() {
            0 => "for all values".to_owned(),
            1 if self.is_contradictory => format!("but of no values: its hypothesis {hypotheses} is a contradiction"),
            _ if self.is_contradictory => {
                format!("but of no values: its hypotheses {hypotheses} contradict each other")
            }
            _ => format!("for all values with {hypotheses}"),
        }
    }
}

fn variables(proof: &Proof) -> String {
    let kinds = [
        ((false, false), "integers"),
        ((true, false), "natural numbers"),
        ((false, true), "sequences of integers"),
        ((true, true), "sequences of natural numbers"),
    ];
    let of_kind = |(kind, words): ((bool, bool), &str)| {
        let variables = proof.theorem.variables.iter().filter(|own| (own.is_natural, own.is_sequence) == kind);
        let names = join(variables.map(|variable| &variable.name.text), ", ");
        (!names.is_empty()).then(|| format!("{words} {names}"))
    };
    let groups: Vec<String> = kinds.into_iter().filter_map(of_kind).collect();
    if groups.is_empty() { String::new() } else { format!("for all {}", list(groups, "and")) }
}

/// The user's functions, each after those that it uses.
fn collect_functions<'t>(term: &'t Term, seen: &mut HashSet<&'t Term>, functions: &mut Vec<Function>) {
    if !seen.insert(term) {
        return;
    }
    term.parts().iter().for_each(|part| collect_functions(part, seen, functions));
    if let Form::Call(function) = term.form()
        && !is_standard(function)
        && !functions.contains(function)
    {
        match function.recipe() {
            Recipe::Plain(body) => collect_functions(body, seen, functions),
            Recipe::Recursive { starts, step, .. } => {
                starts.iter().chain([step]).for_each(|part| collect_functions(part, seen, functions));
            }
        }
        functions.push(function.clone());
    }
}

fn case(case: &Term) -> String {
    match case.parts().get(1).and_then(Term::as_integer) {
        Some(modulus) if case.sort() == Sort::Number => {
            format!("each value of {} from 0 to {}", printed(case), modulus - 1)
        }
        _ => format!("whether or not {}", printed(case)),
    }
}

impl OutlineStep {
    fn of(step: &Step, proof: &Proof, earlier: &BTreeMap<usize, Proof>) -> Self {
        // Steps that one induction proved together each cite it.
        let is_shared = step.induction.as_ref().is_some_and(|(_, goal)| *goal != step.lemma.conclusion);
        let fact = cited(&step.lemma.fact).next().filter(|_| is_shared).unwrap_or(&step.lemma.fact);
        let lemmas: BTreeSet<usize> = cited(fact).map(Fact::identity).collect();
        let is_cited = |other: &Step| lemmas.contains(&other.lemma.fact.identity());
        let items: BTreeSet<usize> = proof.uses.iter().map(|(item, _)| *item).collect();
        let theorems = items.iter().map(|item| &earlier[item]).filter(|theorem| theorem.steps.iter().any(is_cited));
        let uses: Vec<String> = theorems.map(|theorem| theorem.id.to_owned()).collect();

        let mut sources = Vec::new();
        if step.lemma.premises.iter().any(|need| !proof.signs.contains(need)) {
            sources.push(if proof.given.len() == 1 { "the hypothesis" } else { "the hypotheses" }.to_owned());
        }
        let steps = proof.steps.iter().enumerate().filter(|_| !lemmas.is_empty()).filter(|(_, other)| is_cited(other));
        sources.extend(steps.map(|(place, _)| format!("step {}", place + 1)));
        sources.extend(uses.iter().cloned());
        let methods = list(methods(step, fact), "and");
        Self {
            statement: printed(&step.lemma.conclusion),
            reason: if sources.is_empty() {
                format!("by {methods}")
            } else {
                format!("by {methods}, from {}", list(sources, "and"))
            },
            uses,
            induction: step.induction.as_ref().map(|(scheme, goal)| OutlineInduction::of(scheme, goal)),
        }
    }
}

fn methods(step: &Step, fact: &Fact) -> Vec<String> {
    let facts = derivation(fact);
    let uses = |is_it: fn(&Rule) -> bool| facts.iter().any(|fact| is_it(fact.rule()));
    let methods = [
        (
            uses(|rule| matches!(rule, Rule::Law(Law::Then(_))))
                && uses(|rule| matches!(rule, Rule::Law(Law::Else(_)))),
            "cases",
        ),
        (uses(|rule| matches!(rule, Rule::Remainders(_))), "trying each remainder"),
        (uses(|rule| matches!(rule, Rule::Law(Law::Product(..)))), "multiplying inequalities"),
        (uses(|rule| matches!(rule, Rule::Law(Law::Square(_)))), "the sign of a square"),
    ];
    let induction = step.induction.iter().map(|(scheme, _)| format!("induction on {}", scheme.variable.name));
    let others = methods.into_iter().filter(|(is_used, _)| *is_used).map(|(_, words)| words.to_owned());
    let methods: Vec<String> = induction.chain(others).collect();
    if methods.is_empty() { vec!["algebra".to_owned()] } else { methods }
}

impl OutlineInduction {
    fn of(scheme: &Scheme, goal: &Term) -> Self {
        let claim = |value: &Term| printed(&scheme.claim(goal, value));
        let values = Scheme::values_from(&scheme.variable.term(), scheme.width + 1);
        let starts = Scheme::values_from(&scheme.start, scheme.width);
        Self {
            variable: scheme.variable.name.to_string(),
            bases: starts.iter().map(|start| (printed(start), claim(start))).collect(),
            assumed: values[..scheme.width].iter().map(claim).collect(),
            next: claim(&values[scheme.width]),
        }
    }
}
