//! `play`: the tricks, performed for the person at the terminal. The games read lines, so piped input works too.

mod digits;
mod gopher;
mod piles;

use super::digits::Base;
use super::output::{Output, Status};
use super::piles::PacketFlags;
use crate::error::{Error, Result, refuse};
use crate::language::typed;
use crate::render::text::wrap;
use clap::{Args, Subcommand};
use std::io::{self, BufRead, IsTerminal, Read, Write};

const LONGEST_LINE: u64 = 1 << 20;

#[derive(Args)]
pub struct Play {
    #[command(subcommand)]
    game: Game,
    /// Deal the same cards or board every time
    #[arg(long, global = true, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
}

fn seed(text: &str) -> Result<u64> {
    Ok(typed::natural(text)?.iter_u64_digits().fold(0, u64::wrapping_add))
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
        let played = match self.game {
            Game::Piles(packet) => piles::play(&mut stage, &packet.trick()?, &mut random),
            Game::Digits(Base { base }) => digits::play(&mut stage, base),
            Game::Gopher(Base { base }) => gopher::play(&mut stage, base, &mut random),
        };
        match played {
            Err(Error::Terminal(cause)) if cause.kind() == io::ErrorKind::UnexpectedEof => stage.say("\nGoodbye.")?,
            other => other?,
        }
        Ok(Status::Done)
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
        loop {
            write!(self.output, "\n{question} {}", if self.echoes { "" } else { "\n" })?;
            self.output.flush()?;
            let mut line = Vec::new();
            if self.input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE {
                refuse!("an answer is longer than the limit of {LONGEST_LINE} bytes");
            }
            let answer = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_lowercase();
            if line.is_empty() || answer == "quit" {
                return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
            }
            match read(&answer) {
                Ok(answer) => return Ok(answer),
                Err(fault) => self.say(&format!("Sorry: {fault}."))?,
            }
        }
    }

    fn offer(&mut self, explanation: &str) -> Result<()> {
        let wanted = self.ask("Would you like to know how it is done? [y/N]", |answer| match answer {
            "y" | "yes" => Ok(true),
            "" | "n" | "no" => Ok(false),
            _ => refuse!("answer y or n"),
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
