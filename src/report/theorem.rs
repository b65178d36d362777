//! A proved theorem as a book would set it: what it says, and each step that the kernel checked.

use super::formula::{displayed, inline};
use super::prose::capitalised;
use crate::prover::{Outline, OutlineInduction, OutlineStep};
use maud::{Markup, html};

/// Each sign, an example of it, and what that means.
const SIGNS: [(&str, &str, &str); 5] = [
    ("≡", "23 ≡ 5 (mod 9)", "says that 23 and 5 leave the same remainder when divided by 9"),
    (" mod ", "23\u{a0}mod\u{a0}9", "is 5, the remainder of 23 divided by 9"),
    ("⌊", "⌊23/9⌋", "is 2, the quotient rounded down"),
    ("Σ", "Σ", "adds up a term for each number from its lower limit to its upper, and is 0 if there is none"),
    ("Π", "Π", "multiplies a term for each number from its lower limit to its upper, and is 1 if there is none"),
];

/// What the less common signs in some theorems mean.
pub fn key<'a>(outlines: impl IntoIterator<Item = &'a Outline>) -> Markup {
    let formulas = outlines.into_iter().flat_map(|outline| {
        let steps = outline.steps.iter().map(|step| &step.statement);
        outline.definitions.iter().chain(&outline.hypotheses).chain(&outline.shown).chain(steps)
    });
    let formulas: Vec<&String> = formulas.collect();
    let mut used = SIGNS.iter().filter(|(sign, ..)| formulas.iter().any(|formula| formula.contains(sign))).peekable();
    html! {
        @if used.peek().is_some() {
            p.aside { "The signs: " @for (_, example, meaning) in used { (inline(example)) " " (meaning) ". " } }
        }
    }
}

pub fn definitions<'a>(equations: impl IntoIterator<Item = &'a String>) -> Markup {
    html! { @for equation in equations { (displayed(equation)) } }
}

/// `cite` refers the reader to another theorem, by its id.
pub fn statement_and_proof(outline: &Outline, cite: &dyn Fn(&str) -> Markup) -> Markup {
    let opening = match (&*outline.variables, outline.hypotheses.is_empty()) {
        ("", true) => String::new(),
        ("", false) => "If".to_owned(),
        (variables, true) => format!("{},", capitalised(variables)),
        (variables, false) => format!("{}, if", capitalised(variables)),
    };
    html! {
        div.statement {
            @if !opening.is_empty() { p { (inline(&opening)) } }
            @for hypothesis in &outline.hypotheses { (displayed(hypothesis)) }
            @if !outline.hypotheses.is_empty() { p { "then" } }
            @for shown in &outline.shown { (displayed(shown)) }
        }
        @if outline.is_contradictory { p.refuted { "No values meet these hypotheses, so the theorem says nothing." } }
        p {
            b { "Proof." }
            @for (id, values) in &outline.uses {
                " Use " (cite(id)) @if !values.is_empty() { ", with " (inline(values)) } "."
            }
            @for case in &outline.cases { " Split into cases: " (inline(case)) "." }
        }
        ol.steps { @for each in &outline.steps { li { (step(each, cite)) } } }
    }
}

fn step(step: &OutlineStep, cite: &dyn Fn(&str) -> Markup) -> Markup {
    // The reason ends with its sources, and the theorems among them are named by their ids.
    let (methods, sources) = step.reason.split_at(step.reason.find(", from ").unwrap_or(step.reason.len()));
    html! {
        (displayed(&step.statement))
        p.aside {
            (methods)
            @for word in sources.split_inclusive([' ', ',']) {
                @let id = word.trim_end_matches([' ', ',']);
                @if step.uses.iter().any(|used| used == id) { (cite(id)) (&word[id.len()..]) } @else { (word) }
            }
        }
        @if let Some(scheme) = &step.induction { (induction(scheme)) }
    }
}

fn induction(scheme: &OutlineInduction) -> Markup {
    html! {
        div.induction {
            @for (value, base) in &scheme.bases {
                p { b { "Base case" } ", " (inline(&format!("{} = {value}", scheme.variable))) ":" }
                (displayed(base))
            }
            p { b { "Induction step." } " Suppose that" }
            @for assumed in &scheme.assumed { (displayed(assumed)) }
            p { "It follows that" }
            (displayed(&scheme.next))
        }
    }
}
