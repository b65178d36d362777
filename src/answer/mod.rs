//! What a check says: each result in words and as JSON.

pub use crate::checker::{Checked, ClaimFile, Observer, check};
