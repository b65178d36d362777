//! Takes a trick to its verdict: by the search or by a sample, in each case of its `for` line.

use super::listing::{Listing, ListingKind};
use super::outcome::{Assignment, Verdict, case_words};
use super::run::{Halt, Options, Run};
use super::trick_cases::trick_cases;
use super::trick_words;
use crate::language::items::Trick;
use crate::language::likelihood::Likelihood;
use crate::language::script::Action;
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::Clause;
use crate::language::value::Value;
use crate::sweep::{self, Progress};
use crate::tricks::findings::{Findings, Overrun};
use crate::tricks::perform::Stop;
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::sample::sample;
use crate::tricks::search::{Course, search};
use crate::tricks::spectator::{AtRandom, Rehearsed};
use crate::tricks::telling::{self, Account};
use crate::words::commas;
use serde_json::json;
use std::ops::ControlFlow;

/// The most rows in the tallies of all of a trick's cases.
const MAX_TALLY_ROWS: usize = 2_000_000;
/// Cases are first searched side by side, each in this many bytes. One that needs more gets all the threads.
const MEMORY_SIDE_BY_SIDE: usize = 4 << 20;

/// What was found in one case of the `for` line.
struct Showing {
    case: Assignment,
    findings: Findings,
}

impl Showing {
    fn given(&self) -> Vec<Value> {
        self.case.iter().map(|(_, value)| value.clone()).collect()
    }

    /// The variables that head its row: not those of a `let`.
    fn leading(&self, trick: &Trick) -> Assignment {
        let declaring = trick.clauses.iter().filter(|clause| clause.variable().is_some());
        let varied = self.case.iter().zip(declaring).filter(|(_, clause)| matches!(clause, Clause::For(..)));
        varied.map(|(variable, _)| variable.clone()).collect()
    }

    fn row(&self, trick: &Trick, found: [Value; 2]) -> Vec<Value> {
        self.leading(trick).into_iter().map(|(_, value)| value).chain(found).collect()
    }
}

impl<'a> Run<'a, '_> {
    pub(super) fn trick(&mut self, trick: &'a Trick, name: Span) -> Result<(), Halt> {
        let prepared = Prepared::new(trick, &self.file.definitions, self.source, self.options.allowed);
        let cases = trick_cases(&prepared, name)?;
        let showings = examine(&prepared, cases, self.options, name)?;
        self.checked.cases = showings.len() as u64;
        let failing = showings.iter().find(|showing| showing.findings.upset.is_some());
        let Some(told) = failing.or(showings.first()) else {
            self.checked.summary = "as it has no case: a range is empty, or nothing passes `where`".to_owned();
            return Ok(());
        };
        self.tell(&prepared, told, name)?;
        self.add_fields(&prepared, &showings);
        self.checked.summary = if trick.clauses.is_empty() {
            self.checked.chance = Some(told.findings.success.clone());
            trick_words::one_case(&told.findings, &prepared, self.options)
        } else {
            let outcome = |showing: &Showing| (showing.leading(trick), showing.findings.upset.is_none());
            trick_words::many_cases(&Vec::from_iter(showings.iter().map(outcome)), self.options)
        };
        self.list_rows(&prepared, &showings, failing.is_some())
    }

    /// Gives the verdict, with the performance that fails or else with one at random.
    fn tell(&mut self, prepared: &Prepared, showing: &Showing, name: Span) -> Result<(), Diagnostic> {
        let setting = Setting::new(prepared, &showing.given());
        let Some(upset) = &showing.findings.upset else {
            self.checked.verdict = if self.options.sample.is_some() { Verdict::Sampled } else { Verdict::Holds };
            let rehearsed = Rehearsed::Random(AtRandom::new(self.options.seed, 0));
            let account = Account::of(&setting, &rehearsed, None);
            match account.ending {
                Ok(()) => self.checked.stories.push(account.story()),
                Err(Stop::Failed(..)) => return Err(telling::disagreement(name)),
                // It passed a limit on cards or turns that the search, which forgets, never met.
                Err(_) => {}
            }
            return Ok(());
        };
        let accounts = telling::confirm(&setting, upset, name)?;
        let mut case = showing.case.clone();
        for (variable, value) in &accounts[0].chosen {
            let variable = &*prepared.trick.variables[*variable].text;
            case.retain(|(known, _)| known != variable);
            case.push((variable.to_owned(), value.clone()));
        }
        self.checked.refuted_by(&case);
        self.checked.stories = telling::stories(&accounts, upset);
        let place =
            if showing.case.is_empty() { "On".to_owned() } else { format!("With {}, on", case_words(&showing.case)) };
        let last = self.checked.stories[0].steps.last();
        self.checked.reason = last.map(|step| format!("{place} line {}: {}", step.line, step.words));
        Ok(())
    }

    fn add_fields(&mut self, prepared: &Prepared, showings: &[Showing]) {
        let only = showings.first().filter(|_| prepared.trick.clauses.is_empty()).map(|only| &only.findings);
        let row = |showing: &Showing, (value, chance): &(Value, Likelihood)| {
            Vec::from_iter(
                showing.row(prepared.trick, [value.clone(), chance.clone().into()]).iter().map(Value::to_json),
            )
        };
        let tally = showings.iter().flat_map(|showing| showing.findings.tally.iter().map(|entry| row(showing, entry)));
        let mut fields = vec![
            (
                "chance",
                only.map(|only| &only.success)
                    .filter(|_| self.options.sample.is_none())
                    .map(Likelihood::to_json)
                    .into(),
            ),
            ("ways", only.and_then(|only| only.ways.as_ref()).map(ToString::to_string).into()),
            ("tally", prepared.tally.map(|_| Vec::from_iter(tally)).into()),
        ];
        if let Some(times) = self.options.sample {
            let share =
                only.and_then(|only| if let Likelihood::Sampled(share) = &only.success { Some(share) } else { None });
            fields.extend([
                ("samples", json!(times)),
                ("seed", json!(self.options.seed.to_string())),
                ("estimate", json!(share.map(|share| share.estimate()))),
                ("interval", json!(share.map(|share| share.interval()))),
            ]);
        } else {
            fields.push(("states", showings.iter().map(|showing| showing.findings.states).sum::<u64>().into()));
        }
        self.checked.fields.extend(fields.into_iter().map(|(field, value)| (field.to_owned(), value)));
    }

    /// A trick's table is its tally if it has one, or else the cases of its `for` line, or else its crib sheet.
    fn list_rows(&mut self, prepared: &Prepared, showings: &[Showing], has_failure: bool) -> Result<(), Halt> {
        let trick = prepared.trick;
        let chance = if self.options.sample.is_some() { "estimate" } else { "chance" };
        let headings = |found: &str| {
            let leading = showings[0].leading(trick).into_iter().map(|(name, _)| name);
            Vec::from_iter(leading.chain([found, chance].map(str::to_owned)))
        };
        let outcome = |showing: &Showing| {
            showing.row(trick, [showing.findings.upset.is_none().into(), showing.findings.success.clone().into()])
        };
        let outcomes: Vec<Value> = showings.iter().flat_map(outcome).collect();
        if let Some(Action::Tally(tallied)) = prepared.tally.map(|tally| &tally.action) {
            self.start_table(ListingKind::Tally, headings(&tallied.heading))?;
            for showing in showings {
                for (value, chance) in &showing.findings.tally {
                    self.add_rows(&showing.row(trick, [value.clone(), chance.clone().into()]))?;
                }
            }
            if !trick.clauses.is_empty() {
                let mut aside = Listing::new(ListingKind::List, headings("works"), self.options.room_for_rows);
                aside.extend(&outcomes);
                self.checked.fields.extend(aside.fields());
                self.checked.aside = has_failure.then_some(aside);
            }
        } else if !trick.clauses.is_empty() {
            self.start_table(ListingKind::List, headings("works"))?;
            self.add_rows(&outcomes)?;
        } else if let Some(Action::Deduce { hidden, clues }) = prepared.first_deduce.map(|deduce| &deduce.action)
            && !showings[0].findings.crib.is_empty()
        {
            self.start_table(
                ListingKind::Crib,
                clues.iter().chain([hidden]).map(|each| each.heading.clone()).collect(),
            )?;
            showings[0].findings.crib.iter().try_for_each(|row| self.add_rows(row))?;
        }
        Ok(())
    }
}

/// Searches or samples each case, and performs whatever goes wrong in it on real cards.
fn examine(
    prepared: &Prepared,
    cases: Vec<Assignment>,
    options: &Options,
    name: Span,
) -> Result<Vec<Showing>, Diagnostic> {
    let label = prepared.source.text(name);
    let progress = match options.sample {
        Some(times) => Progress::new(label, times.saturating_mul(cases.len() as u64)),
        None if cases.len() == 1 => Progress::spinner(label),
        None => Progress::new(label, cases.len() as u64),
    };
    let course = Course::new(prepared);
    let memory = (options.memory as usize).saturating_mul(1 << 20);
    let find = |case: &Assignment, memory: usize, progress: &Progress| {
        let setting = Setting::new(prepared, &Vec::from_iter(case.iter().map(|(_, value)| value.clone())));
        let findings = match options.sample {
            Some(times) => sample(&setting, times, options.seed, memory, progress)?,
            None => search(&course, &setting, memory, progress)?,
        };
        findings
            .upset
            .iter()
            .try_for_each(|upset| telling::confirm(&setting, upset, name).map(drop))
            .map_err(Overrun::Other)?;
        Ok(findings)
    };
    let is_side_by_side = options.sample.is_none() && cases.len() > 1;
    let mut showings: Vec<Showing> = Vec::new();
    let mut tally_rows = 0;
    let stop = sweep::in_order(
        cases.into_iter(),
        |case, _| (is_side_by_side.then(|| find(&case, memory.min(MEMORY_SIDE_BY_SIDE), &Progress::hidden())), case),
        |(found, case)| {
            let found = found.filter(|found| !matches!(found, Err(Overrun::Memory(_))));
            let fault = match found.unwrap_or_else(|| find(&case, memory, &progress)) {
                Ok(mut findings) if tally_rows + findings.tally.len() <= MAX_TALLY_ROWS => {
                    tally_rows += findings.tally.len();
                    if !case.is_empty() {
                        findings.crib = Vec::new();
                    }
                    progress.advance(is_side_by_side.into());
                    showings.push(Showing { case, findings });
                    return ControlFlow::Continue(());
                }
                Ok(_) => name.error(format!("this trick's tally passes the limit of {} rows", commas(MAX_TALLY_ROWS))),
                Err(Overrun::Memory(span)) => span.error(trick_words::outgrown(options)),
                Err(Overrun::Other(fault)) => fault,
            };
            let place = if case.is_empty() { String::new() } else { format!("at {}, ", case_words(&case)) };
            ControlFlow::Break(Diagnostic { message: place + &fault.message, ..fault })
        },
    );
    stop.map_or(Ok(showings), Err)
}
