//! The statements of a trick that hold others.
//!
//! ```text
//! compound = "repeat" (sum | "any" ["number" "of"]) "times" loop | "while" expression loop | "for" "each" range loop
//!          | "if" expression "then" {statement} ["else" {statement}] "end"
//! loop     = [":" | "do"] {"invariant" expression} {statement} "end"
//! block    = [":" | "do"] {statement} "end"
//! ```

use super::choice::Range;
use super::cursor::{Parsed, Parser};
use super::draft::Draft;
use crate::language::builtins::{self, Role};
use crate::language::lexer::Token;
use crate::language::script::{Action, Find, Purpose, Sought, Statement};
use crate::language::source::Span;
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Operation, Operator, Part, Unresolved};

impl Parser<'_> {
    pub(super) fn at_compound(&self) -> bool {
        ["repeat", "while", "for", "if"].iter().any(|word| self.at(word)) || self.at_route()
    }

    pub(super) fn at_for_each(&self) -> bool {
        self.then_at("each") && !self.ahead().nth(2).is_some_and(|lexeme| self.is(lexeme, "in"))
    }

    /// One statement, with any that check its invariants at its exit.
    pub(super) fn compound(&mut self, draft: &mut Draft) -> Parsed<Vec<Statement>> {
        let start = self.next.span;
        let ((mut action, range), span) = self.guided(draft.routines, |parser| {
            let opened = (parser.opening(draft)?, draft.placed(parser.since(start)));
            _ = parser.eat(":") || (!parser.at_call(draft) && parser.eat("do"));
            Ok(opened)
        })?;
        let mut invariants = Vec::new();
        if let Action::If { then, otherwise, .. } = &mut action {
            *then = self.statements(draft)?;
            if self.eat("else") {
                self.eat(":");
                draft.has_else_if |= self.at("if") && self.is_on_same_line();
                *otherwise = self.statements(draft)?;
            }
        } else if let Action::Find(Find { sought: Sought::Route { moves, .. }, .. }) = &mut action {
            while !self.at_end_of_block() {
                moves.push(self.statement(draft)?);
            }
        } else {
            while self.at("invariant") {
                invariants.push(self.guided(draft.routines, |parser| {
                    let start = parser.advance();
                    Ok((parser.expression()?, parser.since(start)))
                })?);
            }
            let body = action.blocks_mut().remove(0);
            body.extend(invariants.iter().cloned().map(|(condition, span)| invariant(condition, span, false, draft)));
            body.extend(self.statements(draft)?);
        }
        self.close(start, draft)?;
        Ok(with_exit_checks(Statement { span, action }, range, invariants, draft))
    }

    /// Whether a `do` after the first line of a block names a routine, and is not there for the sake of the English.
    fn at_call(&self, draft: &Draft) -> bool {
        let Some(word) = self.ahead().nth(1).filter(|word| word.token == Token::Word) else { return false };
        let has_brackets = self.ahead().nth(2).is_some_and(|lexeme| self.is(lexeme, "("));
        !self.opens_statement(word) || (has_brackets && draft.routines.contains_key(self.text(word.span)))
    }

    /// The first line of a block, as a statement that holds none yet, and the range of a `for each`.
    fn opening(&mut self, draft: &mut Draft) -> Parsed<(Action, Option<Range>)> {
        let body = Vec::new();
        let action = if self.eat("repeat") {
            let is_free = (self.then_at("times") || self.then_at("number")) && self.eat("any");
            if is_free && self.eat("number") {
                self.expect("of")?;
            }
            let action = match is_free {
                true => Action::RepeatFreely(body),
                false => Action::Repeat { times: draft.operand(self.sum()?, Purpose::Number), body },
            };
            if self.eat("time") { Ok(()) } else { self.expect("times") }.map(|()| action)?
        } else if self.eat("while") {
            Action::While { condition: draft.operand(self.expression()?, Purpose::Condition), body }
        } else if self.eat("if") {
            let condition = draft.operand(self.expression()?, Purpose::Condition);
            if self.at(":") { Ok(()) } else { self.expect("then") }?;
            Action::If { condition, then: body, otherwise: Vec::new() }
        } else if self.at("find") {
            self.route(draft)?
        } else if self.at_for_each() {
            self.advance();
            self.advance();
            let range = self.range(draft)?;
            let (variable, entries) = range.clone().operand(draft);
            return Ok((Action::ForEach { variable, entries, body }, Some(range)));
        } else {
            return Err(self.next.span.error(
                "a `for` line must open the trick; for a loop write `for each … end`, and for a free choice `choose`",
            ));
        };
        Ok((action, None))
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
        let nested = ". An `else if` needs an `end` of its own, as in `if a then … else if b then … else … end end`";
        let hint = if word == "if" && draft.has_else_if { nested } else { "" };
        Err(unclosed.error(format!("this `{word}` is never closed; write `end` after its last statement{hint}")))
    }

    /// The blanks that open a span's line, if they are no more than real scripts have.
    fn indentation(&self, span: Span) -> Option<usize> {
        let before = &self.text_from(0).as_bytes()[span.start().saturating_sub(200)..span.start()];
        let line = &before[before.iter().rposition(|&byte| byte == b'\n')? + 1..];
        Some(line.len() - line.trim_ascii_start().len())
    }
}

fn invariant(condition: Expr, span: Span, is_at_exit: bool, draft: &mut Draft) -> Statement {
    Statement {
        span,
        action: Action::Invariant { condition: draft.operand(condition, Purpose::Condition), is_at_exit },
    }
}

/// A loop, and then its invariants again. There the variable of a `for each` is one past its last value, which is
/// noted before the loop starts.
fn with_exit_checks(
    looped: Statement,
    range: Option<Range>,
    mut invariants: Vec<(Expr, Span)>,
    draft: &mut Draft,
) -> Vec<Statement> {
    let span = looped.span;
    let mut statements = vec![looped];
    if let Some(range) = range.filter(|range| invariants.iter().any(|(condition, _)| mentions(condition, range))) {
        let variable = draft.nameless_variable(span);
        let name = range.name.clone();
        let value = draft.operand(one_past_the_last(range, span), Purpose::Value(variable));
        statements.insert(0, Statement { span, action: Action::Let { variable, value } });
        for (condition, _) in &mut invariants {
            let only = Kind::List(vec![Part::One(Expr { kind: Kind::Variable(variable), span })]);
            let clauses = vec![Clause::For(name.clone(), Domain::Entries(Expr { kind: only, span }))];
            condition.kind = Kind::Fold(Fold { folding: Folding::All, clauses, term: condition.clone() }.into());
        }
    }
    statements.extend(invariants.into_iter().map(|(condition, span)| invariant(condition, span, true, draft)));
    statements
}

fn mentions(condition: &Expr, range: &Range) -> bool {
    let mut is_found = false;
    condition.visit(&mut |part| {
        is_found |= matches!(&part.kind, Kind::Unresolved(Unresolved::Name(name)) if *name == range.name.text);
    });
    is_found
}

/// `max(a, b + 1)` for `a..b`, and otherwise `last([a - step] + entries) + step`. A list counts as starting at 1.
fn one_past_the_last(range: Range, span: Span) -> Expr {
    let one = || Expr::constant(1i64, span);
    let apply = |left: Expr, operator: Operator, operand: Expr| Expr {
        kind: Kind::Run(left.into(), vec![Operation { operator, span, operand }]),
        span,
    };
    let call =
        |role: Role, arguments: Vec<Expr>| Expr { kind: Kind::Builtin(builtins::with_role(role), arguments), span };
    let (first, step) = match &range.domain {
        Domain::Range(interval) if interval.step.is_none() => {
            return call(Role::Max, vec![interval.first.clone(), apply(interval.last.clone(), Operator::Add, one())]);
        }
        Domain::Range(interval) => (interval.first.clone(), interval.step.clone().unwrap_or_else(one)),
        _ => (one(), one()),
    };
    let before = Expr { kind: Kind::List(vec![Part::One(apply(first, Operator::Subtract, step.clone()))]), span };
    apply(call(Role::Last, vec![apply(before, Operator::Add, range.list())]), Operator::Add, step)
}
