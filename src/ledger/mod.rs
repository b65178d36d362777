//! The ledger: every checkable statement of the four articles. Each article has a file, and each claim one entry in it.

mod digits;
mod domains;
mod faro;
mod gopher;
mod mixed_radix;
mod piles;
mod run;
#[cfg(test)]
mod tests;

pub use domains::Ranges;
pub use run::{Evidence, Finding, select, verify};

use crate::cards::packet::{Faro, Handling, Packet, Piles};
use domains::Audit;
use std::sync::LazyLock;

pub static ARTICLES: LazyLock<[Article; 4]> =
    LazyLock::new(|| [piles::article(), digits::article(), faro::article(), gopher::article()]);

pub struct Article {
    /// The prefix of its claims' ids.
    pub key: &'static str,
    pub title: &'static str,
    pub source: &'static str,
    /// The trick in a few lines.
    pub trick: &'static str,
    /// A claim file with its proofs, or nothing.
    pub proofs: &'static str,
    /// Statements that get no verdict.
    pub notes: &'static [&'static str],
    pub claims: Vec<Assertion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Article,
    Ours,
    Literature,
}

/// The record that a claim is false.
#[derive(Clone, Copy)]
pub struct Flaw {
    pub kind: &'static str,
    pub repair: Option<Repair>,
}

#[derive(Clone, Copy)]
pub struct Repair {
    /// The claim that holds in its place.
    pub id: &'static str,
    /// What to change in the article.
    pub advice: &'static str,
}

pub struct Assertion {
    pub id: &'static str,
    pub statement: &'static str,
    /// Why it is true, or what goes wrong.
    pub why: &'static str,
    pub origin: Origin,
    /// The theorems of the article's proofs that together prove it.
    pub theorems: &'static [&'static str],
    pub flaw: Option<Flaw>,
    plan: fn(&Ranges, Model) -> Audit,
}

fn claim(id: &'static str, statement: &'static str, why: &'static str, plan: fn(&Ranges, Model) -> Audit) -> Assertion {
    Assertion { id, statement, why, origin: Origin::Article, theorems: &[], flaw: None, plan }
}

impl Assertion {
    fn from(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    fn proved_by(self, theorems: &'static [&'static str]) -> Self {
        Self { theorems, ..self }
    }

    fn faulty(self, kind: &'static str) -> Self {
        Self { flaw: Some(Flaw { kind, repair: None }), ..self }
    }

    fn repaired_by(self, id: &'static str, advice: &'static str) -> Self {
        Self { flaw: self.flaw.map(|flaw| Flaw { repair: Some(Repair { id, advice }), ..flaw }), ..self }
    }

    pub fn repair(&self) -> Option<Repair> {
        self.flaw?.repair
    }
}

/// A case that fails: the values that name it, and what happens in it.
#[derive(Clone, Debug, Default)]
pub struct Witness {
    pub values: Vec<(String, String)>,
    pub story: String,
    /// The case could not be decided in time, so it refutes nothing.
    undecided: bool,
}

/// `witness!(cards, start = 1; "…")`: the named values, and a formatted story.
macro_rules! witness {
    ($($name:ident $(= $value:expr)?),* ; $($story:tt)*) => {{
        $($(let $name = $value;)?)*
        let values = vec![$((stringify!($name).to_owned(), $name.to_string())),*];
        $crate::ledger::Witness { values, story: format!($($story)*), undecided: false }
    }};
}
use witness;

/// Ok if the condition holds, and otherwise a [`witness!`].
macro_rules! demand {
    ($holds:expr, $($witness:tt)*) => {
        if $holds { Ok(()) } else { Err($crate::ledger::witness!($($witness)*)) }
    };
}
use demand;

/// The physical acts that the checks perform. Tests swap in broken ones, to show that the checks can fail.
#[derive(Clone, Copy)]
struct Model {
    deal: fn(&Packet, usize) -> Piles,
    pick_up: fn(&Piles, &[usize], Handling) -> Packet,
    faro: fn(&Packet, Faro) -> Packet,
    /// Reads a numeral's digits, in a base, as a number.
    value: fn(&[u32], u32) -> u64,
    /// The modulus that the digit tricks use in a base.
    modulus: fn(u32) -> u32,
}

impl Model {
    const REAL: Self = Self {
        deal: Packet::deal,
        pick_up: Piles::pick_up,
        faro: Packet::faro,
        value: crate::digits::numeral::value,
        modulus: |base| base - 1,
    };
}
