//! Cards that a script cannot tell apart. If it only ever asks whether a card is red, the search lays one red card in
//! place of all 26, and the 52! orders of a real deck are no harder than those of two kinds of card.

use crate::cards::names;
use crate::language::packets::Side;
use crate::language::script::Purpose;
use crate::language::tree::{Body, Clause, Domain, Expr, Fold, Folding, Kind, Part};
use crate::tricks::prepared::Prepared;

/// What is asked of a number, or of each number in a list: some of the bits below.
type Asked = u8;
const NOTHING: Asked = 0;
const COLOUR: Asked = 0b0001;
const SUIT: Asked = 0b0010;
const RANK: Asked = 0b0100;
const ALL: Asked = 0b1111;

/// For each real card, the lowest that the script would treat in the same way.
pub struct Kinds([u8; 52]);

impl Kinds {
    pub fn of(prepared: &Prepared) -> Self {
        let mut questions = Questions { cards: NOTHING, slots: Vec::new(), parameters: Vec::new() };
        for definition in prepared.definitions {
            questions.slots = vec![NOTHING; definition.parameters.len()];
            match &definition.body {
                Body::Plain(body) => questions.ask(body, ALL),
                Body::Recursion(_) => questions.slots.fill(ALL),
            }
            questions.parameters.push(questions.slots.clone());
        }
        questions.slots = vec![NOTHING; prepared.routine.variables.len()];
        let mut known = None;
        while known.replace((questions.cards, questions.slots.clone()))
            != Some((questions.cards, questions.slots.clone()))
        {
            for (expr, purpose) in prepared.routine.operands.iter().rev() {
                let asked = match *purpose {
                    Purpose::Value(variable) | Purpose::Entries(variable) => questions.slots[variable],
                    Purpose::Cards => questions.cards,
                    _ => ALL,
                };
                questions.ask(expr, asked);
            }
        }
        let answers = |card: u8| {
            let all = [(COLOUR, names::is_red(card).into()), (SUIT, names::suit(card)), (RANK, names::rank(card))];
            all.map(|(question, answer)| (questions.cards & question != 0).then_some(answer))
        };
        let lowest = |card: u8| (1..card).find(|&lower| answers(lower) == answers(card)).unwrap_or(card);
        Self(std::array::from_fn(|index| lowest(index as u8 + 1)))
    }

    pub fn stand_in(&self, card: i32) -> i32 {
        if (1..=52).contains(&card) { self.0[card as usize - 1].into() } else { card }
    }
}

/// What is asked of the packets' cards, of each variable in scope, and of each parameter of each definition.
struct Questions {
    cards: Asked,
    slots: Vec<Asked>,
    parameters: Vec<Vec<Asked>>,
}

impl Questions {
    /// Follows what is asked of an expression back to where its numbers come from.
    fn ask(&mut self, expr: &Expr, asked: Asked) {
        match &expr.kind {
            Kind::Packet(_, side) => {
                self.cards |= if *side == Side::Cards { asked } else { NOTHING };
                self.ask_all(expr.parts());
            }
            Kind::Variable(slot) => self.slots[*slot] |= asked,
            Kind::Builtin(builtin, arguments) => match (builtin.name, &arguments[..]) {
                ("red", [card]) => self.ask(card, COLOUR),
                ("suit", [card]) => self.ask(card, SUIT),
                ("rank", [card]) => self.ask(card, RANK),
                ("length", [list]) => self.ask(list, NOTHING),
                ("last" | "reverse", [list]) => self.ask(list, asked),
                _ => self.ask_all(arguments),
            },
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
                self.ask(&orbit.start, ALL);
                self.slots.push(ALL);
                self.ask(&orbit.next, ALL);
                self.slots.pop();
            }
            Kind::Entry(slot, index) => {
                self.slots[*slot] = ALL;
                self.ask(index, ALL);
            }
            _ => self.ask_all(expr.parts()),
        }
    }

    fn ask_all<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.ask(expr, ALL));
    }

    fn fold(&mut self, fold: &Fold, asked: Asked) {
        let first = self.slots.len();
        self.slots.extend(fold.clauses.iter().filter_map(Clause::variable).map(|_| NOTHING));
        if fold.folding == Folding::First {
            self.slots[first] = asked;
        }
        self.ask(&fold.term, if fold.folding == Folding::List { asked } else { ALL });
        for clause in fold.clauses.iter().rev() {
            let asked = clause.variable().and_then(|_| self.slots.pop()).unwrap_or(ALL);
            match clause {
                Clause::For(_, Domain::Entries(source)) | Clause::Let(_, source) => self.ask(source, asked),
                _ => self.ask_all(clause.parts()),
            }
        }
    }
}
