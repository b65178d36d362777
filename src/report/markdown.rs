//! The README of the results folder.

use super::contents::Contents;
use super::frame::Author;
use super::ledger::{EVIDENCE, faults, headline, kind, mark, of_article};
use crate::ledger::{ARTICLES, Finding};
use crate::words::commas;

pub fn readme(contents: &Contents) -> String {
    let findings = &contents.findings;
    let mut text = format!(
        "<!-- {} -->\n# Results\n\n{} [index.html](index.html) has the same with the proofs and four playable \
         tricks, and [ledger.json](ledger.json) has the data.\n\n{EVIDENCE}\n\n## Faults in the articles\n\nEach \
         trick works once its repair is made.\n\n",
        Author::Reproduce.notice(),
        headline(findings)
    );
    for finding in faults(findings) {
        let story = finding.witness.as_ref().map_or("", |witness| &witness.story);
        text += &format!(
            "- **`{}`** ({}). False: {}.\n  - Witness: {story}\n",
            finding.claim.id,
            kind(finding),
            finding.claim.statement
        );
        text += &finding.claim.flaw.map_or(String::new(), |flaw| format!("  - Repair: {}\n", flaw.advice));
    }
    for article in ARTICLES.iter() {
        text += &format!(
            "\n## {}\n\nFrom {}.\n\n```\nsleightless verify {}\n```\n\n",
            article.title, article.source, article.key
        );
        text += "| Claim | Statement | Verdict | Evidence | Cases |\n|---|---|---|---|--:|\n";
        for Finding { claim, verdict, evidence, cases, .. } in of_article(findings, article.key) {
            text += &format!(
                "| `{}`{} | {} | {verdict} | {evidence} | {} |\n",
                claim.id,
                mark(claim),
                claim.statement,
                commas(cases)
            );
        }
        text += "\nNoted without a verdict:\n\n";
        text.extend(article.notes.iter().map(|note| format!("- {note}\n")));
        for sheet in contents.sheets_of(article.key) {
            text += &format!("\n### [{0}]({0})\n\n```\n{1}\n```\n", sheet.name, sheet.command());
            text.extend(
                sheet.charts.iter().map(|chart| format!("\n![{}]({}/{}.svg)\n", chart.alt(), sheet.name, chart.name)),
            );
        }
    }
    text
}
