//! Flags that several commands take.

pub use crate::arguments::{Allowance, MAX_PACKET, MAX_PILES, enough_cards, handling, within};
use crate::cards::packet::Faro;
use clap::{Args, Parser};

#[derive(Args)]
pub struct Common {
    /// Print one JSON object in place of words
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// Threads to sweep on; results never depend on it [default: one for each core]
    #[arg(long, global = true, display_order = 100, value_name = "N", value_parser = within(1..=1024))]
    pub threads: Option<u32>,
}

#[derive(Args)]
pub struct Weave {
    /// Use in-faros, which move the top card to second, in place of out-faros
    #[arg(long = "in")]
    inward: bool,
    /// Use out-faros, which keep the top card on top. This is the default
    #[arg(long = "out", conflicts_with = "inward")]
    _outward: bool,
}

impl Weave {
    pub fn faro(&self) -> Faro {
        if self.inward { Faro::In } else { Faro::Out }
    }
}

/// Reads the command line, and makes ready for Ctrl-C. A negative number reaches its own parser, which says what is
/// wrong with it.
pub fn parse<P: Parser>() -> P {
    fn admit_negatives(command: clap::Command) -> clap::Command {
        let admit = |argument: clap::Arg| {
            let takes_values = argument.get_action().takes_values();
            argument.allow_negative_numbers(takes_values)
        };
        command.mut_args(admit).mut_subcommands(admit_negatives)
    }
    crate::terminal::interrupt::watch();
    P::from_arg_matches(&admit_negatives(P::command()).get_matches()).unwrap_or_else(|fault| fault.exit())
}
