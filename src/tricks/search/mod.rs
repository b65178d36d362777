//! The search that follows every performance of a trick at once. Nothing in it knows any particular trick.
//!
//! Performances that have come to the same state merge, and their weights add. Three things make states the same that
//! would not be: `liveness` and `classes` find what the script can never find out, and `lazy` leaves a shuffle or a
//! riffle open until a card is looked at. The search only proposes a failure: the plain simulator performs it before it
//! is shown. That it misses none is tested against plain enumeration.

mod classes;
mod frontier;
mod index;
mod key;
mod lazy;
mod liveness;
mod program;
mod rounds;
mod state;
mod step;
mod worker;

pub use rounds::search;
pub use step::Analysis;
