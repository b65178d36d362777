//! The page with a claim's whole proof.

use super::claims::address;
use super::contents::Contents;
use super::file_page::source;
use super::layout::{Workbench, command, site_page};
use super::prose::{capitalised, paragraphs, spoken, with_quoted};
use super::{theorem, trick_proof};
use crate::answer::{Checked, ClaimFile};
use crate::ledger::{Evidence, Finding, routine_comment};
use crate::words::{join, list};
use maud::{Markup, PreEscaped, html};
use std::collections::HashSet;

/// The page at `file`, with all that a claim rests on. `proofs` is its article's file of them.
pub fn page(file: &str, finding: &Finding, proofs: &ClaimFile, contents: &Contents) -> String {
    let claim = format!("../{}", address(finding));
    let (scripts, theorems): (Vec<&Checked>, Vec<&Checked>) =
        finding.theorems.iter().partition(|item| !item.trick_working.is_empty());
    let (lemmas, theorems): (Vec<&Checked>, Vec<&Checked>) =
        theorems.into_iter().partition(|theorem| routine_comment(theorem).is_some());
    let label = |id: &str| {
        let numbered = |noun: &str, group: &[&Checked]| {
            group.iter().position(|own| own.id == id).map(|place| format!("{noun}\u{a0}{}", place + 1))
        };
        numbered("Theorem", &theorems).or_else(|| numbered("Lemma", &lemmas)).unwrap_or_else(|| spoken(id))
    };
    let cite = |id: &str| html! { a href={ "#" (id) } { (label(id)) } };
    let heading = |item: &Checked| html! { a href={ "#" (item.id) } { (label(&item.id)) ": " (spoken(&item.id)) } };
    let stating = finding.claim.theorems().into_iter().map(|id| cite(id).into_string());
    let whole = finding.definitions.iter().map(String::as_str).chain(finding.theorems.iter().map(|own| &*own.text));
    let mut defined = HashSet::new();
    let main = html! {
        h1 { @if finding.evidence == Evidence::Proved { "The proof of a claim" } @else { "What is proved of a claim" } }
        p.lead { a href=(claim) { (finding.statement) } }
        @if finding.claim.flaw.is_none() { p { b { "The idea. " } (finding.claim.why) } }
        p {
            "The proof checker accepted each step below, for all the values that it allows. "
            @if theorems.len() > 1 { "The claim itself is " (PreEscaped(list(stating, "and"))) ". " }
            @for script in &scripts {
                "The theorems work with a formula for the moves. The " a href={ "#" (script.id) } { "proof from the moves" }
                " needs none: it follows the cards through a script."
            }
        }
        (theorem::key(finding.theorems.iter().flat_map(|theorem| &theorem.outline)))
        @for checked in &theorems {
            (new_definitions(checked, proofs, &mut defined))
            article.entry #(checked.id) {
                h2 { (heading(checked)) }
                (remark(&checked.comment))
                (proof(checked, &cite))
            }
        }
        @for script in &scripts {
            article.entry #(script.id) {
                h2 { a href={ "#" (script.id) } { "The proof from the moves" } }
                (remark(&script.comment))
                (source((script.line..).zip(script.text.lines())))
                (trick_proof::working(&script.trick_working))
            }
        }
        @if !lemmas.is_empty() { h2 { "Routine lemmas" } p { "The checker needs these, but a reader may skip them." } }
        @for checked in &lemmas {
            details.entry #(checked.id) {
                summary { b { (label(&checked.id)) ". " } (routine_comment(checked).unwrap_or_default().replace(" - ", " − ")) }
                (new_definitions(checked, proofs, &mut defined))
                (proof(checked, &cite))
            }
        }
        @if let Some(tie) = &finding.tie {
            h2 { "Why this is a proof of the claim" }
            p { (with_quoted(tie, cite)) }
        }
        (Workbench { root: "../", sample: None }.link(&join(whole, "\n\n"), "Open this proof in the workbench"))
        p { a href=(claim) { "Back to the claim" } ". This command checks the proof again:" }
        (command(&contents.command(&format!("explain {}", finding.claim.id))))
    };
    site_page(file, &finding.statement, main)
}

fn proof(checked: &Checked, cite: &dyn Fn(&str) -> Markup) -> Markup {
    html! {
        @match &checked.outline {
            Some(outline) => (theorem::statement_and_proof(outline, cite)),
            None => pre.remark { (capitalised(&checked.verdict.to_string())) " " (checked.reason.as_deref().unwrap_or_default()) },
        }
        details.typed { summary { "As it was typed" } pre { (checked.text) } }
    }
}

/// The definitions that a theorem is the first to speak of, each after its comment.
fn new_definitions<'a>(theorem: &'a Checked, proofs: &ClaimFile, defined: &mut HashSet<&'a String>) -> Markup {
    let equations = theorem.outline.iter().flat_map(|outline| &outline.definitions);
    let equations: Vec<&String> = equations.filter(|equation| defined.insert(equation)).collect();
    html! {
        @for definition in &proofs.file.definitions {
            @let defines = |equation: &&String| equation.split(['(', ' ']).next() == Some(&definition.name);
            @let own: Vec<&String> = equations.iter().copied().filter(defines).collect();
            @if !own.is_empty() {
                h2 { "Definition: " (definition.name) }
                (remark(&proofs.source.comment_above(definition.span)))
                (theorem::definitions(own))
            }
        }
    }
}

/// A comment of the proofs' file, with its minus signs as in the formulas.
fn remark(comment: &str) -> Markup {
    paragraphs(&comment.replace(" - ", " − "))
}
