//! `eval`: the value of one expression.

use super::flags::Allowance;
use super::output::{Output, Status, warn};
use crate::cards::names;
use crate::error::{Result, refuse};
use crate::language::{eval::Machine, lints, source::Source, stages, value::Value};
use crate::words::join;
use clap::Args;
use serde_json::json;

#[derive(Args)]
pub struct Eval {
    /// An expression of the claim language. Quote it, so that the shell leaves it alone
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// Show the numbers as the names of cards
    #[arg(long)]
    names: bool,
    #[command(flatten)]
    allowance: Allowance,
}

impl Eval {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let source = Source::new("expression", &self.expression);
        let mut machine = Machine::new(&[], Vec::new(), self.allowance.budget).watching();
        let expr = stages::expression(source.whole()).map_err(|fault| source.error(&fault))?;
        lints::stacks::repeats_in(&expr).iter().for_each(|warning| warn(&warning.message));
        let value = machine.value(&expr).map_err(|fault| source.error(&fault))?;
        if let Some(rounding) = &machine.rounding {
            warn(&rounding.to_string());
        }
        let mut json = if output.is_json { json!({ "value": value.to_json() }) } else { json!({}) };
        let text = match &value {
            _ if self.names => named(&value)?,
            Value::Fraction(fraction) => format!("{fraction} ≈ {}", fraction.decimal()),
            _ => value.to_string(),
        };
        if self.names {
            json["names"] = text.clone().into();
        }
        output.answer(json, &(text + "\n"))
    }
}

/// A list of cards reads as `cards("…")` takes it.
fn named(value: &Value) -> Result<String> {
    match value {
        Value::Word(number) if let Some(card) = names::numbered(*number) => Ok(names::name(card)),
        Value::List(list) => {
            let entry =
                |entry: &Value| named(entry).map(|text| if entry.is_number() { text } else { format!("[{text}]") });
            Ok(join(list.iter().map(entry).collect::<Result<Vec<String>>>()?, " "))
        }
        _ => refuse!(
            "--names needs cards, which are numbers from 1 to 52 and the jokers 53 and 54, but this has {}",
            value.brief()
        ),
    }
}
