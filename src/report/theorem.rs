//! A proved theorem as a book would set it: what it says, and each step that the kernel checked.

use super::formula::{displayed, inline};
use super::prose::{capitalised, with_quoted};
use crate::prover::{Line, Outline, OutlineStep};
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
        let lines = outline.steps.iter().flat_map(|step| step.working.lines()).flat_map(Line::all);
        let steps = lines.map(|line| &line.formula);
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
    html! { @for equation in equations { (displayed(equation, html! {})) } }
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
            @for hypothesis in &outline.hypotheses { (displayed(hypothesis, html! {})) }
            @if !outline.hypotheses.is_empty() { p { "then" } }
            @for shown in &outline.shown { (displayed(shown, html! {})) }
        }
        @if outline.is_contradictory { p.refuted { "No values meet these hypotheses, so the theorem says nothing." } }
        @match &outline.steps[..] {
            [only] => {
                p { b { "Proof" } (method(only)) "." }
                div.steps { (working(only.working.lines(), cite)) }
            }
            steps => {
                p { b { "Proof." } }
                ol.steps {
                    @for step in steps {
                        li { (displayed(&step.statement, method(step))) (working(step.working.lines(), cite)) }
                    }
                }
            }
        }
    }
}

fn method(step: &OutlineStep) -> Markup {
    html! { @if let Some(variable) = &step.induction { " by induction on " (inline(variable)) } }
}

pub fn working(lines: &[Line], cite: &dyn Fn(&str) -> Markup) -> Markup {
    html! {
        @for line in lines {
            @if !line.words.is_empty() { p { (sentence(&line.words, cite)) } }
            @if !line.formula.is_empty() { (displayed(&line.formula, sentence(&line.reason, cite))) }
            @if !line.inner.is_empty() { div.induction { (working(&line.inner, cite)) } }
        }
    }
}

/// Words with formulas and the names of theorems in them.
fn sentence(text: &str, cite: &dyn Fn(&str) -> Markup) -> Markup {
    html! {
        @for (place, piece) in text.split('$').enumerate() {
            @if place.is_multiple_of(2) { (with_quoted(piece, cite)) } @else { (inline(piece)) }
        }
    }
}
