//! Runs claims: sweeps each, has the kernel check its theorems, and says what that is evidence of.

use super::domains::{Audit, Ranges};
use super::{ARTICLES, Article, Assertion, Model, Witness};
use crate::checker::{Checked, ClaimFile, Verdict};
use crate::error::{Error, Result, refuse};
use crate::sweep::{Budget, Progress};
use crate::words::{about, commas, excerpt, nearest};
use std::fmt;

/// The most steps for one claim. A step is one numeral, one pair, or one card moved.
const MAX_STEPS: u64 = 1_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Exhaustive,
    Bounded,
    Proved,
    Witness,
    None,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

pub struct Finding {
    pub article: &'static Article,
    pub claim: &'static Assertion,
    pub verdict: Verdict,
    pub evidence: Evidence,
    pub cases: u64,
    /// What was swept, or why nothing was.
    pub scope: String,
    pub witness: Option<Witness>,
    pub theorems: Vec<Checked>,
}

impl Finding {
    /// Whether a claim that is recorded as holding was refuted, or its proof rejected.
    pub fn is_surprise(&self) -> bool {
        let rejected = self.theorems.iter().any(|theorem| theorem.verdict != Verdict::Proved);
        self.claim.flaw.is_none() && (self.verdict == Verdict::Refuted || rejected)
    }

    /// What a reader must know beside the verdict.
    pub fn caveat(&self) -> Option<String> {
        match self.verdict {
            Verdict::Skipped => Some(self.scope.clone()),
            Verdict::Holds if self.claim.flaw.is_some() => {
                Some("holds in this range only: the claim is false, and its counterexample lies outside".to_owned())
            }
            _ => self.theorems.iter().find_map(|theorem| theorem.reason.clone()),
        }
    }
}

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

pub fn verify(claims: &Selection, ranges: &Ranges) -> Result<Vec<Finding>> {
    verify_on(Model::REAL, claims, ranges)
}

pub(super) fn verify_on(model: Model, claims: &Selection, ranges: &Ranges) -> Result<Vec<Finding>> {
    let (mut plans, mut total) = (Vec::new(), 0);
    for (_, claim) in claims {
        let plan = (claim.plan)(ranges, model);
        let Some(steps) = u64::try_from(&plan.steps).ok().filter(|&steps| steps <= MAX_STEPS) else {
            refuse!(
                "{} would take {} steps for {}; the limit is {}. Narrow the ranges, or name the claims to run",
                claim.id,
                about(&plan.steps),
                plan.scope,
                commas(MAX_STEPS)
            );
        };
        total += steps;
        plans.push(plan);
    }
    let (progress, mut findings) = (Progress::new("", total), Vec::new());
    let mut proofs: (&str, Vec<Checked>) = ("", Vec::new());
    for (&(article, claim), Audit { scope, is_finite, run, .. }) in claims.iter().zip(plans) {
        progress.relabel(claim.id);
        if !claim.theorems.is_empty() && proofs.0 != article.key {
            let file = ClaimFile::read(article.key, article.proofs)?;
            proofs = (article.key, file.check(Budget::DEFAULT, false).collect::<Result<_>>()?);
        }
        let theorems: Vec<Checked> =
            proofs.1.iter().filter(|theorem| claim.theorems.contains(&&*theorem.id)).cloned().collect();
        let proved = theorems.iter().filter(|theorem| theorem.verdict == Verdict::Proved).count();
        let tally = run(&progress);
        let (verdict, evidence) = match &tally.counterexample {
            Some(witness) if witness.undecided => {
                return Err(Error::Budget(format!("{}: {}", claim.id, witness.story)));
            }
            Some(_) => (Verdict::Refuted, Evidence::Witness),
            None if tally.cases == 0 => (Verdict::Skipped, Evidence::None),
            None if is_finite => (Verdict::Holds, Evidence::Exhaustive),
            None if proved > 0 && proved == claim.theorems.len() => (Verdict::Holds, Evidence::Proved),
            None => (Verdict::Holds, Evidence::Bounded),
        };
        let scope = if verdict == Verdict::Skipped { format!("no case in range: it needs {scope}") } else { scope };
        findings.push(Finding {
            article,
            claim,
            verdict,
            evidence,
            cases: tally.cases,
            scope,
            witness: tally.counterexample,
            theorems,
        });
    }
    Ok(findings)
}
