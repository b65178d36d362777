//! `play`: the tricks, performed for the person at the terminal. The games read lines, so piped input works too.

mod digits;
mod gopher;
mod piles;
mod script;
mod stage;

use super::check::seed;
use super::digits::Base;
use super::output::{Output, Status};
use super::piles::PacketFlags;
use crate::error::{Error, Result, refuse};
use clap::{Args, Subcommand};
use stage::Stage;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

#[derive(Args)]
#[command(arg_required_else_help = true)]
pub struct Play {
    #[command(subcommand)]
    game: Option<Game>,
    /// A file with a trick of your own, or the name of a classic, such as gilbreath
    file: Option<PathBuf>,
    /// Perform the trick of this name, in place of the file's first
    #[arg(long, value_name = "ID", requires = "file")]
    only: Option<String>,
    /// Ask nothing, and leave all of the file's choices to chance
    #[arg(long, requires = "file")]
    random: bool,
    /// Deal the same cards or board every time
    #[arg(long, global = true, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
}

#[derive(Subcommand)]
enum Game {
    /// Think of a card, and find it at your favourite number
    #[command(after_help = "Example: sleightless play piles --seed 1")]
    Piles(PacketFlags),
    /// Keep back a digit, and have it read from your mind
    #[command(after_help = "Example: sleightless play digits --base 12")]
    Digits(Base),
    /// Look up a symbol, and have the gopher name it
    #[command(after_help = "Example: sleightless play gopher --base 8")]
    Gopher(Base),
}

impl Play {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        let mut random = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let mut stage = Stage {
            input: &mut io::stdin().lock(),
            output: output.text_only("play")?,
            echoes: io::stdin().is_terminal(),
        };
        let done = |()| Status::Done;
        let played = match (self.game, self.file) {
            (Some(Game::Piles(packet)), None) => piles::play(&mut stage, &packet.trick()?, &mut random).map(done),
            (Some(Game::Digits(Base { base })), None) => digits::play(&mut stage, base).map(done),
            (Some(Game::Gopher(Base { base })), None) => gopher::play(&mut stage, base, &mut random).map(done),
            (None, Some(path)) => {
                let seed = self.seed.unwrap_or_else(|| random.u64(..));
                script::play(stage, &script::read(&path)?, self.only.as_deref(), seed, !self.random)
            }
            _ => refuse!("give one thing to play: piles, digits, gopher, or a file with a trick"),
        };
        match played {
            Err(Error::Terminal(cause)) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                Ok(writeln!(output.stream, "\nGoodbye.").map(done)?)
            }
            other => other,
        }
    }
}
