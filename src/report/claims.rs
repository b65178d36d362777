//! The ledger's claims and faults as they stand on a page, and the addresses that lead to them.

use super::contents::Contents;
use super::layout::{article_page, command};
use super::prose::{capitalised, words};
use crate::checker::Verdict;
use crate::ledger::{Evidence, Finding, Provenance};
use maud::{Markup, html};

/// Where a claim stands, from the top of the results folder.
pub fn address(finding: &Finding) -> String {
    format!("{}#{}", article_page(finding.article.key), finding.claim.id)
}

/// The page with a claim's whole proof, if it has one.
pub fn proof_page(finding: &Finding) -> Option<String> {
    (!finding.theorems.is_empty()).then(|| proof_file(finding.claim.id))
}

pub fn proof_file(id: &str) -> String {
    format!("proofs/{id}.html")
}

/// Each kind of evidence, as a verdict names it and as the key explains it.
pub const EVIDENCE_KEY: [(Evidence, &str, &str); 4] = [
    (Evidence::Proved, "proved for all sizes", "a proof checker accepted every step of a proof, which you can read"),
    (Evidence::Exhaustive, "in every case", "there are only so many cases, and each one was tried"),
    (Evidence::Bounded, "as far as tried", "the cases never end, and each one in the stated range was tried"),
    (Evidence::Witness, "by an example", "a case was found in which the claim is false, and it is shown"),
];

/// The verdict and its evidence in a few words.
pub fn verdict(finding: &Finding) -> (String, &'static str) {
    let evidence = EVIDENCE_KEY.iter().find(|(evidence, ..)| *evidence == finding.evidence);
    (capitalised(&finding.verdict.to_string()), evidence.map_or("", |(_, name, _)| name))
}

pub fn claim(finding: &Finding, contents: &Contents) -> Markup {
    let id = finding.claim.id;
    let (word, evidence) = verdict(finding);
    html! {
        article.entry.claim #(id) {
            h3 { a href={ "#" (id) } title="A link to this claim" { (finding.statement) } }
            p.verdict {
                b.(finding.verdict) { (word) }
                @match proof_page(finding) {
                    Some(page) if finding.evidence == Evidence::Proved => { ", and " a href=(page) { (evidence) } "." }
                    Some(page) => { " " (evidence) ". See " a href=(page) { "what is proved" } "." }
                    None if evidence.is_empty() => ".",
                    None => { " " (evidence) "." }
                }
                @if finding.verdict != Verdict::Skipped { " " span.aside { (finding.scope_sentence()) } }
                @if finding.claim.origin == Provenance::Literature { " " span.aside { "A published theorem." } }
            }
            @if let Some(caveat) = finding.caveat() { p.aside { (words(&capitalised(&caveat))) "." } }
            (what_goes_wrong(finding, contents).unwrap_or_else(|| html! { p { (words(finding.claim.why)) } }))
            (witness(finding))
            (command(&contents.command(&format!("explain {id}"))))
        }
    }
}

/// A refuted claim, told to someone who has not read the article.
pub fn fault(finding: &Finding, contents: &Contents) -> Markup {
    html! {
        article.fault {
            h3 { a href=(address(finding)) { (fault_title(finding)) } }
            (what_goes_wrong(finding, contents).unwrap_or_else(|| witness(finding)))
        }
    }
}

/// A claim that was recorded as holding has no words for its fault, so its statement stands in.
pub fn fault_title(finding: &Finding) -> String {
    finding.claim.flaw.map_or_else(|| format!("False: {}", finding.statement), |flaw| flaw.title.to_owned())
}

fn what_goes_wrong(finding: &Finding, contents: &Contents) -> Option<Markup> {
    let flaw = finding.claim.flaw?;
    Some(html! {
        p { (words(flaw.asks)) }
        p { b { "What goes wrong. " } (words(flaw.wrong)) }
        p {
            b { "What to do. " } (words(flaw.advice))
            @if let Some(repaired) = flaw.repair.and_then(|id| contents.finding(id)) {
                " See " a href=(address(repaired)) { "the claim that holds in its place" } "."
            }
        }
    })
}

fn witness(finding: &Finding) -> Markup {
    html! { @if let Some(witness) = &finding.witness { p { b { "The first case that fails. " } (witness.story) } } }
}
