//! The pages on the classic tricks and on the explorations: a list of each, and a page for each file.

use super::catalogue::{Catalogue, Entry};
use super::contents::Contents;
use super::figure::experiment;
use super::file_page;
use super::file_report::is_trick;
use super::folder::Folder;
use super::layout::{EXPLORATIONS_PAGE, GALLERY_PAGE, command, site_page};
use super::performance::stepper_script;
use super::prose::{Comment, paragraphs};
use crate::checker::Verdict;
use crate::words::{commas, count, list};
use maud::{Markup, html};

pub const GALLERY_TITLE: &str = "A gallery of classic tricks";
pub const EXPLORATIONS_TITLE: &str = "Explorations";
/// The key of the experiments that belong to no article.
pub const EXPLORATIONS_KEY: &str = "explorations";

pub fn add_to(folder: &mut Folder, contents: &Contents) {
    folder.add(GALLERY_PAGE, gallery(&contents.tricks));
    folder.add(EXPLORATIONS_PAGE, explorations(contents));
    for (catalogue, index) in [(&contents.tricks, GALLERY_PAGE), (&contents.explorations, EXPLORATIONS_PAGE)] {
        for entry in &catalogue.entries {
            folder.add(&catalogue.page(entry), page(catalogue, entry, index));
            folder.include(&format!("{}/{}/", catalogue.folder, entry.stem), &entry.report.files);
        }
    }
}

/// What became of the tricks, and which of them were only sampled.
pub fn headline(tricks: &Catalogue) -> String {
    let scripts = || tricks.entries.iter().flat_map(|entry| entry.report.checks());
    let kinds = [
        (Verdict::Holds, ["always works", "always work"]),
        (Verdict::Proved, ["is proved for every size", "are proved for every size"]),
        (Verdict::Sampled, ["never failed in a sample"; 2]),
        (Verdict::Refuted, ["can fail"; 2]),
        (Verdict::Listed, ["only gives chances", "only give chances"]),
        (Verdict::Found, ["was found by a search", "were found by a search"]),
        (Verdict::Impossible, ["is shown to be impossible", "are shown to be impossible"]),
    ];
    let parts = kinds.into_iter().filter_map(|(verdict, words)| {
        let with = scripts().filter(|checked| checked.shown_verdict() == verdict).count();
        (with > 0).then(|| format!("{with} {}", words[usize::from(with > 1)]))
    });
    let sampled = tricks.sampled().map(|(entry, times)| format!("{} ({} times)", entry.report.title(), commas(times)));
    let coverage = match list(sampled, "and") {
        sampled if sampled.is_empty() => "Every possible performance was covered.".to_owned(),
        sampled => {
            format!("Every possible performance was covered, except that these were sampled at random: {sampled}.")
        }
    };
    format!(
        "The gallery has {} in {}, of which {}. {coverage}",
        count(tricks.entries.len(), "trick"),
        count(scripts().count(), "version"),
        list(parts, "and")
    )
}

/// A link to each file's page.
pub fn links(catalogue: &Catalogue) -> Markup {
    titles(catalogue, &Vec::from_iter(&catalogue.entries))
}

fn titles(catalogue: &Catalogue, entries: &[&Entry]) -> Markup {
    html! {
        ul.titles { @for entry in entries { li { (title(catalogue, entry)) } } }
    }
}

fn title(catalogue: &Catalogue, entry: &Entry) -> Markup {
    let is_proved = entry.report.checks().any(|checked| checked.verdict == Verdict::Proved && is_trick(checked));
    html! {
        a href=(catalogue.page(entry)) { (entry.report.title()) }
        @if is_proved { " " span.badge { "proved for every size" } }
    }
}

/// Whether a file opens with a search for a trick, and not with a known one.
fn is_invention(entry: &Entry) -> bool {
    entry.report.checks().next().is_some_and(|first| matches!(first.verdict, Verdict::Found | Verdict::Impossible))
}

fn gallery(tricks: &Catalogue) -> String {
    let (inventions, classics): (Vec<&Entry>, Vec<&Entry>) =
        tricks.entries.iter().partition(|entry| is_invention(entry));
    let main = html! {
        h1 { (GALLERY_TITLE) }
        p.lead {
            "The hardest move in any of these is a perfect weave, which can also be dealt slowly. Each page says what you \
             need, how to set up, and what to say and do, and lets you step through a performance on drawn cards."
        }
        div #classics { (titles(tricks, &classics)) }
        @if !inventions.is_empty() {
            h2 #inventions { "Inventions" }
            p { "Here only the effect was given, and sleightless searched for the stack, the moves or the crib sheet." }
            (titles(tricks, &inventions))
        }
        h2 #verdicts { "How they were checked" }
        p {
            "Each trick is written as a short script of deals, cuts and choices, and then performed in every way that \
             a spectator could choose. " (headline(tricks))
        }
        p {
            "A version " b.holds { "holds" } " if no choice can break it, and is " b.refuted { "refuted" } " if even one \
             can. Refuted versions are here to show a slip, a limit or a matter of luck. A chance takes each option of \
             a choice to be as likely as the next, unless the script says otherwise. There is none to give where a move \
             may be repeated at will, or where the performer must work something out."
        }
        @for entry in classics.iter().chain(&inventions) { (summary(tricks, entry)) }
    };
    site_page(GALLERY_PAGE, GALLERY_TITLE, main)
}

fn explorations(contents: &Contents) -> String {
    let main = html! {
        h1 { (EXPLORATIONS_TITLE) }
        p.lead {
            "A few lines are enough to ask a question of your own, and to get a verdict, a table and a chart. Open one \
             of these to see its charts, and the lines that made them."
        }
        @for entry in &contents.explorations.entries { (summary(&contents.explorations, entry)) }
        article.entry #shuffle-atlas {
            h2 { a href="#shuffle-atlas" { "An atlas of shuffles" } }
            p {
                "Any shuffle that is done in just the same way each time will bring the deck back into order. The \
                 number of shuffles that it takes is its period. This exploration is a short Rust program."
            }
            @for sheet in contents.sheets_of(EXPLORATIONS_KEY) { (experiment(sheet)) }
        }
    };
    site_page(EXPLORATIONS_PAGE, EXPLORATIONS_TITLE, main)
}

fn summary(catalogue: &Catalogue, entry: &Entry) -> Markup {
    let page = catalogue.page(entry);
    let opening = Comment::of(&entry.report.opening).rest;
    html! {
        article.entry #(entry.stem) {
            h2 { (title(catalogue, entry)) }
            (paragraphs(opening.split("\n\n").next().unwrap_or_default()))
            (file_page::verdicts(&entry.report, &page))
        }
    }
}

/// `index` is the page that lists the catalogue.
fn page(catalogue: &Catalogue, entry: &Entry, index: &str) -> String {
    let Entry { stem, report, .. } = entry;
    let main = html! {
        (file_page::section(report, &format!("{stem}/")))
        p { "In the program's folder, this command checks the file again:" }
        (command(&entry.command()))
        @if let Some(trick) = report.checks().find(|checked| is_trick(checked)) {
            p { "And this one performs the trick, with you as the spectator:" }
            (command(&format!("sleightless play {} --only {}", report.name, trick.id)))
        }
        p { a href={ "../" (index) "#" (stem) } { "Back to the list" } }
        (stepper_script())
    };
    site_page(&catalogue.page(entry), &report.title(), main)
}
