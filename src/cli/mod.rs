//! The `sleightless` command: its arguments, and the module that serves each.

mod check;
mod deck;
mod deck_moves;
mod digits;
mod eval;
pub mod experiments;
mod explain;
mod faro;
mod flags;
mod ledger;
mod orders;
mod output;
mod piles;
mod play;
mod reproduce;
mod story;
mod working;

use crate::arith::lanes::Lanes;
use crate::error::Result;
use crate::sweep;
use clap::{CommandFactory, Parser, Subcommand};
use flags::Common;
use output::{Output, Status};
use std::{io::Write, process::ExitCode};

/// Checks the mathematics of self-working magic tricks, and performs them.
#[derive(Parser)]
#[command(
    name = "sleightless",
    version,
    after_help = "\
Example: sleightless verify faro

A number may be typed 52, 1,000,000, 1e6, 2^127+2 or 52!, and a set 2..36 or 7,10,16.
Exit status: 0 done; 1 a check failed or no answer exists; 2 bad input; 3 out of time."
)]
struct Sleightless {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Verify the ledger, run every experiment, and write the data, charts and report
    #[command(after_help = "Example: sleightless reproduce --out results")]
    Reproduce(reproduce::Reproduce),
    /// Run the ledger's claims
    #[command(after_help = "Example: sleightless verify digits --bases 7,60 --digits 2..3")]
    Verify(ledger::Verify),
    /// Tell why a claim, a classic or your own trick or theorem is true, or what goes wrong
    #[command(after_help = "Example: sleightless explain gopher.top-index")]
    Explain(explain::Explain),
    /// Check the claims, tables, tricks and theorems of your own files
    #[command(after_help = "\
Example: sleightless check mine.claim

where mine.claim holds
  claim nines: for n in 1..10^6 show n = digitsum(n, 10) (mod 9)
  theorem two_digits: for all a, b show 10*a + b - (a + b) = 0 (mod 9)")]
    Check(check::Check),
    /// Work out one expression of the claim language
    #[command(after_help = "Example: sleightless eval 'period(monge([1..52]))'")]
    Eval(eval::Eval),
    /// Cut and shuffle a deck, and see its cards, period and cycles
    #[command(after_help = "Example: sleightless deck 'out x4; reverse 26; out 18; cut 9' --from new_deck")]
    Deck(deck::Deck),
    /// Perfect shuffles: orders, positions, routes and groups
    #[command(subcommand, after_help = "Example: sleightless faro order 52")]
    Faro(faro::FaroCommand),
    /// The 27-card trick, for any packet and piles
    #[command(subcommand, after_help = "Example: sleightless piles plan 20")]
    Piles(piles::PilesCommand),
    /// The digit-scramble mind read, in any base
    #[command(subcommand, after_help = "Example: sleightless digits guess 997")]
    Digits(digits::DigitsCommand),
    /// Have a trick performed for you: a game, a classic, or a script of your own
    #[command(after_help = "Example: sleightless play gopher")]
    Play(play::Play),
    /// Print a script that completes commands in a shell
    #[command(after_help = "Example: source <(sleightless completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let Sleightless { command, common } = flags::parse();
    output::serve(&common, |output| sweep::on_deep_stack(|| run(command, output)))
}

/// The widest vector instructions that this processor has, for the benchmark to name.
pub fn vector_instructions() -> &'static str {
    Lanes::widest().name()
}

fn run(command: Command, output: &mut Output) -> Result<Status> {
    match command {
        Command::Reproduce(command) => command.run(output),
        Command::Verify(command) => command.run(output),
        Command::Explain(command) => command.run(output),
        Command::Check(command) => command.run(output),
        Command::Deck(command) => command.run(output),
        Command::Eval(command) => command.run(output),
        Command::Faro(command) => command.run(output),
        Command::Piles(command) => command.run(output),
        Command::Digits(command) => command.run(output),
        Command::Play(command) => command.run(output),
        Command::Completions { shell } => completions(shell, output),
    }
}

fn completions(shell: clap_complete::Shell, output: &mut Output) -> Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Sleightless::command(), "sleightless", &mut script);
    output.text_only("completions")?.write_all(&script)?;
    Ok(Status::Done)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_an_example_and_every_argument_has_help() {
        fn visit(command: &clap::Command) {
            let name = command.get_name();
            assert!(command.get_after_help().unwrap().to_string().starts_with("Example: "), "{name}");
            assert!(command.get_arguments().all(|argument| argument.get_help().is_some()), "{name}");
            command.get_subcommands().for_each(visit);
        }
        visit(&Sleightless::command());
        Sleightless::command().debug_assert();
    }
}
