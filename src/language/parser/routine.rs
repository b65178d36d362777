//! Routines, by inline expansion: each `do` reads the routine's text again, with names of its own.
//!
//! ```text
//! routine   = "routine" NAME ["(" [parameter {"," parameter}] ")"] ":" statement {statement} ["end"]
//! parameter = ["packet"] NAME
//! do        = "do" NAME ["(" [(packet | expression) {"," (packet | expression)}] ")"]
//! ```

use super::cursor::{Commas, Parsed, Parser};
use super::draft::{Draft, Routine, Routines};
use crate::language::items::{Namespace, Trick};
use crate::language::lexer::{RaisedLetters, Token};
use crate::language::script::{Action, Move, Operand, PacketRef, Purpose, Statement};
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind, Name};
use crate::words::{excerpt, similar};
use std::{mem, sync::LazyLock};

const PRELUDE: &str = include_str!("../prelude.claim");

static BUILT_IN: LazyLock<Routines> = LazyLock::new(|| {
    let mut parser = Parser::new(PRELUDE, RaisedLetters::InNames);
    let mut routines = Routines::new();
    while parser.next.token != Token::End {
        parser.define(&mut routines, Some(Span::default())).expect("the prelude is well formed");
    }
    routines
});

pub(super) enum Argument {
    Packet(PacketRef),
    Value(Expr),
    /// A number of cards, or a place.
    Count(Expr),
}

impl Parser<'_> {
    /// Adds a routine, and gives it as a trick, so that its names can be checked where it stands.
    pub(super) fn routine(&mut self, routines: &mut Routines) -> Parsed<Trick> {
        self.define(routines, None)
    }

    fn define(&mut self, routines: &mut Routines, built_in_at: Option<Span>) -> Parsed<Trick> {
        self.advance();
        let name = self.name("the name of a routine")?;
        if routines.contains_key(&name.text) {
            return Err(name.span.error(format!("`{}` is the name of an earlier routine", excerpt(&name.text))));
        }
        let mut parameters = Vec::new();
        if self.eat("(") && !self.eat(")") {
            parameters = self.separated(",", Self::parameter)?;
            self.expect(")")?;
        }
        if !self.eat(":") {
            return Err(self.expected("`:`, as in `routine drop(packet p, n):`"));
        }
        let start = (self.last, self.next);
        let mut draft = Draft::new(Vec::new(), Vec::new(), routines);
        draft.names.built_in_at = built_in_at;
        draft.defining = Some(name.text.clone());
        for (place, (parameter, is_packet)) in parameters.iter().enumerate() {
            if parameters[..place].iter().any(|(earlier, _)| earlier.text == parameter.text) {
                return Err(parameter.span.error(format!("`{}` is named twice", excerpt(&parameter.text))));
            }
            if *is_packet {
                draft.packet(parameter.clone()).map(drop)
            } else {
                draft.variable(parameter.clone()).map(drop)
            }?;
        }
        let statements = self.statements(&mut draft)?;
        if statements.is_empty() {
            return Err(self.expected("a statement, such as `cut p at 1`"));
        }
        self.eat("end");
        let trick = Trick { statements, ..draft.finish() };
        routines.insert(name.text.clone(), Routine { name, parameters, start });
        Ok(trick)
    }

    fn parameter(&mut self) -> Parsed<(Name, bool)> {
        let is_packet = !self.then_at(",") && !self.then_at(")") && self.eat("packet");
        Ok((self.name("the name of a variable, or `packet` and a name")?, is_packet))
    }

    /// What follows the word `do`.
    pub(super) fn call(&mut self, draft: &mut Draft) -> Parsed<Action> {
        let start = self.last.span;
        let name = self.name("the name of a routine")?;
        let routines = draft.routines;
        let Some(routine) = routines.get(&name.text) else {
            let hint = match similar(&name.text, routines.keys().map(|known| &**known)) {
                _ if draft.defining.as_ref() == Some(&name.text) => {
                    "a routine cannot do itself, so write a `repeat` or `while` loop".to_owned()
                }
                Some(near) => format!("the nearest is `{near}`"),
                None => "before the trick, write one like `routine drop(packet p, n): …`".to_owned(),
            };
            return Err(name.span.error(format!("no routine `{}` stands above this one; {hint}", excerpt(&name.text))));
        };
        let miscounted = || name.span.error(format!("write this like `{}`", routine.usage()));
        let has_brackets = self.eat("(");
        let mut arguments = Vec::new();
        for (place, &(_, is_packet)) in routine.parameters.iter().enumerate() {
            if !has_brackets || self.at(")") || (place > 0 && !self.eat(",")) {
                return Err(miscounted());
            }
            arguments.push(match is_packet {
                true => Argument::Packet(self.packet(draft)?),
                false => Argument::Value(self.with_commas(Commas::Separate, Self::expression)?),
            });
        }
        if has_brackets && !self.eat(")") {
            return Err(miscounted());
        }
        let (place, warnings) = ((self.last, self.next), self.warnings.len());
        let span = self.since(start);
        let action = self.nested(|parser| parser.expand(routine, arguments, span, false, draft))?;
        (self.last, self.next) = place;
        // Its warnings were given where it is written.
        self.warnings.truncate(warnings);
        Ok(action)
    }

    /// A move of the prelude, whose spelling has been read from `start`.
    pub(super) fn built_in(
        &self,
        name: &str,
        arguments: Vec<Argument>,
        start: Span,
        draft: &mut Draft,
    ) -> Parsed<Action> {
        Parser::new(PRELUDE, RaisedLetters::InNames).expand(&BUILT_IN[name], arguments, self.since(start), true, draft)
    }

    fn expand(
        &mut self,
        routine: &Routine,
        arguments: Vec<Argument>,
        span: Span,
        is_built_in: bool,
        draft: &mut Draft,
    ) -> Parsed<Action> {
        let mut names = Namespace { built_in_at: is_built_in.then_some(span), ..Namespace::default() };
        let mut body = Vec::new();
        for ((name, _), argument) in routine.parameters.iter().zip(arguments) {
            let mut pass = |value: Expr, draft: &mut Draft| {
                let variable = draft.fresh_variable(Name { text: name.text.clone(), span: value.span });
                let value = draft.operand(value, Purpose::Value(variable));
                body.push(Statement { span, action: Action::Let { variable, value } });
                variable
            };
            match argument {
                Argument::Value(value) => names.variables.push((name.clone(), pass(value, draft))),
                Argument::Count(value) => {
                    draft.operand(value.clone(), Purpose::Count);
                    names.variables.push((name.clone(), pass(value, draft)));
                }
                Argument::Packet(named @ PacketRef::Named(_)) => names.packets.push((name.clone(), named)),
                // The pile is the one that was meant at the start, whatever the routine then moves.
                Argument::Packet(PacketRef::Pile(Operand(number))) => {
                    let kind = Kind::Variable(pass(draft.trick.operands[number].0.clone(), draft));
                    let pile = draft.operand(Expr { kind, span }, Purpose::Number);
                    names.packets.push((name.clone(), PacketRef::Pile(pile)));
                }
            }
        }
        let passed = names.packets.len();
        let outer = mem::replace(&mut draft.names, names);
        (self.last, self.next) = routine.start;
        body.extend(self.statements(draft)?);
        let names = mem::replace(&mut draft.names, outer);
        for &(_, packet) in names.packets[passed..].iter().filter(|_| !is_built_in) {
            let cards = draft.operand(Expr { kind: Kind::List(Vec::new()), span }, Purpose::Cards);
            body.push(Statement { span, action: Action::Make(Move::Lay { packet, cards }) });
        }
        draft.trick.namespaces.push(names);
        Ok(Action::Do { is_built_in, body })
    }
}
