//! A proof as a reader would want it told. Formulas are as [`printed`] writes them.

use super::notation::{self, printed, typed};
use super::proof::{Proof, Step};
use super::standard::is_standard;
use super::working::{Line, Working};
use crate::kernel::{Form, Function, Recipe, Term};
use crate::words::{excerpt, join, list};
use std::collections::{BTreeMap, HashSet};

#[derive(Clone, Debug)]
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
    pub steps: Vec<OutlineStep>,
}

#[derive(Clone, Debug)]
pub struct OutlineStep {
    pub statement: String,
    /// The variable, if the step was proved by induction.
    pub induction: Option<String>,
    pub working: Working,
}

impl Outline {
    pub(super) fn of(proof: &Proof, earlier: &BTreeMap<usize, Proof>) -> Self {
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
            steps: proof.steps.iter().zip(Working::of_steps(proof, earlier)).map(OutlineStep::of).collect(),
        }
    }

    /// The steps with their working, for a terminal.
    pub fn text(&self, indent: &str) -> String {
        let step = |(number, step): (usize, &OutlineStep)| {
            let number = if self.steps.len() > 1 { format!("{number}. ") } else { String::new() };
            let method = step.induction.as_ref().map_or(String::new(), |own| format!(", by induction on {own}"));
            format!(
                "{indent}{number}{}{method}\n{}",
                step.statement,
                Line::text(step.working.lines(), &format!("{indent}  "))
            )
        };
        (1..).zip(&self.steps).map(step).collect()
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

impl OutlineStep {
    fn of((step, working): (&Step, Working)) -> Self {
        Self {
            statement: printed(&step.lemma.conclusion),
            induction: step.induction.as_ref().map(|(scheme, _)| scheme.variable.name.to_string()),
            working,
        }
    }
}
