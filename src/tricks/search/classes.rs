//! Cards that a script cannot tell apart. If it only ever asks whether a card is red, the search lays one red card in
//! place of all 26, and the 52! orders of a real deck are no harder than those of two kinds of card. The same goes for
//! any other fixed question about one card, such as `rank(card) = 1` or `card <= 26`.

use crate::language::eval::Machine;
use crate::language::items::Body;
use crate::language::packets::Side;
use crate::language::script::Purpose;
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Part};
use crate::language::value::Value;
use crate::tricks::prepared::Prepared;
use std::{array, collections::HashMap, ptr};

/// What is asked of a number, or of each number in a list: for each real card, the lowest that gives the same answers.
/// Every other number is a kind of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Classes([u8; 52]);

impl Classes {
    const ONE: Self = Self([1; 52]);

    fn each_its_own() -> Self {
        Self(array::from_fn(|index| index as u8 + 1))
    }

    /// Cards are of one kind if they give one answer.
    fn by<T: PartialEq>(answer: impl FnMut(u8) -> T) -> Self {
        let answers = Self::each_its_own().0.map(answer);
        Self(array::from_fn(|index| answers.iter().take_while(|&other| *other != answers[index]).count() as u8 + 1))
    }

    fn refine(&mut self, other: Self) {
        if other != *self && other != Self::ONE && *self != Self::each_its_own() {
            *self = Self::by(|card| [self.stand_in(card.into()), other.stand_in(card.into())]);
        }
    }

    pub fn of(prepared: &Prepared) -> Self {
        let mut questions =
            Questions { prepared, cards: Self::ONE, slots: Vec::new(), parameters: Vec::new(), tried: HashMap::new() };
        for definition in prepared.definitions {
            questions.slots = vec![Self::ONE; definition.parameters.len()];
            match &definition.body {
                Body::Plain(body) => questions.ask_all([body]),
                Body::Recursion(_) => questions.slots.fill(Self::each_its_own()),
            }
            questions.parameters.push(questions.slots.clone());
        }
        questions.slots = vec![Self::ONE; prepared.trick.variables.len()];
        loop {
            let known = (questions.cards, questions.slots.clone());
            for (expr, purpose) in prepared.trick.operands.iter().rev() {
                let asked = match *purpose {
                    Purpose::Value(variable) | Purpose::Entries(variable) => questions.slots[variable],
                    Purpose::Cards => questions.cards,
                    _ => Self::each_its_own(),
                };
                questions.ask(expr, asked);
            }
            if known == (questions.cards, questions.slots.clone()) {
                return questions.cards;
            }
        }
    }

    pub fn stand_in(&self, card: i32) -> i32 {
        if (1..=52).contains(&card) { self.0[card as usize - 1].into() } else { card }
    }
}

/// What is asked of the packets' cards, of each variable in scope, and of each parameter of each definition.
struct Questions<'a> {
    prepared: &'a Prepared<'a>,
    cards: Classes,
    slots: Vec<Classes>,
    parameters: Vec<Vec<Classes>>,
    /// How each fixed question sorts the cards.
    tried: HashMap<*const Expr, Classes>,
}

impl Questions<'_> {
    /// Follows what is asked of an expression back to where its numbers come from.
    fn ask(&mut self, expr: &Expr, asked: Classes) {
        let (question, subject) = self.fixed_question(expr);
        if !ptr::eq(subject, expr) {
            // A card for which the question has no answer keeps to itself.
            let sort = || Classes::by(|card| value_of(&question, vec![card.into()], self.prepared).ok_or(card));
            let kinds = *self.tried.entry(ptr::from_ref(expr)).or_insert_with(sort);
            return self.ask(subject, kinds);
        }
        match &expr.kind {
            Kind::Packet(_, side) => {
                self.cards.refine(if *side == Side::Cards { asked } else { Classes::ONE });
                self.ask_all(expr.parts());
            }
            Kind::Variable(slot) => self.slots[*slot].refine(asked),
            Kind::Builtin(builtin, arguments) => match (builtin.name, &arguments[..]) {
                ("length", [list]) => self.ask(list, Classes::ONE),
                ("last" | "reverse", [list]) => self.ask(list, asked),
                ("position", [sought, list]) => self.seek(sought, list),
                _ => self.ask_all(arguments),
            },
            Kind::Member(sought, domain) if let Domain::Entries(list) = &**domain => self.seek(sought, list),
            Kind::Call(definition, arguments) => {
                for (argument, asked) in arguments.iter().zip(self.parameters[*definition].clone()) {
                    self.ask(argument, asked);
                }
            }
            Kind::Index(_) | Kind::Slice(..) => {
                let parts = expr.parts();
                self.ask(parts[0], asked);
                self.ask_all(parts.into_iter().skip(1));
            }
            Kind::List(parts) => parts.iter().for_each(|part| match part {
                Part::One(entry) => self.ask(entry, asked),
                Part::Range(range) => self.ask_all(range.parts()),
            }),
            Kind::Fold(fold) => self.fold(fold, asked),
            Kind::Orbit(orbit) => {
                self.ask_all([&orbit.start]);
                self.slots.push(Classes::ONE);
                self.ask_all([&orbit.next]);
                self.slots.pop();
            }
            Kind::Entry(slot, index) => {
                self.slots[*slot] = Classes::each_its_own();
                self.ask_all([&**index]);
            }
            _ => self.ask_all(expr.parts()),
        }
    }

    fn ask_all<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.ask(expr, Classes::each_its_own()));
    }

    /// To look for a fixed card is to ask of each only whether it is that one.
    fn seek(&mut self, sought: &Expr, list: &Expr) {
        match self.fixed(sought).filter(Value::is_number) {
            Some(sought) => self.ask(list, Classes::by(|card| Value::from(card) == sought)),
            None => self.ask_all([sought, list]),
        }
    }

    fn fold(&mut self, fold: &Fold, asked: Classes) {
        let first = self.slots.len();
        self.slots.extend(fold.clauses.iter().filter_map(Clause::variable).map(|_| Classes::ONE));
        if fold.folding == Folding::First {
            self.slots[first] = asked;
        }
        self.ask(&fold.term, if fold.folding == Folding::List { asked } else { Classes::each_its_own() });
        for clause in fold.clauses.iter().rev() {
            let asked = clause.variable().and_then(|_| self.slots.pop());
            match (clause, asked) {
                (Clause::For(_, Domain::Entries(source)) | Clause::Let(_, source), Some(asked)) => {
                    self.ask(source, asked);
                }
                _ => self.ask_all(clause.parts()),
            }
        }
    }

    /// Splits `rank(deck[i]) = 1` into the question `rank(x) = 1`, with x in slot 0, and its subject `deck[i]`. An
    /// expression that is no such question is its own subject. Each operation in a question is one that cannot look
    /// inside a list, so it does no harm if a subject is one.
    fn fixed_question<'e>(&self, expr: &'e Expr) -> (Expr, &'e Expr) {
        let parts = expr.parts();
        let is_number = |part: &&Expr| self.fixed(part).is_some_and(|value| value.is_number());
        let is_numbers = |value: Value| value.entries().is_ok_and(|entries| entries.iter().all(Value::is_number));
        let is_question = match &expr.kind {
            Kind::Builtin(builtin, _) => ["rank", "suit", "red"].contains(&builtin.name),
            Kind::Member(_, domain) if let Domain::Entries(list) = &**domain => {
                self.fixed(list).is_some_and(is_numbers)
            }
            Kind::Run(..) | Kind::Chain(..) | Kind::Member(..) => parts[1..].iter().all(is_number),
            _ => false,
        };
        if !is_question {
            return (Expr { kind: Kind::Variable(0), span: expr.span }, expr);
        }
        let (inner, subject) = self.fixed_question(parts[0]);
        let kind = match &expr.kind {
            Kind::Builtin(builtin, _) => Kind::Builtin(builtin, vec![inner]),
            Kind::Run(_, rest) => Kind::Run(inner.into(), rest.clone()),
            Kind::Chain(_, links) => Kind::Chain(inner.into(), links.clone()),
            Kind::Member(_, domain) => Kind::Member(inner.into(), domain.clone()),
            _ => unreachable!("nothing else is a question"),
        };
        (Expr { kind, span: expr.span }, subject)
    }

    /// The value of a number or a list that is written out, or of a constant.
    fn fixed(&self, expr: &Expr) -> Option<Value> {
        let mut is_fixed = true;
        expr.visit(&mut |part| {
            is_fixed &= matches!(part.kind, Kind::Constant(_) | Kind::List(_) | Kind::Index(_))
                || matches!(&part.kind, Kind::Call(_, arguments) if arguments.is_empty());
        });
        is_fixed.then(|| value_of(expr, Vec::new(), self.prepared)).flatten()
    }
}

fn value_of(expr: &Expr, variables: Vec<Value>, prepared: &Prepared) -> Option<Value> {
    Machine::new(prepared.definitions, variables, prepared.allowed).value(expr).ok()
}
