//! One performance of a trick, for the reader to step through. The simulator made every step; the script only draws.

use super::layout::script;
use super::prose::words;
use crate::tricks::story::{Face, Spread, Step, StepKind, Story};
use crate::words::{count, join};
use maud::{Markup, html};
use serde_json::{Value, json};

/// The most cards that are drawn, over all the steps. A larger performance is told in words alone.
const MAX_CARDS_DRAWN: usize = 200_000;

/// The performance that fails, the two that cannot be told apart, or one that works.
pub fn performances(stories: &[Story]) -> Markup {
    let heading = |number: usize| match (stories.len(), number) {
        (1, _) if stories[0].has_worked => "A typical performance",
        (1, _) => "A performance that fails",
        (_, 0) => "One performance",
        _ => "Another, which looks the same to the performer",
    };
    html! { @for (number, story) in stories.iter().enumerate() { (performance(story, heading(number))) } }
}

pub fn performance(story: &Story, heading: &str) -> Markup {
    let faces = || story.steps.iter().flat_map(|step| &step.packets).flat_map(|packet| &packet.cards);
    let is_drawn = (1..=MAX_CARDS_DRAWN).contains(&faces().count());
    html! {
        div.performance {
            h3 { (heading) }
            @if is_drawn {
                div.stepper hidden {
                    p.controls {
                        button.back { "Back" }
                        button.main.next { "Next" }
                        input type="range" min="1" max=(story.steps.len()) value="1" aria-label="Step" autocomplete="off";
                    }
                    p.says role="status" {}
                    div.packets {}
                    p.line.aside {}
                }
            }
            details open {
                summary { "All " (count(story.steps.len(), "step")) }
                ol {
                    @for (number, step) in story.steps.iter().enumerate() {
                        @let packets = is_drawn.then(|| packets(&story.steps, number));
                        li class=[class(step.kind)] data-line=(step.line) data-packets=[packets] {
                            (words(&step.words))
                            @if step.is_culprit { " " b.culprit { "This choice breaks it." } }
                        }
                    }
                }
            }
            @if is_drawn {
                p.aside {
                    "Places count from the top of each packet. Cards with a blue frame are face down."
                    @if faces().any(|face| face.is_marked) { " A card that was chosen or noted is yellow, with a ★." }
                }
            }
        }
    }
}

fn class(kind: StepKind) -> Option<&'static str> {
    match kind {
        StepKind::Failure => Some("refuted"),
        StepKind::Say => Some("say"),
        StepKind::Move | StepKind::Choice | StepKind::Note | StepKind::Effect => None,
    }
}

/// For a page that has performances.
pub fn stepper_script() -> Markup {
    script(include_str!("performance.js"))
}

/// Each packet's name, and its cards if they are not as in the step before.
fn packets(steps: &[Step], number: usize) -> Value {
    let earlier = steps[..number].last().map_or(&[][..], |step| &step.packets);
    let card = |Face { label, is_face_up, is_marked, .. }: &Face| {
        format!("{}{label}{}", if *is_face_up { '^' } else { '_' }, if *is_marked { "*" } else { "" })
    };
    let packet = |Spread { name, cards, .. }: &Spread| {
        let is_as_before = earlier.iter().any(|old| old.name == *name && old.cards == *cards);
        if is_as_before { json!([name]) } else { json!([name, join(cards.iter().map(card), " ")]) }
    };
    steps[number].packets.iter().map(packet).collect()
}
