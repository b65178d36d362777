//! Takes a trick to its result: its cases, a performance to tell, and its table.

use super::listing::{Listing, ListingKind};
use super::options::Options;
use super::outcome::Details;
use super::run::{CheckError, Run};
use super::trick_cases::trick_cases;
use super::trick_result::{Sample, TrickCase, TrickResult};
use super::trick_search::{SearchError, search_cases, setting};
use crate::language::assignment::Assignment;
use crate::language::items::Trick;
use crate::language::script::{Action, Reported};
use crate::language::source::Diagnostic;
use crate::language::typing::CardTypes;
use crate::language::value::Value;
use crate::sizes::{self, Rule};
use crate::sweep::Context;
use crate::tricks::notation::{Notation, Notations};
use crate::tricks::perform::Stop;
use crate::tricks::prepared::Prepared;
use crate::tricks::selection::typical;
use crate::tricks::telling::{self, Account};
use std::time::Duration;

/// The sample that stands in for a search that was too large, and the time after which it is given up.
const ESTIMATE_PERFORMANCES: u64 = 10_000;
const ESTIMATE_TIME: Duration = Duration::from_secs(10);

impl<'a> Run<'a, '_> {
    pub(super) fn trick(&mut self, trick: &'a Trick) -> Result<Details, CheckError> {
        let prepared = Prepared::new(trick, &self.file.definitions, self.source, self.options.allowed);
        let cases = trick_cases(&prepared, self.id.span)?;
        let mut result = match search_cases(&prepared, cases, self.options, self.id.span) {
            Ok(cases) => new_result(&prepared, cases, self.options),
            Err(SearchError { error, too_large: Some(case) }) => {
                return Ok(Details::TooLarge { error, estimate: self.estimate(&prepared, case) });
            }
            Err(SearchError { error, .. }) => return Err(error.into()),
        };
        self.cases = result.cases.len() as u64;
        if !result.cases.is_empty() {
            self.add_stories(&prepared, &mut result)?;
            self.list_rows(&prepared, &mut result)?;
            result.rule = result.sample.is_none().then(|| rule(&prepared, &result.cases)).flatten();
        }
        Ok(Details::Trick(result))
    }

    /// The search of a trick that opens with `for all`, at these values of its variables.
    pub(super) fn one_case(&self, prepared: &Prepared, case: Assignment) -> Result<TrickResult, Diagnostic> {
        let options = Options { sample: None, ..self.options.clone() };
        let cases = search_cases(prepared, vec![case], &options, self.id.span).map_err(|search| search.error)?;
        let mut result = new_result(prepared, cases, &options);
        self.add_stories(prepared, &mut result).map(|()| result)
    }

    /// A sample of the one case that was too large to search.
    fn estimate(&self, prepared: &Prepared, case: Assignment) -> Option<TrickResult> {
        let _limit = Context::current().limited_to(Some(ESTIMATE_TIME)).enter();
        let options = Options { sample: Some(ESTIMATE_PERFORMANCES), ..self.options.clone() };
        let cases = search_cases(prepared, vec![case], &options, self.id.span).ok()?;
        Some(new_result(prepared, cases, &options))
    }

    /// Replays the first failure, or else a typical performance of the middle case.
    pub(super) fn add_stories(&self, prepared: &Prepared, result: &mut TrickResult) -> Result<(), Diagnostic> {
        let Some(told) = result.first_failing().or(result.cases.get(result.cases.len() / 2)) else { return Ok(()) };
        let setting = setting(prepared, &told.variables);
        let Some(violation) = &told.findings.violation else {
            // A performance from beyond a sample might fail.
            let performances = result.sample.map_or(u64::MAX, |sample| sample.performances);
            let Some(rehearsed) = typical(&setting, self.options.seed, performances) else { return Ok(()) };
            let account = Account::of(&setting, &rehearsed, None);
            match account.ending {
                Ok(()) => result.stories.extend(Some(account.story()).filter(|story| story.has_worked)),
                Err(Stop::Failed(..)) => return Err(telling::disagreement(self.id.span)),
                // It passed a limit on cards or turns that the search, which forgets, never met.
                Err(_) => {}
            }
            return Ok(());
        };
        let accounts = telling::confirm(&setting, violation, self.id.span)?;
        let mut case = told.variables.clone();
        for (variable, value) in &accounts[0].chosen {
            let variable = &*prepared.trick.variables[*variable].text;
            case.retain(|(known, _)| known != variable);
            case.push((variable.to_owned(), value.clone()));
        }
        let stories = telling::stories(&accounts, violation);
        result.stories = stories;
        result.counterexample = Some(case);
        Ok(())
    }

    /// A trick's table is its tally if it has one, or else the cases of its `for` line, or else its crib sheet.
    pub(super) fn list_rows(&mut self, prepared: &Prepared, result: &mut TrickResult) -> Result<(), CheckError> {
        let chance = if result.sample.is_some() { "estimate" } else { "chance" };
        let first = &result.cases[0];
        let headings = |found: &str| {
            let leading = first.leading.iter().map(|(name, _)| name.as_str());
            Vec::from_iter(leading.chain([found, chance]).map(str::to_owned))
        };
        let outcome = |case: &TrickCase| case.row([case.works().into(), case.findings.success.clone().into()]);
        let outcomes: Vec<Value> = result.cases.iter().flat_map(outcome).collect();
        if let Some(Action::Tally(tallied)) = prepared.tally.map(|tally| &tally.action) {
            self.start_table(ListingKind::Tally, headings(&tallied.heading))?;
            self.write_in([vec![Notation::Plain; first.leading.len()], vec![result.tally_notation.clone()]].concat());
            for row in result.cases.iter().flat_map(TrickCase::tally_rows) {
                self.add_rows(&row)?;
            }
            if result.has_for_line {
                let mut listing = Listing::new(ListingKind::List, headings("works"), self.options.room_for_rows);
                listing.extend(&outcomes);
                result.outcomes = Some(listing);
            }
        } else if result.has_for_line {
            self.start_table(ListingKind::List, headings("works"))?;
            self.add_rows(&outcomes)?;
        } else if let Some(Action::Deduce { hidden, clues }) = prepared.first_deduce.map(|deduce| &deduce.action)
            && !first.findings.crib.is_empty()
        {
            let headings = clues.iter().chain([hidden]).map(|each| each.heading.clone()).collect();
            self.start_table(ListingKind::Crib, headings)?;
            self.write_in(notations(prepared, &Vec::from_iter(clues.iter().chain([hidden]))));
            first.findings.crib.iter().try_for_each(|row| self.add_rows(row))?;
        }
        Ok(())
    }
}

fn notations(prepared: &Prepared, reported: &[&Reported]) -> Vec<Notation> {
    let cards = CardTypes::of_trick(prepared.definitions, prepared.source.whole(), prepared.trick);
    let notations = Notations::new(cards, prepared.trick, prepared.definitions);
    reported.iter().map(|reported| notations.of(&prepared.formula(reported.value).expr)).collect()
}

/// A case in which no performance counts is no case, like one that fails a `where`.
pub(super) fn new_result(prepared: &Prepared, mut cases: Vec<TrickCase>, options: &Options) -> TrickResult {
    let vacuous = cases.extract_if(.., |case| case.findings.is_vacuous).count();
    TrickResult {
        cases,
        vacuous,
        has_for_line: !prepared.trick.clauses.is_empty(),
        has_show: prepared.trick.each_statement().any(|statement| matches!(statement.action, Action::Show(_))),
        has_deduce: prepared.first_deduce.is_some(),
        has_tally: prepared.tally.is_some(),
        tally_notation: match prepared.tally.map(|tally| &tally.action) {
            Some(Action::Tally(tallied)) => notations(prepared, &[tallied]).remove(0),
            _ => Notation::Plain,
        },
        sample: options.sample.map(|performances| Sample { performances, seed: options.seed }),
        counterexample: None,
        stories: Vec::new(),
        outcomes: None,
        rule: None,
    }
}

/// When a trick with a `for` line works, if that is in some of its cases and a simple rule tells which.
fn rule(prepared: &Prepared, cases: &[TrickCase]) -> Option<Rule> {
    let names = Vec::from_iter(cases.first()?.leading.iter().map(|(name, _)| name.clone()));
    let row = |case: &TrickCase| {
        Some((case.leading.iter().map(|(_, value)| value.word()).collect::<Option<_>>()?, case.works()))
    };
    sizes::rule(prepared, &names, &cases.iter().map(row).collect::<Option<Vec<_>>>()?)
}
