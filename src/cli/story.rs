//! A performance, as the terminal tells it.

use crate::render::text::{BAD, BOLD, GOOD, paint, wrap};
use crate::tricks::story::{Face, Spread, Step, StepKind, Story};
use crate::words::{count, join, printable};

pub const KEY: &str = "Packets are listed from the top, with [brackets] round a card that is face up.";
pub const MARK: &str = "A * marks a card that was chosen or noted.";
/// A longer packet is shown by its two ends.
const MOST_CARDS: usize = 108;

/// The performance that fails, the two that cannot be told apart, or one that works.
pub fn told(stories: &[Story]) -> String {
    let mut cards =
        stories.iter().flat_map(|story| &story.steps).flat_map(|step| &step.packets).flat_map(|packet| &packet.cards);
    let key = if cards.any(|card| card.is_marked) { format!("{KEY} {MARK}") } else { KEY.to_owned() };
    let opening = |number: usize| match (stories.len(), number) {
        (1, _) if stories[0].has_worked => format!("A typical performance. {key}"),
        (1, _) => format!("A performance that fails. {key}"),
        (_, 0) => format!("One performance. {key}"),
        _ => "Another, which looks the same to the performer.".to_owned(),
    };
    let story = |(number, story): (usize, &Story)| {
        let width = story.steps.iter().map(|step| step.line).max().unwrap_or(0).to_string().len();
        let steps = story.steps.iter().map(|each| step(each, &format!("    line {:>width$}  ", each.line)));
        wrap(&opening(number), "    ") + &steps.collect::<String>()
    };
    stories.iter().enumerate().map(story).collect()
}

/// A step's words after a margin, and under them each packet that it changed.
pub fn step(step: &Step, margin: &str) -> String {
    let indent = " ".repeat(margin.len());
    let blame =
        if step.is_culprit { " This is what breaks it: with another choice here, the trick works." } else { "" };
    let said = String::from_iter(step.words.chars().map(printable)) + blame;
    let words = format!("{margin}{}", wrap(&said, &indent).trim());
    let mut text = match step.kind {
        StepKind::Failure => paint(BAD, words),
        StepKind::Effect => paint(GOOD, words),
        StepKind::Choice => paint(BOLD, words),
        StepKind::Move | StepKind::Note | StepKind::Say => words,
    } + "\n";
    let shown = step.packets.iter().filter(|packet| packet.has_changed || step.kind == StepKind::Failure);
    text.extend(shown.map(|packet| spread(packet, &format!("{indent}  "))));
    text
}

fn spread(Spread { name, cards, .. }: &Spread, indent: &str) -> String {
    let faces = |cards: &[Face]| join(cards.iter().map(face), " ");
    let shown = match cards.len().checked_sub(MOST_CARDS) {
        Some(left_out @ 1..) => {
            let [top, bottom] = [&cards[..MOST_CARDS / 2], &cards[MOST_CARDS / 2 + left_out..]].map(faces);
            format!("{top} … {} … {bottom}", count(left_out, "more card"))
        }
        _ => faces(cards),
    };
    format!("{indent}{}", wrap(&format!("{name}: {shown}"), &format!("{indent}  ")).trim_start())
}

fn face(card: &Face) -> String {
    let label = if card.is_red { paint(BAD, &card.label) } else { card.label.clone() };
    let label = if card.is_marked { format!("{label}*") } else { label };
    if card.is_face_up { format!("[{label}]") } else { label }
}
