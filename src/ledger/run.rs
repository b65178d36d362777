//! Runs claims: sweeps each, and then has its proof checked.

use super::articles::Selection;
use super::domains::pairs;
use super::finding::{Evidence, Finding};
use super::model::Model;
use super::plan::{Job, PairTest, Plan};
use super::proofs::{CheckedProofs, needed_proofs};
use super::ranges::Ranges;
use crate::answer::ClaimFile;
use crate::checker::{Options, Verdict};
use crate::error::{Error, Result, refuse};
use crate::prover::coq::Script;
use crate::sweep::Progress;
use crate::words::{about, commas};

/// The most steps for one claim.
const MAX_STEPS: u64 = 1_000_000_000_000;

pub fn verify(claims: &Selection, ranges: &Ranges) -> Result<Vec<Finding>> {
    let mut findings = sweep_on(Model::REAL, claims, ranges)?;
    for (article, proofs) in proofs_by_article(claims)? {
        let proofs = CheckedProofs::new(proofs)?;
        findings.iter_mut().filter(|finding| finding.article.key == article).for_each(|own| proofs.support(own));
    }
    Ok(findings)
}

/// The whole proofs of these claims, for Coq to check.
pub fn coq_script(claims: &Selection) -> Result<Script> {
    let mut script = Script::default();
    for (article, proofs) in proofs_by_article(claims)? {
        let library = proofs.check_keeping_proofs(&Options::default(), &mut Vec::new())?;
        script.add(article, &library, |_| true);
    }
    Ok(script)
}

/// The key of each article in which one of these claims has a proof, with the theorems that they need.
fn proofs_by_article(claims: &Selection) -> Result<Vec<(&'static str, ClaimFile)>> {
    let mut files = Vec::new();
    for own in claims.chunk_by(|(first, _), (next, _)| first.key == next.key) {
        let (article, _) = own[0];
        let names: Vec<&str> = own.iter().flat_map(|(_, claim)| claim.proved_items()).collect();
        if !names.is_empty() {
            files.push((article.key, needed_proofs(article, &names)?));
        }
    }
    Ok(files)
}

/// The steps of all the sweeps together, unless one is past the limit.
fn total_steps(claims: &Selection, plans: &[Plan]) -> Result<u64> {
    let mut alone = 0;
    let mut shared = 0;
    for ((_, claim), plan) in claims.iter().zip(plans) {
        let Some(steps) = u64::try_from(&plan.steps).ok().filter(|&steps| steps <= MAX_STEPS) else {
            refuse!(
                "{} would take {} steps for {}; the limit is {}. Narrow the ranges, or name the claims to run",
                claim.id,
                about(&plan.steps),
                plan.scope,
                commas(MAX_STEPS)
            );
        };
        match plan.job {
            Job::Separate(_) => alone += steps,
            Job::OnPairs(_) => shared = steps,
        }
    }
    Ok(alone + shared)
}

/// The findings as far as the sweeps go, with no proofs yet.
pub(super) fn sweep_on(model: Model, claims: &Selection, ranges: &Ranges) -> Result<Vec<Finding>> {
    let plans: Vec<Plan> = claims.iter().map(|(_, claim)| (claim.plan)(ranges, model)).collect();
    let progress = Progress::new("pairs of scrambles", total_steps(claims, &plans)?);
    let pair_tests: Vec<&PairTest> = plans.iter().filter_map(Plan::pair_test).collect();
    let on_pairs = if pair_tests.is_empty() { Vec::new() } else { pairs::walk(ranges, model, &pair_tests, &progress) };
    let mut on_pairs = on_pairs.into_iter();

    let mut findings = Vec::new();
    for (&(article, claim), plan) in claims.iter().zip(plans) {
        progress.relabel(claim.id);
        let tally = match plan.job {
            Job::Separate(run) => run(&progress),
            Job::OnPairs(_) => on_pairs.next().expect("the walk gives a tally for each test"),
        };
        let (verdict, evidence) = match &tally.counterexample {
            Some(witness) if witness.is_undecided => {
                return Err(Error::Budget(format!("{}: {}", claim.id, witness.story)));
            }
            Some(_) => (Verdict::Refuted, Evidence::Witness),
            None if tally.cases == 0 => (Verdict::Skipped, Evidence::None),
            None if plan.is_finite && claim.flaw.is_none() => (Verdict::Holds, Evidence::Exhaustive),
            None => (Verdict::Holds, Evidence::Bounded),
        };
        let worded = if plan.is_finite { claim.statement.to_owned() } else { ranges.glossed(claim.statement) };
        findings.push(Finding {
            article,
            claim,
            statement: plan.statement.unwrap_or(worded),
            verdict,
            evidence,
            cases: tally.cases,
            scope: if verdict == Verdict::Skipped { plan.lack } else { plan.scope },
            shortfall: plan.shortfall.filter(|_| verdict == Verdict::Holds),
            witness: tally.counterexample,
            theorems: Vec::new(),
            definitions: Vec::new(),
            tie: None,
            objection: None,
        });
    }
    Ok(findings)
}
