//! Performs a trick script: tells each move, and leaves each choice to the player.

use super::{Stage, answers};
use crate::answer::ClaimFile;
use crate::checker::trick_cases;
use crate::cli::output::Status;
use crate::cli::{check, story};
use crate::error::{Error, Result, refuse};
use crate::language::argument;
use crate::language::items::{Content, Item, Trick};
use crate::language::source::Diagnostic;
use crate::language::value::Value;
use crate::render::text::wrap;
use crate::sweep::Budget;
use crate::tricks::library::CLASSICS;
use crate::tricks::narrator::Narrator;
use crate::tricks::options::{Options, Places};
use crate::tricks::perform::{Simulator, Stop};
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::spectator::{AtRandom, Card, Spectator};
use crate::words::{commas, count, excerpt, join, list};
use std::{cell::RefCell, io, ops::ControlFlow, path::Path};

/// The most steps that are told after one answer. A loop that never ends would otherwise fill the screen for minutes.
const MOST_TOLD: usize = 1000;
/// More options than this are shown by their two ends.
const MOST_OPTIONS: usize = 54;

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

fn tricks(file: &ClaimFile) -> impl Iterator<Item = (&Item, &Trick)> {
    file.file.items.iter().filter_map(|item| match &item.content {
        Content::Trick(trick) => Some((item, trick)),
        _ => None,
    })
}

/// Performs the trick that is named, or else the first.
pub fn play(stage: Stage, file: &ClaimFile, only: Option<&str>, luck: AtRandom, asks: bool) -> Result<Status> {
    only.map_or(Ok(()), |id| check::refuse_unknown(id, std::slice::from_ref(file)))?;
    let Some((item, trick)) = tricks(file).find(|(item, _)| only.is_none_or(|id| *id == *item.id.text)) else {
        refuse!("only a `trick` can be performed; for a claim, table or theorem, use `sleightless check`");
    };
    let prepared = Prepared::new(trick, &file.file.definitions, &file.source, Budget::DEFAULT);
    let mut player = Player { stage, luck, asks, told: 0, trouble: None };
    player.stage.say(&format!("Performing {}. {}", item.id.text, story::KEY))?;
    if asks {
        player.stage.say("Press Enter to leave a choice to chance, or type `quit` to stop.")?;
    }
    let setting = Setting::new(&prepared, &player.case(&prepared, item)?);
    let show = RefCell::new(Show { player, narrator: Narrator::new(&setting), prepared: &prepared });
    let mut performer = Simulator::new(&setting);
    let ending = performer.perform(&mut &show, &mut |statement, event, scene| {
        let Show { player, narrator, .. } = &mut *show.borrow_mut();
        player.tell(|| narrator.step(statement, &event, scene).map(|step| story::step(&step, "")).unwrap_or_default())
    });

    let Show { mut player, mut narrator, .. } = show.into_inner();
    player.trouble.map_or(Ok(()), Err)?;
    match &ending {
        &Err(Stop::Failed(statement, flop)) => {
            let failure = narrator.failure(statement, flop, &performer.scene);
            write!(player.stage.output, "{}", story::step(&failure, ""))?;
            player.stage.say(&format!("\nThe trick failed, at line {}.", failure.line))?;
        }
        Err(Stop::Diagnostic(fault)) => return Err(file.source.error(fault)),
        Ok(()) if prepared.first_deduce.is_some() => player.stage.say(
            "\nNothing went wrong this time. One performance cannot show whether the performer can always tell; \
             `sleightless check` can.",
        )?,
        Err(Stop::Excluded) => player.stage.say("\nA `given` is not so, and this performance does not count.")?,
        Ok(()) | Err(Stop::Interrupted) => player.stage.say("\nThe trick worked this time.")?,
    }
    let others = Vec::from_iter(tricks(file).map(|(other, _)| &other.id.text).filter(|id| **id != item.id.text));
    if only.is_none() && !others.is_empty() {
        player
            .stage
            .say(&format!("For another trick of this file, add --only and its name: {}.", list(others, "or")))?;
    }
    Ok(Status::of_check(ending.is_ok()))
}

/// The person at the terminal.
struct Player<'a> {
    stage: Stage<'a>,
    luck: AtRandom,
    /// False once every choice is left to chance.
    asks: bool,
    /// The steps since the last answer.
    told: usize,
    /// Why the performance must stop at its next step.
    trouble: Option<Error>,
}

impl Player<'_> {
    /// None leaves the choice to chance, as the end of the input does for all that remain.
    fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T>) -> Option<T> {
        if !self.asks || self.trouble.is_some() {
            return None;
        }
        self.told = 0;
        let question = wrap(question, "");
        let read = |answer: &str| (!answer.is_empty()).then(|| read(answer)).transpose();
        let answer = self.stage.ask_until_end(question.trim_end(), read);
        self.asks = matches!(answer, Ok(Some(_)));
        answer.map_err(|trouble| self.trouble = Some(trouble)).ok()??
    }

    fn choose(&mut self, name: &str, options: &[Value], label: impl Fn(&Value) -> String) -> usize {
        let asked = (options.len() > 1).then(|| format!("Choose {name}: {}.", offered(options, label)));
        let answer = asked.and_then(|question| self.ask(&question, |answer| answers::option(answer, options)));
        answer.unwrap_or_else(|| self.luck.below(options.len()))
    }

    /// Picks a case of the `for` line, one variable at a time.
    fn case(&mut self, prepared: &Prepared, item: &Item) -> Result<Vec<Value>> {
        let mut cases = trick_cases(prepared, item.id.span).map_err(|error| prepared.source.error(&error))?;
        if cases.is_empty() {
            refuse!("`{}` has no case: a range is empty, or nothing passes `where`", excerpt(&item.id.text));
        }
        let mut given = Vec::new();
        for (slot, name) in prepared.trick.variables[..prepared.trick.spare()].iter().enumerate() {
            let mut options = Vec::from_iter(cases.iter().map(|case| case[slot].1.clone()));
            options.dedup();
            let chosen = options[self.choose(&name.text, &options, Value::brief)].clone();
            self.trouble.take().map_or(Ok(()), Err)?;
            self.stage.say(&format!("This time {} is {}.", name.text, chosen.brief()))?;
            cases.retain(|case| case[slot].1 == chosen);
            given.push(chosen);
        }
        Ok(given)
    }

    fn tell(&mut self, step: impl FnOnce() -> String) -> ControlFlow<()> {
        self.told += 1;
        let written: io::Result<()> = match self.told {
            _ if self.trouble.is_some() => return ControlFlow::Break(()),
            ..MOST_TOLD => write!(self.stage.output, "{}", step()),
            MOST_TOLD => writeln!(self.stage.output, "After {} steps, the rest go untold.", commas(MOST_TOLD)),
            _ => Ok(()),
        };
        self.trouble = written.err().map(Error::from);
        ControlFlow::Continue(())
    }
}

fn offered(options: &[Value], label: impl Fn(&Value) -> String) -> String {
    let labels = |options: &[Value]| Vec::from_iter(options.iter().map(&label));
    let [first, last] = [&options[0], &options[options.len() - 1]];
    let follows =
        |pair: &[Value]| pair[0].word().zip(pair[1].word()).is_some_and(|(low, high)| low < high && low + 1 == high);
    if options.len() > 3 && label(first) == first.brief() && options.windows(2).all(follows) {
        format!("any of {} to {}", first.brief(), last.brief())
    } else if options.len() > MOST_OPTIONS {
        format!(
            "one of {}, from {}, … to {}",
            count(options.len(), "option"),
            join(labels(&options[..8]), ", "),
            label(last)
        )
    } else {
        list(labels(options), "or")
    }
}

/// The player as the spectator of one trick.
struct Show<'a, 'p> {
    player: Player<'p>,
    narrator: Narrator<'a>,
    prepared: &'a Prepared<'a>,
}

impl Spectator for &RefCell<Show<'_, '_>> {
    fn choose(&mut self, options: &mut Options) -> std::result::Result<Option<Places>, Diagnostic> {
        let Show { player, narrator, prepared } = &mut *self.borrow_mut();
        let mut chosen = Places::new();
        for &(variable, _) in &options.choice.ranges {
            let (places, values): (Places, Vec<Value>) = options.next_values(&chosen)?.into_iter().unzip();
            if places.is_empty() {
                return Ok(None);
            }
            let name = &prepared.trick.variables[variable].text;
            chosen.push(places[player.choose(name, &values, |option| narrator.option(variable, option))]);
        }
        Ok(Some(chosen))
    }

    fn riffle_shuffle(&mut self, packet: usize, cards: usize) -> Vec<bool> {
        self.borrow_mut().player.luck.riffle_shuffle(packet, cards)
    }

    fn overhand(&mut self, packet: usize, cards: usize) -> Vec<usize> {
        self.borrow_mut().player.luck.overhand(packet, cards)
    }

    fn cut(&mut self, packet: usize, cards: usize) -> usize {
        let Show { player, prepared, .. } = &mut *self.borrow_mut();
        let question = format!("Cut {}: how many cards, from 0 to {}?", prepared.packet_name(packet), cards - 1);
        let answer = player.ask(&question, |answer| argument::small(answer, 0..=cards as u32 - 1));
        answer.map_or_else(|| player.luck.cut(packet, cards), |cut| cut as usize)
    }

    fn repeats(&mut self) -> bool {
        let player = &mut self.borrow_mut().player;
        player
            .ask("Make the moves that may be repeated? [y/n]", answers::yes_or_no)
            .unwrap_or_else(|| player.luck.repeats())
    }

    fn shuffle(&mut self, packet: usize, cards: &mut [Card]) {
        let Show { player, prepared, .. } = &mut *self.borrow_mut();
        let question =
            format!("Shuffle {}: name any cards that are to be on top, in order.", prepared.packet_name(packet));
        player.luck.shuffle(packet, cards);
        let on_top = player.ask(&question, |answer| answers::top_cards(answer, cards)).unwrap_or_default();
        let beneath = (0..cards.len()).filter(|place| !on_top.contains(place));
        let shuffled = Vec::from_iter(on_top.iter().copied().chain(beneath).map(|place| cards[place]));
        cards.copy_from_slice(&shuffled);
    }

    fn riffle(&mut self, packets: [usize; 2], sizes: [usize; 2]) -> Vec<bool> {
        let Show { player, prepared, .. } = &mut *self.borrow_mut();
        let [from, into] = packets.map(|packet| prepared.packet_name(packet));
        let question = format!(
            "Riffle {from} into {into}: from the top, how many cards of {from}, then of {into}, and so on? \
             Such as 2 1 1 3."
        );
        player
            .ask(&question, |answer| answers::riffle(answer, sizes))
            .unwrap_or_else(|| player.luck.riffle(packets, sizes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(script: &str, answers: &str) -> (Result<Status>, String) {
        let file = ClaimFile::read("t", script).unwrap();
        let mut printed = Vec::new();
        let stage = Stage { input: &mut answers.as_bytes(), output: &mut printed, echoes: false };
        let ending = play(stage, &file, None, AtRandom::new(1, 0), true);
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
        assert!(printed.contains("`a != 4` is not so") && printed.ends_with("its name: u."), "{printed}");
    }

    #[test]
    fn quitting_stops_the_performance() {
        let (ending, printed) = played("trick t: choose a in 1..9 show a > 0", "quit\n");
        assert!(matches!(ending, Err(Error::Terminal(_))) && !printed.contains("a is"), "{printed}");
    }

    #[test]
    fn a_long_performance_is_not_told_in_full() {
        let (_, printed) = played("trick t: repeat 5000 times let a = 1 end show a = 2", "");
        assert!(printed.matches("Now a").count() < MOST_TOLD && printed.contains("The effect fails"));
    }
}
