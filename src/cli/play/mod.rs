//! `play`: the tricks, performed for the person at the terminal. The games read lines, so piped input works too.

mod digits;
mod gopher;
mod piles;
mod script;

use super::check::seed;
use super::digits::Base;
use super::output::{Output, Status};
use super::piles::PacketFlags;
use crate::error::{Error, Result, refuse};
use crate::render::text::wrap;
use crate::tricks::answers;
use clap::{Args, Subcommand};
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;

const LONGEST_LINE: u64 = 1 << 20;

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

/// The conversation with the player.
struct Stage<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    /// Whether the player's own Enter ends the line of a question.
    echoes: bool,
}

impl Stage<'_> {
    fn say(&mut self, words: &str) -> Result<()> {
        Ok(self.output.write_all(wrap(words.trim_end(), "").as_bytes())?)
    }

    /// Asks until the answer can be read. The end of input, or `quit`, comes back as an unexpected end of file.
    fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
        self.ask_until_end(question, read)?.ok_or_else(|| io::Error::from(io::ErrorKind::UnexpectedEof).into())
    }

    /// The same, with None at the end of input.
    fn ask_until_end<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        loop {
            write!(self.output, "\n{question} {}", if self.echoes { "" } else { "\n" })?;
            self.output.flush()?;
            let mut line = Vec::new();
            if self.input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE {
                refuse!("an answer is longer than the limit of {LONGEST_LINE} bytes");
            }
            let answer = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
            if line.is_empty() {
                return Ok(None);
            } else if answer == "quit" {
                return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
            }
            match read(&answer) {
                Ok(answer) => return Ok(Some(answer)),
                Err(fault) => self.say(&format!("Sorry: {fault}."))?,
            }
        }
    }

    fn offer(&mut self, explanation: &str) -> Result<()> {
        let wanted = self.ask("Would you like to know how it is done? [y/N]", |answer| {
            Ok(!answer.is_empty() && answers::yes_or_no(answer)?)
        })?;
        self.say(if wanted { explanation } else { "Then it stays a secret." })
    }
}

/// What a game prints when it is given these answers.
#[cfg(test)]
fn transcript(answers: &str, game: impl FnOnce(&mut Stage) -> Result<()>) -> String {
    let mut printed = Vec::new();
    game(&mut Stage { input: &mut answers.as_bytes(), output: &mut printed, echoes: false }).ok();
    anstream::adapter::strip_str(&String::from_utf8(printed).unwrap()).to_string()
}
