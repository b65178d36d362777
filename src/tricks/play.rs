//! Performs a trick with a person as the spectator. It knows them only as a [`Player`], so a terminal and a page share it.

use super::answers;
use super::luck::AtRandom;
use super::narrator::Narrator;
use super::notation::Notation;
use super::options::{Options, Places};
use super::perform::Stop;
use super::prepared::{Prepared, Setting};
use super::scene::{Card, Scene};
use super::spectator::Spectator;
use super::story::{Step, StepKind};
use super::traps;
use crate::error::Result;
use crate::language::argument;
use crate::language::assignment::Assignment;
use crate::language::source::{Diagnostic, Span};
use crate::language::value::Value;
use crate::words::{count, join, list};
use serde::Serialize;
use std::{cell::RefCell, ops::ControlFlow};

/// The most steps that are told after one answer.
const MOST_TOLD: usize = 1000;
/// More options than this are shown by their two ends.
const MOST_OPTIONS: usize = 54;

pub trait Player {
    /// What has happened since the last question.
    fn see(&mut self, steps: Vec<Step>);

    /// `refusal` says why the last reply to this question was not taken.
    fn ask(&mut self, question: &Question, refusal: Option<&str>) -> Reply;
}

#[derive(Clone, Debug, Serialize)]
pub struct Question {
    /// The line of its statement in the file.
    pub line: usize,
    pub words: String,
    /// Each is an answer. It is empty if they are too many.
    pub options: Vec<String>,
}

pub enum Reply {
    /// An empty one leaves this choice to chance.
    Typed(String),
    /// Leaves this choice and all the rest to chance.
    Chance,
    Stop,
}

#[derive(Debug, Serialize)]
pub struct Ending {
    pub has_worked: bool,
    /// False if a `given` leaves the performance out.
    pub counts: bool,
    pub words: String,
}

/// Performs one of the `cases` of the trick's `for` line. None if the player stops it.
pub fn play(
    prepared: &Prepared,
    cases: Vec<Assignment>,
    luck: AtRandom,
    player: &mut dyn Player,
) -> Result<Option<Ending>, Diagnostic> {
    let mut asker = Asker { player, luck, asks: true, has_stopped: false, line: 1 };
    let given = asker.case(prepared, cases);
    let setting = Setting::new(prepared, &given);
    let mut simulator = traps::simulator(&setting);
    simulator.start();
    let latest = simulator.scene.clone();
    let show = RefCell::new(Show { asker, narrator: Narrator::new(&setting, MOST_TOLD), prepared, latest });
    let ending = simulator.go_on(&mut &show, &mut |statement, event, scene| {
        let Show { asker, narrator, latest, .. } = &mut *show.borrow_mut();
        if asker.has_stopped {
            return ControlFlow::Break(());
        } else if asker.asks {
            latest.variables.clone_from(&scene.variables);
            latest.table.clone_from(&scene.table);
        }
        narrator.see(statement, &event, scene);
        ControlFlow::Continue(())
    });
    let Show { asker, mut narrator, .. } = show.into_inner();
    if asker.has_stopped {
        return Ok(None);
    } else if let Err(failure @ Stop::Failed(..)) = &ending {
        narrator.stop(failure, &simulator.scene);
    }
    asker.player.see(narrator.take_steps(&simulator.scene));
    let words = match &ending {
        Err(Stop::Diagnostic(fault)) => return Err(*fault.clone()),
        Err(Stop::Failed(statement, _)) => format!("The trick failed, at line {}.", prepared.source.line(*statement)),
        Err(Stop::Excluded) => "A `given` is not so, and this performance does not count.".to_owned(),
        _ if prepared.first_deduce.is_some() => {
            "Nothing went wrong this time. One performance cannot show whether the performer can always tell; a check can."
                .to_owned()
        }
        _ => "The trick worked this time.".to_owned(),
    };
    Ok(Some(Ending { has_worked: ending.is_ok(), counts: !matches!(ending, Err(Stop::Excluded)), words }))
}

/// For a trick that opens with `for all`: small values of its variables that pass the `given` lines after that.
pub fn small_sizes(prepared: &Prepared) -> Vec<Assignment> {
    const MOST_CASES: usize = 4096;
    let variables = &prepared.trick.for_all;
    let fits = |largest: &usize| largest.checked_pow(variables.len() as u32).is_some_and(|cases| cases <= MOST_CASES);
    let largest = (1..=52).rfind(fits).unwrap_or(1);
    let mut cases = vec![Assignment::new()];
    for variable in variables {
        let with = |case: &Assignment, size: usize| {
            [case.clone(), vec![(variable.name.text.to_string(), size.into())]].concat()
        };
        cases = cases.iter().flat_map(|case| (1..=largest).map(move |size| with(case, size))).collect();
    }
    cases.retain(|case| {
        let setting = Setting::new(prepared, &Vec::from_iter(case.iter().map(|(_, size)| size.clone())));
        let opening =
            traps::simulator(&setting).perform(&mut AtRandom::new(0, 0), &mut |_, _, _| ControlFlow::Break(()));
        !matches!(opening, Err(Stop::Excluded))
    });
    cases
}

/// Puts questions to the player, until they stop or leave the rest to chance.
struct Asker<'p> {
    player: &'p mut dyn Player,
    luck: AtRandom,
    asks: bool,
    has_stopped: bool,
    line: usize,
}

impl Asker<'_> {
    /// Asks until the answer can be read. None leaves the choice to chance.
    fn ask<T>(&mut self, words: String, options: Vec<String>, read: &dyn Fn(&str) -> Result<T>) -> Option<T> {
        let question = Question { line: self.line, words, options };
        let mut refusal: Option<String> = None;
        while self.asks {
            match self.player.ask(&question, refusal.as_deref()) {
                Reply::Typed(answer) if answer.trim().is_empty() => break,
                Reply::Typed(answer) => match read(&answer.trim().to_lowercase()) {
                    Ok(answer) => return Some(answer),
                    Err(fault) => refusal = Some(fault.to_string()),
                },
                Reply::Chance => self.asks = false,
                Reply::Stop => (self.asks, self.has_stopped) = (false, true),
            }
        }
        None
    }

    /// The place of one of the options.
    fn pick(&mut self, name: &str, options: &[Value], notation: &Notation) -> Option<usize> {
        if options.len() == 1 {
            return Some(0);
        }
        let labels = options.iter().take(MOST_OPTIONS + 1).map(|option| notation.write(option));
        let labels = Some(Vec::from_iter(labels)).filter(|labels| labels.len() <= MOST_OPTIONS).unwrap_or_default();
        let read = |answer: &str| {
            labels
                .iter()
                .position(|label| label.to_lowercase() == answer)
                .map_or_else(|| answers::option(answer, options), Ok)
        };
        self.ask(format!("Choose {name}: {}.", offered(options, notation)), labels.clone(), &read)
    }

    fn number_up_to(&mut self, words: String, most: usize) -> Option<usize> {
        let options = (0..=most).filter(|_| most < MOST_OPTIONS).map(|number| number.to_string()).collect();
        self.ask(words, options, &|answer| argument::small(answer, 0..=most as u32)).map(|number| number as usize)
    }

    /// Picks a case of the `for` line, one variable at a time.
    fn case(&mut self, prepared: &Prepared, mut cases: Vec<Assignment>) -> Vec<Value> {
        let mut given = Vec::new();
        for (slot, name) in prepared.trick.variables[..prepared.trick.spare()].iter().enumerate() {
            let mut options = Vec::from_iter(cases.iter().map(|case| case[slot].1.clone()));
            options.dedup();
            self.line = prepared.source.line(name.span);
            let place = self.pick(&name.text, &options, &Notation::Plain);
            let chosen = options.swap_remove(place.unwrap_or_else(|| self.luck.below(options.len())));
            if !self.has_stopped {
                let words = format!("This time {} is {}.", name.text, chosen.brief());
                self.player.see(vec![Step {
                    line: self.line,
                    kind: StepKind::Note,
                    words,
                    is_culprit: false,
                    packets: Vec::new(),
                }]);
            }
            cases.retain(|case| case[slot].1 == chosen);
            given.push(chosen);
        }
        given
    }
}

fn offered(options: &[Value], notation: &Notation) -> String {
    let labels = |options: &[Value]| Vec::from_iter(options.iter().map(|option| notation.write(option)));
    let [first, last] = [&options[0], &options[options.len() - 1]].map(|option| notation.write(option));
    let follows =
        |pair: &[Value]| pair[0].word().zip(pair[1].word()).is_some_and(|(low, high)| low < high && low + 1 == high);
    if options.len() > 3 && *notation == Notation::Plain && options.windows(2).all(follows) {
        format!("any of {first} to {last}")
    } else if options.len() > MOST_OPTIONS {
        format!("one of {}, from {}, … to {last}", count(options.len(), "option"), join(labels(&options[..8]), ", "))
    } else {
        list(labels(options), "or")
    }
}

/// The player as the spectator of one trick.
struct Show<'a, 'p> {
    asker: Asker<'p>,
    narrator: Narrator<'a>,
    prepared: &'a Prepared<'a>,
    /// The scene after the last event, while there may be more questions.
    latest: Scene,
}

impl<'p> Show<'_, 'p> {
    /// Brings the player up to date for a question.
    fn asker(&mut self) -> &mut Asker<'p> {
        if self.asker.asks {
            let steps = self.narrator.take_steps(&self.latest);
            self.asker.player.see(steps);
        }
        &mut self.asker
    }

    fn interleaving(&mut self, [first, second]: [&str; 2], sizes: [usize; 2]) -> Option<Vec<bool>> {
        let words = format!(
            "Riffle {first} into {second}: from the top, how many cards of {first}, then of {second}, and so on? Such as 2 1 1 3."
        );
        self.asker().ask(words, Vec::new(), &|answer| answers::riffle(answer, sizes))
    }
}

impl Spectator for &RefCell<Show<'_, '_>> {
    fn comes_to(&mut self, statement: Span) {
        let show = &mut *self.borrow_mut();
        show.asker.line = show.prepared.source.line(statement);
    }

    /// A variable that is left to chance gets the chances that it has in the whole choice.
    fn choose(&mut self, options: &mut Options) -> Result<Option<Places>, Diagnostic> {
        let show = &mut *self.borrow_mut();
        let mut chosen = Places::new();
        for &(variable, _) in &options.choice.ranges {
            if !show.asker.asks {
                return options.draw_after(&chosen, &mut show.asker.luck);
            }
            let (places, values): (Places, Vec<Value>) = options.next_values(&chosen)?.into_iter().unzip();
            if places.is_empty() {
                return Ok(None);
            }
            let name = &show.prepared.trick.variables[variable];
            let notation = show.narrator.wording.variable_notation(variable);
            match show.asker().pick(&name.text.replace('_', " "), &values, &notation) {
                Some(place) => chosen.push(places[place]),
                None if show.asker.has_stopped => return Ok(None),
                None => chosen.extend(options.draw_after(&chosen, &mut show.asker.luck)?.map(|all| all[chosen.len()])),
            }
        }
        Ok(Some(chosen))
    }

    fn cut(&mut self, packet: usize, cards: usize) -> usize {
        let show = &mut *self.borrow_mut();
        let words = format!("Cut {}: how many cards, from 0 to {}?", show.prepared.packet_name(packet), cards - 1);
        show.asker().number_up_to(words, cards - 1).unwrap_or_else(|| show.asker.luck.cut(packet, cards))
    }

    fn repeats(&mut self) -> bool {
        let show = &mut *self.borrow_mut();
        let options = ["yes", "no"].map(str::to_owned).to_vec();
        let answer =
            show.asker().ask("Make the moves that may be repeated? [y/n]".to_owned(), options, &answers::yes_or_no);
        answer.unwrap_or_else(|| show.asker.luck.repeats())
    }

    fn shuffle(&mut self, packet: usize, cards: &mut [Card]) {
        let show = &mut *self.borrow_mut();
        let words =
            format!("Shuffle {}: name any cards that are to be on top, in order.", show.prepared.packet_name(packet));
        show.asker.luck.shuffle(packet, cards);
        let on_top =
            show.asker().ask(words, Vec::new(), &|answer| answers::top_cards(answer, cards)).unwrap_or_default();
        let beneath = (0..cards.len()).filter(|place| !on_top.contains(place));
        let shuffled = Vec::from_iter(on_top.iter().copied().chain(beneath).map(|place| cards[place]));
        cards.copy_from_slice(&shuffled);
    }

    fn riffle(&mut self, packets: [usize; 2], sizes: [usize; 2]) -> Vec<bool> {
        let show = &mut *self.borrow_mut();
        let [from, into] = packets.map(|packet| show.prepared.packet_name(packet));
        show.interleaving([&from, &into], sizes).unwrap_or_else(|| show.asker.luck.riffle(packets, sizes))
    }

    fn riffle_shuffle(&mut self, packet: usize, cards: usize) -> Vec<bool> {
        let show = &mut *self.borrow_mut();
        let words =
            format!("Cut {} for a riffle: how many cards, from 0 to {cards}?", show.prepared.packet_name(packet));
        let Some(upper) = show.asker().number_up_to(words, cards) else {
            return show.asker.luck.riffle_shuffle(packet, cards);
        };
        let sizes = [upper, cards - upper];
        show.interleaving(["the upper part", "the lower"], sizes)
            .unwrap_or_else(|| show.asker.luck.riffle([packet; 2], sizes))
    }

    fn overhand(&mut self, packet: usize, cards: usize) -> Vec<usize> {
        let show = &mut *self.borrow_mut();
        let name = show.prepared.packet_name(packet);
        let words = format!("Shuffle {name} overhand: how many cards in each run, from the top? Such as 3 1 4.");
        let runs = show.asker().ask(words, Vec::new(), &|answer| answers::overhand(answer, cards));
        runs.unwrap_or_else(|| show.asker.luck.overhand(packet, cards))
    }
}
