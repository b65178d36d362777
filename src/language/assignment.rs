//! The variables of one case, with their values.

use super::value::Value;
use crate::words::join;

pub type Assignment = Vec<(String, Value)>;

/// `a = 1, b = [2, 3]`.
pub fn case_words(case: &[(String, Value)]) -> String {
    join(case.iter().map(|(name, value)| format!("{name} = {}", value.brief())), ", ")
}
