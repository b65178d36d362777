//! What the core tells the workbench.

use crate::answer::Diagnostic;
use crate::tricks::play::{Ending, Question};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event<'a> {
    /// The text cannot be read.
    Mistake { mark: Mark },
    /// The text was read, and its items will be checked in this order.
    Read { items: Vec<Heading<'a>>, warnings: Vec<Mark> },
    /// One item is checked. `json` is what `check --json --story` gives for it, and `files` are its CSV and charts.
    Checked {
        verdict: String,
        summary: String,
        wants_sample: bool,
        html: String,
        files: &'a [(String, String)],
        json: String,
        mark: Option<Mark>,
    },
    /// All are checked. `coq` is the script of the proved theorems, if there are any.
    Report { html: String, coq: Option<String> },
    /// A performance so far: its stepper, the words of each step, and then a question or its ending.
    Played {
        html: String,
        steps: Vec<String>,
        question: Option<Question>,
        refusal: Option<String>,
        ending: Option<Ending>,
    },
    /// The request cannot be answered, or not to its end.
    Refused { message: String },
    /// What goes into the page when it is built.
    Reference { words: Vec<Word>, library: Vec<Classic> },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Heading<'a> {
    pub id: &'a str,
    pub is_trick: bool,
}

/// A place to mark in the editor, which counts in UTF-16 units.
#[derive(Serialize)]
pub struct Mark {
    from: usize,
    to: usize,
    line: usize,
    message: String,
}

impl Mark {
    pub fn new(text: &str, diagnostic: &Diagnostic) -> Self {
        let units = |bytes: usize| text[..text.floor_char_boundary(bytes)].encode_utf16().count();
        let Diagnostic { span, line, message, .. } = diagnostic;
        Self { from: units(span.start), to: units(span.end), line: *line, message: message.clone() }
    }
}

/// A built-in function or constant.
#[derive(Serialize)]
pub struct Word {
    pub name: &'static str,
    /// How it is written, such as `gcd(a, b)`.
    pub usage: String,
    pub help: String,
}

/// A file of the library.
#[derive(Serialize)]
pub struct Classic {
    pub stem: &'static str,
    pub text: &'static str,
    pub sample: Option<u64>,
}
