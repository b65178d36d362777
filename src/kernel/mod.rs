//! The proof kernel. It decides; everything else only proposes. It imports nothing from the rest of the crate.
//!
//! A [`Fact`] says that for all values of its symbols, if its hypotheses hold then so does its conclusion. Its fields
//! are private. Only [`Fact::by`] makes one, from a [`Rule`] and earlier facts, and it keeps both: so every fact
//! carries its whole derivation, for another checker to replay.
//!
//! | File | Holds |
//! |---|---|
//! | `term.rs` | Numbers, propositions and named functions, and what each means |
//! | `polynomial.rs` | Multiplying out |
//! | `arithmetic.rs` | The two rules that calculate: adding and rounding known comparisons, and trying remainders |
//! | `laws.rs` | The laws: each needs some propositions and gives one |
//! | `fact.rs` | The rules that handle hypotheses and symbols, and the only constructor of a fact |
//!
//! Here every term has a value: `x / 0` is 0, `x % 0` is x, and a negative power is 0, as in Coq. That a user's theorem
//! never relies on such a value is one more thing to prove, like any other.

mod arithmetic;
mod fact;
mod laws;
mod polynomial;
mod term;
#[cfg(test)]
mod tests;

pub use arithmetic::{excess, multiple};
pub use fact::{Fact, Rule};
pub use laws::Law;
pub use polynomial::{Atoms, MAX_WORK, Monomial, Polynomial, Work};
pub use term::{Binder, Comparison, Form, Function, Recipe, Refusal, Ruled, Sort, Symbol, Term};
