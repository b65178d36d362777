//! What a stretch of cases gave.

use crate::language::source::Diagnostic;
use crate::language::value::Value;

/// A case in which something shown is false.
pub struct Failure {
    /// Its number in the chunk, from 1.
    pub case: u64,
    pub variables: Vec<Value>,
}

/// A value that does not exist, and the variables that were known by then.
pub struct CaseError {
    pub fault: Diagnostic,
    pub variables: Vec<Value>,
}

#[derive(Default)]
pub struct ChunkResults {
    /// How many cases passed `where` and were evaluated.
    pub cases: u64,
    /// The rows of those that did not fail, one after another.
    pub rows: Vec<Value>,
    pub failures: Vec<Failure>,
    /// What came after all of these, and ended the sweep.
    pub error: Option<CaseError>,
}
