//! The performance of one of a file's tricks, for a player who answers as it goes or has written the answers down.

use super::file::ClaimFile;
use crate::checker::{Options, solve, trick_cases};
use crate::error::{Result, refuse};
use crate::language::items::{Content, Item, Trick};
use crate::sweep::Budget;
use crate::tricks::find::settled;
use crate::tricks::luck::AtRandom;
use crate::tricks::play::{Ending, Player, Question, Reply, play, small_sizes};
use crate::tricks::prepared::Prepared;
use crate::tricks::story::Step;
use crate::words::excerpt;

/// A performance as far as some answers take it.
pub struct Performance {
    pub steps: Vec<Step>,
    pub question: Option<Question>,
    pub refusal: Option<String>,
    pub ending: Option<Ending>,
}

/// Gives the answers in turn, and stops at the first question that has none.
struct Replay<'a> {
    answers: std::slice::Iter<'a, &'a str>,
    performance: Performance,
}

impl Player for Replay<'_> {
    fn see(&mut self, steps: Vec<Step>) {
        self.performance.steps.extend(steps);
    }

    fn ask(&mut self, question: &Question, refusal: Option<&str>) -> Reply {
        let Some(&answer) = self.answers.next() else {
            self.performance.question = Some(question.clone());
            self.performance.refusal = refusal.map(str::to_owned);
            return Reply::Stop;
        };
        Reply::Typed(answer.to_owned())
    }
}

impl ClaimFile {
    pub fn tricks(&self) -> impl Iterator<Item = (&Item, &Trick)> {
        self.file.items.iter().filter_map(|item| match &item.content {
            Content::Trick(trick) => Some((item, trick)),
            _ => None,
        })
    }

    /// The trick of this name, or else the first.
    pub fn trick(&self, only: Option<&str>) -> Result<(&Item, &Trick)> {
        match self.tricks().find(|(item, _)| only.is_none_or(|id| *id == *item.id.text)) {
            Some(found) => Ok(found),
            None => refuse!("only a `trick` can be performed; a claim, table or theorem is for `sleightless check`"),
        }
    }

    /// None if the player stops it.
    pub fn play(&self, only: Option<&str>, seed: u64, player: &mut dyn Player) -> Result<Option<Ending>> {
        let (item, trick) = self.trick(only)?;
        let prepared = Prepared::new(trick, &self.file.definitions, &self.source, Budget::DEFAULT);
        let cases = match trick.for_all.is_empty() || !trick.unknowns.is_empty() {
            true => trick_cases(&prepared, item.id.span).map_err(|fault| self.source.error(&fault))?,
            false => small_sizes(&prepared),
        };
        if cases.is_empty() {
            refuse!(
                "`{}` has no case: a range is empty, or no small values pass its `where` or `given`",
                excerpt(&item.id.text)
            );
        }
        let script;
        let prepared = if trick.unknowns.is_empty() {
            prepared
        } else {
            let solved = solve(&prepared, &cases, &Options::default(), item.id.span);
            let Some(solution) = solved.map_err(|fault| self.source.error(&fault))?.solutions.pop() else {
                refuse!(
                    "`{}` cannot be performed: every candidate for its `find` is ruled out",
                    excerpt(&item.id.text)
                );
            };
            script = settled(trick, &solution);
            Prepared::new(&script, &self.file.definitions, &self.source, Budget::DEFAULT)
        };
        play(&prepared, cases, AtRandom::new(seed, 0), player).map_err(|fault| self.source.error(&fault))
    }

    pub fn replay(&self, only: Option<&str>, seed: u64, answers: &[&str]) -> Result<Performance> {
        let performance = Performance { steps: Vec::new(), question: None, refusal: None, ending: None };
        let mut replay = Replay { answers: answers.iter(), performance };
        let ending = self.play(only, seed, &mut replay)?;
        Ok(Performance { ending, ..replay.performance })
    }
}
