//! What a built-in is, for the stages that do more with it than call it.

use crate::cards::packet::Faro;

/// Nothing outside `builtins` tells functions apart by their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Abs,
    /// `min(a, b, …)` and `max(a, b, …)`.
    Min,
    Max,
    Factorial,
    PowerMod,
    /// A call that leaves out the base has the constant 10 added.
    DigitSum,
    Digit,
    ReverseDigits,
    /// `digits(n, base, length)`.
    PaddedDigits,
    /// `faro_out` and `faro_in`.
    FaroStep(Faro),
    Floor,
    Fraction,
    /// `^` on a fraction.
    ExactPower,
    /// The end of an open range such as `1..`. It has no value.
    Endless,
    Length,
    First,
    Last,
    /// `min(xs)` and `max(xs)`.
    Least,
    Greatest,
    Sum,
    Product,
    /// Of a list. `lowering` changes it to `ReverseDigits` for a number.
    Reverse,
    Sort,
    Distinct,
    Position,
    Scrambles,
    Subsets,
    Cut,
    /// The shuffle at this place in `cards::moves::SHUFFLES`.
    Shuffle(usize),
    Rank,
    Suit,
    Red,
    /// It is only ever called.
    Other,
}

impl Role {
    /// Whether it takes one card, and gives a number or a condition.
    pub fn asks_of_card(self) -> bool {
        matches!(self, Self::Rank | Self::Suit | Self::Red)
    }

    /// Whether it takes one list, and gives the same for every order of it.
    pub fn ignores_order(self) -> bool {
        matches!(self, Self::Length | Self::Least | Self::Greatest | Self::Sum | Self::Product | Self::Sort)
    }

    /// Whether it picks or moves the entries of a list by their places alone, and never compares them.
    pub fn ignores_values(self) -> bool {
        matches!(self, Self::Length | Self::First | Self::Last | Self::Reverse | Self::Cut | Self::Shuffle(_))
    }
}
