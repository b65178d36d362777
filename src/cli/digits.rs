//! The `digits` commands.

use super::flags::within;
use super::output::{Output, Status};
use crate::digits::mind_reader::{candidates, hideable};
use crate::digits::numeral::{LETTER_BASES, Numeral, digit_sum, spell};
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
        /// The other digits, together or apart. An x or a ? may stand for the hidden one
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
                let heard = other_digits(&digits.join(" "), base.base)?;
                let read = if heard.digits.is_empty() { "none".to_owned() } else { heard.spaced() };
                let text = format!("Digits read: {read}\n{}{}", reveal(&heard), wrap(&working(&heard), ""));
                output.answer(json!({ "digits": heard.digits, "candidates": candidates(&heard) }), &text)
            }
            Self::Scramble { a, b, base } => {
                scramble(Numeral::read(&a, base.base)?, Numeral::read(&b, base.base)?, output)
            }
        }
    }
}

/// Reads the digits that are told, leaving out a mark that stands for the hidden one. From base 34, x is a digit.
pub fn other_digits(text: &str, base: u32) -> Result<Numeral> {
    let are_spelled = base <= LETTER_BASES && !text.contains(':');
    let is_mark = |mark: char| "xX×?*".contains(mark) && !(are_spelled && mark.is_digit(base));
    let marks = text.matches(is_mark).count();
    if marks > 1 {
        refuse!("`{}` hides {marks} digits, and the trick can find only one", excerpt(text));
    }
    if marks == 1 && text.trim().chars().count() == 1 {
        return Ok(Numeral { base, digits: Vec::new() });
    }
    Numeral::read(&text.replace(is_mark, if are_spelled { "" } else { " " }), base)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_mark_may_stand_for_the_hidden_digit() {
        let read = |text, base| other_digits(text, base).map(|heard| heard.digits).ok();
        for text in ["x997", "9?97", "99X7", "9 9 7 ?", "9,*,9,7", "9:x:9:7"] {
            assert_eq!(read(text, 10), Some(vec![9, 9, 7]), "{text}");
        }
        assert_eq!(read("10x3", 16), Some(vec![1, 0, 3]));
        assert_eq!(read("1x?", 36), Some(vec![1, 33]));
        assert_eq!(read("12x5", 200), Some(vec![12, 5]));
        assert_eq!(read("?", 10), Some(vec![]));
        assert_eq!(read("7x3?8", 10), None);
    }
}
