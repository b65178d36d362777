//! The page with a claim's whole proof.

use super::claims::address;
use super::contents::Contents;
use super::layout::{command, site_page};
use super::prose::{capitalised, paragraphs, spoken, with_quoted};
use super::theorem;
use crate::answer::{Checked, ClaimFile};
use crate::ledger::{Evidence, Finding};
use crate::words::{count, list};
use maud::{Markup, PreEscaped, html};

/// The page at `file`, with every theorem that a claim rests on. `proofs` is its article's file of them.
pub fn page(file: &str, finding: &Finding, proofs: &ClaimFile, contents: &Contents) -> String {
    let claim = format!("../{}", address(finding));
    let theorems = &finding.theorems;
    let label = |number: usize| format!("Theorem\u{a0}{}", number + 1);
    let cite = |id: &str| match theorems.iter().position(|theorem| theorem.id == id) {
        Some(number) => html! { a href={ "#" (id) } { (label(number)) } },
        None => html! { (spoken(id)) },
    };
    let stating = theorems.iter().map(|theorem| &*theorem.id).filter(|id| finding.claim.theorems().contains(id));
    let main = html! {
        h1 { @if finding.evidence == Evidence::Proved { "The proof of a claim" } @else { "What is proved of a claim" } }
        p.lead { a href=(claim) { (finding.statement) } }
        @if finding.claim.flaw.is_none() { p { b { "The idea. " } (finding.claim.why) } }
        p {
            "The proof checker accepted each step below, for all the values that its theorem allows. "
            @if theorems.len() > 1 {
                "There are " (count(theorems.len(), "theorem")) ", each after those that it uses. The claim itself is "
                (PreEscaped(list(stating.map(|id| cite(id).into_string()), "and"))) "."
            }
        }
        (theorem::key(theorems.iter().flat_map(|theorem| &theorem.outline)))
        (notation(theorems, proofs))
        @for (number, checked) in theorems.iter().enumerate() {
            article.entry #(checked.id) {
                h2 { a href={ "#" (checked.id) } { (label(number)) ": " (spoken(&checked.id)) } }
                (remark(&checked.comment))
                @match &checked.outline {
                    Some(outline) => (theorem::statement_and_proof(outline, &cite)),
                    None => pre.remark { (capitalised(&checked.verdict.to_string())) " " (checked.reason.as_deref().unwrap_or_default()) },
                }
                details.typed { summary { "As it was typed" } pre { (checked.text) } }
            }
        }
        @if let Some(tie) = &finding.tie {
            h2 { "Why this is a proof of the claim" }
            p { (with_quoted(tie, cite)) }
        }
        p { a href=(claim) { "Back to the claim" } ". This command checks the proof again:" }
        (command(&contents.command(&format!("explain {}", finding.claim.id))))
    };
    site_page(file, &finding.statement, main)
}

/// The definitions that the theorems speak of, each after its comment.
fn notation(theorems: &[Checked], proofs: &ClaimFile) -> Markup {
    let mut equations: Vec<&String> = Vec::new();
    for equation in theorems.iter().flat_map(|theorem| &theorem.outline).flat_map(|outline| &outline.definitions) {
        if !equations.contains(&equation) {
            equations.push(equation);
        }
    }
    html! {
        @if !equations.is_empty() {
            h2 { "Definitions" }
            @for definition in &proofs.file.definitions {
                @let defines = |equation: &&String| equation.split(['(', ' ']).next() == Some(&definition.name);
                @let own: Vec<&String> = equations.iter().copied().filter(defines).collect();
                @if !own.is_empty() {
                    (remark(&proofs.source.comment_above(definition.span)))
                    (theorem::definitions(own))
                }
            }
        }
    }
}

/// A comment of the proofs' file, with its minus signs as in the formulas.
fn remark(comment: &str) -> Markup {
    paragraphs(&comment.replace(" - ", " − "))
}
