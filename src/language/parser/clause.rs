//! The clauses that give a claim, table or trick its cases, and the columns that it shows.
//!
//! ```text
//! clause = "for" NAME "in" set {"," NAME "in" set} | "where" expression | "let" NAME "=" expression
//! set    = domain {"," domain}
//! domain = sum [".." sum ["step" sum]]        In `first` and `exists`, the end may be left out
//! column = expression ["as" (NAME | QUOTATION)]
//! ```

use super::cursor::{Commas, Parsed, Parser};
use crate::language::builtins::{self, Role};
use crate::language::items::{Column, Deduction};
use crate::language::lexer::{Lexeme, Token};
use crate::language::source::phrase;
use crate::language::tree::{Clause, Domain, Expr, Interval, Kind};

impl Parser<'_> {
    pub fn clauses(&mut self) -> Parsed<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            if self.eat("for") {
                clauses.extend(self.separated(",", Self::generator)?);
            } else if self.eat("where") {
                clauses.push(Clause::Where(self.expression()?));
            } else if self.eat("let") {
                let name = self.name("the name of a variable")?;
                self.expect("=")?;
                clauses.push(Clause::Let(name, self.expression()?));
            } else {
                return Ok(clauses);
            }
        }
    }

    /// `NAME in SET`.
    pub fn generator(&mut self) -> Parsed<Clause> {
        if self.at("all") {
            let advice = "this needs a range to sweep, as in `for n in 1..100`; `for all` is for a theorem";
            return Err(self.next.span.error(advice));
        }
        let name = self.name("the name of a variable")?;
        self.expect("in")?;
        Ok(Clause::For(name, self.set()?))
    }

    /// Whether the text goes on `NAME in`.
    pub(super) fn at_variable(&self) -> bool {
        self.next.token == Token::Word && self.then_at("in")
    }

    /// Stops at a comma that brings the next variable.
    pub fn set(&mut self) -> Parsed<Domain> {
        let commas = if self.commas == Commas::Group { Commas::GroupInSet } else { self.commas };
        self.with_commas(commas, |parser| {
            let mut domains = vec![parser.domain()?];
            while parser.at(",") && !parser.ahead().nth(2).is_some_and(|lexeme| parser.is(lexeme, "in")) {
                parser.advance();
                domains.push(parser.domain()?);
            }
            Ok(if domains.len() == 1 { domains.remove(0) } else { Domain::Set(domains) })
        })
    }

    pub fn domain(&mut self) -> Parsed<Domain> {
        let first = self.sum()?;
        Ok(if self.eat("..") { Domain::Range(self.interval(first)?) } else { Domain::Entries(first) })
    }

    /// The rest of a range, after its `..`.
    pub(super) fn interval(&mut self, first: Expr) -> Parsed<Box<Interval>> {
        if self.at_no_end() {
            return Err(first.span.to(self.last.span).error(builtins::OPEN_RANGE));
        }
        let last = self.sum()?;
        self.stepped(first, last)
    }

    /// The same as `domain`, but a range may have no end.
    pub(super) fn open_domain(&mut self) -> Parsed<Domain> {
        let first = self.sum()?;
        if !self.eat("..") {
            return Ok(Domain::Entries(first));
        }
        let endless =
            Expr { kind: Kind::Builtin(builtins::with_role(Role::Endless), Vec::new()), span: self.last.span };
        let last = if self.at_no_end() { endless } else { self.sum()? };
        self.stepped(first, last).map(Domain::Range)
    }

    /// Whether what follows a `..` cannot start its end. A variable may be named `step`, but no number follows one.
    fn at_no_end(&self) -> bool {
        let is_number = |lexeme: Lexeme| lexeme.token == Token::Digits;
        [",", ")", "]", "where", "show"].iter().any(|sign| self.at(sign))
            || (self.at("step") && self.ahead().nth(1).is_some_and(is_number))
    }

    fn stepped(&mut self, first: Expr, last: Expr) -> Parsed<Box<Interval>> {
        let step = if self.eat("step") { Some(self.sum()?) } else { None };
        Ok(Interval { first, last, step }.into())
    }

    pub fn columns(&mut self) -> Parsed<Vec<Column>> {
        self.separated(",", Self::column)
    }

    pub fn column(&mut self) -> Parsed<Column> {
        let value = self.with_commas(Commas::Separate, Self::expression)?;
        let heading = if !self.eat("as") {
            phrase(self.text(value.span))
        } else if self.next.token == Token::Quoted {
            self.quotation().to_owned()
        } else {
            self.name("the name of the column")?.text.to_string()
        };
        Ok(Column { heading, value })
    }

    /// What follows the word `deduce`.
    pub fn deduction(&mut self) -> Parsed<Deduction> {
        let hidden = self.column()?;
        self.expect("from")?;
        Ok(Deduction { hidden, clues: self.columns()? })
    }
}
