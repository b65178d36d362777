mod claims;
mod refusals;
mod spellings;

use super::*;

fn only(text: &str) -> Checked {
    check(text).unwrap().pop().unwrap()
}

fn error(text: &str) -> String {
    check(text).unwrap_err().to_string()
}
