//! A checked claim file on a page: each item with its verdict, chart, rows or proof, and then the source.

use super::dossier::{Dossier, Exhibit};
use super::figure::figure;
use super::prose::{Blurb, capitalised, paragraphs, words};
use crate::checker::{Checked, Listing, ListingKind};
use crate::language::value::Value;
use crate::words::count;
use maud::{Markup, html};

/// The rows that are shown from each end of a long table. A crib sheet is for printing, so more of it is.
const ROWS_AT_EACH_END: usize = 15;
const CRIB_ROWS_AT_EACH_END: usize = 250;

pub fn section(dossier: &Dossier) -> Markup {
    html! {
        section {
            h1 { (dossier.title()) }
            div.lead { (paragraphs(&Blurb::of(&dossier.opening).rest)) }
            @if dossier.exhibits.len() > 1 { (verdicts(dossier, "")) }
            @for warning in &dossier.warnings { pre.remark { "Warning: " (warning) } }
            @for exhibit in &dossier.exhibits { (item(exhibit, dossier)) }
            details {
                summary { "The whole file" }
                h2 { (dossier.name) }
                (source(&dossier.text, 1))
            }
        }
    }
}

/// Each item's verdict, with a link to it on `page`.
pub fn verdicts(dossier: &Dossier, page: &str) -> Markup {
    html! {
        ul.verdict {
            @for Exhibit { checked, .. } in &dossier.exhibits {
                li {
                    a href={ (page) "#" (dossier.stem(&checked.id)) } { (blurb(checked, dossier).title_or(&checked.id)) }
                    br;
                    (verdict(checked))
                }
            }
        }
    }
}

/// An item's comment, unless that has already opened the page.
pub fn blurb(checked: &Checked, dossier: &Dossier) -> Blurb {
    Blurb::of(if checked.comment == dossier.opening { "" } else { &checked.comment })
}

fn verdict(checked: &Checked) -> Markup {
    html! { b.(checked.verdict) { (capitalised(&checked.verdict.to_string())) } " " (words(&checked.summary)) }
}

fn item(Exhibit { checked, chart }: &Exhibit, dossier: &Dossier) -> Markup {
    let stem = dossier.stem(&checked.id);
    let blurb = blurb(checked, dossier);
    html! {
        article.entry #(stem) {
            h2 { a href={ "#" (stem) } { (blurb.title_or(&checked.id)) } }
            // A chart carries the comment as its caption.
            @if chart.is_none() { (paragraphs(&blurb.rest)) }
            p.verdict { (verdict(checked)) }
            @if let Some(reason) = &checked.reason { pre.remark { (reason) } }
            @if let Some(chart) = chart { (figure("", chart)) }
            @if let Some(listing) = &checked.listing { (rows(listing, &dossier.csv_file(&checked.id))) }
            (source(&checked.text, dossier.first_line(&checked.id)))
        }
    }
}

fn rows(listing: &Listing, csv: &str) -> Markup {
    let is_crib = listing.kind == ListingKind::Crib;
    let (head, left_out, tail) = listing.ends(if is_crib { CRIB_ROWS_AT_EACH_END } else { ROWS_AT_EACH_END });
    let is_number = |column: usize| head.first().is_some_and(|row| row[column].is_number());
    let row = |cells: &[Value]| html! { tr { @for cell in cells { td.number[cell.is_number()] { (cell.brief()) } } } };
    html! {
        @if is_crib { p { "The crib sheet: find what you know, and read the answer in the last column." } }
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
        p.aside { "The whole table is in " a href=(csv) { (csv) } "." }
    }
}

/// Lines of a claim file, numbered as they are there.
fn source(text: &str, first_line: usize) -> Markup {
    html! { ol.source start=(first_line) { @for line in text.lines() { li { code { (line) } } } } }
}
