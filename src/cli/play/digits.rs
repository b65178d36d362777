//! The mind read. The performer hears only the remaining digits.

use super::stage::Stage;
use crate::cli::digits::{reveal, working};
use crate::digits::mind_reader::candidates;
use crate::digits::numeral::{Numeral, spell};
use crate::error::{Result, refuse};

pub fn play(stage: &mut Stage, base: u32) -> Result<()> {
    if base == 2 {
        refuse!("base 2 has no digit but 0 and 1, so there is nothing to keep back; give a base from 3");
    }
    let top = spell(base - 1, base);
    let in_base = if base == 10 { String::new() } else { format!(" in base {base}") };
    stage.say(&format!(
        "Think of a number{in_base} with three or more digits. Scramble its digits to make another, and take the \
         smaller from the larger. Keep back one digit of the result that is neither 0 nor {top}. If there is none, \
         scramble again."
    ))?;
    // A difference can have just one digit, and then there are no others.
    let heard = stage.ask("What are the other digits, in any order (or `none`)?", |answer| {
        if answer == "none" { Ok(Numeral { base, digits: Vec::new() }) } else { Numeral::read(answer, base) }
    })?;
    let words = if heard.digits.is_empty() { "no digits".to_owned() } else { heard.spaced() };
    stage.say(&format!("\nI heard {words}. {}", reveal(&heard)))?;
    if candidates(&heard).len() > 1 {
        stage.say("That is why they are banned. If you kept back neither, check your subtraction.")?;
    }
    stage.offer(&format!(
        "A number and its digit sum leave the same remainder on division by {0}. Your two numbers have the same digit \
         sum, so {0} divides their difference.\n{1}",
        base - 1,
        working(&heard)
    ))
}

#[cfg(test)]
mod tests {
    use super::super::stage::transcript;
    use super::*;

    #[test]
    fn every_digit_that_may_be_hidden_is_read() {
        for base in [3, 10, 16, 37] {
            for difference in (1..base * base).map(|multiple| Numeral::of(multiple * (base - 1), base, 1)) {
                for (place, &secret) in
                    difference.digits.iter().enumerate().filter(|(_, digit)| *digit % (base - 1) != 0)
                {
                    let mut others = difference.clone();
                    others.digits.remove(place);
                    let shown = transcript(&format!("?\n{others}\n"), |stage| play(stage, base));
                    assert!(shown.contains(&format!("The hidden digit is {}.", spell(secret, base))), "{shown}");
                }
            }
        }
    }
}
