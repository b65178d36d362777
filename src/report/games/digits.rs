//! The digit scramble, played by its repaired rule: only 0 may not be kept back.

use super::panel::{in_base, panel, says};
use crate::digits::mind_reader::gap;
use crate::digits::numeral::{Numeral, spell};
use maud::{Markup, html};
use serde_json::{Value, json};

/// The most digits that the player may read out.
const MAX_HEARD: u32 = 30;

pub fn game(base: u32) -> Markup {
    let top = base - 1;
    let reading = |sum: u32| {
        let hidden = gap((sum % top).into(), top);
        json!({ "multiple": sum + hidden, "gap": hidden, "digit": spell(hidden, base) })
    };
    let tables = json!({
        "alphabet": (0..base).map(|digit| spell(digit, base)).collect::<Value>(),
        "mostHeard": MAX_HEARD,
        "principle": format!(
            "A number and its scramble have the same digit sum, so they leave the same remainder when divided by \
             {top}. Their difference is then a multiple of {top}, and so is the sum of its digits.{}",
            if base == 10 { "" } else { " Counting in base 10:" }
        ),
        "modulus": top,
        "readings": (0..=MAX_HEARD * top).map(reading).collect::<Value>(),
    });

    let number = Numeral { base, digits: vec![top, 2, 1] };
    let scramble = Numeral { base, digits: vec![1, top, 2] };
    let difference = Numeral::of(number.value() - scramble.value(), base, 1);
    let others = Numeral { base, digits: difference.digits[1..].to_vec() };
    let controls = html! {
        ol {
            li { "Think of a number" (in_base(base)) " whose digits are not all alike, such as " (number) "." }
            li {
                "Scramble its digits to make a different number, and take the smaller from the larger: "
                span.sum { (number) " − " (scramble) " = " (difference) } "."
            }
            li {
                "Keep back one digit of the result, any but 0, and type the others. To keep back the "
                (spell(difference.digits[0], base)) ", type " (others) "."
            }
        }
        p.aside {
            "The article forbids keeping back " (spell(top, base)) " as well. That is "
            a href="#digits.always-playable" { "its fault" } ", and this game follows the repaired rule."
        }
        form.controls #digits-form {
            label {
                "The other digits "
                input #digits-heard size="10" inputmode=[(base <= 10).then_some("numeric")] autocomplete="off";
            }
            button.main { "Read my mind" }
            button #digits-none type="button" { "There are no others" }
        }
        (says("digits"))
    };
    panel("digits", &format!("Try it{}", in_base(base)), controls, &tables, include_str!("digits.js"))
}
