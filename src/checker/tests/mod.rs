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

/// The last result, which may be an error.
fn checked(text: &str, options: &Options) -> Checked {
    let file = ClaimFile::read("text", text).unwrap_or_else(|error| panic!("{error}"));
    let mut results = Vec::new();
    file.check(options, &mut results).unwrap();
    results.pop().unwrap()
}
