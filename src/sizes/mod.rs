//! Proves a trick for every size, from its script.
//!
//! | File | Does | Trusted |
//! |---|---|---|
//! | `translation/` | Turns the script into obligations | Yes |
//! | `proof.rs` | Has each obligation proved, or says which is not | That none is left out |
//! | `discharge.rs` | Chooses what the search for a proof is told | No |
//! | `rounds.rs` | Proposes a lemma for each round of moves | No |
//! | `working/` | Follows a card through the moves, case by case | No |
//! | `trial.rs` | Performs the trick at small sizes, to refute it | No |
//! | `invariants.rs` | Suggests an invariant for a loop that has none | No |
//! | `rule.rs` | Finds when a trick with a `for` line works | No |

mod discharge;
mod invariants;
mod obligation;
mod proof;
mod rounds;
mod rule;
#[cfg(test)]
mod tests;
mod translation;
mod trial;
pub mod working;

pub use invariants::suggest_invariant;
pub use obligation::Need;
pub use proof::{Outcome, Proof, Rejection, check};
pub use rule::{Rule, rule};
pub use translation::{Origin, Translation};
