//! The report as one web page, which needs no server and no network.

use super::contents::{NOTICE, Sheets};
use super::ledger::{EVIDENCE, faults, kind, mark, of_article};
use super::playable;
use crate::checker::Verdict;
use crate::ledger::{ARTICLES, Article, Evidence, Finding};
use crate::render::chart::SIZE;
use crate::studies::sheet::Sheet;
use crate::words::commas;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub fn page(findings: &[Finding], sheets: &Sheets) -> String {
    let tables = playable::tables().to_string().replace('<', "\\u003c");
    let page = html! {
        (DOCTYPE)
        (PreEscaped(format!("\n<!-- {NOTICE} -->\n")))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Four self-working tricks, checked" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { "Four self-working tricks, checked" }
                    p.lead { "Four popular articles explain why a magic trick works. Here each of their statements is \
                              tried on simulated cards and digits, and their proofs go through a proof checker." }
                    nav aria-label="Contents" {
                        a href="#findings" { "Findings" }
                        @for article in ARTICLES.iter() { a href={ "#" (article.key) } { (article.title) } }
                    }
                }
                main {
                    (summary(findings))
                    @for article in ARTICLES.iter() { (chapter(article, findings, sheets)) }
                }
                footer {
                    "To make this page and everything on it again, run " code { "sleightless reproduce" }
                    ". The data is in " a href="ledger.json" { "ledger.json" } "."
                }
                script #tables type="application/json" { (PreEscaped(tables)) }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string().replace("</tr>", "</tr>\n").replace("</section>", "</section>\n") + "\n"
}

fn link(id: &str) -> Markup {
    html! { a href={ "#" (id) } { (id) } }
}

fn summary(findings: &[Finding]) -> Markup {
    let holding = findings.iter().filter(|finding| finding.verdict == Verdict::Holds).count();
    let proved = findings.iter().filter(|finding| finding.evidence == Evidence::Proved).count();
    let faults = faults(findings);
    html! {
        section #findings {
            h2 { "Findings" }
            ul.figures {
                li { strong { (holding) } " of " (findings.len()) " claims hold" }
                li { strong { (proved) } " are proved for all sizes" }
                li { strong { (faults.len()) } " faults in the articles" }
            }
            p { "Every trick works once its repair is made. Any other refuted claim is a guess of our own." }
            ol.faults {
                @for finding in faults {
                    li {
                        h3 { span.refuted { "False: " } (finding.claim.statement) }
                        p.source { (finding.article.title) " · " (kind(finding)) " · " (link(finding.claim.id)) }
                        @if let Some(witness) = &finding.witness { p { b { "Witness. " } (witness.story) } }
                        p { (finding.claim.why) }
                        @if let Some(repair) = finding.claim.repair() {
                            p { b { "Repair. " } (repair.advice) " See " (link(repair.id)) "." }
                        }
                    }
                }
            }
            p.source { (EVIDENCE) }
        }
    }
}

fn chapter(article: &Article, findings: &[Finding], sheets: &Sheets) -> Markup {
    let own = of_article(findings, article.key);
    html! {
        section #(article.key) {
            h2 { (article.title) }
            p.source { "From " (article.source) "." }
            p { (article.trick) }
            (playable::controls(article.key))
            h3 { "Claims" }
            p {
                "Run them with " code { "sleightless verify " (article.key) } ", or one with "
                code { "sleightless explain" } " and its id."
            }
            table.claims {
                thead {
                    tr { th scope="col" { "Claim" } th scope="col" { "Verdict" } th scope="col" { "What was swept" } }
                }
                tbody { @for finding in &own { (row(finding)) } }
            }
            h3 { "Charts" }
            @for (_, sheet) in sheets.iter().filter(|(key, _)| *key == article.key) { (figures(sheet)) }
            @if !article.proofs.is_empty() { (proofs(article, &own)) }
            h3 { "Noted without a verdict" }
            ul { @for note in article.notes { li { (note) } } }
        }
    }
}

fn row(finding: &Finding) -> Markup {
    let Finding { claim, verdict, evidence, .. } = finding;
    html! {
        tr #(claim.id) {
            td {
                (claim.statement) (mark(claim)) br; code { (claim.id) }
                @if let Some(witness) = &finding.witness { br; em { (witness.story) } }
            }
            td {
                b.(verdict) { (verdict) } " "
                @if let Some(theorem) = claim.theorems.last() {
                    a href={ "#" (finding.article.key) "-" (theorem) } { (evidence) }
                }
                @else { span { (evidence) } }
            }
            td.source { (commas(finding.cases)) " tried: " (finding.scope) }
        }
    }
}

fn figures(sheet: &Sheet) -> Markup {
    html! {
        @for chart in &sheet.charts {
            @let path = format!("{}/{}", sheet.name, chart.file);
            figure {
                a href=(path) {
                    img src=(path) width=(SIZE.0) height=(SIZE.1)
                        alt={ (chart.title) " " (chart.y.label) " against: " (chart.x.label) "." };
                }
                figcaption { (chart.caption) " " code { (sheet.command()) } }
            }
        }
        p.source { "Data: " @for (file, _) in &sheet.tables { a href={ (sheet.name) "/" (file) } { (file) } " " } }
    }
}

/// The article's claim file, a paragraph at a time, with the kernel's verdict on each theorem.
fn proofs(article: &Article, findings: &[&Finding]) -> Markup {
    html! {
        h3 { "Checked proofs" }
        p {
            "Each line that starts with a sign is one step. "
            code { "sleightless verify " (article.key) } " has the kernel check them all again."
        }
        @for paragraph in article.proofs.split("\n\n") {
            @let (comments, code): (Vec<&str>, Vec<&str>) = paragraph.lines().partition(|line| line.starts_with('#'));
            @let code = code.join("\n");
            @let theorem = findings.iter().flat_map(|finding| &finding.theorems).find(|theorem| theorem.text == code);
            @if !comments.is_empty() { p { @for line in comments { (line.trim_start_matches('#')) } } }
            @if let Some(theorem) = theorem {
                div.proof #{ (article.key) "-" (theorem.id) } {
                    b.(theorem.verdict) { (theorem.verdict) } pre { (code) }
                }
            } @else if !code.is_empty() { div.proof { pre { (code) } } }
        }
    }
}
