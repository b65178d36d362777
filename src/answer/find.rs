//! The words and JSON fields of a trick with `find` lines.

use super::checked::Checked;
use super::instructions::Instruction;
use super::{json, trick};
use crate::checker::{FindResult, Found, FoundKind};
use crate::words::count;
use serde_json::Value as Json;

pub fn describe(checked: &mut Checked, result: FindResult) {
    let FindResult { found, check, solutions, states } = result;
    let has_route = found.iter().any(|found| matches!(found.kind, FoundKind::Route(_)));
    let values =
        check.is_some().then(|| found.iter().map(|found| (found.name.clone(), value_json(found))).collect::<Json>());
    match check {
        None => checked.summary = "as every candidate is ruled out".to_owned(),
        Some(check) => {
            trick::describe(checked, check);
            let fewest = if has_route { " with the fewest moves" } else { "" };
            let what = match solutions {
                Some(many @ 2..) => format!("{}{fewest}, and checked each; the first", count(many, "solution")),
                Some(_) => format!("the only solution{fewest}, and checked it"),
                None => format!("a solution{fewest}, and checked it"),
            };
            checked.summary = format!("{what} {}", checked.summary);
        }
    }
    checked.set("found", values);
    checked.instructions = found.iter().map(Instruction::of).collect();
    checked.set("instructions", serde_json::json!(checked.instructions));
    checked.set("solutions", solutions);
    checked.set("search_states", states);
}

fn value_json(found: &Found) -> Json {
    match &found.rows[..] {
        rows if !found.knowing.is_empty() => rows.iter().map(|row| json::row(row)).collect(),
        [only] => only[0].to_json(),
        _ => Json::Null,
    }
}
