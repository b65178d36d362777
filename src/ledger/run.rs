//! Runs claims: sweeps each, and has the kernel check its theorems.

use super::articles::Selection;
use super::audit::{Audit, Errand, PairTest};
use super::domains::pairs;
use super::finding::{Evidence, Finding};
use super::model::Model;
use super::ranges::Ranges;
use crate::checker::{Checked, ClaimFile, Verdict};
use crate::error::{Error, Result, refuse};
use crate::sweep::Progress;
use crate::words::{about, commas};

/// The most steps for one claim.
const MAX_STEPS: u64 = 1_000_000_000_000;

pub fn verify(claims: &Selection, ranges: &Ranges) -> Result<Vec<Finding>> {
    verify_on(Model::REAL, claims, ranges)
}

/// The steps of all the sweeps together, unless one is past the limit.
fn total_steps(claims: &Selection, audits: &[Audit]) -> Result<u64> {
    let mut alone = 0;
    let mut shared = 0;
    for ((_, claim), audit) in claims.iter().zip(audits) {
        let Some(steps) = u64::try_from(&audit.steps).ok().filter(|&steps| steps <= MAX_STEPS) else {
            refuse!(
                "{} would take {} steps for {}; the limit is {}. Narrow the ranges, or name the claims to run",
                claim.id,
                about(&audit.steps),
                audit.scope,
                commas(MAX_STEPS)
            );
        };
        match audit.errand {
            Errand::Alone(_) => alone += steps,
            Errand::OnPairs(_) => shared = steps,
        }
    }
    Ok(alone + shared)
}

pub(super) fn verify_on(model: Model, claims: &Selection, ranges: &Ranges) -> Result<Vec<Finding>> {
    let audits: Vec<Audit> = claims.iter().map(|(_, claim)| (claim.audit)(ranges, model)).collect();
    let progress = Progress::new("pairs of scrambles", total_steps(claims, &audits)?);
    let pair_tests: Vec<&PairTest> = audits.iter().filter_map(Audit::pair_test).collect();
    let on_pairs = if pair_tests.is_empty() { Vec::new() } else { pairs::walk(ranges, model, &pair_tests, &progress) };
    let mut on_pairs = on_pairs.into_iter();

    let mut findings = Vec::new();
    let mut proofs: (&str, Vec<Checked>) = ("", Vec::new());
    for (&(article, claim), audit) in claims.iter().zip(audits) {
        progress.relabel(claim.id);
        if !claim.theorems.is_empty() && proofs.0 != article.key {
            let file = ClaimFile::read(article.key, article.proofs)?;
            proofs = (article.key, file.results()?);
        }
        let theorems: Vec<Checked> =
            proofs.1.iter().filter(|theorem| claim.theorems.contains(&&*theorem.id)).cloned().collect();
        let proved = theorems.iter().filter(|theorem| theorem.verdict == Verdict::Proved).count();
        let tally = match audit.errand {
            Errand::Alone(run) => run(&progress),
            Errand::OnPairs(_) => on_pairs.next().expect("the walk gives a tally for each test"),
        };
        let (verdict, evidence) = match &tally.counterexample {
            Some(witness) if witness.is_undecided => {
                return Err(Error::Budget(format!("{}: {}", claim.id, witness.story)));
            }
            Some(_) => (Verdict::Refuted, Evidence::Witness),
            None if tally.cases == 0 => (Verdict::Skipped, Evidence::None),
            None if audit.is_finite && claim.flaw.is_none() => (Verdict::Holds, Evidence::Exhaustive),
            None if proved > 0 && proved == claim.theorems.len() => (Verdict::Holds, Evidence::Proved),
            None => (Verdict::Holds, Evidence::Bounded),
        };
        let scope = match verdict {
            Verdict::Skipped => audit.lack,
            Verdict::Refuted => format!("{}; the sweep stopped at its witness", audit.scope),
            _ => audit.scope,
        };
        findings.push(Finding {
            article,
            claim,
            statement: audit.statement.unwrap_or_else(|| claim.statement.to_owned()),
            verdict,
            evidence,
            cases: tally.cases,
            scope,
            shortfall: audit.shortfall.filter(|_| verdict == Verdict::Holds),
            witness: tally.counterexample,
            theorems,
        });
    }
    Ok(findings)
}
