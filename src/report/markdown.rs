//! The README of the results folder, for a reader who cannot open its pages.

use super::catalogue::{Catalogue, Entry};
use super::claims::{EVIDENCE_KEY, fault_title, verdict};
use super::contents::Contents;
use super::file_page::{subject_and_verdict, title};
use super::file_report::ItemReport;
use super::gallery::{self, EXPLORATIONS_KEY, EXPLORATIONS_TITLE, GALLERY_TITLE};
use super::layout::{Author, EXPLORATIONS_PAGE, GALLERY_PAGE, article_page};
use super::ledger::{headline, mark, of_article};
use super::prose::{Comment, capitalised};
use crate::answer::Checked;
use crate::checker::Verdict;
use crate::ledger::{ARTICLES, Article, Evidence, Finding};
use crate::render::chart::Chart;
use crate::studies::sheet::Sheet;
use crate::words::{commas, join};

pub fn readme(contents: &Contents) -> String {
    let key = EVIDENCE_KEY.map(|(_, name, meaning)| format!("- **{}**: {meaning}.", capitalised(name)));
    let mut blocks = vec![
        format!("<!-- {} -->\n# Results", Author::Reproduce.notice()),
        format!(
            "{} Open [index.html](index.html) in a browser for the reasons, the proofs and tricks to play. \
             [ledger.json](ledger.json) has the data, and `{}` makes it all again.",
            headline(&contents.findings),
            contents.command("reproduce")
        ),
        "Each verdict says what it rests on. † marks a claim of our own, and ‡ a published theorem.".to_owned(),
        key.join("\n"),
    ];
    blocks.extend(ARTICLES.iter().flat_map(|article| chapter(article, contents)));
    blocks.extend([
        format!("## [{GALLERY_TITLE}]({GALLERY_PAGE})"),
        gallery::headline(&contents.tricks),
        format!("| Trick | Version | Verdict |\n|---|---|---|\n{}", versions(&contents.tricks)),
        format!("## [{EXPLORATIONS_TITLE}]({EXPLORATIONS_PAGE})"),
    ]);
    blocks.extend(contents.explorations.entries.iter().flat_map(|entry| exploration(&contents.explorations, entry)));
    blocks.extend(contents.sheets_of(EXPLORATIONS_KEY).flat_map(experiment));
    blocks.join("\n\n") + "\n"
}

/// A row for each script of each trick.
fn versions(tricks: &Catalogue) -> String {
    let mut rows = Vec::new();
    for entry in &tricks.entries {
        let mut trick = format!("[{}]({})", escaped(&entry.report.title()), tricks.page(entry));
        for checked in entry.report.checks() {
            let version = escaped(&title(checked, &entry.report));
            rows.push(format!("| {} | {version} | {} |", std::mem::take(&mut trick), outcome(checked)));
        }
    }
    rows.join("\n")
}

fn outcome(checked: &Checked) -> String {
    let (subject, verdict) = subject_and_verdict(checked);
    format!("{subject}**{verdict}** {}", escaped(&checked.summary))
}

fn exploration(catalogue: &Catalogue, entry: &Entry) -> Vec<String> {
    let Entry { stem, report, .. } = entry;
    let folder = format!("{}/{stem}/", catalogue.folder);
    let mut blocks = vec![
        format!("### [{}]({})", escaped(&report.title()), catalogue.page(entry)),
        escaped(&Comment::of(&report.opening).rest),
        fenced(&entry.command()),
    ];
    for ItemReport { checked, chart, b_file } in &report.items {
        if checked.verdict != Verdict::Listed {
            blocks.push(format!("{}. {}.", escaped(&title(checked, report)), outcome(checked)));
        }
        blocks.extend(chart.iter().map(|chart| image(&folder, chart)));
        blocks.extend(b_file.map(|file| format!("As a b-file for the OEIS, that is [{file}]({folder}{file}).")));
    }
    blocks
}

fn experiment(sheet: &Sheet) -> Vec<String> {
    let heading = format!("### Charts from [{0}]({0})\n\n{1}", sheet.name, fenced(&sheet.command()));
    [heading].into_iter().chain(sheet.charts.iter().map(|chart| image(&format!("{}/", sheet.name), chart))).collect()
}

fn chapter(article: &Article, contents: &Contents) -> Vec<String> {
    let findings = of_article(&contents.findings, article.key);
    let mut blocks = vec![
        format!("## [{}]({})", article.title, article_page(article.key)),
        format!("From {}.", article.source),
        article.trick.to_owned(),
    ];
    blocks.extend(findings.iter().filter(|finding| finding.verdict == Verdict::Refuted).map(|finding| fault(finding)));
    blocks.extend([
        format!("### Claims\n\n{}", fenced(&contents.command(&format!("verify {}", article.key)))),
        format!("| Claim | Verdict | Cases | Id |\n|---|---|--:|---|\n{}", join(findings.into_iter().map(row), "\n")),
        "Noted without a verdict:".to_owned(),
        join(article.notes.iter().map(|note| format!("- {note}")), "\n"),
    ]);
    blocks.extend(contents.sheets_of(article.key).flat_map(experiment));
    blocks
}

fn fault(finding: &Finding) -> String {
    let story = match (finding.claim.flaw, &finding.witness) {
        (Some(flaw), _) => {
            format!("{}\n\n**What goes wrong.** {}\n\n**What to do.** {}", flaw.asks, flaw.wrong, flaw.advice)
        }
        (None, witness) => witness.iter().map(|witness| &*witness.story).collect(),
    };
    format!("### {}{}\n\n{story}", fault_title(finding), mark(finding.claim))
}

fn row(finding: &Finding) -> String {
    let (word, evidence) = verdict(finding);
    let gap = if finding.evidence == Evidence::Proved { ", and " } else { " " };
    let statement = escaped(&finding.statement) + mark(finding.claim);
    format!("| {statement} | {word}{gap}{evidence} | {} | `{}` |", commas(finding.cases), finding.claim.id)
}

fn fenced(command: &str) -> String {
    format!("```\n{command}\n```")
}

fn image(folder: &str, chart: &Chart) -> String {
    format!("![{}]({folder}{}.svg)", escaped(&chart.alt()), chart.name)
}

/// Text that stays text in a table's cell or a link.
fn escaped(text: &str) -> String {
    let backslash = |sign: char| "\\|[]*_<".contains(sign).then_some('\\');
    text.replace('\n', " ").chars().flat_map(|sign| backslash(sign).into_iter().chain([sign])).collect()
}
