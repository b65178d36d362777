//! A claim file's text, and faults that point into it.

use crate::error::Error;
use crate::words::printable;

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug)]
pub struct Fault {
    pub place: Place,
    pub message: String,
}

impl Place {
    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault { place: self, message: message.into() }
    }
}

pub struct Source {
    pub name: String,
    pub lines: Vec<String>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self { name: name.to_owned(), lines: text.split(['\n', '\r', '\u{2028}']).map(str::to_owned).collect() }
    }

    /// The file, line and column, then the message, then the text with a mark under the place.
    pub fn point(&self, place: Place, message: &str) -> String {
        let Place { line, column } = place;
        let skipped = column.saturating_sub(60);
        let text = self.lines.get(line.saturating_sub(1)).map_or("", String::as_str);
        let shown: String = text.chars().skip(skipped).take(100).map(printable).collect();
        let (margin, mark) = (line.to_string().len(), column - skipped);
        format!("{}:{line}:{column}: {message}\n  {line} | {shown}\n  {:margin$} | {:>mark$}", self.name, "", "^")
    }

    pub fn error(&self, fault: Fault) -> Error {
        Error::Input(self.point(fault.place, &fault.message))
    }
}
