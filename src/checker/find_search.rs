//! Settles a trick's `find` lines: the search proposes, and the ordinary check of the settled script decides.

use super::options::Options;
use super::trick::new_result;
use super::trick_result::TrickResult;
use super::trick_search::{SearchError, search_cases, setting};
use super::verdict::Verdict;
use crate::language::assignment::Assignment;
use crate::language::source::{Cause, Diagnostic, Span};
use crate::sweep::{Budget, Progress};
use crate::tricks::find::{GaveUp, Limits, Program, Search, Solution, settled};
use crate::tricks::findings::Violation;
use crate::tricks::prepared::Prepared;
use crate::words::{commas, count};

/// The most solutions that `--all` lists.
const MAX_SOLUTIONS: usize = 1_000_000;
/// After this many proposals on which the ordinary check has no value, the fault is taken to be the script's.
const MOST_ERRORS: usize = 100;

pub struct Solved {
    /// In the order found. With none, every candidate was ruled out.
    pub solutions: Vec<Solution>,
    /// The ordinary check of the first.
    pub first: Option<TrickResult>,
    pub states: u64,
}

/// `name` is where the trick's name stands.
pub fn solve(prepared: &Prepared, cases: &[Assignment], options: &Options, name: Span) -> Result<Solved, Diagnostic> {
    let options = &Options { sample: None, ..options.clone() };
    let progress = Progress::spinner(prepared.source.text(name));
    let budget = Budget::starting_now(options.allowed);
    let limits = Limits {
        budget,
        bytes: (options.memory as usize).saturating_mul(1 << 20),
        room: options.room_for_picks,
        progress: &progress,
    };
    let (program, settings) =
        (Program::new(prepared), Vec::from_iter(cases.iter().map(|case| setting(prepared, case))));
    let mut search =
        Search::new(&program, prepared, &settings, limits).map_err(|why| gave_up(&why, 0, options, name))?;
    let (mut solutions, mut first, mut errors) = (Vec::new(), None, Vec::new());
    while solutions.is_empty() || options.finds_all {
        let stopped = |why: GaveUp| gave_up(&why, solutions.len(), options, name);
        budget.check().map_err(|late| stopped(late.into()))?;
        let Some(solution) = search.propose().map_err(stopped)? else { break };
        let trick = settled(prepared.trick, &solution);
        let script = Prepared::new(&trick, prepared.definitions, prepared.source, prepared.allowed);
        let result = match search_cases(&script, cases.to_vec(), options, name) {
            Ok(checked) => new_result(prepared, checked, options),
            Err(SearchError { error, too_large }) if too_large.is_some() || error.cause == Cause::OutOfTime => {
                return Err(error);
            }
            Err(_) if errors.len() == MOST_ERRORS => return Err(errors.swap_remove(0)),
            Err(SearchError { error, .. }) => {
                errors.push(error);
                search.pass_over();
                continue;
            }
        };
        if result.verdict() != Verdict::Holds {
            reject(&mut search, &script, cases, &result).map_err(stopped)?;
        } else if solutions.len() == MAX_SOLUTIONS {
            let limit = commas(MAX_SOLUTIONS);
            return Err(name.error(format!("this trick has more solutions than the limit of {limit}; leave out --all")));
        } else {
            search.accept();
            solutions.push(solution);
            first.get_or_insert(result);
        }
    }
    match search.error.take().or(errors.into_iter().next()) {
        Some(error) if solutions.is_empty() => Err(Diagnostic {
            message: format!(
                "{}. Nothing was found, but a candidate that meets this is not ruled out. If it should be, `show` what \
                 this line needs on the line before",
                error.message
            ),
            ..error
        }),
        _ => Ok(Solved { solutions, first, states: search.states() }),
    }
}

/// Tells the search why its proposal does not hold.
fn reject(search: &mut Search, script: &Prepared, cases: &[Assignment], result: &TrickResult) -> Result<(), GaveUp> {
    let failing =
        result.first_failing().and_then(|failing| Some((&failing.variables, failing.findings.violation.as_ref()?)));
    let Some((variables, violation)) = failing else {
        search.reject_course();
        return Ok(());
    };
    let performances = match violation {
        Violation::Failure(performance) | Violation::Diagnostic(performance) => vec![performance],
        Violation::Ambiguous { cases, .. } => cases.iter().map(|(_, performance)| performance).collect(),
    };
    let case = cases.iter().position(|case| case == variables).expect("a case that fails is one of the cases");
    if !search.learn(case, &setting(script, variables), &performances)? {
        if matches!(violation, Violation::Failure(_)) { search.reject_course() } else { search.pass_over() }
    }
    Ok(())
}

fn gave_up(why: &GaveUp, solutions: usize, options: &Options, name: Span) -> Diagnostic {
    let (progress, advice) = match solutions {
        0 => ("It had found nothing, and had not ruled everything out".to_owned(), "give it fewer candidates"),
        _ => (format!("It had found {}, and there may be more", count(solutions, "solution")), "leave out --all"),
    };
    match why {
        GaveUp::OutOfTime => Diagnostic {
            message: format!("the search gave up when its --budget ran out. {progress}; raise the budget, or {advice}"),
            ..name.out_of_time()
        },
        GaveUp::OutOfMemory => name.error(format!(
            "the search outgrew the limit of {} MB of memory. {progress}; raise --memory, or {advice}",
            commas(options.memory)
        )),
    }
}
