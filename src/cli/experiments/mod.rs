//! Running the experiments. Their binaries and `reproduce` both come through here.

mod all;
mod runner;

use crate::studies::gopher::flags::MagicGopher;
use crate::studies::groups::flags::ShuffleGroups;
use crate::studies::orders::flags::FaroOrders;
use crate::studies::piles::flags::PileOrderings;
use crate::studies::scrambles::flags::DigitScrambles;
pub(super) use all::sheets;
use runner::run;
use std::process::ExitCode;

// Were the binaries to call `run` themselves, each would compile its own copy of the flags and the survey.

pub fn digit_scrambles() -> ExitCode {
    run::<DigitScrambles>()
}

pub fn faro_orders() -> ExitCode {
    run::<FaroOrders>()
}

pub fn magic_gopher() -> ExitCode {
    run::<MagicGopher>()
}

pub fn pile_orderings() -> ExitCode {
    run::<PileOrderings>()
}

pub fn shuffle_groups() -> ExitCode {
    run::<ShuffleGroups>()
}
