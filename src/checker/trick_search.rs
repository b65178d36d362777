//! Runs the search or the sampler on each case of a trick's `for` line.

use super::options::Options;
use super::trick_result::TrickCase;
use crate::language::assignment::{Assignment, case_words};
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::Clause;
use crate::sweep::{self, Progress};
use crate::tricks::findings::Aborted;
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::sample::sample;
use crate::tricks::search::{Analysis, search};
use crate::tricks::telling;
use crate::words::{commas, excerpt};
use std::ops::ControlFlow;

/// The most rows in the tallies of all of a trick's cases.
const MAX_TALLY_ROWS: usize = 2_000_000;
/// Cases are first searched in parallel, each in this many bytes. One that needs more gets all the threads.
const MEMORY_IN_PARALLEL: usize = 4 << 20;

/// Why a trick has no result.
pub struct SearchError {
    pub error: Diagnostic,
    /// The case whose search outgrew its memory, if that is the cause.
    pub too_large: Option<Assignment>,
}

pub fn setting<'a>(prepared: &'a Prepared<'a>, case: &Assignment) -> Setting<'a> {
    Setting::new(prepared, &Vec::from_iter(case.iter().map(|(_, value)| value.clone())))
}

/// Whatever goes wrong in a case is confirmed on the plain simulator. `name` is where the trick's name stands.
pub fn search_cases(
    prepared: &Prepared,
    cases: Vec<Assignment>,
    options: &Options,
    name: Span,
) -> Result<Vec<TrickCase>, SearchError> {
    let label = prepared.source.text(name);
    let progress = match options.sample {
        Some(times) => Progress::new(label, times.saturating_mul(cases.len() as u64)),
        None if cases.len() == 1 => Progress::spinner(label),
        None => Progress::new(label, cases.len() as u64),
    };
    let analysis = Analysis::new(prepared);
    let memory = (options.memory as usize).saturating_mul(1 << 20);
    let find = |case: &Assignment, memory: usize, progress: &Progress| {
        sweep::check_time().map_err(|_| Aborted::Other(name.out_of_time()))?;
        let setting = setting(prepared, case);
        let findings = match options.sample {
            Some(times) => sample(&setting, times, options.seed, memory, progress)?,
            None => search(&analysis, &setting, memory, progress)?,
        };
        if let Some(violation) = &findings.violation {
            telling::confirm(&setting, violation, name).map_err(Aborted::Other)?;
        }
        Ok(findings)
    };
    let is_parallel = options.sample.is_none() && cases.len() > 1;
    let mut done: Vec<TrickCase> = Vec::new();
    let mut tally_rows = 0;
    let stop = sweep::in_order(
        cases.into_iter(),
        |case, _| (is_parallel.then(|| find(&case, memory.min(MEMORY_IN_PARALLEL), &Progress::hidden())), case),
        |(found, case)| {
            let found = found.filter(|found| !matches!(found, Err(Aborted::Memory(_))));
            let found = found.unwrap_or_else(|| find(&case, memory, &progress));
            let is_too_large = options.sample.is_none() && matches!(found, Err(Aborted::Memory(_)));
            let mut error = match found {
                Ok(mut findings) if tally_rows + findings.tally.len() <= MAX_TALLY_ROWS => {
                    tally_rows += findings.tally.len();
                    if !case.is_empty() {
                        findings.crib = Vec::new();
                    }
                    progress.advance(is_parallel.into());
                    done.push(TrickCase { leading: leading(prepared, &case), variables: case, findings });
                    return ControlFlow::Continue(());
                }
                Ok(_) => name.error(format!("this trick's tally passes the limit of {} rows", commas(MAX_TALLY_ROWS))),
                Err(Aborted::Memory(span)) => {
                    let question = analysis.finest_question(&setting(prepared, &case));
                    out_of_memory(span, question.map(|(span, kinds)| (prepared.source.text(span), kinds)), options)
                }
                Err(Aborted::Other(error)) => error,
            };
            if !case.is_empty() {
                error.message = format!("at {}, {}", case_words(&case), error.message);
            }
            ControlFlow::Break(SearchError { error, too_large: is_too_large.then_some(case) })
        },
    );
    stop.map_or(Ok(done), Err)
}

fn leading(prepared: &Prepared, case: &Assignment) -> Assignment {
    let declaring = prepared.trick.clauses.iter().filter(|clause| clause.variable().is_some());
    let varied = case.iter().zip(declaring).filter(|(_, clause)| matches!(clause, Clause::For(..)));
    varied.map(|(variable, _)| variable.clone()).collect()
}

/// `question` is the expression that tells the most kinds of card apart, and their number.
fn out_of_memory(span: Span, question: Option<(&str, usize)>, options: &Options) -> Diagnostic {
    let limit = format!("the limit of {} MB of memory", commas(options.memory));
    if options.sample.is_some() {
        return span.error(format!(
            "the values seen here outgrew {limit}. Report less, take a smaller --sample, or raise --memory"
        ));
    }
    let (cause, remedy) = match question {
        Some((question, kinds)) => (
            format!(" The question `{}` tells {} kinds of card apart.", excerpt(question), commas(kinds)),
            "Ask less of the cards, or use fewer",
        ),
        None => (String::new(), "Offer fewer choices"),
    };
    span.error(format!(
        "the states of this trick outgrew {limit} here.{cause} {remedy}; try it at random with `--sample 1e6`; or \
         raise --memory"
    ))
}
