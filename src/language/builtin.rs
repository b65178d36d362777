//! The functions that claims may call.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    DigitSum,
    DigitCount,
    Digit,
    Reverse,
    Gcd,
    Lcm,
    Abs,
    Min,
    Max,
    IsPrime,
    PowMod,
    Order,
    FaroOut,
    FaroIn,
    Deal,
    Factorial,
}

impl Builtin {
    /// Each name, with its function and its number of arguments.
    pub const NAMED: [(&str, Self, usize); 15] = [
        ("digitsum", Self::DigitSum, 2),
        ("digitcount", Self::DigitCount, 2),
        ("digit", Self::Digit, 3),
        ("reverse", Self::Reverse, 3),
        ("gcd", Self::Gcd, 2),
        ("lcm", Self::Lcm, 2),
        ("abs", Self::Abs, 1),
        ("min", Self::Min, 2),
        ("max", Self::Max, 2),
        ("isprime", Self::IsPrime, 1),
        ("powmod", Self::PowMod, 3),
        ("order", Self::Order, 2),
        ("faro_out", Self::FaroOut, 2),
        ("faro_in", Self::FaroIn, 2),
        ("deal", Self::Deal, 4),
    ];

    /// Whether it takes any number of further arguments.
    pub fn folds(self) -> bool {
        matches!(self, Self::Gcd | Self::Lcm | Self::Min | Self::Max)
    }
}
