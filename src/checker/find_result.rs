//! What the search for a trick's `find` lines came to.

use super::trick_result::TrickResult;
use super::verdict::Verdict;
use crate::cards::names;
use crate::language::script::{Action, Find, Move, Piece, Reported, Sought, Statement};
use crate::language::source::Span;
use crate::language::typing::CardTypes;
use crate::language::value::Value;
use crate::tricks::find::Solution;
use crate::tricks::notation::{Notation, Notations};
use crate::tricks::prepared::Prepared;
use crate::tricks::story::{StepKind, Story};

pub struct FindResult {
    /// One for each unknown, in the order written.
    pub found: Vec<Found>,
    /// The ordinary check of the script with these in it. None if every candidate was ruled out.
    pub check: Option<TrickResult>,
    /// How many there are, if all were looked for.
    pub solutions: Option<usize>,
    pub states: u64,
}

pub struct Found {
    pub name: String,
    pub kind: FoundKind,
    /// The headings of what the performer knows.
    pub knowing: Vec<String>,
    /// What is known and then the value, ascending. There is none if no performance needs it.
    pub rows: Vec<Vec<Value>>,
    /// How people read each column.
    pub notations: Vec<Notation>,
}

pub enum FoundKind {
    Value,
    Stack,
    /// With each of its moves in words.
    Route(Vec<String>),
}

impl FindResult {
    pub fn verdict(&self) -> Verdict {
        if self.check.is_some() { Verdict::Found } else { Verdict::Impossible }
    }
}

impl Found {
    /// `stories` are performances with the solution.
    pub(super) fn each(prepared: &Prepared, solution: &Solution, stories: &[Story]) -> Vec<Self> {
        let trick = prepared.trick;
        let cards = CardTypes::of_trick(prepared.definitions, prepared.source.whole(), trick);
        let notations = Notations::new(cards, trick, prepared.definitions);
        let found = |find: &Find| {
            let sheet = &solution.0[find.unknown];
            let is_card = |card: &Value| card.word().and_then(names::numbered).is_some();
            let are_cards = || sheet.values().flat_map(Value::entries).flatten().all(is_card);
            let (kind, notation) = match &find.sought {
                &Sought::Value { variable, .. } => (FoundKind::Value, notations.of_variable(variable)),
                Sought::Order(_) => (FoundKind::Stack, if are_cards() { Notation::Card } else { Notation::Plain }),
                Sought::Route { moves, .. } => {
                    let words = moves.iter().map(|statements| move_words(statements, prepared, stories));
                    (FoundKind::Route(words.collect()), Notation::Plain)
                }
            };
            let known = |known: &Reported| notations.of(&prepared.formula(known.value).expr);
            Self {
                name: trick.unknowns[find.unknown].text.to_string(),
                kind,
                knowing: find.knowing.iter().map(|known| known.heading.clone()).collect(),
                rows: sheet.iter().map(|(known, value)| known.iter().chain([value]).cloned().collect()).collect(),
                notations: find.knowing.iter().map(known).chain([notation]).collect(),
            }
        };
        let mut finds = Vec::from_iter(trick.each_statement().filter_map(|statement| match &statement.action {
            Action::Find(find) => Some(find),
            _ => None,
        }));
        finds.sort_by_cached_key(|find| find.unknown);
        finds.dedup_by_key(|find| find.unknown);
        finds.into_iter().map(found).collect()
    }
}

/// A move of a route: as a story tells it if it is the same in every performance, or by its routine's own fixed words,
/// or else as the script has it.
fn move_words(statements: &[Statement], prepared: &Prepared, stories: &[Story]) -> String {
    let source = prepared.source;
    let told = match statements {
        [Statement { span, action: Action::Make(handling) }] => {
            let is_fixed = matches!(handling, Move::Rearrange { packet, .. } if packet.operand().is_none())
                || handling.operands().iter().all(|&operand| prepared.formula(operand).is_steady);
            let line = source.line(*span);
            let is_alone = prepared.trick.each_statement().filter(|other| source.line(other.span) == line).count() == 1;
            let mut steps = stories.iter().flat_map(|story| &story.steps).filter(|_| is_fixed && is_alone);
            steps.find(|step| step.line == line && step.kind == StepKind::Move).map(|step| step.words.clone())
        }
        [Statement { action: Action::Do { body, .. }, .. }] => {
            let sayings = body.iter().filter_map(|statement| match &statement.action {
                Action::Say(pieces) if let [Piece::Words(words)] = &pieces[..] => Some(Some(words.as_str())),
                Action::Say(_) => Some(None),
                _ => None,
            });
            sayings.collect::<Option<Vec<&str>>>().filter(|all| !all.is_empty()).map(|all| all.join(" "))
        }
        _ => None,
    };
    told.unwrap_or_else(|| format!("`{}`", source.phrase(extent(statements, statements[0].span))))
}

/// A span, drawn out to the last statement of a block. A routine's statements stand elsewhere.
fn extent(block: &[Statement], start: Span) -> Span {
    block.iter().fold(start, |span, statement| match statement.action {
        Action::Do { .. } => span.to(statement.span),
        _ => {
            statement.action.parts().blocks.into_iter().fold(span.to(statement.span), |span, inner| extent(inner, span))
        }
    })
}
