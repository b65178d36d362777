//! Running the experiments. Their binaries and `reproduce` both come through here.

mod all;
mod runner;

pub use crate::studies::gopher::flags::MagicGopher;
pub use crate::studies::groups::flags::ShuffleGroups;
pub use crate::studies::orders::flags::FaroOrders;
pub use crate::studies::piles::flags::PileOrderings;
pub use crate::studies::scrambles::flags::DigitScrambles;
pub(super) use all::sheets;
pub use runner::run;
