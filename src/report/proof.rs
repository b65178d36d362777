//! Proofs on a page: a claim's whole proof, and one theorem's.

use super::claims::address;
use super::contents::Contents;
use super::frame::{command, site_page};
use crate::ledger::Finding;
use maud::html;

/// The page at `file`, with every theorem that a claim rests on.
pub fn page(file: &str, finding: &Finding, contents: &Contents) -> String {
    let main = html! {
        h1 { "Proof" }
        p.lead { a href={ "../" (address(finding)) } { (finding.claim.statement) } }
        @for theorem in &finding.theorems {
            article.entry #(theorem.id) { b.(theorem.verdict) { (theorem.verdict) } pre { (theorem.text) } }
        }
        (command(&contents.command(&format!("explain {}", finding.claim.id))))
    };
    site_page(file, finding.claim.statement, main)
}
