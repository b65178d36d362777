//! A checked claim file on a page: each item with its verdict, chart, rows or proof, and then the source.

use super::figure::figure;
use super::file_report::{FileReport, ItemReport, is_trick};
use super::invention::instructions;
use super::layout::lone_page;
use super::performance::{performances, stepper_script};
use super::prose::{Comment, capitalised, paragraphs, spoken, words};
use super::{theorem, trick_proof};
use crate::answer::Checked;
use crate::checker::{Listing, ListingKind, Verdict};
use crate::language::likelihood::Likelihood;
use crate::language::value::Value;
use crate::prover::Outline;
use crate::words::{count, list};
use maud::{Markup, html};

const MOST_ROWS_WHOLE: u64 = 60;
/// The rows that are shown from each end of a long table. A crib sheet is for printing, so more of it is.
const ROWS_AT_EACH_END: usize = 15;
const CRIB_ROWS_AT_EACH_END: usize = 250;
/// On paper, a cell of more characters may be broken anywhere.
const LONG_CELL: usize = 20;

/// The page on a user's files, which stands beside their tables and charts.
pub fn page(reports: &[&FileReport]) -> String {
    let title = list(reports.iter().map(|report| report.title()), "and");
    lone_page(&title, html! { @for report in reports { (section(report, "")) } (stepper_script()) })
}

/// `folder` leads from the page to the file's tables and charts. The page needs the stepper's script, once.
pub fn section(report: &FileReport, folder: &str) -> Markup {
    html! {
        section {
            h1 { (report.title()) }
            div.lead { (paragraphs(&Comment::of(&report.opening).rest)) }
            @if report.items.len() > 1 { h2.topic { "What was checked" } (verdicts(report, "")) }
            @for warning in &report.warnings { pre.remark { "Warning: " (warning) } }
            @if !report.definitions.is_empty() {
                // A trick is told in words, so its routines need not be read first.
                details open[!report.checks().any(is_trick)] {
                    summary { "The file's definitions" }
                    (source(report.definitions.iter().map(|(number, line)| (*number, &**line))))
                }
            }
            @for item in &report.items { (article(item, report, folder)) }
            (theorem::key(report.checks().flat_map(|checked| &checked.outline)))
            details.typed {
                summary { "The whole file" }
                h2 { (report.name) }
                (source((1..).zip(report.text.lines())))
            }
            @if let Some(workbench) = report.workbench { (workbench.link(&report.text, "Open the whole file in the workbench")) }
        }
    }
}

/// Each item's verdict, with a link to it on `page`.
pub fn verdicts(report: &FileReport, page: &str) -> Markup {
    html! {
        ul.verdict {
            @for checked in report.checks() {
                li {
                    a href={ (page) "#" (report.slug(&checked.id)) } { (title(checked, report)) }
                    br;
                    (verdict(checked))
                }
            }
        }
    }
}

/// An item's comment, unless that has already opened the page.
fn comment(checked: &Checked, report: &FileReport) -> Comment {
    Comment::of(if checked.comment == report.opening { "" } else { &checked.comment })
}

pub fn title(checked: &Checked, report: &FileReport) -> String {
    comment(checked, report).title_or(&spoken(&checked.id))
}

/// The words before an item's verdict, and the verdict. A trick's heading may be "Two rounds are not enough", so its
/// verdict must say that it is the trick that is refuted.
pub fn subject_and_verdict(checked: &Checked) -> (&'static str, String) {
    let verdict = checked.shown_verdict().to_string();
    match checked.verdict {
        _ if !is_trick(checked) || checked.is_only_a_tally => ("", capitalised(&verdict)),
        Verdict::Holds => ("The trick ", verdict),
        Verdict::Found => ("The search ", verdict),
        _ => ("The trick is ", verdict),
    }
}

fn verdict(checked: &Checked) -> Markup {
    let (subject, verdict) = subject_and_verdict(checked);
    html! {
        (subject) b.(checked.shown_verdict()) { (verdict) } " " (words(&checked.summary)) "."
    }
}

pub fn article(ItemReport { checked, chart, b_file }: &ItemReport, report: &FileReport, folder: &str) -> Markup {
    let slug = report.slug(&checked.id);
    html! {
        article.entry #(slug) {
            h2 { a href={ "#" (slug) } { (title(checked, report)) } }
            p.verdict { (verdict(checked)) }
            @if let Some(chance) = &checked.chance { (gauge(chance)) }
            // Otherwise the chart has these words as its caption. Above a refutation, they would seem to be refuted.
            @if chart.is_none() || is_trick(checked) { (paragraphs(&comment(checked, report).rest)) }
            @if let Some(reason) = &checked.reason {
                // One that points into the file needs its columns kept.
                @if reason.contains('\n') { pre.remark { (reason) } } @else { p.remark { (words(reason)) } }
            }
            @if let Some(outline) = &checked.outline { (proof(outline, report)) }
            (instructions(&checked.instructions))
            (trick_proof::working(&checked.trick_working))
            (performances(&checked.stories))
            (source((report.first_line(&checked.id)..).zip(checked.text.lines())))
            @if let Some(workbench) = report.workbench {
                (workbench.link(&report.script(checked), "Open this script in the workbench"))
            }
            @if let Some(chart) = chart { (figure(folder, chart)) }
            @if let Some(listing) = &checked.listing {
                @let csv = report.csv_file(&checked.id);
                // The cases of a trick that always works would all read the same.
                @if !(is_trick(checked) && checked.verdict == Verdict::Holds && listing.kind == ListingKind::List) {
                    @if listing.kind != ListingKind::Found { (rows(listing)) }
                }
                p.aside {
                    "The whole table is in " a href={ (folder) (csv) } { (csv) } "."
                    @if let Some(file) = b_file { " As a b-file for the OEIS, it is " a href={ (folder) (file) } { (file) } "." }
                }
            }
            @if let Some(cases) = &checked.aside { p { "Where it works:" } (rows(cases)) }
        }
    }
}

/// The chance that a trick works, as a bar.
fn gauge(chance: &Likelihood) -> Markup {
    let share = match chance {
        Likelihood::Exact(chance) => chance.to_f64(),
        Likelihood::Sampled(share) => share.estimate(),
        Likelihood::Unknown => return html! {},
    };
    html! {
        p.gauge.aside {
            "Never works" meter value=(format!("{share:.4}")) aria-label="The chance that it works" {} "Always"
        }
    }
}

fn proof(outline: &Outline, report: &FileReport) -> Markup {
    let cite = |id: &str| {
        let is_shown = report.checks().any(|checked| checked.id == id);
        html! { @if is_shown { a href={ "#" (report.slug(id)) } { code { (id) } } } @else { code { (id) } } }
    };
    html! {
        @if !outline.definitions.is_empty() { p { "It uses these definitions." } (theorem::definitions(&outline.definitions)) }
        (theorem::statement_and_proof(outline, &cite))
    }
}

fn rows(listing: &Listing) -> Markup {
    let is_crib = listing.kind == ListingKind::Crib;
    let (head, left_out, tail) = listing.ends(match listing.total {
        _ if is_crib => CRIB_ROWS_AT_EACH_END,
        ..=MOST_ROWS_WHOLE => listing.total as usize,
        _ => ROWS_AT_EACH_END,
    });
    let is_number = |column: usize| head.first().is_some_and(|row| row[column].is_number());
    let cell = |column: usize, value: &Value| {
        let text = listing.words(column, value);
        html! { td.number[value.is_number()].long[text.len() > LONG_CELL] { (text) } }
    };
    let row =
        |values: &[Value]| html! { tr { @for (column, value) in values.iter().enumerate() { (cell(column, value)) } } };
    html! {
        @if is_crib { p { "The crib sheet: find what you know, and read the answer in the last column." } }
        @if listing.kind == ListingKind::Solutions { p { "The solutions:" } }
        @if listing.kind == ListingKind::Failures { p { "The cases that fail:" } }
        div.rows tabindex="0" role="region" aria-label="Rows" {
            table {
                thead { tr {
                    @for (column, name) in listing.columns.iter().enumerate() {
                        th.number[is_number(column)] scope="col" { (name) }
                    }
                } }
                tbody {
                    @for cells in &head { (row(cells)) }
                    @if left_out > 0 {
                        tr { td.aside colspan=(listing.columns.len()) { "… " (count(left_out, "more row")) " …" } }
                    }
                    @for cells in &tail { (row(cells)) }
                }
            }
        }
    }
}

/// Lines of a claim file, numbered as they are there.
pub fn source<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Markup {
    html! { ol.source { @for (number, line) in lines { li value=(number) { code { (line) } } } } }
}
