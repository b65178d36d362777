//! Performs a trick script: tells each move, and leaves each choice to the player.

use super::stage::Stage;
use crate::answer::ClaimFile;
use crate::cli::output::Status;
use crate::cli::{check, story};
use crate::error::{Error, Result, refuse};
use crate::render::text::wrap;
use crate::tricks::library::CLASSICS;
use crate::tricks::play::{Player, Question, Reply};
use crate::tricks::story::Step;
use crate::words::{excerpt, list};
use std::path::Path;

/// A file, or else the classic of that name.
pub fn read(path: &Path) -> Result<ClaimFile> {
    if path == Path::new("-") {
        refuse!("`play` reads your answers from standard input, so it needs the script in a file");
    }
    let is_bare_name = !path.exists() && path.extension().is_none() && path.components().count() == 1;
    match CLASSICS.iter().find(|classic| path == Path::new(classic.stem)) {
        _ if !is_bare_name => check::read(path),
        Some(classic) => ClaimFile::read(classic.stem, classic.text),
        None => refuse!(
            "there is no game or file `{}`. The games are piles, digits and gopher, and the classics are {}",
            excerpt(&path.to_string_lossy()),
            list(CLASSICS.iter().map(|classic| classic.stem), "and")
        ),
    }
}

/// Performs the trick that is named, or else the first.
pub fn play(stage: Stage, file: &ClaimFile, only: Option<&str>, seed: u64, asks: bool) -> Result<Status> {
    only.map_or(Ok(()), |id| check::refuse_unknown(id, std::slice::from_ref(file)))?;
    let id = &file.trick(only)?.0.id.text;
    let mut terminal = Terminal { stage, asks, trouble: None };
    terminal.stage.say(&format!("Performing {id}. {} {}", story::KEY, story::MARK))?;
    if asks {
        terminal.stage.say("Press Enter to leave a choice to chance, or type `quit` to stop.")?;
    }
    let ending = file.play(only, seed, &mut terminal);
    let Terminal { mut stage, trouble, .. } = terminal;
    trouble.map_or(Ok(()), Err)?;
    let Some(ending) = ending? else { return Ok(Status::Done) };
    stage.say(&format!("\n{}", ending.words))?;
    let others = Vec::from_iter(file.tricks().map(|(other, _)| &other.id.text).filter(|other| *other != id));
    if only.is_none() && !others.is_empty() {
        stage.say(&format!("For another trick of this file, add --only and its name: {}.", list(others, "or")))?;
    }
    Ok(Status::of_check(ending.has_worked || !ending.counts))
}

/// The person at the terminal.
struct Terminal<'a> {
    stage: Stage<'a>,
    asks: bool,
    /// Why the performance must stop at its next question.
    trouble: Option<Error>,
}

impl Terminal<'_> {
    /// The end of the input leaves all the choices that remain to chance.
    fn reply(&mut self, question: &Question, refusal: Option<&str>) -> Result<Reply> {
        self.trouble.take().map_or(Ok(()), Err)?;
        if !self.asks {
            return Ok(Reply::Chance);
        }
        refusal.map_or(Ok(()), |refusal| self.stage.say(&format!("Sorry: {refusal}.")))?;
        let answer = self.stage.ask_until_end(wrap(&question.words, "").trim_end(), |answer| Ok(answer.to_owned()))?;
        Ok(answer.map_or(Reply::Chance, Reply::Typed))
    }
}

impl Player for Terminal<'_> {
    fn see(&mut self, steps: Vec<Step>) {
        let written = steps.iter().try_for_each(|step| write!(self.stage.output, "{}", story::step(step, "")));
        self.trouble = self.trouble.take().or(written.err().map(Error::from));
    }

    fn ask(&mut self, question: &Question, refusal: Option<&str>) -> Reply {
        self.reply(question, refusal).unwrap_or_else(|trouble| {
            self.trouble = Some(trouble);
            Reply::Stop
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::join;

    fn played(script: &str, answers: &str) -> (Result<Status>, String) {
        let file = ClaimFile::read("t", script).unwrap();
        let mut printed = Vec::new();
        let stage = Stage { input: &mut answers.as_bytes(), output: &mut printed, echoes: false };
        let ending = play(stage, &file, None, 1, true);
        let printed = anstream::adapter::strip_str(&String::from_utf8(printed).unwrap()).to_string();
        (ending, join(printed.split_whitespace(), " "))
    }

    #[test]
    fn the_player_makes_every_kind_of_choice() {
        let script = "trick t: for n in 4..6 packet deck = [1..n] shuffle deck
            repeat any times cut deck anywhere end
            move 2 from deck to hand riffle hand into deck
            choose card in deck, pair in [[1, 2], [2, 1]]
            show deck + [card] + pair = [2, 4, 3, 1, 5, 3, 2, 1]";
        let answers = "7\n5\n5 5\n5, 4C 3 2\nmaybe\nY\n5\n1\nno\n0 9\n0 1 2\n3♣\n2,1\n";
        let (ending, printed) = played(script, answers);
        assert!(matches!(ending, Ok(Status::Done)), "{printed}");
        assert_eq!(printed.matches("Sorry").count(), 5, "{printed}");
        assert!(printed.contains("Choose card: 2♣, 4♣, 3♣, A♣ or 5♣.") && printed.ends_with("worked this time."));
    }

    #[test]
    fn a_failure_is_shown_and_the_end_of_input_leaves_the_rest_to_chance() {
        let (ending, printed) =
            played("trick t: choose a in 1..9, b in 1..9, c in 1..9 show a != 4 trick u: show 1 = 1", "4\n");
        assert!(matches!(ending, Ok(Status::Failed)));
        assert!(printed.contains("any of 1 to 9") && printed.contains("c is") && !printed.contains("Choose c"));
        assert!(printed.contains("fails: a is 4") && printed.ends_with("its name: u."), "{printed}");
    }

    #[test]
    fn quitting_stops_the_performance() {
        let (ending, printed) = played("trick t: choose a in 1..9 show a > 0", "quit\n");
        assert!(matches!(ending, Err(Error::Terminal(_))) && !printed.contains("a is"), "{printed}");
    }

    #[test]
    fn a_long_performance_is_not_told_in_full() {
        let (_, printed) = played("trick t: let a = 0 repeat 5000 times let a = a + 1 end show a = 2", "");
        assert!(printed.matches("Now a").count() == 1000 && printed.contains("The effect fails"));
    }
}
