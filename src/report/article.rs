//! An article's page: its trick to play, its claims, and the experiments that go with it.

use super::claims::{claim, fault_title, proof_page};
use super::contents::Contents;
use super::figure::experiment;
use super::games::game;
use super::glossary::glossary;
use super::layout::{FRONT_PAGE, article_page, command, site_page};
use super::ledger::of_article;
use super::pickups;
use crate::checker::Verdict;
use crate::error::Result;
use crate::ledger::{Article, Finding, Provenance};
use maud::html;

pub fn page(article: &Article, contents: &Contents) -> Result<String> {
    let table = (article.key == "piles").then(pickups::section).transpose()?;
    let findings = of_article(&contents.findings, article.key);
    let (theirs, ours): (Vec<&Finding>, Vec<&Finding>) =
        findings.iter().partition(|finding| finding.claim.origin == Provenance::Article);
    let refuted: Vec<&&Finding> = theirs.iter().filter(|finding| finding.verdict == Verdict::Refuted).collect();
    let proofs: Vec<(&&Finding, String)> =
        findings.iter().filter_map(|finding| Some((finding, proof_page(finding)?))).collect();
    let main = html! {
        h1 #(article.key) { (article.title) }
        p.aside { "From " (article.source) "." }
        p.lead { (article.trick) }
        nav aria-label="On this page" {
            a href={ "#play-" (article.key) } { "Try it" }
            a href="#claims" { "Claims" }
            @if table.is_some() { a href="#table" { "The table" } }
            @if !proofs.is_empty() { a href="#proofs" { "Proofs" } }
            a href="#charts" { "Charts" }
            a href="#notes" { "Notes" }
        }
        (game(article.key, &contents.ranges))
        section #claims {
            h2 { "What the article claims" }
            p {
                "Each claim is in our words, with " a href={ (FRONT_PAGE) "#evidence" } { "the evidence" }
                ", the reason, and a command that checks it again. This one checks them all:"
            }
            (command(&contents.command(&format!("verify {}", article.key))))
            @if !contents.ranges.flags().is_empty() {
                p { "The verdicts are for those ranges, but the reasons keep to the article's own numbers." }
            }
            (glossary(&findings))
            @if !refuted.is_empty() {
                p { "The faults are:" }
                ul { @for finding in refuted { li { a href={ "#" (finding.claim.id) } { (fault_title(finding)) } } } }
            }
            @for finding in &theirs { (claim(finding, contents)) }
            @if !ours.is_empty() {
                h2 { "Claims that go beyond the article" }
                @for finding in &ours { (claim(finding, contents)) }
            }
        }
        @if let Some(table) = &table { (table) }
        @if !proofs.is_empty() {
            section #proofs {
                h2 { "Proofs" }
                p { "Each has a page of its own, with every step that the proof checker accepted." }
                ul { @for (finding, page) in &proofs { li { a href=(page) { (finding.statement) } } } }
            }
        }
        section #charts {
            h2 { "Charts" }
            @for sheet in contents.sheets_of(article.key) { (experiment(sheet)) }
        }
        section #notes {
            h2 { "Noted without a verdict" }
            ul { @for note in article.notes { li { (note) } } }
        }
    };
    Ok(site_page(&article_page(article.key), article.title, main))
}
