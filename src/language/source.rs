//! A claim file's text, and faults that point into it.

use crate::error::Error;
use crate::words::printable;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::ops::Range;

/// Whatever an editor may show as the end of a line ends a comment too, so that none can hide a clause.
const LINE_ENDS: [char; 6] = ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
/// The characters of a long line that are shown before a fault's place, and in all.
const SHOWN_BEFORE: usize = 60;
const SHOWN: usize = 100;

/// A stretch of the text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(bytes: Range<usize>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn bytes(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.end) }
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { span: self, message: message.into(), cause: Cause::Input }
    }

    pub fn out_of_time(self) -> Diagnostic {
        Diagnostic { cause: Cause::OutOfTime, ..self.error("gave up on this value when its --budget ran out") }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The text is wrong, has no value, or passes a limit.
    Input,
    OutOfTime,
    /// The value needs a card that a trick's search has not decided yet.
    Undecided,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    pub cause: Cause,
}

pub struct Source {
    pub name: String,
    /// Every line ends in `\n`, however the file was saved.
    text: String,
    line_starts: Vec<u32>,
}

impl Source {
    /// The most bytes that a [`Span`] can reach.
    pub const MAX_BYTES: usize = u32::MAX as usize;

    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace(LINE_ENDS, "\n");
        let later_starts = text.match_indices('\n').map(|(end, _)| end as u32 + 1);
        Self { name: name.to_owned(), line_starts: [0].into_iter().chain(later_starts).collect(), text }
    }

    pub fn whole(&self) -> &str {
        &self.text
    }

    pub fn text(&self, span: Span) -> &str {
        &self.text[span.bytes()]
    }

    /// A span's text on one line, without comments.
    pub fn phrase(&self, span: Span) -> String {
        phrase(self.text(span))
    }

    /// The line on which a span starts, from 1.
    pub fn line(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start)
    }

    fn line_start(&self, span: Span) -> usize {
        self.line_starts[self.line(span) - 1] as usize
    }

    /// The words of the comment lines directly above a span that starts its line.
    pub fn comment_above(&self, span: Span) -> String {
        let before = self.text[..span.start()].trim_end_matches([' ', '\t']);
        let Some(above) = before.strip_suffix('\n') else { return String::new() };
        let mut lines: Vec<&str> = above.rsplit('\n').map_while(comment).collect();
        lines.reverse();
        lines.join("\n")
    }

    /// The words of the comments that open the text. Of several, one that stands directly above code is that code's own.
    pub fn opening_comment(&self) -> String {
        let is_blank = |line: &&str| line.trim().is_empty();
        let lines = self.text.trim_start().lines();
        let mut opening = Vec::from_iter(lines.take_while(|line| is_blank(line) || comment(line).is_some()));
        opening.truncate(opening.iter().rposition(is_blank).unwrap_or(opening.len()));
        let words = Vec::from_iter(opening.into_iter().map(|line| comment(line).unwrap_or_default()));
        words.join("\n").trim_end().to_owned()
    }

    /// The file, line and column, then the message, then the text with marks under the place.
    pub fn point(&self, fault: &Diagnostic) -> String {
        let line = self.line(fault.span);
        let start = self.line_start(fault.span);
        let column = self.text[start..fault.span.start()].chars().count();
        let skipped = column.saturating_sub(SHOWN_BEFORE);
        let characters = self.text[start..].chars().take_while(|&character| character != '\n');
        let shown: String = characters.skip(skipped).take(SHOWN).map(printable).collect();

        let byte_of = |index: usize| shown.char_indices().nth(index).map_or(shown.len(), |(byte, _)| byte);
        let first = column - skipped;
        let marked = byte_of(first)..byte_of(first + self.text(fault.span).chars().take(SHOWN).count());
        let snippet = Snippet::source(&shown).line_start(line).annotation(AnnotationKind::Primary.span(marked));
        let drawn = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        let drawn: String = drawn.lines().filter(|row| row.trim() != "|").map(|row| format!("\n  {row}")).collect();
        format!("{}:{line}:{}: {}{drawn}", self.name, column + 1, fault.message)
    }

    pub fn error(&self, fault: &Diagnostic) -> Error {
        match fault.cause {
            Cause::OutOfTime => Error::Budget(self.point(fault)),
            Cause::Input | Cause::Undecided => Error::Input(self.point(fault)),
        }
    }
}

/// The words of a line that holds only a comment.
fn comment(line: &str) -> Option<&str> {
    Some(line.trim().strip_prefix('#')?.trim_start_matches('#').trim())
}

/// Part of a file on one line, without comments.
pub fn phrase(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let (last, earlier) = lines.split_last().unwrap_or((&"", &[]));
    let code = earlier.iter().map(|line| line.split('#').next().unwrap_or_default()).chain([*last]);
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
