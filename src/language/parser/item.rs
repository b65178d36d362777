//! The top level of a file.
//!
//! ```text
//! file     = {equation | claim | table | routine | trick | theorem}
//! equation = "def" NAME ["(" [expression {"," expression}] ")"] "=" expression
//! claim    = "claim" ID ":" {clause} effect {effect}
//! effect   = "show" expression | "deduce" column "from" column {"," column}
//! table    = "table" ID ":" {clause} ("list" | "tally" | "records") column {"," column}
//! ```

use super::cursor::{Parsed, Parser};
use super::draft::Routines;
use crate::language::items::{Claim, Content, Equation, Item, Passage, RowRule, Tabulation};
use crate::language::lexer::Token;

const ROW_RULES: [(&str, RowRule); 3] =
    [("list", RowRule::List), ("tally", RowRule::Tally), ("records", RowRule::Records)];

impl Parser<'_> {
    pub fn file(&mut self) -> Parsed<Vec<Passage>> {
        let mut passages = Vec::new();
        let mut routines = Routines::new();
        while self.next.token != Token::End {
            passages.push(if self.at("def") {
                Passage::Equation(self.equation()?)
            } else if self.at("claim") {
                self.item(Self::claim)?
            } else if self.at("table") {
                self.item(Self::table)?
            } else if self.at("trick") {
                self.item(|parser| parser.trick(&routines).map(Content::Trick))?
            } else if self.at("routine") {
                Passage::Routine(self.routine(&mut routines)?)
            } else if self.at("theorem") {
                self.item(|parser| parser.theorem().map(Content::Theorem))?
            } else if !passages.is_empty() && self.is_on_same_line() {
                return Err(self.expected("an operator, a relation or a new line"));
            } else if !passages.is_empty() && ["for", "where", "let"].iter().any(|word| self.at(word)) {
                return Err(self.next.span.error("this clause comes too late; put it before the line that uses it"));
            } else {
                return Err(self.expected("`claim`, `table`, `trick`, `routine`, `theorem` or `def`"));
            });
        }
        if !passages.iter().any(|passage| matches!(passage, Passage::Item(_))) {
            return Err(self.next.span.error("there is no claim or theorem in this file, and no table or trick"));
        }
        Ok(passages)
    }

    fn equation(&mut self) -> Parsed<Equation> {
        let start = self.advance();
        let name = self.name("the name of a function or a constant")?;
        let parameters = if self.at("(") { self.arguments()? } else { Vec::new() };
        self.expect("=")?;
        Ok(Equation { name, parameters, body: self.expression()?, span: self.since(start) })
    }

    fn item(&mut self, content: impl FnOnce(&mut Self) -> Parsed<Content>) -> Parsed<Passage> {
        let start = self.advance();
        let id = self.id("a name of letters, digits, `_`, `-` and `.`")?;
        if !self.eat(":") {
            return Err(self.expected("`:` after the name, which is one word"));
        }
        Ok(Passage::Item(Item { id, content: content(self)?, span: self.since(start) }))
    }

    fn claim(&mut self) -> Parsed<Content> {
        let mut claim = Claim { clauses: self.clauses()?, shown: Vec::new(), deduction: None };
        loop {
            if self.eat("show") {
                claim.shown.push(self.expression()?);
            } else if self.eat("deduce") {
                if claim.deduction.is_some() {
                    return Err(self
                        .last
                        .span
                        .error("a claim has one `deduce`; put the two in a list, or in two claims"));
                }
                claim.deduction = Some(self.deduction()?);
            } else if claim.shown.is_empty() && claim.deduction.is_none() {
                if ROW_RULES.iter().any(|(word, _)| self.at(word)) {
                    return Err(self.next.span.error("rows belong in a table; write `table` in place of `claim`"));
                }
                return Err(self.expected("`for`, `where`, `let`, `show` or `deduce`"));
            } else {
                return Ok(Content::Claim(claim));
            }
        }
    }

    fn table(&mut self) -> Parsed<Content> {
        let clauses = self.clauses()?;
        let Some(&(_, rule)) = ROW_RULES.iter().find(|(word, _)| self.eat(word)) else {
            return Err(self.expected("`for`, `where`, `let`, `list`, `tally` or `records`"));
        };
        Ok(Content::Table(Tabulation { clauses, rule, columns: self.columns()? }))
    }
}
