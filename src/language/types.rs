//! The kinds of value that an expression can have, as known before any is worked out.

use super::value::Value;
use std::{fmt, sync::Arc};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Number,
    /// A number that stands for a playing card. It fits wherever a number does, and only `CardTypes` tells them apart.
    Card,
    /// A fraction, though it may come to a whole number. `/` does not round it.
    Fraction,
    Condition,
    List(Arc<Type>),
    /// A theorem's `d: seq`.
    Sequence,
    /// An entry of the empty list, or a parameter of a definition that has not been called. It fits anywhere.
    Unknown,
    /// An entry of a list of unlike things, such as `[n, digits(n, 10)]`. Its uses are checked as they are evaluated.
    Mixed,
}

impl Type {
    pub fn list_of(entry: Self) -> Self {
        Self::List(Arc::new(entry))
    }

    pub fn numbers() -> Self {
        Self::list_of(Self::Number)
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Word(_) | Value::Big(_) => Self::Number,
            Value::Fraction(_) => Self::Fraction,
            Value::Truth(_) => Self::Condition,
            Value::Chance(_) => Self::Mixed,
            Value::List(list) => Self::list_of(list.iter().map(Self::of).fold(Self::Unknown, Self::mix)),
        }
    }

    /// The type of values that are of one type or the other, if the two are alike.
    pub fn join(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Unknown, known) | (known, Self::Unknown) => Some(known.clone()),
            (Self::Mixed, _) | (_, Self::Mixed) => Some(Self::Mixed),
            (Self::List(left), Self::List(right)) => left.join(right).map(Self::list_of),
            _ if self == other => Some(self.clone()),
            _ => (self.is_number() && other.is_number()).then(|| self.arithmetic(other)),
        }
    }

    /// The type of the entries of a list that holds both.
    pub fn mix(self, other: Self) -> Self {
        self.join(&other).unwrap_or(Self::Mixed)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Card | Self::Number | Self::Fraction)
    }

    /// The type of what arithmetic makes of two numbers.
    pub fn arithmetic(&self, other: &Self) -> Self {
        if *self == Self::Fraction || *other == Self::Fraction { Self::Fraction } else { Self::Number }
    }

    pub fn has_fractions(&self) -> bool {
        *self.innermost() == Self::Fraction
    }

    /// Whether it fits, and is no fraction where a whole number is wanted.
    pub fn is_within(&self, wanted: &Self) -> bool {
        self.fits(wanted) && !(self.has_fractions() && *wanted.innermost() == Self::Number)
    }

    /// What it holds inside all its lists, or itself if it is no list.
    pub fn innermost(&self) -> &Self {
        if let Self::List(entry) = self { entry.innermost() } else { self }
    }

    pub fn fits(&self, wanted: &Self) -> bool {
        self.join(wanted).is_some()
    }

    /// The type of its entries, if it may be a list.
    pub fn entry(&self) -> Option<Self> {
        match self {
            Self::List(entry) => Some(Self::clone(entry)),
            Self::Unknown | Self::Mixed => Some(self.clone()),
            _ => None,
        }
    }

    /// Whether the evaluator on machine words can hold it.
    pub fn is_on_words(&self) -> bool {
        match self {
            Self::Number | Self::Card | Self::Condition => true,
            Self::List(entry) => **entry == Self::Unknown || entry.is_on_words(),
            Self::Fraction | Self::Sequence | Self::Unknown | Self::Mixed => false,
        }
    }

    /// How many lists deep it is.
    pub fn depth(&self) -> usize {
        if let Self::List(entry) = self { 1 + entry.depth() } else { 0 }
    }

    fn plural(&self) -> String {
        match self {
            Self::Number | Self::Card => " of numbers".to_owned(),
            Self::Fraction => " of fractions".to_owned(),
            Self::List(entry) => format!(" of lists{}", entry.plural()),
            _ => String::new(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number | Self::Card => f.write_str("a number"),
            Self::Fraction => f.write_str("a fraction"),
            Self::Condition => f.write_str("a condition"),
            Self::List(entry) => write!(f, "a list{}", entry.plural()),
            Self::Sequence => f.write_str("a sequence"),
            Self::Unknown | Self::Mixed => f.write_str("a value"),
        }
    }
}
