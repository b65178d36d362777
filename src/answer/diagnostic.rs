//! An error or a warning, with its place in the text.

use crate::language::source::{self, Source};
use std::{fmt, ops::Range};

/// An error or a warning, with its place. It prints as the command line does, with the line quoted and marked.
///
/// ```
/// let text = "claim c:\n  for n in 1..9 show n = nn";
/// let error = sleightless::Document::parse("mine.claim", text).unwrap_err();
/// assert_eq!((error.line, error.column), (2, 26));
/// assert_eq!(&text[error.span.clone()], "nn");
/// assert!(error.to_string().starts_with("mine.claim:2:26: "));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong, for people.
    pub message: String,
    /// The bytes at fault in [`Document::text`](crate::Document::text). That is the text as given, if its lines end
    /// in `\n` and it has no byte order mark.
    pub span: Range<usize>,
    /// The line on which the span starts, from 1.
    pub line: usize,
    /// Its first character in that line, from 1.
    pub column: usize,
    rendered: String,
}

impl Diagnostic {
    pub(crate) fn new(source: &Source, diagnostic: &source::Diagnostic) -> Self {
        let before = &source.whole()[..diagnostic.span.start()];
        Self {
            message: diagnostic.message.clone(),
            span: diagnostic.span.bytes(),
            line: source.line(diagnostic.span),
            column: 1 + before.chars().rev().take_while(|&character| character != '\n').count(),
            rendered: source.point(diagnostic),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

impl std::error::Error for Diagnostic {}
