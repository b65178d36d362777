//! Performs on real cards what the search or the sampler found, and tells it. Nothing is reported that did not happen here.

use super::findings::Violation;
use super::narrator::Narrator;
use super::perform::{Event, Scene, Simulator, Stop};
use super::prepared::Setting;
use super::spectator::Rehearsed;
use super::story::{StepKind, Story};
use crate::language::script::{Action, Statement};
use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use crate::words::{count, list};
use std::ops::ControlFlow;

/// A long story keeps this many steps at each end.
const STEPS_AT_EACH_END: usize = 150;

/// A visit to a `deduce`: the statement, the clues, and what is hidden.
type Encounter<'a> = (Span, &'a [Value], &'a Value);

/// A performance, and how it ended.
pub struct Account<'a> {
    setting: &'a Setting<'a>,
    rehearsed: &'a Rehearsed,
    until: Option<Encounter<'a>>,
    steps: usize,
    /// What each `choose` gave, in order.
    pub chosen: Vec<(usize, Value)>,
    pub ending: Result<(), Stop>,
}

impl<'a> Account<'a> {
    pub fn of(setting: &'a Setting<'a>, rehearsed: &'a Rehearsed, until: Option<Encounter<'a>>) -> Self {
        let mut account = Self { setting, rehearsed, until, steps: 0, chosen: Vec::new(), ending: Ok(()) };
        let mut steps = 0;
        let mut chosen = Vec::new();
        account.ending = account.perform(&mut Simulator::new(setting), |_, event, scene| {
            steps += 1;
            if let Event::Chose(choice) = event {
                let value = |&(variable, _): &(usize, _)| Some((variable, scene.variables[variable].clone()?));
                chosen.extend(choice.ranges.iter().filter_map(value));
            }
        });
        Self { steps, chosen, ..account }
    }

    fn perform(&self, simulator: &mut Simulator, mut see: impl FnMut(&Statement, &Event, &Scene)) -> Result<(), Stop> {
        simulator.perform(&mut *self.rehearsed.spectator(), &mut |statement, event, scene| {
            see(statement, &event, scene);
            match event {
                Event::Deduced { hidden, clues } if self.until == Some((statement.span, clues, hidden)) => {
                    ControlFlow::Break(())
                }
                _ => ControlFlow::Continue(()),
            }
        })
    }

    pub fn story(&self) -> Story {
        let mut narrator = Narrator::new(self.setting);
        let mut simulator = Simulator::new(self.setting);
        let mut steps = Vec::new();
        let left_out = STEPS_AT_EACH_END..self.steps.saturating_sub(STEPS_AT_EACH_END);
        let mut number = 0;
        let ending = self.perform(&mut simulator, |statement, event, scene| {
            if !left_out.contains(&number) {
                steps.extend(narrator.step(statement, event, scene));
            } else if number + 1 == left_out.end {
                let words = format!("After {}:", count(left_out.len(), "more step"));
                steps.push(narrator.told(statement.span, StepKind::Note, words, scene));
            }
            number += 1;
        });
        match &ending {
            &Err(Stop::Failed(statement, failure)) => {
                steps.push(narrator.failure(statement, failure, &simulator.scene))
            }
            Err(Stop::Diagnostic(fault)) => {
                let words = format!("It cannot go on: {}.", fault.message);
                steps.push(narrator.told(fault.span, StepKind::Failure, words, &simulator.scene));
            }
            Ok(()) | Err(Stop::Interrupted | Stop::Excluded) => {}
        }
        Story { steps, has_worked: ending.is_ok() }
    }
}

/// Performs a violation. It gives the performance that fails, or the two that the performer cannot tell apart, or else the
/// fault, with the choices that lead to it.
pub fn confirm<'a>(
    setting: &'a Setting<'a>,
    violation: &'a Violation,
    trick: Span,
) -> Result<Vec<Account<'a>>, Diagnostic> {
    let accounts = match violation {
        Violation::Failure(rehearsed) | Violation::Diagnostic(rehearsed) => vec![Account::of(setting, rehearsed, None)],
        Violation::Ambiguous { deduce, clues, cases } => Vec::from_iter(
            cases.iter().map(|(hidden, case)| Account::of(setting, case, Some((*deduce, clues, hidden)))),
        ),
    };
    for account in &accounts {
        match (&account.ending, violation) {
            (Err(Stop::Diagnostic(fault)), _) => return Err(with_choices(fault, account)),
            (Err(Stop::Failed(..)), Violation::Failure(_)) | (Err(Stop::Interrupted), Violation::Ambiguous { .. }) => {}
            _ => return Err(disagreement(trick)),
        }
    }
    Ok(accounts)
}

pub fn disagreement(trick: Span) -> Diagnostic {
    trick.error("the search and the real cards disagree about this trick, so there is no verdict. That is a fault in sleightless")
}

fn with_choices(fault: &Diagnostic, account: &Account) -> Diagnostic {
    const MOST_TOLD: usize = 8;
    let variables = &account.setting.prepared.trick.variables;
    let recent = &account.chosen[account.chosen.len().saturating_sub(MOST_TOLD)..];
    let choices = recent.iter().map(|(variable, value)| format!("{} = {}", variables[*variable].text, value.brief()));
    match recent {
        [] => fault.clone(),
        _ => Diagnostic {
            message: format!("{} (after choosing {})", fault.message, list(choices, "and")),
            ..fault.clone()
        },
    }
}

/// The stories of a violation that has been confirmed. If there are two, each ends by pointing to the other.
pub fn stories(accounts: &[Account], violation: &Violation) -> Vec<Story> {
    let mut stories: Vec<Story> = accounts.iter().map(Account::story).collect();
    if let (Violation::Ambiguous { deduce, cases, .. }, [first, _]) = (violation, accounts)
        && let Some(statement) = first.setting.prepared.trick.each_statement().find(|each| each.span == *deduce)
        && let Action::Deduce { hidden, .. } = &statement.action
    {
        let narrator = Narrator::new(first.setting);
        for (story, (other, _)) in stories.iter_mut().zip(cases.iter().rev()) {
            if let Some(last) = story.steps.last_mut() {
                last.kind = StepKind::Failure;
                last.words += &format!(
                    " But another performance gives the same clues, and there {}.",
                    narrator.reported(hidden, other)
                );
            }
        }
    }
    stories
}
