//! What makes a built-in function: its name and types, its meaning, and a form of it for machine words.

use super::role::Role;
use crate::language::types::Type;
use crate::language::value::Value;
use crate::language::word_lists::WordLists;
use crate::sweep::{Budget, OutOfTime};
use crate::words::{brief, join};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};
use std::{borrow::Cow, fmt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Number,
    Numbers,
    /// A whole number or a fraction, and a list of such.
    Rational,
    Rationals,
    List,
    /// Something that could be an entry of the list after it.
    Entry,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gives {
    Number,
    Condition,
    Numbers,
    /// One of the numbers that it is given.
    OneOfThem,
    /// A fraction if it is given one, and otherwise a whole number.
    Arithmetic,
    Fraction,
    /// A list like the first argument, one entry of it, or a list of such lists.
    Same,
    Entry,
    ListOfSame,
}

/// Why a function has no value.
pub enum CallError {
    Input(String),
    OutOfTime,
}

impl From<String> for CallError {
    fn from(message: String) -> Self {
        Self::Input(message)
    }
}

impl From<OutOfTime> for CallError {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

pub type Applied = Result<Value, CallError>;
type Meaning = Box<dyn Fn(Arguments) -> Applied + Send + Sync>;
type WordForm = Box<dyn Fn(&[i64], &mut WordLists) -> Option<i64> + Send + Sync>;
type ColumnForm = Box<dyn Fn(&[&[i64]], &mut [i64]) -> Option<()> + Send + Sync>;

pub struct Builtin {
    pub name: &'static str,
    pub role: Role,
    /// What it gives, in one line with no full stop.
    pub help: String,
    parameters: &'static [(&'static str, Takes)],
    /// Whether the last parameter may repeat.
    takes_more: bool,
    /// Whether the last parameter is a base, which is 10 if it is left out.
    has_base: bool,
    /// Whether stored files may call it inside a definition of the same name, which is then no recursion.
    is_in_stored_files: bool,
    gives: Gives,
    meaning: Meaning,
    word_form: Option<WordForm>,
    column_form: Option<ColumnForm>,
}

pub fn function(
    name: &'static str,
    parameters: &'static [(&'static str, Takes)],
    gives: Gives,
    meaning: impl Fn(Arguments) -> Applied + Send + Sync + 'static,
) -> Builtin {
    Builtin {
        name,
        role: Role::Other,
        help: String::new(),
        parameters,
        takes_more: false,
        has_base: parameters.last().is_some_and(|&(name, _)| name == "base"),
        is_in_stored_files: true,
        gives,
        meaning: Box::new(meaning),
        word_form: None,
        column_form: None,
    }
}

impl Builtin {
    pub(super) fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(super) fn not_in_stored_files(self) -> Self {
        Self { is_in_stored_files: false, ..self }
    }

    pub(super) fn or_more(self) -> Self {
        Self { takes_more: true, ..self }
    }

    /// Adds the same function on words and lists of them. It gives None for anything out of the ordinary.
    pub(super) fn with_words(
        self,
        word_form: impl Fn(&[i64], &mut WordLists) -> Option<i64> + Copy + Send + Sync + 'static,
    ) -> Self {
        let in_turn = move |columns: &[&[i64]], results: &mut [i64]| {
            let mut lists = WordLists::default();
            let mut words = vec![0; columns.len()];
            for (case, result) in results.iter_mut().enumerate() {
                words.iter_mut().zip(columns).for_each(|(word, column)| *word = column[case]);
                *result = word_form(&words, &mut lists)?;
            }
            Some(())
        };
        let is_of_integers =
            matches!(self.gives, Gives::Number | Gives::OneOfThem | Gives::Arithmetic | Gives::Condition)
                && self.parameters.iter().all(|&(_, takes)| matches!(takes, Takes::Number | Takes::Rational));
        let quick = Self { word_form: Some(Box::new(word_form)), ..self };
        if is_of_integers { quick.with_columns(in_turn) } else { quick }
    }

    /// Adds the same again for many cases at once, where that beats taking them in turn.
    pub(super) fn with_columns(
        self,
        all: impl Fn(&[&[i64]], &mut [i64]) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self { column_form: Some(Box::new(all)), ..self }
    }

    pub fn usage(&self) -> String {
        let parameters = join(self.parameters.iter().map(|(name, _)| name), ", ");
        if self.role == Role::Factorial { format!("{parameters}!") } else { format!("{}({parameters})", self.name) }
    }

    pub fn takes_count(&self, arguments: usize) -> bool {
        arguments == self.parameters.len() || (self.takes_more && arguments > self.parameters.len())
    }

    /// Whether this many arguments are all but the base.
    pub fn lacks_base(&self, arguments: usize) -> bool {
        self.has_base && arguments + 1 == self.parameters.len()
    }

    /// Whether a call with this many arguments means it even inside a definition of the same name.
    pub fn wins_over_recursion(&self, arguments: usize) -> bool {
        self.is_in_stored_files && self.takes_count(arguments)
    }

    #[cfg(test)]
    pub(super) fn takes_lists(&self) -> impl Iterator<Item = bool> {
        self.parameters.iter().map(|(_, takes)| matches!(takes, Takes::Numbers | Takes::Rationals | Takes::List))
    }

    /// The type of its value, or else the first argument that does not fit and what was wanted there.
    pub fn gives(&self, arguments: &[Type]) -> Result<Type, (usize, Type)> {
        for (place, found) in arguments.iter().enumerate() {
            let wanted = match self.parameters[place.min(self.parameters.len() - 1)].1 {
                Takes::Number => Type::Number,
                Takes::Numbers => Type::numbers(),
                Takes::Rational => Type::Fraction,
                Takes::Rationals => Type::list_of(Type::Fraction),
                Takes::List => Type::list_of(Type::Unknown),
                Takes::Entry => arguments[place + 1].entry().unwrap_or(Type::Unknown),
            };
            let is_sought = self.parameters.get(place).is_some_and(|&(_, takes)| takes == Takes::Entry);
            if !(found.is_within(&wanted) || (is_sought && found.fits(&wanted))) {
                return Err((place, wanted));
            }
        }
        let entry = || arguments[0].entry().unwrap_or(Type::Unknown);
        let widest = || arguments.iter().map(|found| found.innermost().clone()).fold(Type::Unknown, Type::mix);
        Ok(match self.gives {
            Gives::OneOfThem => Some(widest()).filter(Type::is_number).unwrap_or(Type::Number),
            Gives::Arithmetic => widest().arithmetic(&Type::Number),
            Gives::Fraction => Type::Fraction,
            Gives::Number => Type::Number,
            Gives::Condition => Type::Condition,
            Gives::Numbers => Type::numbers(),
            Gives::Same => Type::list_of(entry()),
            Gives::Entry => entry(),
            Gives::ListOfSame => Type::list_of(Type::list_of(entry())),
        })
    }

    pub fn apply(&self, values: &[Value], budget: &dyn Fn() -> Budget) -> Applied {
        (self.meaning)(Arguments { values, budget })
    }

    /// Its value by the form for words, if it is a function of up to three integers and they are all words.
    pub fn on_word_values(&self, values: &[Value]) -> Option<Value> {
        let mut words = [0; 3];
        let words = words.get_mut(..values.len()).filter(|_| self.column_form.is_some())?;
        for (word, value) in words.iter_mut().zip(values) {
            *word = value.word()?;
        }
        let word = self.on_words(words, &mut WordLists::default())?;
        Some(if self.gives == Gives::Condition { Value::Truth(word != 0) } else { Value::Word(word) })
    }

    pub fn has_word_form(&self) -> bool {
        self.word_form.is_some()
    }

    #[inline(always)]
    pub fn on_words(&self, words: &[i64], lists: &mut WordLists) -> Option<i64> {
        self.word_form.as_ref()?(words, lists)
    }

    /// Each column holds one argument for all the cases.
    pub fn on_columns(&self, columns: &[&[i64]], results: &mut [i64]) -> Option<()> {
        self.column_form.as_ref()?(columns, results)
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.usage())
    }
}

/// The values that a function is called with. A `role` names one in a refusal.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    pub values: &'a [Value],
    /// Asked for only by work that may be long: reading the time costs as much as a short function does.
    pub budget: &'a dyn Fn() -> Budget,
}

impl<'a> Arguments<'a> {
    pub fn budget(self) -> Budget {
        (self.budget)()
    }

    pub fn integer(self, place: usize) -> Result<Cow<'a, BigInt>, String> {
        self.values[place].integer()
    }

    pub fn entries(self, place: usize) -> Result<&'a [Value], String> {
        self.values[place].entries()
    }

    pub fn at_least(self, place: usize, least: u8, role: &str) -> Result<BigUint, String> {
        let value = self.integer(place)?;
        let in_range = value.to_biguint().filter(|value| *value >= least.into());
        in_range.ok_or_else(|| format!("{role} must be at least {least}, not {}", brief(value)))
    }

    /// A number from 0 up. A long one is not copied.
    pub fn natural(self, place: usize, role: &str) -> Result<Cow<'a, BigUint>, String> {
        match &self.values[place] {
            Value::Big(long) if long.is_positive() => Ok(Cow::Borrowed(long.magnitude())),
            _ => self.at_least(place, 0, role).map(Cow::Owned),
        }
    }

    pub fn between(self, place: usize, least: u8, most: &BigUint, role: &str) -> Result<BigUint, String> {
        match self.at_least(place, least, role)? {
            value if value > *most => Err(format!("{role} must be at most {}, not {}", brief(most), brief(value))),
            value => Ok(value),
        }
    }

    /// A number from 0 up, or `usize::MAX` if it is larger than that.
    pub fn count(self, place: usize, role: &str) -> Result<usize, String> {
        Ok(self.at_least(place, 0, role)?.to_usize().unwrap_or(usize::MAX))
    }
}

/// The arguments of a form for words, if there are that many and none is negative.
#[inline(always)]
pub fn naturals<const N: usize>(words: &[i64]) -> Option<[u64; N]> {
    let words: [i64; N] = words.try_into().ok()?;
    words.iter().all(|&word| word >= 0).then(|| words.map(|word| word as u64))
}
