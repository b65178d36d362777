//! The results folder: every file that `reproduce` makes.

use super::claims::{proof_file, proof_page};
use super::contents::Contents;
use super::disk::{is_by, not_ours};
use super::folder::Folder;
use super::layout::{
    Author, EXPLORATIONS_PAGE, FRONT_PAGE, GALLERY_PAGE, STYLE, STYLE_FILE, WORKBENCH_PAGE, article_page,
};
use super::{article, catalogue, front, gallery, ledger, markdown, proof};
use crate::answer::ClaimFile;
use crate::error::Result;
use crate::files::{self, FolderLock};
use crate::ledger::ARTICLES;
use std::path::Path;

const LEDGER: &str = "ledger.json";
const README: &str = "README.md";
/// Built by `web/build.sh`. It is not read from `results/`, which people delete and `reproduce` rewrites.
const WORKBENCH: &str = include_str!("../../web/workbench.html");

pub fn folder(contents: &Contents) -> Result<Folder> {
    let mut folder = Folder::default();
    folder.add(LEDGER, files::versioned("ledger", ledger::json(&contents.findings)));
    folder.add(README, markdown::readme(contents));
    folder.add(STYLE_FILE, STYLE.to_owned());
    folder.add(WORKBENCH_PAGE, WORKBENCH.to_owned());
    folder.add(FRONT_PAGE, front::page(contents));
    for article in ARTICLES.iter() {
        folder.add(&article_page(article.key), article::page(article, contents)?);
        let proofs = ClaimFile::read(article.key, article.proofs)?;
        for finding in ledger::of_article(&contents.findings, article.key) {
            if let Some(file) = proof_page(finding) {
                folder.add(&file, proof::page(&file, finding, &proofs, contents));
            }
        }
    }
    gallery::add_to(&mut folder, contents);
    for (file, text) in contents.sheets.iter().flat_map(|(_, sheet)| sheet.files()) {
        folder.add(&file, text);
    }
    Ok(folder)
}

/// Locks the folder for this run. Fails before any work if it cannot be written, or if a page or README in it is someone else's.
pub fn prepare(out: &Path) -> Result<FolderLock> {
    let is_ours = |file: &str| is_by(Author::Reproduce, &out.join(file));
    let has_ledger = files::open::<serde_json::Value>(&out.join(LEDGER), "ledger").is_ok();
    // In a folder that is known to be ours, one of these three that is damaged is mended.
    let is_our_folder = has_ledger || is_ours(README) || is_ours(FRONT_PAGE);
    let mut guarded: Vec<String> = ARTICLES.iter().map(|article| article_page(article.key)).collect();
    guarded.extend([GALLERY_PAGE, EXPLORATIONS_PAGE, WORKBENCH_PAGE].map(str::to_owned));
    guarded.extend(catalogue::pages());
    guarded.extend(ARTICLES.iter().flat_map(|article| &article.claims).map(|claim| proof_file(claim.id)));
    guarded.extend([README, FRONT_PAGE, LEDGER].into_iter().filter(|_| !is_our_folder).map(str::to_owned));
    if let Some(file) = guarded.iter().find(|file| out.join(file).exists() && !is_ours(file)) {
        return Err(not_ours(Author::Reproduce, &out.join(file)));
    }
    files::probe(&out.join(LEDGER))?;
    FolderLock::take(out)
}
