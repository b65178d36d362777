//! Calls of built-in functions and of definitions.

use super::expressions::MAX_LISTED;
use super::list::List;
use super::terms::{
    add, as_word, at_most, between, choice, divide, equal, int, less, power, remainder, shifted, subtract, with,
};
use super::{Scope, Symbolic, Translated, Translator, refusal};
use crate::cards::moves::{SHUFFLES, ShuffleKind};
use crate::cards::packet::Faro;
use crate::kernel::{Sort, Term};
use crate::language::builtins::{Builtin, Role};
use crate::language::eval::Machine;
use crate::language::items::Body;
use crate::language::source::Span;
use crate::language::tree::{Expr, Kind};
use crate::language::value::Value;
use crate::sizes::obligation::Need;
use crate::sweep::Budget;

/// The most digits that a number may have, for its digits or their sum.
const MAX_DIGITS: i64 = 9;

fn digit(number: &Term, base: &Term, place: &Term) -> Term {
    remainder(&divide(number, &power(base, place)), base)
}

impl Translator<'_> {
    fn values(&mut self, exprs: &[Expr], scope: &Scope) -> Translated<Vec<Symbolic>> {
        exprs.iter().map(|expr| self.value(expr, scope)).collect()
    }

    /// The value of a call whose arguments are all constants, by the plain evaluator.
    fn evaluated(&mut self, call: &dyn Fn(Vec<Expr>) -> Kind, arguments: &[Symbolic], span: Span) -> Option<Symbolic> {
        let constant = |argument: &Symbolic| match argument {
            Symbolic::Term(number) => as_word(number).map(Value::from),
            Symbolic::List(list) => {
                let length = as_word(&list.length).filter(|length| *length <= MAX_LISTED as i64)?;
                let entries: Option<Vec<i64>> = (1..=length).map(|place| as_word(&list.at(&int(place)))).collect();
                Value::list(entries?).ok()
            }
        };
        let arguments =
            arguments.iter().map(|own| Some(Expr::constant(constant(own)?, span))).collect::<Option<_>>()?;
        let call = Expr { kind: call(arguments), span };
        let value = Machine::new(self.definitions, Vec::new(), Budget::DEFAULT).value(&call).ok()?;
        self.constant(&value, span).ok()
    }

    pub(super) fn call(
        &mut self,
        number: usize,
        arguments: &[Expr],
        scope: &Scope,
        span: Span,
    ) -> Translated<Symbolic> {
        let arguments = self.values(arguments, scope)?;
        let are_numbers = arguments.iter().all(|argument| matches!(argument, Symbolic::Term(_)));
        if are_numbers && let Some(value) = self.evaluated(&|own| Kind::Call(number, own), &arguments, span) {
            return Ok(value);
        }
        match &self.definitions[number].body {
            Body::Plain(body) if !self.calls.contains(&number) => {
                self.calls.push(number);
                let value = self.value(body, &Vec::from_iter(arguments.into_iter().map(Some)));
                self.calls.pop();
                value
            }
            _ => Err(refusal(span, "a recursion, unless its arguments are fixed numbers")),
        }
    }

    pub(super) fn builtin(
        &mut self,
        builtin: &'static Builtin,
        exprs: &[Expr],
        scope: &Scope,
        span: Span,
    ) -> Translated<Symbolic> {
        let arguments = self.values(exprs, scope)?;
        let number = |argument: &Symbolic| match argument {
            Symbolic::Term(term) if term.sort() == Sort::Number => Some(term.clone()),
            _ => None,
        };
        let evaluated = |this: &mut Self| this.evaluated(&|own| Kind::Builtin(builtin, own), &arguments, span);
        let value = match (arguments.iter().map(number).collect::<Option<Vec<Term>>>(), &arguments[..]) {
            (Some(numbers), _) if builtin.role == Role::PaddedDigits => self.digits(&numbers, span),
            (Some(numbers), _) => {
                evaluated(self).or_else(|| self.of_numbers(builtin.role, &numbers, span).map(Symbolic::Term))
            }
            (_, [Symbolic::List(list)]) => self.of_list(builtin.role, list, span).or_else(|| evaluated(self)),
            (_, [Symbolic::List(list), Symbolic::Term(count)]) if builtin.role == Role::Cut => {
                let cut = self.cut(list, count, span, Need::Value("the list is long enough for this cut"));
                Some(Symbolic::List(self.named_list("list", &cut)))
            }
            (_, [Symbolic::Term(card), Symbolic::List(list)]) if builtin.role == Role::Position => {
                self.note_sought(card, exprs[0].span);
                Some(Symbolic::Term(self.position(card, list, span)?))
            }
            _ => evaluated(self),
        };
        value.ok_or_else(|| refusal(span, &format!("`{}` on these values", builtin.name)))
    }

    fn of_numbers(&mut self, role: Role, numbers: &[Term], span: Span) -> Option<Term> {
        let mut card = |card: &Term| {
            self.require(&between(&int(1), card, &int(52)), span, Need::Value("this is a card from 1 to 52"));
            shifted(card, -1)
        };
        let least = |a: Term, b: &Term| choice(&at_most(&a, b), &a, b);
        let greatest = |a: Term, b: &Term| choice(&at_most(&a, b), b, &a);
        Some(match (role, numbers) {
            (Role::Abs, [x]) => greatest(subtract(&int(0), x), x),
            (Role::Min, [first, rest @ ..]) => rest.iter().fold(first.clone(), least),
            (Role::Max, [first, rest @ ..]) => rest.iter().fold(first.clone(), greatest),
            (Role::Rank, [own]) => shifted(&remainder(&card(own), &int(13)), 1),
            (Role::Suit, [own]) => shifted(&divide(&card(own), &int(13)), 1),
            (Role::Red, [own]) => equal(&remainder(&divide(&card(own), &int(13)), &int(2)), &int(1)),
            (Role::DigitSum, [number, base]) => self.digit_sum(number, base, span)?,
            (Role::FaroStep(faro), [cards, place]) => {
                self.require(&between(&int(1), place, cards), span, Need::Value("there is a card at this place"));
                let is_out = i64::from(faro == Faro::Out);
                let upper = divide(&shifted(cards, is_out), &int(2));
                let [own, lower] = [place.clone(), subtract(place, &upper)].map(|depth| add(&depth, &depth));
                choice(&at_most(place, &upper), &shifted(&own, -is_out), &shifted(&lower, is_out - 1))
            }
            (Role::Digit, [number, base, place]) => {
                self.require_digits(number, base, span);
                self.require(&at_most(&int(0), place), span, Need::Value("the place is not negative"));
                digit(number, base, place)
            }
            _ => return None,
        })
    }

    /// None unless they are few.
    fn digits(&mut self, arguments: &[Term], span: Span) -> Option<Symbolic> {
        let [number, base, length] = arguments else { return None };
        let places = (0..as_word(length).filter(|length| (1..=MAX_DIGITS).contains(length))?).rev();
        self.require_digits(number, base, span);
        self.require(&less(number, &power(base, length)), span, Need::Value("the number has no more digits"));
        let digits = Vec::from_iter(places.map(|place| self.new_run(&digit(number, base, &int(place)), 1, &int(1))));
        Some(Symbolic::List(self.stacked(&digits)))
    }

    fn require_digits(&mut self, number: &Term, base: &Term, span: Span) {
        self.require(&at_most(&int(0), number), span, Need::Value("the number is not negative"));
        self.require(&at_most(&int(2), base), span, Need::Value("the base is at least 2"));
    }

    /// None unless the number is known to have few digits.
    fn digit_sum(&mut self, number: &Term, base: &Term, span: Span) -> Option<Term> {
        self.require_digits(number, base, span);
        let (mut sum, mut rest) = (int(0), number.clone());
        for _ in 0..MAX_DIGITS {
            if self.proves(&less(&rest, base)) {
                return Some(add(&sum, &rest));
            }
            (sum, rest) = (add(&sum, &remainder(&rest, base)), divide(&rest, base));
        }
        None
    }

    fn of_list(&mut self, role: Role, list: &List, span: Span) -> Option<Symbolic> {
        let length = &list.length;
        let [smaller, larger] = [length.clone(), shifted(length, 1)].map(|whole| divide(&whole, &int(2)));
        let [one, two] = [int(1), int(2)];
        let rearranged = match role {
            Role::Length => return Some(Symbolic::Term(length.clone())),
            Role::First => return Some(Symbolic::Term(self.entry(list, &one, span))),
            Role::Last => return Some(Symbolic::Term(self.entry(list, length, span))),
            Role::Sum => return Some(Symbolic::Term(self.total(list))),
            Role::Reverse => list.reversed(),
            Role::Shuffle(number) => match SHUFFLES[number].kind {
                ShuffleKind::OutFaro => list.split(&larger)[0].woven(&list.split(&larger)[1]),
                ShuffleKind::InFaro => list.split(&smaller)[1].woven(&list.split(&smaller)[0]),
                ShuffleKind::Monge => list.stride(&two, 2, &smaller).reversed().on(&list.stride(&one, 2, &larger)),
                ShuffleKind::Milk => list.stride(length, -1, &larger).woven(&list.stride(&one, 1, &smaller)).reversed(),
                ShuffleKind::DownUnder => return None,
            },
            _ => return None,
        };
        Some(Symbolic::List(self.named_list("list", &List { length: length.clone(), ..rearranged })))
    }

    /// A negative count is of cards that go from the bottom to the top.
    pub(super) fn cut(&mut self, list: &List, count: &Term, span: Span, need: Need) -> List {
        self.require(&between(&subtract(&int(0), &list.length), count, &list.length), span, need);
        list.cut(&self.decided(&at_most(&int(0), count), count, &add(count, &list.length)))
    }

    fn position(&mut self, card: &Term, list: &List, span: Span) -> Translated<Term> {
        if let Some(place) = self.first_place(list, card) {
            self.require(&less(&int(0), &place), span, Need::Value("the card is there"));
            return Ok(place);
        }
        let index = self.index("place", &List::run(0, &int(1), 1, &list.length));
        let is_it = equal(&list.at(&index.entry), card);
        Ok(with(&index.entry, &index.symbol, &self.least(&index, &is_it, span)?))
    }
}
