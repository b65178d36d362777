//! A performance for the workbench, as far as the spectator's answers take it.

use super::event::Event;
use crate::answer::{ClaimFile, Performance};
use crate::error::Result;
use crate::report::{file_page, performance::performance};
use crate::tricks::story::Story;
use maud::html;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Request {
    text: String,
    trick: String,
    seed: u64,
    answers: Vec<String>,
}

pub fn play(Request { text, trick, seed, answers }: &Request) -> Result<Event<'static>> {
    let file = ClaimFile::read("script", text)?;
    let answers = Vec::from_iter(answers.iter().map(String::as_str));
    let Performance { steps, question, refusal, ending, .. } = file.replay(Some(trick), *seed, &answers)?;
    let story = Story { steps, has_worked: ending.as_ref().is_some_and(|ending| ending.has_worked) };
    // The stepper quotes each step's line from the listing.
    let listing = file_page::source((1..).zip(file.source.whole().lines()));
    let html = html! { @if !story.steps.is_empty() { section { (performance(&story, "The table")) (listing) } } };
    let steps = story.steps.into_iter().map(|step| step.words).collect();
    Ok(Event::Played { html: html.into_string(), steps, question, refusal, ending })
}
