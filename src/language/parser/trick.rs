//! A trick's `for` line, its blocks, and the statements that move no cards. `handling` has those that do.
//!
//! ```text
//! trick     = "trick" ID ":" [for-clause {clause}] statement {statement}
//! statement = handling | "choose" entries {"," entries} | "let" NAME "=" expression
//!           | "repeat" (sum | "any" ["number" "of"]) "times" block
//!           | "while" expression block | "for" "each" entries block
//!           | "if" expression "then" {statement} ["else" {statement}] "end"
//!           | "show" expression | "deduce" column "from" column {"," column} | "tally" column
//! block     = [":" | "do"] {statement} "end"
//! entries   = NAME "in" set ["where" expression]
//! ```

use super::cursor::{Parsed, Parser};
use super::handling::Draft;
use crate::language::items::{Column, Trick};
use crate::language::lexer::Token;
use crate::language::script::{Action, Operand, Purpose, Reported, Statement};
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Unresolved};
use crate::words::{commas, excerpt, list, similar};

const MAX_STATEMENTS: usize = 10_000;
/// The word that opens each statement, and examples of how it goes on.
const FORMS: [(&str, &str); 17] = [
    ("packet", "`packet deck = [1..52]` or `packet hand = cards(\"AS 10H\")`"),
    ("move", "`move 5 from deck to hand`, `move all from hand under deck` or `move 1 from bottom of deck to hand`"),
    ("deal", "`deal 5 from deck to hand` or `deal all from deck into 3 piles face up`"),
    ("cut", "`cut deck at 10` or `cut deck anywhere`"),
    ("turn", "`turn deck` or `turn top 2 of deck`"),
    ("shuffle", "`shuffle deck` or `shuffle deck by outfaro`"),
    ("weave", "`weave half into deck`"),
    ("riffle", "`riffle half into deck`, after `move 26 from deck to half`"),
    ("choose", "`choose k in 1..10` or `choose card in deck where red(card)`"),
    ("let", "`let noted = deck[1]`"),
    ("repeat", "`repeat 3 times … end` or `repeat any times … end`"),
    ("while", "`while length(deck) > 1 … end`"),
    ("for", "`for each i in 1..3 … end`"),
    ("if", "`if red(deck[1]) then … else … end`"),
    ("show", "`show deck[1] = noted`"),
    ("deduce", "`deduce deck[1] from last(deck)`"),
    ("tally", "`tally position(noted, deck)`"),
];
const ITEMS: [&str; 5] = ["claim", "table", "trick", "theorem", "def"];

impl Parser<'_> {
    pub(super) fn trick(&mut self) -> Parsed<Trick> {
        let mut draft = Draft::new(self.for_line()?);
        let statements = self.statements(&mut draft)?;
        if self.at("end") || self.at("else") {
            let open = if self.at("end") { "`repeat`, `while`, `for each` or `if`" } else { "`if`" };
            let found = self.text(self.next.span);
            return Err(self.next.span.error(format!("no {open} is open here, so this `{found}` is one too many")));
        } else if statements.is_empty() {
            return Err(self.expected("a statement, such as `packet deck = [1..52]`"));
        }
        Ok(Trick { statements, ..draft.trick })
    }

    /// A `let` belongs to the `for` line only if a `for` or a `where` follows it.
    fn for_line(&mut self) -> Parsed<Vec<Clause>> {
        let mut clauses = Vec::new();
        let mut settled = (0, self.last, self.next);
        loop {
            if self.at("for") && !self.at_for_each() {
                self.advance();
                clauses.extend(self.separated(",", Self::generator)?);
            } else if !clauses.is_empty() && self.eat("where") {
                clauses.push(Clause::Where(self.expression()?));
            } else if !clauses.is_empty() && self.eat("let") {
                let name = self.name("the name of a variable")?;
                self.expect("=")?;
                clauses.push(Clause::Let(name, self.expression()?));
                continue;
            } else {
                clauses.truncate(settled.0);
                (_, self.last, self.next) = settled;
                return Ok(clauses);
            }
            settled = (clauses.len(), self.last, self.next);
        }
    }

    fn at_for_each(&self) -> bool {
        self.then_at("each") && !self.ahead().nth(2).is_some_and(|lexeme| self.is(lexeme, "in"))
    }

    /// Up to an `end`, an `else`, or the end of the trick.
    fn statements(&mut self, draft: &mut Draft) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while self.next.token != Token::End && !["end", "else"].iter().chain(&ITEMS).any(|word| self.at(word)) {
            draft.statements += 1;
            if draft.statements > MAX_STATEMENTS {
                return Err(self.next.span.error(format!("the limit is {} statements", commas(MAX_STATEMENTS))));
            }
            if ["repeat", "while", "for", "if"].iter().any(|word| self.at(word)) {
                statements.push(self.nested(|parser| parser.compound(draft))?);
            } else {
                statements.extend(self.guided(|parser| parser.line(draft))?);
            }
        }
        Ok(statements)
    }

    /// Reads a statement or the first line of a block. If its words are not in their places, says how it is written.
    fn guided<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let start = self.next.span;
        let Some((word, form)) = FORMS.into_iter().find(|(word, _)| self.at(word)) else {
            return Err(self.unknown_statement());
        };
        let fault = match read(self) {
            Ok(_) if self.is_on_same_line() && self.next.token != Token::End && !self.at_statement() => {
                self.expected(&format!("the end of this `{word}`"))
            }
            Err(fault) if fault.span == self.next.span && fault.message.starts_with("expected") => fault,
            read => return read,
        };
        let Diagnostic { span, message, .. } = match self.is_on_same_line() && self.next.token != Token::End {
            true => fault,
            false => self.since(start).error(format!("this `{word}` is not complete: {}", fault.message)),
        };
        Err(span.error(format!("{message}. Write it like {form}")))
    }

    /// Whether the next word opens a statement or an item, or closes a block.
    fn at_statement(&self) -> bool {
        FORMS.iter().map(|(word, _)| word).chain(&ITEMS).chain(&["end", "else"]).any(|word| self.at(word))
    }

    /// A statement that holds no others. One `choose` may make several choices.
    fn line(&mut self, draft: &mut Draft) -> Parsed<Vec<Statement>> {
        let start = self.next.span;
        if self.eat("choose") {
            return self.separated(",", |parser| {
                let (variable, options) = parser.entries(draft)?;
                Ok(Statement { span: parser.since(start), action: Action::Choose { variable, options } })
            });
        }
        let action = self.simple(draft)?;
        Ok(vec![Statement { action, span: self.since(start) }])
    }

    fn simple(&mut self, draft: &mut Draft) -> Parsed<Action> {
        if self.eat("let") {
            let variable = draft.variable(self.name("the name of a variable")?)?;
            self.expect("=")?;
            Ok(Action::Let { variable, value: draft.operand(self.expression()?, Purpose::Value(variable)) })
        } else if self.eat("show") {
            Ok(Action::Show(draft.operand(self.expression()?, Purpose::Condition)))
        } else if self.eat("deduce") {
            let deduction = self.deduction()?;
            let hidden = reported(draft, deduction.hidden);
            Ok(Action::Deduce {
                hidden,
                clues: deduction.clues.into_iter().map(|clue| reported(draft, clue)).collect(),
            })
        } else if self.at("tally") {
            let start = self.advance();
            let mut columns = self.columns()?;
            if columns.len() > 1 || std::mem::replace(&mut draft.has_tally, true) {
                return Err(start.error("a trick tallies one value; for two, use a list, as in `tally [a, b]`"));
            }
            Ok(Action::Tally(reported(draft, columns.remove(0))))
        } else {
            self.handling(draft)
        }
    }

    fn compound(&mut self, draft: &mut Draft) -> Parsed<Statement> {
        let start = self.next.span;
        let (opening, span) = self.guided(|parser| {
            let opened = (parser.opening(draft)?, parser.since(start));
            _ = parser.eat(":") || parser.eat("do");
            Ok(opened)
        })?;
        let body = self.statements(draft)?;
        let action = match opening {
            Opening::Repeat(times) => Action::Repeat { times, body },
            Opening::RepeatFreely => Action::RepeatFreely(body),
            Opening::While(condition) => Action::While { condition, body },
            Opening::ForEach(variable, entries) => Action::ForEach { variable, entries, body },
            Opening::If(condition) => {
                let otherwise = if self.eat("else") { self.otherwise(draft)? } else { Vec::new() };
                Action::If { condition, then: body, otherwise }
            }
        };
        self.close(start, draft).map(|()| Statement { span, action })
    }

    fn otherwise(&mut self, draft: &mut Draft) -> Parsed<Vec<Statement>> {
        self.eat(":");
        draft.has_else_if |= self.at("if") && self.is_on_same_line();
        self.statements(draft)
    }

    fn opening(&mut self, draft: &mut Draft) -> Parsed<Opening> {
        if self.eat("repeat") {
            let is_free = (self.then_at("times") || self.then_at("number")) && self.eat("any");
            if is_free && self.eat("number") {
                self.expect("of")?;
            }
            let opening = if is_free {
                Opening::RepeatFreely
            } else {
                Opening::Repeat(draft.operand(self.sum()?, Purpose::Number))
            };
            if self.eat("time") { Ok(opening) } else { self.expect("times").map(|()| opening) }
        } else if self.eat("while") {
            Ok(Opening::While(draft.operand(self.expression()?, Purpose::Condition)))
        } else if self.eat("if") {
            let condition = draft.operand(self.expression()?, Purpose::Condition);
            if self.at(":") { Ok(()) } else { self.expect("then") }.map(|()| Opening::If(condition))
        } else if self.at_for_each() {
            self.advance();
            self.advance();
            self.entries(draft).map(|(variable, entries)| Opening::ForEach(variable, entries))
        } else {
            Err(self.next.span.error(
                "a `for` line must open the trick; for a loop write `for each … end`, and for a free choice `choose`",
            ))
        }
    }

    /// When an `end` is missing, each outer one closes a block too deep. The indentation shows where that began.
    fn close(&mut self, opening: Span, draft: &mut Draft) -> Parsed<()> {
        if self.at("end") {
            if !self.is_on_same_line() && self.indentation(self.next.span) < self.indentation(opening) {
                draft.misclosed.get_or_insert(opening);
            }
            self.advance();
            // The block's own word may follow, as in `end repeat`, if nothing else does.
            let is_last = self
                .text_from(self.next.span.end())
                .split(['\n', '#'])
                .next()
                .is_some_and(|rest| rest.trim().is_empty());
            if is_last && self.is_on_same_line() {
                self.eat(self.text(opening));
            }
            return Ok(());
        }
        let unclosed = draft.misclosed.unwrap_or(opening);
        let word = if self.text(unclosed) == "for" { "for each" } else { self.text(unclosed) };
        let hint = if word == "if" && draft.has_else_if { ". An `else if` needs an `end` of its own" } else { "" };
        Err(unclosed.error(format!("this `{word}` is never closed; write `end` after its last statement{hint}")))
    }

    /// The blanks that open a span's line, if they are no more than real scripts have.
    fn indentation(&self, span: Span) -> Option<usize> {
        let before = &self.text_from(0).as_bytes()[span.start().saturating_sub(200)..span.start()];
        let line = &before[before.iter().rposition(|&byte| byte == b'\n')? + 1..];
        Some(line.len() - line.trim_ascii_start().len())
    }

    /// A variable, and a list of the values that it may take.
    fn entries(&mut self, draft: &mut Draft) -> Parsed<(usize, Operand)> {
        let name = self.name("the name of a variable")?;
        let variable = draft.variable(name.clone())?;
        self.expect("in")?;
        let start = self.next.span;
        let domain = self.set()?;
        let filter = if self.eat("where") { Some(Clause::Where(self.expression()?)) } else { None };
        let entries = match (domain, filter) {
            (Domain::Entries(entries), None) => entries,
            (domain, filter) => {
                let term = Expr { kind: Kind::Unresolved(Unresolved::Name(name.text.clone())), span: name.span };
                let clauses = [Clause::For(name, domain)].into_iter().chain(filter).collect();
                Expr {
                    kind: Kind::Fold(Fold { folding: Folding::List, clauses, term }.into()),
                    span: self.since(start),
                }
            }
        };
        Ok((variable, draft.operand(entries, Purpose::Entries(variable))))
    }

    fn unknown_statement(&self) -> Diagnostic {
        let found = self.text(self.next.span);
        let openings = FORMS.map(|(word, _)| word);
        let advice = match similar(&found.to_lowercase(), openings.into_iter().chain(["end", "else"])) {
            _ if self.next.token != Token::Word => return self.expected("a statement"),
            _ if self.then_at("=") => {
                format!("write `packet {0} = …` to lay cards, or `let {0} = …` to name a value", excerpt(found))
            }
            Some(near) => format!("the nearest is `{near}`"),
            None => format!("a statement starts with {}", list(openings.map(|word| format!("`{word}`")), "or")),
        };
        self.next.span.error(format!("`{}` is not a statement; {advice}", excerpt(found)))
    }
}

/// The first line of a block.
enum Opening {
    Repeat(Operand),
    RepeatFreely,
    While(Operand),
    ForEach(usize, Operand),
    If(Operand),
}

fn reported(draft: &mut Draft, column: Column) -> Reported {
    Reported { heading: column.heading, value: draft.operand(column.value, Purpose::Reported) }
}
