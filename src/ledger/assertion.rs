//! What the ledger records of an article, and of each statement in it.

use super::cross_check::CrossCheck;
use super::model::Model;
use super::plan::Plan;
use super::ranges::Ranges;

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
    pub(super) cross_checks: &'static [CrossCheck],
    /// A trick of those proofs that makes the moves themselves, and is proved from its script.
    pub(super) script: Option<&'static str>,
    pub flaw: Option<Flaw>,
    pub(super) plan: Planner,
}

type Planner = fn(&Ranges, Model) -> Plan;

/// A statement that is recorded as holding.
pub fn claim(id: &'static str, statement: &'static str, why: &'static str, plan: Planner) -> Assertion {
    Assertion { id, statement, why, origin: Provenance::Article, cross_checks: &[], script: None, flaw: None, plan }
}

/// A statement that is recorded as false. Its verdict is still computed.
pub fn false_claim(id: &'static str, statement: &'static str, flaw: Flaw, plan: Planner) -> Assertion {
    Assertion { flaw: Some(flaw), ..claim(id, statement, flaw.wrong, plan) }
}

impl Assertion {
    pub(super) fn from(self, origin: Provenance) -> Self {
        Self { origin, ..self }
    }

    pub(super) fn proved_by(self, cross_checks: &'static [CrossCheck]) -> Self {
        Self { cross_checks, ..self }
    }

    pub(super) fn performed_by(self, script: &'static str) -> Self {
        Self { script: Some(script), ..self }
    }

    /// The names of its script and its theorems.
    pub(super) fn proved_items(&self) -> Vec<&'static str> {
        self.script.into_iter().chain(self.theorems()).collect()
    }

    /// The names of the theorems that state it. Its proof also holds all that they use.
    pub fn theorems(&self) -> Vec<&'static str> {
        self.cross_checks.iter().map(|check| check.theorem).collect()
    }
}
