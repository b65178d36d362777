//! The words and JSON fields of a claim.

use super::checked::Checked;
use super::json;
use crate::checker::{ClaimResult, Clash, Counterexample, Division, FalseShow, Refutation, Sides};
use crate::language::assignment::Assignment;
use crate::language::source::Source;
use crate::language::value::Value;
use crate::tricks::notation::Notation;
use crate::words::{brief, commas, count, excerpt, join};
use serde_json::{Value as Json, json};

pub const NO_CASE: &str = "as it has no case: a range is empty, or nothing passes `where`";

pub fn describe(checked: &mut Checked, result: ClaimResult, source: &Source) {
    let cases = count(checked.cases, "case");
    if let Some(failures) = result.failures {
        checked.set("failures", failures);
    }
    let Some(Counterexample { number, case, refutation, notations }) = result.counterexample.as_deref() else {
        checked.summary = match checked.listing {
            _ if checked.cases == 0 => NO_CASE.to_owned(),
            Some(_) => format!("in {cases}. The performer can always tell, by this crib sheet"),
            None => format!("in {cases}"),
        };
        return;
    };
    checked.set_counterexample(case);
    let case_words = |case: &Assignment| {
        join(case.iter().map(|(name, value)| format!("{name} = {}", notations[name].write(value))), ", ")
    };
    let place = format!("at {} (case {})", case_words(case), brief(number));
    checked.summary = match result.failures {
        _ if case.is_empty() => "as it stands".to_owned(),
        Some(failures) => format!("in {} of {cases}, first {place}", commas(failures)),
        None => place,
    };
    match refutation {
        Some(Refutation::Deduce(clash)) => {
            checked.reason = Some(clash_words(clash, case, case_words));
            checked.set("earlier_case", json::case(&clash.earlier));
        }
        Some(Refutation::Show(show)) => {
            checked.reason = Some(show_words(show, source));
            checked.set("failed", show_json(show, source));
        }
        None => {}
    }
}

fn clash_words(clash: &Clash, later: &Assignment, case_words: impl Fn(&Assignment) -> String) -> String {
    format!(
        "The performer cannot tell these two cases apart. Both have {}, but\n  {} at {}\n  {} at {}",
        case_words(&clash.clues),
        case_words(&clash.hidden[0]),
        case_words(&clash.earlier),
        case_words(&clash.hidden[1]),
        case_words(later),
    )
}

fn show_words(show: &FalseShow, source: &Source) -> String {
    let mut words =
        format!("On line {}, `{}` is false", source.line(show.blamed), excerpt(&source.phrase(show.blamed)));
    words.extend(show.sides.as_ref().map(|sides| format!(": {}", sides_words(sides, &show.notation))));
    words += ".";
    if let Some(rounding) = show.rounding.as_ref().or(show.rounded_let.as_ref()) {
        let line = source.line(rounding.span);
        words += &format!("\nOn line {line}, {rounding}. To keep it exact, write `fraction(a, b)`, or divide last.");
    }
    if show.may_mean_congruence {
        words += "\nHere `mod` takes a remainder, as `%` does. For a congruence, write `a ≡ b (mod m)`.";
    }
    if show.may_mean_factorial {
        words += "\nHere `!=` means “is not equal to”. For a factorial, leave a space: `n! = 1`.";
    }
    words
}

fn sides_words(sides: &Sides, notation: &Notation) -> String {
    let both = |[left, right]: &[Value; 2]| format!("{} and {}", left.brief(), right.brief());
    let Division { values, modulus, remainders, is_divisibility } = match sides {
        Sides::Values([left, right]) => {
            return format!("the sides are {} and {}", notation.write(left), notation.write(right));
        }
        Sides::Congruence(division) => division,
    };
    let leave = match values {
        Some([number, _]) if *is_divisibility => format!("{} leaves {}", number.brief(), remainders[0].brief()),
        Some(values) => format!("the sides are {}, which leave {}", both(values), both(remainders)),
        None => format!("the sides leave {}", both(remainders)),
    };
    format!("{leave} on division by {}", modulus.brief())
}

fn show_json(show: &FalseShow, source: &Source) -> Json {
    let mut json = json!({ "line": source.line(show.show), "show": source.phrase(show.show) });
    if let Some(sides) = &show.sides {
        let [left, right] = match sides {
            Sides::Values(values) => values,
            Sides::Congruence(division) => division.values.as_ref().unwrap_or(&division.remainders),
        };
        json["left"] = left.to_json();
        json["right"] = right.to_json();
    }
    if let Some(rounding) = &show.rounding {
        json["rounded"] = source.phrase(rounding.span).into();
    }
    json
}
