//! What a check says: the checker's outcomes in words and as JSON, and the library's way in.

mod checked;
mod claim;
mod describe;
mod diagnostic;
mod document;
mod file;
mod find;
mod instructions;
mod json;
mod play;
mod sizes;
#[cfg(test)]
mod tests;
mod trick;
mod trick_cases;
pub mod working;

pub use checked::Checked;
pub use diagnostic::Diagnostic;
pub use document::{Document, check};
pub use file::{ClaimFile, Observer};
pub(crate) use instructions::Instruction;
pub use play::Performance;
