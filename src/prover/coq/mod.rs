//! Proofs as a script for Coq, which then has no need to trust the kernel, the search or the translation.
//!
//! | File | Writes | Trusted |
//! |---|---|---|
//! | `words.v` | What `sum`, `all` and a recursion mean | Yes |
//! | `statement.rs`, `names.rs` | The definitions and statements, from the text as it was parsed | Yes |
//! | `obligations.rs` | The obligations of a trick, from the kernel's terms | Yes |
//! | `rules.v` | A lemma for each rule of the kernel | No |
//! | `terms.rs`, `laws.rs`, `calculation.rs`, `replay.rs` | The kernel's derivations, with those lemmas | No |
//! | `script.rs` | The file, in which each derivation must prove its statement | No |

mod calculation;
mod laws;
mod names;
mod obligations;
mod replay;
mod script;
mod statement;
mod terms;

pub use script::Script;
