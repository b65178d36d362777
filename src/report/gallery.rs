//! The pages on the classic tricks and on the explorations: a list of each, and a page for each file.

use super::contents::Contents;
use super::dossier::is_trick;
use super::exhibits;
use super::figure::experiment;
use super::folder::Folder;
use super::frame::{EXPLORATIONS_PAGE, GALLERY_PAGE, command, site_page};
use super::prose::{Blurb, paragraphs};
use super::shelves::{Shelf, Volume};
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
    for (shelf, index) in [(&contents.tricks, GALLERY_PAGE), (&contents.explorations, EXPLORATIONS_PAGE)] {
        for volume in &shelf.volumes {
            folder.add(&shelf.page(volume), page(shelf, volume, index));
            folder.include(&format!("{}/{}/", shelf.folder, volume.stem), &volume.dossier.files);
        }
    }
}

/// What became of the classics, and which of them were only sampled.
pub fn headline(tricks: &Shelf) -> String {
    let scripts = || tricks.volumes.iter().flat_map(|volume| volume.dossier.checks());
    let kinds = [
        (Verdict::Holds, "always work"),
        (Verdict::Sampled, "never failed in a sample"),
        (Verdict::Refuted, "can fail"),
    ];
    let parts = kinds.into_iter().filter_map(|(verdict, words)| {
        let with = scripts().filter(|checked| checked.verdict == verdict).count();
        (with > 0).then(|| format!("{with} {words}"))
    });
    let sampled =
        tricks.sampled().map(|(volume, times)| format!("{} ({} times)", volume.dossier.title(), commas(times)));
    let coverage = match list(sampled, "and") {
        sampled if sampled.is_empty() => "Every possible performance was followed.".to_owned(),
        sampled => {
            format!("Every possible performance was followed, except that these were sampled at random: {sampled}.")
        }
    };
    format!(
        "The gallery has {} in {}, of which {}. {coverage}",
        count(tricks.volumes.len(), "classic trick"),
        count(scripts().count(), "version"),
        list(parts, "and")
    )
}

/// A link to each file's page.
pub fn links(shelf: &Shelf) -> Markup {
    html! {
        ul.titles { @for volume in &shelf.volumes { li { a href=(shelf.page(volume)) { (volume.dossier.title()) } } } }
    }
}

fn gallery(tricks: &Shelf) -> String {
    let main = html! {
        h1 { (GALLERY_TITLE) }
        p.lead {
            "Each trick is written as a short script of deals, cuts and choices, and then performed in every way that \
             a spectator could choose. Open one to read its script and to step through a performance on drawn cards."
        }
        p { (headline(tricks)) }
        p {
            "A version " b.holds { "holds" } " if no choice can break it, and is " b.refuted { "refuted" } " if even one \
             can. Refuted versions are here to show a slip, a limit or a matter of luck. A chance takes each option of a choice to \
             be as likely as the next. There is none to give where a move may be repeated at will, or where the \
             performer must work something out."
        }
        @for volume in &tricks.volumes { (summary(tricks, volume)) }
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
        @for volume in &contents.explorations.volumes { (summary(&contents.explorations, volume)) }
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

fn summary(shelf: &Shelf, volume: &Volume) -> Markup {
    let page = shelf.page(volume);
    html! {
        article.entry #(volume.stem) {
            h2 { a href=(page) { (volume.dossier.title()) } }
            (paragraphs(&Blurb::of(&volume.dossier.opening).rest))
            (exhibits::verdicts(&volume.dossier, &page))
        }
    }
}

/// `index` is the page that lists the shelf.
fn page(shelf: &Shelf, volume: &Volume, index: &str) -> String {
    let Volume { stem, dossier, .. } = volume;
    let main = html! {
        (exhibits::section(dossier, &format!("{stem}/")))
        p { "In the program's folder, this command checks the file again:" }
        (command(&volume.command()))
        @if let Some(trick) = dossier.checks().find(|checked| is_trick(checked)) {
            p { "And this one performs the trick, with you as the spectator:" }
            (command(&format!("sleightless play {} --only {}", dossier.name, trick.id)))
        }
        p { a href={ "../" (index) "#" (stem) } { "Back to the list" } }
    };
    site_page(&shelf.page(volume), &dossier.title(), main)
}
