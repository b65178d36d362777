//! Sums, `all`, `first` and their kin. Over a few values they are written out, and otherwise they bind a variable.

use super::list::{List, PLACE};
use super::terms::{
    add, all, any, as_truth, as_word, at_most, between, choice, equal, every, implies, int, less, multiply, not,
    shifted, subtract, truth, with,
};
use super::{Origin, Scope, Symbolic, Translated, Translator, refusal};
use crate::kernel::{Binder, Symbol, Term};
use crate::language::source::Span;
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind};
use crate::sizes::obligation::{Basis, Need};

/// The most values over which a condition is written out, and over which a number is.
const FEW_FOR_CONDITIONS: i64 = 8;
const FEW_FOR_NUMBERS: i64 = 64;

/// A variable that runs through a list. Through a range, it is the entry itself, and otherwise its place.
pub struct Index {
    pub symbol: Symbol,
    pub low: Term,
    pub high: Term,
    pub entry: Term,
}

impl Index {
    pub fn is_in_range(&self) -> Term {
        between(&self.low, &self.symbol.term(), &self.high)
    }

    /// The place of the entry in its list.
    pub fn place(&self) -> Term {
        shifted(&subtract(&self.symbol.term(), &self.low), 1)
    }

    /// A term in this variable, as a term in [`PLACE`].
    fn by_place(&self, term: &Term) -> Term {
        with(term, &self.symbol, &add(&PLACE.term(), &shifted(&self.low, -1)))
    }

    /// That a condition holds for some value. The first few and the last are named, which helps the search.
    pub fn exists(&self, condition: &Term) -> Term {
        let named = (0..4).map(|ahead| shifted(&self.low, ahead)).chain([self.high.clone()]);
        let holds = all([self.is_in_range(), condition.clone()]);
        let some = not(&every(&self.symbol, &self.low, &self.high, &not(condition)));
        match as_truth(condition) {
            Some(true) => at_most(&self.low, &self.high),
            _ => any(named.map(|value| with(&holds, &self.symbol, &value)).chain([some])),
        }
    }
}

/// `[x for x in … where …]` before its `where`: every candidate, and whether the one at [`PLACE`] is kept.
pub struct Candidates {
    pub list: List,
    pub is_kept: Term,
}

/// What the clauses after a fold's first `for` make of one entry: whether it passes, and its term.
type Entry = (Term, Term);

impl Translator<'_> {
    pub(super) fn domain(&mut self, domain: &Domain, scope: &Scope) -> Translated<List> {
        match domain {
            Domain::Range(range) => self.range(range, scope),
            Domain::Entries(list) => self.list(list, scope),
            _ => Err(refusal(domain.span(), "scrambles, subsets or several ranges at once")),
        }
    }

    pub(super) fn index(&mut self, stem: &str, list: &List) -> Index {
        let offset = subtract(&list.card, &PLACE.term());
        if offset.mentions(&PLACE) {
            let symbol = self.unknown(&format!("place_of_{stem}"), Origin::ChosenPlace);
            return Index { entry: list.at(&symbol.term()), symbol, low: int(1), high: list.length.clone() };
        }
        let symbol = self.unknown(stem, Origin::Named);
        Index { entry: symbol.term(), symbol, low: shifted(&offset, 1), high: add(&offset, &list.length) }
    }

    pub(super) fn for_each_entry(&mut self, list: &List, condition: &dyn Fn(&Term) -> Term) -> Term {
        if let Some(length) = as_word(&list.length).filter(|length| *length <= FEW_FOR_CONDITIONS) {
            return all((1..=length).map(|place| condition(&list.at(&int(place)))));
        }
        let Index { symbol, low, high, entry } = self.index("i", list);
        every(&symbol, &low, &high, &condition(&entry))
    }

    pub(super) fn total(&mut self, list: &List) -> Term {
        if let Some(length) = as_word(&list.length).filter(|length| *length <= FEW_FOR_NUMBERS) {
            return (1..=length).fold(int(0), |sum, place| add(&sum, &list.at(&int(place))));
        } else if !list.card.mentions(&PLACE) {
            return multiply(&list.length, &list.card);
        }
        Term::over(Binder::Sum, &PLACE, &int(1), &list.length, &list.card)
    }

    pub(super) fn fold(&mut self, fold: &Fold, scope: &Scope, span: Span) -> Translated<Symbolic> {
        if fold.folding == Folding::List {
            let candidates = self.comprehension(&fold.clauses, &fold.term, scope)?;
            return self.filtered(candidates, span).map(Symbolic::List);
        }
        self.folded(fold.folding, &fold.clauses, &fold.term, scope, span).map(Symbolic::Term)
    }

    /// The first clause is a `for`.
    fn folded(
        &mut self,
        folding: Folding,
        clauses: &[Clause],
        term: &Expr,
        scope: &Scope,
        span: Span,
    ) -> Translated<Term> {
        let Some((Clause::For(name, domain), later)) = clauses.split_first() else { return Err(refusal(span, "this")) };
        let list = self.domain(domain, scope)?;
        let of_entry = |this: &mut Self, entry: &Term| {
            let scope = [scope, &[Some(Symbolic::Term(entry.clone()))]].concat();
            let (passes, value) = this.one_entry(folding, later, term, &scope, span)?;
            Ok(match folding {
                Folding::Sum | Folding::Count => choice(&passes, &value, &int(0)),
                Folding::All => implies(&passes, &value),
                // For these, whether the search goes on past this entry.
                _ => not(&all([passes, value])),
            })
        };
        let is_sum = matches!(folding, Folding::Sum | Folding::Count);
        if !is_sum && !matches!(folding, Folding::All | Folding::Exists | Folding::First) {
            return Err(refusal(span, "a product, or the least or greatest over a range"));
        }
        let few = if is_sum || folding == Folding::First { FEW_FOR_NUMBERS } else { FEW_FOR_CONDITIONS };
        let Some(length) = as_word(&list.length).filter(|length| *length <= few) else {
            let index = self.index(&name.text, &list);
            let body = self.bound(&index.is_in_range(), &mut |this| of_entry(this, &index.entry))?;
            let always = || every(&index.symbol, &index.low, &index.high, &body);
            return Ok(match folding {
                Folding::All => always(),
                Folding::Exists => not(&always()),
                Folding::First => with(&index.entry, &index.symbol, &self.least(&index, &not(&body), span)?),
                _ => Term::over(Binder::Sum, &index.symbol, &index.low, &index.high, &body),
            });
        };
        let mut goes_on = truth(true);
        let mut found = Vec::new();
        for entry in (1..=length).map(|place| list.at(&int(place))) {
            let value = self.under(&goes_on, &mut |this| of_entry(this, &entry))?;
            goes_on = if is_sum { goes_on } else { all([goes_on, value.clone()]) };
            found.push((entry, value));
            if as_truth(&goes_on) == Some(false) {
                break;
            }
        }
        Ok(match folding {
            Folding::All => goes_on,
            Folding::Exists => not(&goes_on),
            Folding::First => {
                self.require(&not(&goes_on), span, Need::Value("something passes this test"));
                let last = found.pop().map_or(int(0), |(entry, _)| entry);
                found.iter().rfold(last, |later, (entry, goes_on)| choice(&not(goes_on), entry, &later))
            }
            _ => found.iter().fold(int(0), |sum, (_, value)| add(&sum, value)),
        })
    }

    fn one_entry(
        &mut self,
        folding: Folding,
        clauses: &[Clause],
        term: &Expr,
        scope: &Scope,
        span: Span,
    ) -> Translated<Entry> {
        let value = match clauses.split_first() {
            Some((Clause::Where(condition), later)) => {
                let holds = self.condition(condition, scope)?;
                let (passes, value) =
                    self.under(&holds, &mut |this| this.one_entry(folding, later, term, scope, span))?;
                return Ok((all([holds, passes]), value));
            }
            Some((Clause::Let(_, value), later)) => {
                let scope = [scope, &[Some(self.value(value, scope)?)]].concat();
                return self.one_entry(folding, later, term, &scope, span);
            }
            Some(_) if folding == Folding::List => return Err(refusal(span, "a list with more than one `for`")),
            Some(_) if folding == Folding::First => self.folded(Folding::Exists, clauses, term, scope, span)?,
            Some(_) => self.folded(folding, clauses, term, scope, span)?,
            None if matches!(folding, Folding::Sum | Folding::List) => self.number(term, scope)?,
            None if folding == Folding::Count => choice(&self.condition(term, scope)?, &int(1), &int(0)),
            None => self.condition(term, scope)?,
        };
        Ok((truth(true), value))
    }

    /// A new unknown, for the least value of a variable at which a condition holds.
    pub(super) fn least(&mut self, index: &Index, condition: &Term, span: Span) -> Translated<Term> {
        if self.binders > 0 {
            return Err(refusal(span, "a search like this inside `all`, a sum or a `where`"));
        }
        self.require(&index.exists(condition), span, Need::Value("what this looks for is there"));
        let least = self.unknown("first", Origin::Found).term();
        self.assume(&with(&all([index.is_in_range(), condition.clone()]), &index.symbol, &least));
        self.know(&every(&index.symbol, &index.low, &shifted(&least, -1), &not(condition)), Basis::Path);
        Ok(least)
    }

    /// The entries of a list, with the `where` of a comprehension kept apart.
    pub(super) fn candidates(&mut self, expr: &Expr, scope: &Scope) -> Translated<Candidates> {
        match &expr.kind {
            Kind::Fold(fold) if fold.folding == Folding::List => self.comprehension(&fold.clauses, &fold.term, scope),
            _ => Ok(Candidates { list: self.list(expr, scope)?, is_kept: truth(true) }),
        }
    }

    fn comprehension(&mut self, clauses: &[Clause], term: &Expr, scope: &Scope) -> Translated<Candidates> {
        let Some((Clause::For(_, domain), later)) = clauses.split_first() else {
            return Err(refusal(term.span, "this"));
        };
        let source = self.domain(domain, scope)?;
        let index = self.index("#entry", &source);
        let scope = [scope, &[Some(Symbolic::Term(index.entry.clone()))]].concat();
        let (passes, value) = self
            .bound(&index.is_in_range(), &mut |this| this.one_entry(Folding::List, later, term, &scope, term.span))?;
        let list = if value == index.entry { source } else { List::of_formula(&source.length, index.by_place(&value)) };
        Ok(Candidates { list, is_kept: index.by_place(&passes) })
    }

    /// The candidates that are kept. Unless that is all of them, there must be few.
    pub(super) fn filtered(&mut self, Candidates { list, is_kept }: Candidates, span: Span) -> Translated<List> {
        if as_truth(&is_kept) == Some(true) {
            return Ok(list);
        }
        let length = as_word(&list.length).filter(|length| *length <= FEW_FOR_NUMBERS);
        let length =
            length.ok_or_else(|| refusal(span, "a list with a `where`, unless it is short and of fixed length"))?;
        let kept = |place: Term| {
            self.new_run(&list.at(&place), 1, &int(1)).or(&with(&is_kept, &PLACE, &place), &List::empty())
        };
        let kept = Vec::from_iter((1..=length).map(int).map(kept));
        let mut kept = self.stacked(&kept);
        if let Some(count) = (0..=length).rev().map(int).find(|count| self.proves(&equal(&kept.length, count))) {
            kept.length = count;
        }
        Ok(self.named_list("list", &kept))
    }

    /// Where a card first lies in a list, or 0.
    pub(super) fn first_place(&mut self, list: &List, card: &Term) -> Option<Term> {
        let earlier = |a: Term, b: Term| {
            let if_both = choice(&less(&int(0), &b), &choice(&less(&a, &b), &a, &b), &a);
            self.named("position", &choice(&less(&int(0), &a), &if_both, &b))
        };
        Some(list.places_of(card)?.into_iter().reduce(earlier).unwrap_or(int(0)))
    }
}
