//! What an expression comes to: an integer, a fraction, a condition or a list.

use super::fraction::Fraction;
use super::likelihood::Likelihood;
use crate::words::{brief, commas, join};
use num_bigint::BigInt;
use std::{borrow::Cow, cmp::Ordering, fmt, ops::Deref, sync::Arc};

/// The most entries in a list, with those of the lists in it. A long number counts as one for each 128 bits.
pub const MAX_ENTRIES: usize = 10_000_000;
/// The deepest that lists may lie in lists.
pub const MAX_LIST_DEPTH: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
// With a tag of one byte, a value is copied in uneven pieces, which stalls the processor.
#[repr(u64)]
pub enum Value {
    Word(i64),
    /// An integer that no word holds.
    Big(Arc<BigInt>),
    /// A fraction that is not whole. Only the types know that an integer came from `fraction`.
    Fraction(Arc<Fraction>),
    Truth(bool),
    List(Arc<List>),
    /// A cell of a trick's table. No expression has such a value.
    Chance(Arc<Likelihood>),
}

/// A list that is within the limits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct List {
    entries: Vec<Value>,
    weight: usize,
    /// How deep other lists lie in it.
    depth: usize,
}

impl List {
    pub fn push(&mut self, entry: Value) -> Result<(), String> {
        self.weight += entry.weight();
        if self.weight > MAX_ENTRIES {
            return Err(too_long());
        }
        match &entry {
            Value::List(inner) if inner.depth + 1 == MAX_LIST_DEPTH => return Err(too_deep()),
            Value::List(inner) => self.depth = self.depth.max(inner.depth + 1),
            Value::Truth(_) => return Err(NO_CONDITIONS.to_owned()),
            Value::Word(_) | Value::Big(_) | Value::Fraction(_) | Value::Chance(_) => {}
        }
        self.entries.push(entry);
        Ok(())
    }
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.entries
    }
}

pub const NO_CONDITIONS: &str = "a list holds numbers or lists, not conditions; write `if … then 1 else 0`";

pub fn too_long() -> String {
    format!("this list would pass the limit of {} entries", commas(MAX_ENTRIES))
}

pub fn too_deep() -> String {
    format!("lists lie in lists here more than the limit of {MAX_LIST_DEPTH} deep")
}

impl Value {
    pub fn list(entries: impl IntoIterator<Item = impl Into<Self>>) -> Result<Self, String> {
        let entries = entries.into_iter();
        let mut list = List { entries: Vec::with_capacity(entries.size_hint().0.min(MAX_ENTRIES)), ..List::default() };
        for entry in entries {
            list.push(entry.into())?;
        }
        Ok(list.into())
    }

    /// The room that it takes, counted in entries of a list.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Self::Word(_) | Self::Truth(_) | Self::Chance(_) => 1,
            Self::Big(number) => 1 + number.bits() as usize / 128,
            Self::Fraction(fraction) => {
                2 + (fraction.numerator().bits() + fraction.denominator().bits()) as usize / 128
            }
            Self::List(list) => 1 + list.weight,
        }
    }

    fn unwanted(&self, wanted: &str) -> String {
        format!("expected {wanted}, found {}", self.brief())
    }

    pub fn integer(&self) -> Result<Cow<'_, BigInt>, String> {
        match self {
            Self::Word(word) => Ok(Cow::Owned((*word).into())),
            Self::Big(number) => Ok(Cow::Borrowed(number)),
            Self::Fraction(_) => Err(self.unwanted("a whole number")),
            _ => Err(self.unwanted("a number")),
        }
    }

    pub fn fraction(&self) -> Result<Cow<'_, Fraction>, String> {
        match self {
            Self::Fraction(fraction) => Ok(Cow::Borrowed(fraction)),
            _ => Ok(Cow::Owned(self.integer()?.into_owned().into())),
        }
    }

    pub fn word(&self) -> Option<i64> {
        if let Self::Word(word) = self { Some(*word) } else { None }
    }

    /// Whether it is an integer.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Word(_) | Self::Big(_))
    }

    /// The value itself, if it is an integer or a fraction.
    pub fn number(&self) -> Result<&Self, String> {
        if self.is_number() || matches!(self, Self::Fraction(_)) { Ok(self) } else { Err(self.unwanted("a number")) }
    }

    pub fn truth(&self) -> Result<bool, String> {
        if let Self::Truth(truth) = self { Ok(*truth) } else { Err(self.unwanted("a condition")) }
    }

    pub fn entries(&self) -> Result<&[Self], String> {
        if let Self::List(list) = self { Ok(list) } else { Err(self.unwanted("a list")) }
    }

    /// For a sentence: thousands are grouped outside lists, and what is long is shown by its ends.
    pub fn brief(&self) -> String {
        match self {
            Self::Word(_) | Self::Big(_) => brief(self),
            Self::Fraction(fraction) => fraction.brief(),
            Self::Chance(chance) => chance.brief(),
            _ => self.abridged(),
        }
    }

    /// The same with no grouping, which would be taken for a list's commas.
    pub fn abridged(&self) -> String {
        const IN_FULL: usize = 60;
        const AT_EACH_END: usize = 4;
        match self {
            Self::Big(number) if number.bits() > 230 => brief(number),
            Self::Fraction(fraction) if self.weight() > 2 => fraction.brief(),
            Self::List(list) if self.weight() > IN_FULL && list.len() > 2 * AT_EACH_END => {
                let [head, tail] = [&list[..AT_EACH_END], &list[list.len() - AT_EACH_END..]]
                    .map(|end| join(end.iter().map(Self::abridged), ", "));
                format!("[{head}, …, {tail}] ({} entries)", commas(list.len()))
            }
            Self::List(list) => format!("[{}]", join(list.iter().map(Self::abridged), ", ")),
            _ => self.to_string(),
        }
    }

    /// An integer is a decimal string, because JSON readers round large numbers.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Word(_) | Self::Big(_) | Self::Fraction(_) => self.to_string().into(),
            Self::Truth(truth) => (*truth).into(),
            Self::Chance(chance) => chance.to_json(),
            Self::List(list) => list.iter().map(Self::to_json).collect(),
        }
    }
}

impl From<i64> for Value {
    fn from(word: i64) -> Self {
        Self::Word(word)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        i64::try_from(count).map_or_else(|_| BigInt::from(count).into(), Self::Word)
    }
}

impl From<u8> for Value {
    fn from(small: u8) -> Self {
        Self::Word(small.into())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Truth(truth)
    }
}

impl From<BigInt> for Value {
    #[inline]
    fn from(number: BigInt) -> Self {
        i64::try_from(&number).map_or_else(|_| Self::Big(Arc::new(number)), Self::Word)
    }
}

impl From<num_bigint::BigUint> for Value {
    fn from(number: num_bigint::BigUint) -> Self {
        BigInt::from(number).into()
    }
}

impl From<Fraction> for Value {
    fn from(fraction: Fraction) -> Self {
        fraction.into_whole().map_or_else(|fraction| Self::Fraction(Arc::new(fraction)), Self::from)
    }
}

impl From<Likelihood> for Value {
    fn from(chance: Likelihood) -> Self {
        Self::Chance(Arc::new(chance))
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(Arc::new(list))
    }
}

/// Numbers by size, then false and true, then lists in dictionary order.
impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let kind = |value: &Self| match value {
            Self::Big(number) if number.sign() == num_bigint::Sign::Minus => 0,
            Self::Word(_) | Self::Fraction(_) => 1,
            Self::Big(_) => 2,
            Self::Truth(_) => 3,
            Self::List(_) => 4,
            Self::Chance(_) => 5,
        };
        match (self, other) {
            (Self::Word(left), Self::Word(right)) => left.cmp(right),
            (Self::Big(left), Self::Big(right)) => left.cmp(right),
            (Self::Truth(left), Self::Truth(right)) => left.cmp(right),
            (Self::List(left), Self::List(right)) => left.entries.cmp(&right.entries),
            (Self::Chance(left), Self::Chance(right)) => left.parts().cmp(&right.parts()),
            (Self::Fraction(_), _) | (_, Self::Fraction(_))
                if let (Ok(left), Ok(right)) = (self.fraction(), other.fraction()) =>
            {
                left.cmp(&right)
            }
            _ => kind(self).cmp(&kind(other)),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// In full, as it could be typed.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(itoa::Buffer::new().format(*word)),
            Self::Big(number) => write!(f, "{number}"),
            Self::Fraction(fraction) => fraction.fmt(f),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Chance(chance) => chance.fmt(f),
            Self::List(list) => write!(f, "[{}]", join(list.iter(), ", ")),
        }
    }
}
