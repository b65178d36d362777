//! What is known at a line, what must be proved there, and the names of new unknowns and functions.

use super::list::List;
use super::terms::{all, as_truth, choice, equal, holds_any, implies, int, not, subtract};
use super::{Origin, Symbolic, Translated, Translator};
use crate::kernel::{Form, Function, Recipe, Sort, Symbol, Term};
use crate::language::source::Span;
use crate::sizes::obligation::{Basis, Known, Need, Obligation};

/// A number with more parts than this gets a name, as does any with cases.
const MAX_UNNAMED: u64 = 60;

impl Translator<'_> {
    pub(super) fn assume(&mut self, proposition: &Term) {
        self.know(proposition, Basis::Path);
    }

    pub(super) fn know(&mut self, proposition: &Term, basis: Basis) {
        match proposition.form() {
            Form::And => proposition.parts().iter().for_each(|part| self.know(part, basis.clone())),
            _ if as_truth(proposition) == Some(true) => {}
            _ => self.made.known.push(Known { term: proposition.clone(), basis }),
        }
    }

    /// Leaves a proposition to be proved from what is known now.
    pub(super) fn require(&mut self, goal: &Term, span: Span, need: Need) {
        let is_left_already = |earlier: &Obligation| {
            let is_known = |(then, now): (&Known, &Known)| then.term == now.term;
            earlier.goal == *goal
                && earlier.known.len() <= self.made.known.len()
                && earlier.known.iter().zip(&self.made.known).all(is_known)
        };
        if *goal.form() == Form::And {
            goal.parts().iter().for_each(|part| self.require(part, span, need));
        } else if need.is_stated()
            || (as_truth(goal) != Some(true) && !self.made.obligations.iter().any(is_left_already))
        {
            let (known, goal, bare_loop) = (self.made.known.clone(), goal.clone(), self.bare_loop.clone());
            self.made.obligations.push(Obligation { span, need, known, goal, restated: None, bare_loop, proof: None });
        }
    }

    /// Whether the kernel proves a proposition from what is known, with little effort.
    pub(super) fn proves(&mut self, goal: &Term) -> bool {
        as_truth(goal).unwrap_or_else(|| {
            let Some(proof) = self.prover.quickly(&self.made.known, goal) else { return false };
            self.made.obligations.push(Obligation {
                span: Span::default(),
                need: Need::Simplification,
                known: self.made.known.clone(),
                goal: goal.clone(),
                restated: None,
                bare_loop: None,
                proof: Some(proof),
            });
            true
        })
    }

    pub(super) fn decides(&mut self, condition: &Term) -> Option<bool> {
        if self.proves(condition) { Some(true) } else { self.proves(&not(condition)).then_some(false) }
    }

    /// A choice between two numbers, made now if what is known settles it.
    pub(super) fn decided(&mut self, condition: &Term, then: &Term, otherwise: &Term) -> Term {
        match self.decides(condition) {
            Some(holds) => (if holds { then } else { otherwise }).clone(),
            None => choice(condition, then, otherwise),
        }
    }

    /// Translates something that happens only if a condition holds. What it learns is kept as following from that.
    pub(super) fn under<T>(&mut self, guard: &Term, part: &mut dyn FnMut(&mut Self) -> Translated<T>) -> Translated<T> {
        let outer = self.made.known.len();
        self.assume(guard);
        let inner = self.made.known.len();
        let result = part(self)?;
        for Known { term, basis } in self.made.known.drain(outer..).skip(inner - outer).collect::<Vec<_>>() {
            self.know(&implies(guard, &term), basis);
        }
        Ok(result)
    }

    /// Translates something for any value of a variable of which `range` holds. Nothing is learned from it.
    pub(super) fn bound<T>(&mut self, range: &Term, part: &mut dyn FnMut(&mut Self) -> Translated<T>) -> Translated<T> {
        let outer = self.made.known.len();
        self.assume(range);
        self.binders += 1;
        let result = part(self);
        self.binders -= 1;
        self.made.known.truncate(outer);
        result
    }

    fn fresh(&mut self, stem: &str, sort: Sort, origin: Origin) -> Symbol {
        let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        let name = names.find(|name| !self.names.contains(name)).expect("the names never run out");
        let symbol = Symbol { name: name.as_str().into(), sort };
        self.names.insert(name);
        self.made.origins.insert(symbol.clone(), (origin, self.statement));
        symbol
    }

    pub(super) fn unknown(&mut self, stem: &str, origin: Origin) -> Symbol {
        self.fresh(stem, Sort::Number, origin)
    }

    pub(super) fn unknown_sequence(&mut self, stem: &str, origin: Origin) -> Symbol {
        self.fresh(stem, Sort::Sequence, origin)
    }

    pub(super) fn new_run(&mut self, first: &Term, step: i64, length: &Term) -> List {
        self.runs += 1;
        List::run(self.runs, first, step, length)
    }

    /// The same cards in runs of their own, so that they can lie beside those that they copy.
    pub(super) fn copied(&mut self, list: List) -> List {
        let first = self.runs + 1;
        self.runs += list.places.as_ref().map_or(0, |places| places.len());
        List { places: list.places.map(|places| (first..).zip(places.into_values()).collect()), ..list }
    }

    /// The call of a new function that is defined as this number. So no term grows with the number of moves.
    pub(super) fn named(&mut self, stem: &str, number: &Term) -> Term {
        let is_simple = number.size() <= MAX_UNNAMED && !holds_any(number, |form| *form == Form::If);
        if is_simple || number.sort() != Sort::Number || matches!(number.form(), Form::Call(_)) {
            return number.clone();
        }
        let parameters = Vec::from_iter(number.symbols());
        let arguments = parameters.iter().map(Symbol::term).collect();
        let function = Function::new(stem, parameters, Recipe::Plain(number.clone()));
        let function = function.expect("the parameters are the symbols of the body");
        self.made.functions.push(function.clone());
        function.call(arguments)
    }

    pub(super) fn named_list(&mut self, stem: &str, list: &List) -> List {
        let mut places = list.places.clone();
        places.iter_mut().flatten().for_each(|(_, place)| *place = self.named(stem, place));
        let [length, card, face] = [&list.length, &list.card, &list.face].map(|term| self.named(stem, term));
        List { length, card, face, places }
    }

    /// One value if a condition holds, and the other if not. None if they are not of one kind.
    pub(super) fn either(
        &mut self,
        stem: &str,
        condition: &Term,
        then: &Symbolic,
        other: &Symbolic,
    ) -> Option<Symbolic> {
        Some(match (then, other) {
            _ if then == other => then.clone(),
            (Symbolic::List(a), Symbolic::List(b)) => Symbolic::List(self.named_list(stem, &a.or(condition, b))),
            (Symbolic::Term(a), Symbolic::Term(b)) if a.sort() == b.sort() => Symbolic::Term(match a.sort() {
                Sort::Number => choice(condition, a, b),
                _ => all([implies(condition, a), implies(&not(condition), b)]),
            }),
            _ => return None,
        })
    }

    /// Gives each packet whose length has cases or quotients a length that some packet has had, if they are equal.
    pub(super) fn simplify_lengths(&mut self) {
        for packet in 0..self.state.packets.len() {
            let length = self.state.packets[packet].length.clone();
            if is_plain(&length) {
                continue;
            }
            let mut candidates = self.plain_lengths.clone().into_iter();
            if let Some(length) = candidates.find(|plain| self.proves(&equal(&length, plain))) {
                let list = List { length, ..self.state.packets[packet].clone() };
                self.state.packets[packet] = if list.is_empty() { List::empty() } else { list };
            }
        }
    }

    pub(super) fn note_length(&mut self, length: &Term) {
        let is_same = |known: &Term| subtract(known, length) == int(0);
        if is_plain(length) && !self.plain_lengths.iter().any(is_same) {
            self.plain_lengths.push(length.clone());
        }
    }
}

fn is_plain(length: &Term) -> bool {
    !holds_any(length, |form| matches!(form, Form::If | Form::Call(_) | Form::Divide))
}
