//! The front page: what was found, trick by trick.

use super::claims::{EVIDENCE_KEY, address, fault, proof_page};
use super::contents::Contents;
use super::gallery;
use super::layout::{EXPLORATIONS_PAGE, FRONT_PAGE, GALLERY_PAGE, WORKBENCH_PAGE, article_page, command, site_page};
use super::ledger::{faults, of_article};
use super::prose::capitalised;
use crate::checker::Verdict;
use crate::ledger::{ARTICLES, Article, Evidence, Finding, Provenance};
use crate::words::count;
use maud::{Markup, html};
use std::collections::BTreeMap;

const TITLE: &str = "Four self-working tricks, checked";

pub fn page(contents: &Contents) -> String {
    let main = html! {
        (old_anchors(&contents.findings))
        h1 { (TITLE) }
        p.lead {
            "Four popular articles each explain a trick that needs no skill, only mathematics. We tried each of their \
             statements on simulated cards and digits, and put their proofs through a proof checker."
        }
        ul #articles {
            @for article in ARTICLES.iter() {
                li { a href={ "#" (article.key) } { (article.title) } ": " (article.source) "." }
            }
        }
        p.invitation {
            a.button href=(WORKBENCH_PAGE) { "Open the workbench" }
            span { "Check a trick or a claim of your own, here in the browser, with nothing to install." }
        }
        section #findings {
            (figures(&contents.findings))
            @for article in ARTICLES.iter() { (summary(article, contents)) }
        }
        section #gallery {
            h2 { a href=(GALLERY_PAGE) { (gallery::GALLERY_TITLE) } }
            p { "Any card trick can be described and checked in the same way. " (gallery::headline(&contents.tricks)) }
            (gallery::links(&contents.tricks))
        }
        section #explorations {
            h2 { a href=(EXPLORATIONS_PAGE) { (gallery::EXPLORATIONS_TITLE) } }
            p {
                "A question about numbers takes only a few lines too. These come with tables and charts, as does "
                a href={ (EXPLORATIONS_PAGE) "#shuffle-atlas" } { "the atlas of shuffles" } "."
            }
            (gallery::links(&contents.explorations))
        }
        (evidence(contents))
    };
    site_page(FRONT_PAGE, TITLE, main)
}

fn figures(findings: &[Finding]) -> Markup {
    let with = |verdict: Verdict| findings.iter().filter(|finding| finding.verdict == verdict).count();
    let proved = findings.iter().filter(|finding| finding.evidence == Evidence::Proved).count();
    let faults = faults(findings).len();
    let ours = with(Verdict::Refuted) - faults;
    html! {
        ul.figures {
            li { strong { (with(Verdict::Holds)) } " of " (findings.len()) " claims hold" }
            li { strong { (proved) } " of those are proved for all sizes" }
            li { strong { (with(Verdict::Refuted)) } " are refuted" }
        }
        p {
            "The refuted claims are " (count(faults, "fault")) " in the articles"
            @if ours > 0 { " and " (count(ours, "conjecture")) " of our own" }
            ". Each is told below, after its trick, and every trick works once its repair is made."
            @if with(Verdict::Skipped) > 0 {
                " The ranges of this report leave " (count(with(Verdict::Skipped), "claim")) " with no case to try."
            }
        }
    }
}

fn summary(article: &Article, contents: &Contents) -> Markup {
    let findings = of_article(&contents.findings, article.key);
    let page = article_page(article.key);
    let (theirs, ours): (Vec<&Finding>, Vec<&Finding>) = findings
        .iter()
        .filter(|finding| finding.verdict == Verdict::Refuted)
        .partition(|finding| finding.claim.origin == Provenance::Article);
    html! {
        section #(article.key) {
            h2 { a href=(page) { (article.title) } }
            p { (article.trick) }
            p.verdict {
                a href={ (page) "#play-" (article.key) } { "Try the trick" } ", or read its "
                a href={ (page) "#claims" } { (count(findings.len(), "claim")) } ". "
                @if theirs.is_empty() { "We found no fault in the article." }
                @else { "We found " (count(theirs.len(), "fault")) " in the article:" }
            }
            @for finding in theirs { (fault(finding, contents)) }
            @if article.key == "piles" {
                p.verdict { a href={ (page) "#crib" } { "The crib table" } " gives the pickups for every place." }
            }
            @for finding in ours {
                p.verdict { "This conjecture was our own, and it is false:" }
                (fault(finding, contents))
            }
        }
    }
}

fn evidence(contents: &Contents) -> Markup {
    html! {
        section #evidence {
            h2 { "How sure is a verdict?" }
            p { "Each verdict on these pages says what it rests on." }
            ul { @for (_, name, meaning) in EVIDENCE_KEY { li { b { (capitalised(name)) } ": " (meaning) "." } } }
            p { "The verdicts are also in " a href="ledger.json" { "ledger.json" } ". This command makes it all again:" }
            (command(&contents.command("reproduce")))
        }
    }
}

/// Links to `index.html#…` for the games, claims and theorems, which stand on other pages. Each is shown only when it
/// is the target, and the page's script follows it.
fn old_anchors(findings: &[Finding]) -> Markup {
    let mut anchors = BTreeMap::new();
    for article in ARTICLES.iter() {
        let game = format!("play-{}", article.key);
        anchors.insert(game.clone(), format!("{}#{game}", article_page(article.key)));
    }
    for finding in findings {
        anchors.insert(finding.claim.id.to_owned(), address(finding));
        for (page, theorem) in proof_page(finding).iter().cycle().zip(&finding.theorems) {
            let anchor = format!("{}-{}", finding.article.key, theorem.id);
            anchors.entry(anchor).or_insert_with(|| format!("{page}#{}", theorem.id));
        }
    }
    html! {
        @for (anchor, address) in anchors {
            a.moved #(anchor) href=(address) { "Go on to the page that has this." } "\n"
        }
    }
}
