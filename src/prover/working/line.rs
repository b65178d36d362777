//! One line of a proof's working, and the working as plain text.

use crate::kernel::Term;
use crate::prover::notation::printed;

/// Any part may be empty. In the words and the reason, `$` encloses a formula, and backticks the name of a theorem.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub words: String,
    /// One that starts with `=` continues the formula before it.
    pub formula: String,
    pub reason: String,
    /// The working of the case or the part that the words open.
    pub inner: Vec<Line>,
}

/// A formula within words.
pub fn quoted(term: &Term) -> String {
    format!("${}$", printed(term))
}

impl Line {
    pub fn words(words: impl Into<String>) -> Self {
        Self { words: words.into(), ..Self::default() }
    }

    pub fn formula(formula: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { formula: formula.into(), reason: reason.into(), ..Self::default() }
    }

    pub fn block(words: impl Into<String>, inner: Vec<Self>) -> Self {
        Self { inner, ..Self::words(words) }
    }

    /// This line and all those within it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.inner.iter().flat_map(Self::all)).collect()
    }

    /// Lines for a terminal, each after the indent.
    pub fn text(lines: &[Self], indent: &str) -> String {
        let mut text = String::new();
        for Self { words, formula, reason, inner } in lines {
            if !words.is_empty() {
                text += &format!("{indent}{words}\n");
            }
            if !formula.is_empty() {
                let gap = if formula.starts_with('=') { "    " } else { "  " };
                let reason = if reason.is_empty() { String::new() } else { format!("   [{reason}]") };
                text += &format!("{indent}{gap}{formula}{reason}\n");
            }
            text += &Self::text(inner, &format!("{indent}  "));
        }
        text.replace('$', "")
    }
}
