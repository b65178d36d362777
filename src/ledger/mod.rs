//! The ledger: every checkable statement of the four articles. Each article has a file, and each claim one entry in it.
//!
//! | Files | Hold |
//! |---|---|
//! | `piles`, `digits`, `faro`, `gopher`, and `proofs/` | The articles' claims, and their theorems |
//! | `assertion`, `witness` | What an entry records, and how it tells of a case that fails |
//! | `model` | The physical acts that the checks perform |
//! | `ranges`, `plan`, `domains/` | What was asked for, and the sweeps that claims are built from |
//! | `proofs`, `cross_check`, `observations/` | Checking the theorems, and comparing each with what real cards or digits do |
//! | `pickups` | The 27-card article's table, derived by a search |
//! | `run`, `finding` | Running claims, and what came of it |

mod articles;
mod assertion;
mod cross_check;
mod digits;
mod domains;
mod faro;
mod finding;
mod gopher;
mod model;
mod observations;
pub mod pickups;
mod piles;
mod plan;
mod proofs;
mod ranges;
mod run;
#[cfg(test)]
mod tests;
mod witness;

pub use articles::{ARTICLES, Selection, select};
pub use assertion::{Article, Assertion, Provenance};
pub use finding::{Evidence, Finding, routine_comment};
pub use ranges::Ranges;
pub use run::{coq_script, verify};
