//! The evaluator for many cases at once, where they use only integers.
//!
//! It walks the tree once for a whole batch, and each node is one loop over a column of words, which the compiler
//! vectorises. Every column knows bounds on its words, so a loop needs no test for overflow when the bounds rule that
//! out. `where`, `and`, `or` and `if` narrow the batch, so nothing is evaluated for a case that the plain evaluator
//! would not reach. If any one case has no value on words, the whole batch gives up. A cautious batch is slower, but
//! gives up less often: it reduces every factor of a remainder, and works other arithmetic on two words.

mod column;
mod evaluator;
mod folds;
mod kernels;
mod wide;

pub use column::{Batch, Column};
pub use evaluator::{Batcher, WIDTH};
