//! Performs on real cards what the search or the sampler found, and tells it. Nothing is reported that did not happen here.

use super::findings::Violation;
use super::narrator::Narrator;
use super::perform::{Event, Failure, Simulator, Stop};
use super::prepared::Setting;
use super::scene::Scene;
use super::selection::culprit;
use super::spectator::Rehearsed;
use super::story::{StepKind, Story};
use super::traps;
use crate::language::script::{Action, Statement};
use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use crate::words::list;
use std::ops::ControlFlow;

/// A long story keeps this many steps from its start, and those of this many events from its end.
const FIRST_STEPS: usize = 150;
const LAST_EVENTS: usize = 200;

/// A visit to a `deduce`: the statement, the clues, and what is hidden.
type Encounter<'a> = (Span, &'a [Value], &'a Value);

/// A performance, and how it ended.
pub struct Account<'a> {
    setting: &'a Setting<'a>,
    rehearsed: &'a Rehearsed,
    until: Option<Encounter<'a>>,
    events: usize,
    choices: usize,
    /// What each `choose` gave, in order.
    pub chosen: Vec<(usize, Value)>,
    pub ending: Result<(), Stop>,
}

impl<'a> Account<'a> {
    pub fn of(setting: &'a Setting<'a>, rehearsed: &'a Rehearsed, until: Option<Encounter<'a>>) -> Self {
        let mut account = Self { setting, rehearsed, until, events: 0, choices: 0, chosen: Vec::new(), ending: Ok(()) };
        let (mut events, mut choices) = (0, 0);
        let mut chosen = Vec::new();
        account.ending = account.perform(&mut traps::simulator(setting), |_, event, scene| {
            events += 1;
            choices += usize::from(event.is_choice());
            if let Event::Chose(choice) = event {
                let value = |&(variable, _): &(usize, _)| Some((variable, scene.variables[variable].clone()?));
                chosen.extend(choice.ranges.iter().filter_map(value));
            }
        });
        Self { events, choices, chosen, ..account }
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
        self.story_beside(None)
    }

    /// `other` is what is hidden in another performance with the same clues.
    fn story_beside(&self, other: Option<&Value>) -> Story {
        let mut narrator = Narrator::new(self.setting, FIRST_STEPS);
        narrator.resumes_at = self.events.saturating_sub(LAST_EVENTS);
        if matches!(self.ending, Err(Stop::Failed(_, failure)) if failure != Failure::Trapped) {
            narrator.culprit = culprit(self.setting, self.rehearsed, self.choices);
        }
        let mut simulator = traps::simulator(self.setting);
        let mut contrast = None;
        let ending = self.perform(&mut simulator, |statement, event, scene| {
            narrator.see(statement, event, scene);
            if let (Action::Deduce { hidden, .. }, Some(other)) = (&statement.action, other) {
                contrast = Some(narrator.wording.reported(hidden, other, scene));
            }
        });
        ending.as_ref().err().into_iter().for_each(|stop| narrator.stop(stop, &simulator.scene));
        let mut steps = narrator.take_steps(&simulator.scene);
        if let (Some(last), Some(contrast)) = (steps.last_mut(), contrast) {
            last.kind = StepKind::Failure;
            last.words += &format!(" But another performance gives the same clues, and there {contrast}.");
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
    let Violation::Ambiguous { cases, .. } = violation else { return accounts.iter().map(Account::story).collect() };
    accounts.iter().zip(cases.iter().rev()).map(|(account, (other, _))| account.story_beside(Some(other))).collect()
}
