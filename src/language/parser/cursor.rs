//! The parser's place in the text, and what it says when the next token is not what it wants.

use crate::language::lexer::{Lexeme, Lexer, RESERVED, RaisedLetters, Token, run_of};
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::Name;
use crate::words::excerpt;
use std::{collections::HashSet, iter, mem, sync::Arc};

/// The deepest that brackets, operators and blocks may nest.
const MAX_DEPTH: usize = 200;

pub type Parsed<T> = Result<T, Diagnostic>;

/// What a comma between digits does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Commas {
    /// It groups thousands, as in `1,000`.
    Group,
    /// It groups thousands, but a set could have been meant, as in `for cards in 52,104`.
    GroupInSet,
    Separate,
}

pub struct Parser<'a> {
    lexer: Lexer<'a>,
    pub next: Lexeme,
    pub last: Lexeme,
    pub commas: Commas,
    depth: usize,
    /// The size of all the numbers so far.
    pub bits: u64,
    /// Each name is stored once.
    names: HashSet<Arc<str>>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, raised_letters: RaisedLetters) -> Self {
        let lexer = Lexer { text, raised_letters };
        Self {
            lexer,
            next: lexer.token_from(0),
            last: Lexeme { token: Token::End, span: Span::default() },
            commas: Commas::Group,
            depth: 0,
            bits: 0,
            names: HashSet::new(),
            warnings: Vec::new(),
        }
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.lexer.text[span.bytes()]
    }

    /// The text from a byte to the end.
    pub fn text_from(&self, start: usize) -> &'a str {
        &self.lexer.text[start..]
    }

    /// The next token and all after it, up to the end.
    pub fn ahead(&self) -> impl Iterator<Item = Lexeme> + use<'a> {
        let lexer = self.lexer;
        iter::successors(Some(self.next), move |last| Some(lexer.token_from(last.span.end())))
            .take_while(|lexeme| lexeme.token != Token::End)
    }

    /// Whether a token is this sign or word.
    pub fn is(&self, lexeme: Lexeme, wanted: &str) -> bool {
        match lexeme.token {
            Token::Sign(sign) => sign == wanted,
            Token::Word => self.text(lexeme.span) == wanted,
            _ => false,
        }
    }

    pub fn at(&self, wanted: &str) -> bool {
        self.is(self.next, wanted)
    }

    /// Whether the token after the next is this sign or word.
    pub fn then_at(&self, wanted: &str) -> bool {
        self.ahead().nth(1).is_some_and(|lexeme| self.is(lexeme, wanted))
    }

    /// Whether the next token touches the last.
    pub fn is_glued(&self) -> bool {
        self.last.span.end() == self.next.span.start()
    }

    pub fn is_on_same_line(&self) -> bool {
        !self.lexer.text[self.last.span.end()..self.next.span.start()].contains('\n')
    }

    /// Takes the text from the start of the next token as one token of this length.
    pub fn take(&mut self, length: usize) -> Span {
        let start = self.next.span.start();
        self.last = Lexeme { token: self.next.token, span: Span::new(start..start + length) };
        self.next = self.lexer.token_from(start + length);
        self.last.span
    }

    pub fn advance(&mut self) -> Span {
        self.take(self.next.span.bytes().len())
    }

    pub fn eat(&mut self, wanted: &str) -> bool {
        let is_found = self.at(wanted);
        if is_found {
            self.advance();
        }
        is_found
    }

    pub fn expect(&mut self, wanted: &str) -> Parsed<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    /// From a span to the end of the last token.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.last.span)
    }

    pub fn interned(&mut self, text: &str) -> Arc<str> {
        self.names.get(text).cloned().unwrap_or_else(|| {
            let name: Arc<str> = text.into();
            self.names.insert(name.clone());
            name
        })
    }

    pub fn name(&mut self, role: &str) -> Parsed<Name> {
        if self.next.token != Token::Word {
            return Err(self.expected(role));
        }
        let span = self.advance();
        Ok(Name { text: self.interned(self.text(span)), span })
    }

    /// An item's name is never part of an expression, so it may be `1089`, `all` or `faro.out-ends`.
    pub fn id(&mut self, role: &str) -> Parsed<Name> {
        let is_in_id = |character: char| character.is_alphanumeric() || "_-.".contains(character);
        let length = run_of(self.text_from(self.next.span.start()), is_in_id);
        if length == 0 {
            return Err(self.expected(role));
        }
        let span = self.take(length);
        Ok(Name { text: self.text(span).into(), span })
    }

    pub fn separated<T>(&mut self, sign: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(sign) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn with_commas<T>(&mut self, commas: Commas, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = mem::replace(&mut self.commas, commas);
        let parsed = inner(self);
        self.commas = outer;
        parsed
    }

    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.last.span.error(format!("this is nested more than the limit of {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let found = self.text(self.next.span);
        self.next.span.error(match self.next.token {
            Token::Stray if "\"“”'‘’".contains(found) => "this quotation is not closed on its line".to_owned(),
            Token::Stray => format!("`{}` has no meaning here{}", found.escape_debug(), self.hint(wanted)),
            Token::End => format!("expected {wanted}, found the end"),
            _ => format!("expected {wanted}, found `{}`{}", excerpt(found), self.hint(wanted)),
        })
    }

    /// Advice for the slips that the next token shows beyond much doubt.
    fn hint(&self, wanted: &str) -> &'static str {
        let found = self.text(self.next.span);
        let lowercase = found.to_lowercase();
        let follows_value = matches!(self.last.token, Token::Digits | Token::Word | Token::Raised | Token::Sign(")"))
            && self.is_on_same_line();
        let is_implication =
            found == "→" || (found == ">" && self.is_glued() && (self.is(self.last, "=") || self.is(self.last, "-")));
        match self.next.token {
            Token::Stray if found == "{" => ". Write a list in square brackets, as in `[1, 2, 3]`",
            Token::Stray if found == ";" => ". Clauses need no mark between them",
            Token::Sign("/") if self.text_from(self.next.span.start()).starts_with("//") => {
                ". A comment starts with `#`"
            }
            Token::Sign("..") if follows_value => ". A range is a value only in square brackets, as in `[1..10]`",
            _ if is_implication => ". Write `implies`",
            Token::Sign("|") if !follows_value => ". For a size without its sign, write `abs(x)`",
            Token::Sign(sign) if RESERVED.contains(&sign) && wanted.starts_with("the name") => {
                ", which is a word of the language"
            }
            Token::Word
                if lowercase != found
                    && (RESERVED.contains(&&*lowercase) || wanted.contains(&format!("`{lowercase}`"))) =>
            {
                ". Write it in small letters"
            }
            Token::Word | Token::Sign(":")
                if follows_value && ["to", ":"].contains(&found) && wanted.contains("`for`") =>
            {
                ". Write a range as `1..10`"
            }
            Token::Word if follows_value && found.chars().count() == 1 => ". To multiply, write `*`",
            _ => "",
        }
    }
}
