//! The `digits` commands.

use super::flags::within;
use super::output::{Output, Status};
use crate::digits::mind_reader::{candidates, hideable};
use crate::digits::numeral::{Numeral, digit_sum, spell};
use crate::error::{Result, refuse};
use crate::render::text::wrap;
use crate::words::{brief, excerpt, list};
use clap::{Args, Subcommand};
use serde_json::json;

#[derive(Subcommand)]
pub enum DigitsCommand {
    /// The hidden digit of a difference, from its other digits
    #[command(after_help = "Example: sleightless digits guess 9 9 7")]
    Guess {
        /// The other digits, together or apart
        #[arg(required = true)]
        digits: Vec<String>,
        #[command(flatten)]
        base: Base,
    },
    /// The difference of two scrambles, and the digits that may be hidden
    #[command(after_help = "Example: sleightless digits scramble 7834 4837")]
    Scramble {
        /// A numeral
        a: String,
        /// The same digits in any order
        b: String,
        #[command(flatten)]
        base: Base,
    },
}

#[derive(Args)]
pub struct Base {
    /// Digits are 0-9a-z up to base 36; above it, numbers with `:` between them
    #[arg(long, default_value = "10", value_parser = within(2..=1_000_000_000))]
    pub base: u32,
}

impl DigitsCommand {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        match self {
            Self::Guess { digits, base } => {
                let heard = Numeral::read(&digits.join(" "), base.base)?;
                let text = format!("Digits read: {}\n{}{}", heard.spaced(), reveal(&heard), wrap(&working(&heard), ""));
                output.answer(json!({ "digits": heard.digits, "candidates": candidates(&heard) }), &text)
            }
            Self::Scramble { a, b, base } => {
                scramble(Numeral::read(&a, base.base)?, Numeral::read(&b, base.base)?, output)
            }
        }
    }
}

pub fn reveal(heard: &Numeral) -> String {
    match &candidates(heard).into_iter().map(|digit| spell(digit, heard.base)).collect::<Vec<_>>()[..] {
        [digit] => format!("The hidden digit is {digit}.\n"),
        both => format!("The hidden digit is {}: the other digits cannot tell those two apart.\n", list(both, "or")),
    }
}

/// The mind reader's sum, in decimal.
pub fn working(heard: &Numeral) -> String {
    let sum = digit_sum(&heard.digits);
    let modulus = heard.base - 1;
    let totals =
        list(candidates(heard).into_iter().map(|digit| format!("{sum} + {digit} = {}", sum + u64::from(digit))), "or");
    let decimal = if heard.base == 10 { "" } else { " in decimal" };
    format!("All the digits must add up to a multiple of {modulus}.\nThese add up to {sum}{decimal}, and {totals}.")
}

fn scramble(a: Numeral, b: Numeral, output: &mut Output) -> Result<Status> {
    let base = a.base;
    let mut sorted = [a.digits.clone(), b.digits.clone()];
    sorted.iter_mut().for_each(|digits| digits.sort_unstable());
    if sorted[0] != sorted[1] {
        let [a, b] = [&a, &b].map(|numeral| excerpt(&numeral.spaced()));
        refuse!("`{a}` and `{b}` do not have the same digits; give two arrangements, with any leading zeros");
    }
    let (larger, smaller) = if a.digits >= b.digits { (&a, &b) } else { (&b, &a) };
    let value = larger.value() - smaller.value();
    let difference = Numeral::of(value.clone(), base, 1);
    let hideable = hideable(&difference);
    let decimal =
        if base == 10 { String::new() } else { format!(" in base {base}, which is {} in decimal", brief(&value)) };
    let mut text =
        format!("Digits read: {} and {}\n{larger} − {smaller} = {difference}{decimal}\n", a.spaced(), b.spaced());
    text += &match &hideable[..] {
        [] if base == 2 => "There is nothing to hide, as always in base 2: it has no digit but 0 and 1.\n".to_owned(),
        [] => {
            format!("There is nothing to hide: it has no digit but 0 and {}. Scramble again.\n", spell(base - 1, base))
        }
        digits => format!("You may hide {}.\n", list(digits.iter().map(|&digit| spell(digit, base)), "or")),
    };
    output.answer(
        json!({ "difference": value.to_string(), "numeral": difference.to_string(), "hideable": hideable }),
        &text,
    )
}
