//! The list of articles, and the choice of claims from it by name.

use super::assertion::{Article, Assertion};
use super::{digits, faro, gopher, piles};
use crate::error::{Result, refuse};
use crate::words::{excerpt, nearest};
use std::sync::LazyLock;

pub static ARTICLES: LazyLock<[Article; 4]> =
    LazyLock::new(|| [piles::article(), digits::article(), faro::article(), gopher::article()]);

pub type Selection = Vec<(&'static Article, &'static Assertion)>;

/// The claims with these ids or prefixes, in the ledger's order. No names means every claim.
pub fn select(names: &[String]) -> Result<Selection> {
    let all: Selection =
        ARTICLES.iter().flat_map(|article| article.claims.iter().map(move |claim| (article, claim))).collect();
    let ids = || all.iter().map(|(_, claim)| claim.id);
    let mut wanted = Vec::new();
    for typed in names {
        let name = typed.trim().to_lowercase().replace('_', "-");
        let is_id = ids().any(|id| id == name);
        let matching: Vec<&str> = ids().filter(|id| if is_id { *id == name } else { id.starts_with(&name) }).collect();
        if matching.is_empty() {
            let same_ending = ids().find(|id| id.split('.').nth(1) == Some(&name));
            let near =
                same_ending.or(nearest(&name, ids().chain(ARTICLES.iter().map(|article| article.key)))).unwrap_or("");
            refuse!(
                "there is no claim `{}`; the nearest is `{near}`. `sleightless verify` lists them all",
                excerpt(typed)
            );
        }
        wanted.extend(matching);
    }
    Ok(all.iter().copied().filter(|(_, claim)| names.is_empty() || wanted.contains(&claim.id)).collect())
}
