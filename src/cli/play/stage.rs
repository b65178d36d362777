//! Questions and answers at the terminal, a line at a time.

use crate::error::{Result, refuse};
use crate::render::text::wrap;
use crate::tricks::answers;
use std::io::{self, BufRead, Read, Write};

const LONGEST_LINE: u64 = 1 << 20;

/// The conversation with the player.
pub struct Stage<'a> {
    pub input: &'a mut dyn BufRead,
    pub output: &'a mut dyn Write,
    /// Whether the player's own Enter ends the line of a question.
    pub echoes: bool,
}

impl Stage<'_> {
    pub fn say(&mut self, words: &str) -> Result<()> {
        Ok(self.output.write_all(wrap(words.trim_end(), "").as_bytes())?)
    }

    /// Asks until the answer can be read. The end of input, or `quit`, comes back as an unexpected end of file.
    pub fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
        self.ask_until_end(question, read)?.ok_or_else(|| io::Error::from(io::ErrorKind::UnexpectedEof).into())
    }

    /// The same, with None at the end of input.
    pub fn ask_until_end<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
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

    pub fn offer(&mut self, explanation: &str) -> Result<()> {
        let wanted = self.ask("Would you like to know how it is done? [y/N]", |answer| {
            Ok(!answer.is_empty() && answers::yes_or_no(answer)?)
        })?;
        self.say(if wanted { explanation } else { "Then it stays a secret." })
    }
}

/// What a game prints when it is given these answers.
#[cfg(test)]
pub fn transcript(answers: &str, game: impl FnOnce(&mut Stage) -> Result<()>) -> String {
    let mut printed = Vec::new();
    game(&mut Stage { input: &mut answers.as_bytes(), output: &mut printed, echoes: false }).ok();
    anstream::adapter::strip_str(&String::from_utf8(printed).unwrap()).to_string()
}
