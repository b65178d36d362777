//! Warnings about a card that stands where a number of cards is wanted, as in `move card("AS") from deck to hand`.

use crate::language::items::{Content, File};
use crate::language::script::Purpose;
use crate::language::source::{Diagnostic, phrase};
use crate::language::tree::{Expr, Kind};
use crate::language::types::Type;
use crate::language::typing::CardTypes;
use crate::words::excerpt;

pub fn of(file: &File, text: &str) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for item in &file.items {
        let Content::Trick(trick) = &item.content else { continue };
        let types = CardTypes::of_trick(&file.definitions, text, trick);
        let is_prelude = |number: usize| {
            let mut built_in = trick.namespaces.iter().filter(|names| names.built_in_at.is_some());
            built_in.any(|names| names.operands.iter().any(|operand| operand.0 == number))
        };
        for (number, (count, purpose)) in trick.operands.iter().enumerate() {
            if *purpose == Purpose::Count && types.type_of(count) == Type::Card && !is_prelude(number) {
                warnings.push(warning(count, text));
            }
        }
    }
    warnings
}

fn warning(card: &Expr, text: &str) -> Diagnostic {
    let written = excerpt(&phrase(&text[card.span.bytes()]));
    let number =
        if let Kind::Constant(value) = &card.kind { value.to_string() } else { "its number in the pack".into() };
    card.span.error(format!(
        "`{written}` is a card, but here it is read as a number of cards or a place: {number}. To move that one card, \
         write `take {written} from … to …`; for its value, `rank({written})`; for its place, `position({written}, …)`"
    ))
}
