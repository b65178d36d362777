//! Big numbers in JSON.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

/// A big number stored as a decimal string, because JSON readers round large numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Decimal(pub BigUint);

impl TryFrom<String> for Decimal {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        const MAX_DIGITS: usize = 100_000;
        let number = (text.len() <= MAX_DIGITS).then(|| text.parse().ok()).flatten();
        number.map(Self).ok_or_else(|| format!("expected a whole number of at most {MAX_DIGITS} digits"))
    }
}

impl From<Decimal> for String {
    fn from(number: Decimal) -> Self {
        number.0.to_string()
    }
}
