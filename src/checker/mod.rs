//! Checks a claim file: each item goes to the sweep or the prover, and comes back as a verdict.

#[cfg(test)]
mod tests;

use crate::error::{Error, Result};
use crate::language::claim::{MAX_CASES, Stop, Sweep};
use crate::language::source::Source;
use crate::language::syntax::{Body, Claim, File, Item};
use crate::language::{eval, parser};
use crate::prover::{self, Lemma, Obstacle};
use crate::sweep::Budget;
use crate::words::{assignments, brief, commas};
use std::{collections::HashMap, fmt, time::Duration};

/// What a check found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// True in every case that was swept, and there was at least one.
    Holds,
    /// False in some case.
    Refuted,
    /// There was no case to try.
    Skipped,
    /// The kernel accepted the theorem for all values.
    Proved,
    /// The kernel did not accept a step of the theorem.
    Rejected,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The result for one claim or theorem of a claim file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The name that the file gives it.
    pub id: String,
    /// What the check found.
    pub verdict: Verdict,
    /// The cases of a claim that passed `where` and were evaluated. 0 for a theorem.
    pub cases: u64,
    /// Each variable and its value, in the first case that refutes a claim.
    pub counterexample: Option<Vec<(String, String)>>,
    /// The line of a rejected step, and otherwise the line on which the item starts.
    pub line: usize,
    /// Why a theorem was rejected, for people.
    pub reason: Option<String>,
    /// The item as it stands in the file.
    pub(crate) text: String,
    /// Its obligations as SMT-LIB, if they were asked for.
    pub(crate) scripts: Vec<String>,
}

/// Sweeps the claims and checks the theorems of a claim file's text.
///
/// ```
/// use sleightless::{Verdict, check};
///
/// let results = check("claim euler: for n in 0..1000 show isprime(n^2 + n + 41)")?;
/// assert_eq!(results[0].verdict, Verdict::Refuted);
/// assert_eq!(results[0].counterexample, Some(vec![("n".into(), "40".into())]));
/// # Ok::<(), sleightless::Error>(())
/// ```
pub fn check(text: &str) -> Result<Vec<Checked>> {
    ClaimFile::read("text", text)?.check(Budget::DEFAULT, false).collect()
}

pub struct ClaimFile {
    source: Source,
    file: File,
}

impl ClaimFile {
    /// Parses a file, and refuses a claim that is too large before any is swept.
    pub fn read(name: &str, text: &str) -> Result<Self> {
        let source = Source::new(name, text);
        let file = Self { file: parser::parse(&source).map_err(|fault| source.error(fault))?, source };
        for item in &file.file.items {
            if let Body::Claim(claim) = &item.body
                && let size = file.sweep(claim, Duration::from_millis(100)).size()
                && size > MAX_CASES
            {
                let size = if size < 1e300 { format!("about {size:.1e}") } else { "more than 1e300".to_owned() };
                let message = format!("this claim has {size} cases; the limit is {}", commas(MAX_CASES));
                return Err(file.source.error(item.place.fault(message)));
            }
        }
        Ok(file)
    }

    fn sweep<'a>(&'a self, claim: &'a Claim, allowed: Duration) -> Sweep<'a> {
        Sweep { claim, definitions: &self.file.definitions, allowed }
    }

    /// The result for each item in turn. `allowed` is the time for one case of a claim.
    pub fn check(&self, allowed: Duration, with_scripts: bool) -> impl Iterator<Item = Result<Checked>> {
        let mut lemmas: HashMap<usize, Lemma> = HashMap::new();
        self.file.items.iter().enumerate().map(move |(number, item)| {
            let mut checked = self.unchecked(item);
            match &item.body {
                Body::Claim(claim) => self.check_claim(claim, allowed, &mut checked)?,
                Body::Theorem(theorem) => {
                    let mut obligations = Vec::new();
                    match prover::prove(theorem, &self.file.definitions, |item| lemmas.get(&item), &mut obligations) {
                        Ok(lemma) => {
                            lemmas.insert(number, lemma);
                            checked.verdict = Verdict::Proved;
                        }
                        Err(Obstacle::Unproved(fault)) => {
                            (checked.verdict, checked.line) = (Verdict::Rejected, fault.place.line);
                            checked.reason = Some(self.source.point(fault.place, &fault.message));
                        }
                        Err(Obstacle::Bad(fault)) => return Err(self.source.error(fault)),
                    }
                    checked.scripts =
                        obligations.iter().filter(|_| with_scripts).map(|each| each.script(&item.id)).collect();
                }
            }
            Ok(checked)
        })
    }

    fn unchecked(&self, item: &Item) -> Checked {
        let (id, line) = (item.id.clone(), item.place.line);
        // Items that share a line would each copy it.
        let is_alone = item.place.column == 1;
        let text = if is_alone { self.source.lines[line - 1..*item.lines.end()].join("\n") } else { String::new() };
        Checked {
            id,
            verdict: Verdict::Skipped,
            cases: 0,
            counterexample: None,
            line,
            reason: None,
            text,
            scripts: Vec::new(),
        }
    }

    fn check_claim(&self, claim: &Claim, allowed: Duration, checked: &mut Checked) -> Result<()> {
        let tally = self.sweep(claim, allowed).run(&checked.id);
        checked.cases = tally.cases;
        let Some(Stop { values, fault }) = tally.counterexample else {
            checked.verdict = if tally.cases == 0 { Verdict::Skipped } else { Verdict::Holds };
            return Ok(());
        };
        let names = || claim.ranges.iter().map(|range| range.name.clone());
        let Some(fault) = fault else {
            checked.verdict = Verdict::Refuted;
            checked.counterexample = Some(names().zip(values.iter().map(ToString::to_string)).collect());
            return Ok(());
        };
        let at = assignments(&names().zip(values.iter().map(brief)).collect::<Vec<_>>());
        let message = if at.is_empty() { fault.message.clone() } else { format!("{}, at {at}", fault.message) };
        let stop = if fault.message == eval::OUT_OF_TIME { Error::Budget } else { Error::Input };
        Err(stop(self.source.point(fault.place, &message)))
    }
}
