//! Takes a text through each stage that comes before evaluation.

use super::items::File;
use super::lexer::{RaisedLetters, Token, lowered};
use super::names::{self, Defined, Scope};
use super::parser::{Commas, Parsed, Parser};
use super::source::{Source, Span};
use super::tree::Expr;
use super::typing::{self, Typing};
use super::{advice, lints, lowering, types::Type};

pub fn file(source: &Source) -> Parsed<File> {
    checked(source).map_err(|fault| advice::added(source, fault))
}

fn checked(source: &Source) -> Parsed<File> {
    if source.whole().len() > Source::MAX_BYTES {
        return Err(Span::default().error("this text is longer than the limit of 4 GiB"));
    } else if source.whole().starts_with("{\\rtf") {
        return Err(Span::new(0..5).error(
            "this file was saved as rich text (RTF); save it again as plain text. In TextEdit, choose Make Plain Text \
             from the Format menu first",
        ));
    }
    // A stored file may have a raised letter in a name, so that reading comes first.
    let mut file = named(source, RaisedLetters::InNames).or_else(|fault| {
        let has_raised_letters = source.whole().chars().filter_map(lowered).any(char::is_alphabetic);
        if has_raised_letters { named(source, RaisedLetters::Exponents) } else { Err(fault) }
    })?;
    if typing::check(&file)? {
        lowering::file(&mut file)?;
    }
    file.warnings.extend(lints::of(&file, source.whole()));
    file.warnings.sort_by_cached_key(|warning| warning.span.start());
    // A routine's are found once for each `do`.
    file.warnings.dedup();
    Ok(file)
}

fn named(source: &Source, raised_letters: RaisedLetters) -> Parsed<File> {
    let mut parser = Parser::new(source.whole(), raised_letters);
    let file = names::file(parser.file()?)?;
    Ok(File { warnings: parser.warnings, ..file })
}

/// A text that is one expression, with no variables or definitions.
pub fn expression(text: &str) -> Parsed<Expr> {
    let mut expr = whole(text, Commas::Group, Parser::expression)?;
    closed(&mut expr, &Type::Unknown).map(|()| expr)
}

/// What `item` reads, if that is all of the text.
pub(super) fn whole<'a, T>(
    text: &'a str,
    commas: Commas,
    item: impl FnOnce(&mut Parser<'a>) -> Parsed<T>,
) -> Parsed<T> {
    let mut parser = Parser::new(text, RaisedLetters::Exponents);
    let parsed = parser.with_commas(commas, item)?;
    if parser.next.token == Token::End { Ok(parsed) } else { Err(parser.expected("nothing more")) }
}

/// Resolves and checks an expression that stands alone.
pub(super) fn closed(expr: &mut Expr, wanted: &Type) -> Parsed<()> {
    Scope::new(&Defined::default()).expression(expr)?;
    Typing::new(&[]).want(expr, wanted)?;
    lowering::closed(expr)
}
