//! Proves a trick for every size, from its script.
//!
//! | File | Does | Trusted |
//! |---|---|---|
//! | `translation/` | Turns the script into obligations | Yes |
//! | `discharge.rs` | Chooses what the search for a proof is told | No |

mod discharge;
mod obligation;
#[cfg(test)]
mod tests;
mod translation;
