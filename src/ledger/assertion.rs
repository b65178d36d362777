//! What the ledger records of an article, and of each statement in it.

use super::audit::Audit;
use super::model::Model;
use super::ranges::Ranges;
use super::tie::Tie;

pub struct Article {
    /// The prefix of its claims' ids.
    pub key: &'static str,
    pub title: &'static str,
    pub source: &'static str,
    /// The trick in a few lines.
    pub trick: &'static str,
    /// A claim file with its proofs.
    pub proofs: &'static str,
    /// Statements that get no verdict.
    pub notes: &'static [&'static str],
    pub claims: Vec<Assertion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Article,
    Ours,
    Literature,
}

/// The record that a claim is false, told for a reader who has not seen the article.
#[derive(Clone, Copy)]
pub struct Flaw {
    pub kind: &'static str,
    /// The fault in a line.
    pub title: &'static str,
    /// What the trick asks.
    pub asks: &'static str,
    /// What goes wrong, with an everyday example.
    pub wrong: &'static str,
    /// What to do.
    pub advice: &'static str,
    /// The id of the claim that holds in its place.
    pub repair: Option<&'static str>,
}

pub struct Assertion {
    pub id: &'static str,
    pub statement: &'static str,
    /// Why it is true, or what goes wrong.
    pub why: &'static str,
    pub origin: Provenance,
    /// The theorems of the article's proofs that together state it.
    pub(super) ties: &'static [Tie],
    pub flaw: Option<Flaw>,
    pub(super) audit: Auditor,
}

type Auditor = fn(&Ranges, Model) -> Audit;

/// A statement that is recorded as holding.
pub fn claim(id: &'static str, statement: &'static str, why: &'static str, audit: Auditor) -> Assertion {
    Assertion { id, statement, why, origin: Provenance::Article, ties: &[], flaw: None, audit }
}

/// A statement that is recorded as false. Its verdict is still computed.
pub fn false_claim(id: &'static str, statement: &'static str, flaw: Flaw, audit: Auditor) -> Assertion {
    Assertion { flaw: Some(flaw), ..claim(id, statement, flaw.wrong, audit) }
}

impl Assertion {
    pub(super) fn from(self, origin: Provenance) -> Self {
        Self { origin, ..self }
    }

    pub(super) fn proved_by(self, ties: &'static [Tie]) -> Self {
        Self { ties, ..self }
    }

    /// The names of the theorems that state it. Its proof also holds all that they use.
    pub fn theorems(&self) -> Vec<&'static str> {
        self.ties.iter().map(|tie| tie.theorem).collect()
    }
}
