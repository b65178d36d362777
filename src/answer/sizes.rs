//! The words and JSON fields of a trick that opens with `for all`.

use super::checked::Checked;
use super::diagnostic::Diagnostic;
use super::{trick, working};
use crate::checker::{SizesResult, Status};
use crate::language::assignment::{Assignment, case_words};
use crate::language::source::{self, Source};
use crate::language::value::Value;
use crate::sizes::{Need, Rejection};
use crate::words::{join, list};

pub fn describe(checked: &mut Checked, SizesResult { variables, hypotheses, status }: SizesResult, source: &Source) {
    let hypotheses = Vec::from_iter(hypotheses.iter().map(|span| source.phrase(*span)));
    match status {
        Status::Proved(proof, parts, example) => {
            let given = join(hypotheses.iter().map(|hypothesis| format!("`{hypothesis}`")), " and ");
            let with = if given.is_empty() { "" } else { " with " };
            checked.summary = format!("for all {}{with}{given}: it always works", list(variables, "and"));
            checked.stories = example.map(|example| example.stories).unwrap_or_default();
            checked.trick_working = working::told(&proof.translation, &parts, source);
        }
        Status::Refuted(result) => {
            let size = case_words(&result.cases[0].variables);
            trick::describe(checked, result);
            checked.summary = format!("at {size}, {}", checked.summary);
            // The chance is that of one size, and not of the trick.
            checked.chance = None;
            checked.fields.retain(|(field, _)| !["chance", "ways"].contains(&&field[..]));
        }
        Status::Rejected(rejection, invariant) => {
            let diagnostic = Diagnostic::new(source, &why(rejection, invariant.as_deref(), &variables, source));
            checked.line = diagnostic.line;
            checked.summary = format!("at line {}", diagnostic.line);
            checked.reason = Some(diagnostic.to_string());
            checked.diagnostic = Some(diagnostic);
            checked.set("invariant", invariant);
        }
        Status::Vacuous => {
            checked.summary = "as no performance was found that meets its `given` lines, at any size".to_owned();
        }
    }
    checked.set("hypotheses", hypotheses);
}

fn why(rejection: Rejection, invariant: Option<&str>, variables: &[String], source: &Source) -> source::Diagnostic {
    let case = |values: Vec<Value>| case_words(&Assignment::from_iter(variables.iter().cloned().zip(values)));
    match rejection {
        Rejection::Untranslatable(error) => error,
        Rejection::Undefined(values, error) => error.span.error(format!(
            "with {}, {}. A `given` line can leave such sizes out",
            case(values),
            error.message
        )),
        Rejection::Unjustified { span, need, bare_loop, has_invariant, suspect } => {
            let bare_line = bare_loop.map(|bare| source.line(bare.span));
            let advice = match (bare_line, invariant, suspect, need) {
                (Some(line), Some(invariant), ..) => format!(
                    "The loop on line {line} has no fixed length, so it needs an invariant. With this as its first \
                     line, the trick is proved: `invariant {invariant}`"
                ),
                (Some(line), ..) => format!(
                    "The loop on line {line} has no fixed length, so it needs an invariant: start it with `invariant` \
                     and what stays true of the cards from turn to turn"
                ),
                (.., Need::Ending) => "Nothing was found that falls with each turn and cannot fall below 0".to_owned(),
                (.., Need::InvariantAfterTurn) if has_invariant => {
                    "At the start of a turn little is known but the invariant, so it may need to say more".to_owned()
                }
                _ if has_invariant => {
                    "Of the loop little is known but its invariant, which may need to say more".to_owned()
                }
                (_, _, Some(values), _) => format!("It may fail at {}, where it could not be performed", case(values)),
                _ => "No size that was tried fails. A `show` in between may help the proof along".to_owned(),
            };
            span.error(format!("not justified: no proof was found that {}. {advice}", need.words()))
        }
    }
}
