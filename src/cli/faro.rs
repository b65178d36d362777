//! The `faro` commands.

use super::flags::{Allowance, Weave, within};
use super::orders;
use super::output::{Output, Status};
use crate::cards::packet::{Faro, Packet};
use crate::cards::{faro, group};
use crate::error::{Error, Result, refuse};
use crate::language::argument;
use crate::render::text::wrap;
use crate::sweep::Progress;
use crate::words::{brief, commas, count, excerpt, join};
use clap::{Args, Subcommand};
use num_bigint::BigUint;
use serde_json::{Value, json};
use std::{io::Write, iter, path::PathBuf};

const MAX_LISTED: u32 = 1_000_000;
const LONGEST_PATH: usize = 64;

#[derive(Subcommand)]
pub enum FaroCommand {
    /// How many like shuffles restore a deck
    #[command(after_help = "Example: sleightless faro order 2^127+2")]
    Order(orders::OrderQuery),
    /// Check an order's certificate, without factoring
    #[command(
        after_help = "Example: sleightless faro order 52 --certificate order.json && sleightless faro recheck order.json"
    )]
    Recheck {
        /// What `faro order --certificate` wrote
        file: PathBuf,
        #[command(flatten)]
        allowance: Allowance,
    },
    /// Where a card lands
    #[command(after_help = "Example: sleightless faro track 11 --sequence OIIO")]
    Track(Track),
    /// Every position through the shuffles
    #[command(after_help = "Example: sleightless faro table --cards 10")]
    Table {
        #[command(flatten)]
        deck: Listed,
        /// The shuffles to show [default: until the deck is restored, and at most 52]
        #[arg(long, value_name = "K", value_parser = within(1..=10_000))]
        shuffles: Option<u32>,
    },
    /// The cycles of positions that the cards go round
    #[command(after_help = "Example: sleightless faro cycles --cards 52")]
    Cycles(Listed),
    /// A shortest run of in- and out-faros between two positions
    #[command(after_help = "Example: sleightless faro route 1 20")]
    Route {
        /// Where the card is, from 1 at the top
        #[arg(value_parser = argument::natural)]
        from: BigUint,
        /// Where it should go
        #[arg(value_parser = argument::natural)]
        to: BigUint,
        #[command(flatten)]
        deck: WovenDeck,
    },
    /// Every even deck that a number of out-faros first restores
    #[command(after_help = "Example: sleightless faro decks 8")]
    Decks {
        /// The number of shuffles
        #[arg(value_parser = within(1..=1_000_000_000))]
        order: u32,
        /// Give only the smallest, which is far less work
        #[arg(long)]
        smallest: bool,
        #[command(flatten)]
        allowance: Allowance,
    },
    /// How many arrangements in- and out-faros can reach
    #[command(after_help = "Example: sleightless faro group 24")]
    Group {
        /// The size of the deck, odd or even
        #[arg(value_parser = within(1..=group::MAX_CARDS))]
        cards: u32,
    },
}

#[derive(Args)]
pub struct WovenDeck {
    /// The size of the deck, odd or even
    #[arg(long, default_value = "52", value_parser = argument::positive)]
    cards: BigUint,
}

impl WovenDeck {
    fn require(&self, position: &BigUint) -> Result<()> {
        if position.bits() == 0 || position > &self.cards {
            refuse!("there is no position {}; positions run from 1 to {}", brief(position), brief(&self.cards));
        }
        Ok(())
    }

    /// The positions that a card visits, with its start.
    fn path<'a>(&'a self, start: &BigUint, shuffles: &'a [Faro]) -> impl Iterator<Item = BigUint> + use<'a> {
        let mut shuffles = shuffles.iter();
        iter::successors(Some(start.clone()), move |at| {
            Some(faro::step(self.cards.clone(), at.clone(), *shuffles.next()?))
        })
    }

    /// The same, if it is short enough to show.
    fn short_path(&self, start: &BigUint, shuffles: &[Faro]) -> Option<Vec<String>> {
        let is_short = shuffles.len() <= LONGEST_PATH && self.cards.bits() <= 64;
        is_short.then(|| self.path(start, shuffles).map(|position| position.to_string()).collect())
    }
}

/// A deck that is small enough to list.
#[derive(Args)]
pub struct Listed {
    /// The size of the deck, odd or even
    #[arg(long, default_value = "52", value_parser = within(1..=MAX_LISTED))]
    cards: u32,
    #[command(flatten)]
    weave: Weave,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("how").required(true))]
pub struct Track {
    /// Where the card starts, from 1 at the top
    #[arg(value_parser = argument::natural)]
    position: BigUint,
    #[command(flatten)]
    deck: WovenDeck,
    /// Make this many like shuffles
    #[arg(long, group = "how", value_name = "K", value_parser = argument::natural)]
    shuffles: Option<BigUint>,
    #[command(flatten)]
    weave: Weave,
    /// Make these shuffles in order: O for out, I for in
    #[arg(long, group = "how", conflicts_with = "inward", num_args = 0..=1, default_missing_value = "")]
    sequence: Option<String>,
    #[command(flatten)]
    allowance: Allowance,
}

impl FaroCommand {
    pub fn run(self, output: &mut Output) -> Result<Status> {
        match self {
            Self::Order(command) => command.run(output),
            Self::Recheck { file, allowance } => orders::recheck(&file, &allowance, output),
            Self::Track(command) => track(&command, output),
            Self::Table { deck, shuffles } => table(&deck, shuffles, output),
            Self::Cycles(deck) => cycles(&deck, output),
            Self::Route { from, to, deck } => route(&from, &to, &deck, output),
            Self::Decks { order, smallest: true, allowance } => smallest_deck(order, &allowance, output),
            Self::Decks { order, smallest: false, allowance } => decks(order, &allowance, output),
            Self::Group { cards } => arrangements(cards, output),
        }
    }
}

fn read_sequence(text: &str) -> Result<Vec<Faro>> {
    let letters = text.to_lowercase().replace("out", "o").replace("in", "i");
    let shuffle = |letter: char| match letter {
        'o' | '0' => Ok(Faro::Out),
        'i' | '1' => Ok(Faro::In),
        _ => {
            refuse!("`{}` in `{}` is not a shuffle; write O for out and I for in", letter.escape_debug(), excerpt(text))
        }
    };
    letters.chars().filter(|&letter| !letter.is_whitespace() && !",-".contains(letter)).map(shuffle).collect()
}

fn arrows(path: Option<&Vec<String>>) -> String {
    path.filter(|path| path.len() > 1).map_or(String::new(), |path| wrap(&path.join(" → "), "  "))
}

fn track(
    Track { position, deck, shuffles, weave, sequence, allowance }: &Track,
    output: &mut Output,
) -> Result<Status> {
    deck.require(position)?;
    let (end, path, made) = if let Some(shuffles) = shuffles {
        let _progress = Progress::spinner("raising 2 to a large power");
        let Ok(end) = faro::track(&deck.cards, position, weave.faro(), shuffles, allowance.start()) else {
            return Err(Error::Budget("gave up on a very large power; a larger --budget will finish".to_owned()));
        };
        let few = usize::try_from(shuffles).ok().filter(|&few| few <= LONGEST_PATH);
        let path = few.and_then(|few| deck.short_path(position, &vec![weave.faro(); few]));
        (end, path, count(shuffles, &format!("{}-faro", weave.faro())))
    } else {
        let shuffles = read_sequence(sequence.as_deref().unwrap_or(""))?;
        let end = deck.path(position, &shuffles).last().unwrap_or_default();
        (end, deck.short_path(position, &shuffles), count(shuffles.len(), "faro"))
    };
    let text = format!(
        "After {made}, the card from position {} of {} is at {}.\n",
        brief(position),
        brief(&deck.cards),
        commas(&end)
    );
    output.answer(json!({ "position": end.to_string(), "path": path }), &(text + &arrows(path.as_ref())))
}

fn route(from: &BigUint, to: &BigUint, deck: &WovenDeck, output: &mut Output) -> Result<Status> {
    deck.require(from).and(deck.require(to))?;
    let shuffles = faro::route(&deck.cards, from, to);
    let sequence: String = shuffles.iter().map(|&faro| if faro == Faro::In { 'I' } else { 'O' }).collect();
    let path = deck.short_path(from, &shuffles);
    let text = match shuffles.len() {
        0 => "The card is there already.\n".to_owned(),
        length => format!("{sequence}: {}, from left to right (I in, O out).\n", count(length, "faro")),
    };
    output.answer(
        json!({ "sequence": sequence, "length": shuffles.len(), "path": path }),
        &(text + &arrows(path.as_ref())),
    )
}

/// The rows are streamed, as there can be far more than memory holds.
fn table(Listed { cards, weave }: &Listed, shuffles: Option<u32>, output: &mut Output) -> Result<Status> {
    let woven = Packet::new(*cards).faro(weave.faro());
    let moves = woven.destinations();
    let order = woven.period();
    let shuffles = shuffles.unwrap_or(u32::try_from(&order).unwrap_or(u32::MAX).min(52)) as usize;
    let row = |start: u32| iter::successors(Some(start), |&at| Some(moves[at as usize - 1])).take(shuffles + 1);
    let Output { is_json, stream } = output;
    if *is_json {
        write!(stream, r#"{{"cards":{cards},"order":{order},"rows":["#)?;
        for start in 1..=*cards {
            write!(stream, "{}\n[{}]", if start > 1 { "," } else { "" }, join(row(start), ","))?;
        }
        writeln!(stream, "]}}")?;
        return Ok(Status::Done);
    }
    let width = (*cards as usize).max(shuffles).to_string().len() + 1;
    let cells = |numbers: &mut dyn Iterator<Item = u32>| join(numbers.map(|number| format!("{number:>width$}")), "");
    writeln!(
        stream,
        "The position of each of {} after each {}-faro. The order is {}.",
        count(cards, "card"),
        weave.faro(),
        commas(order)
    )?;
    let header = format!("{:>7} │{}", "start", cells(&mut (1..=shuffles as u32)));
    writeln!(stream, "{header}\n{}┼{}", "─".repeat(8), "─".repeat(shuffles * width))?;
    (1..=*cards).try_for_each(|start| writeln!(stream, "{start:>7} │{}", cells(&mut row(start).skip(1))))?;
    Ok(Status::Done)
}

fn cycles(Listed { cards, weave }: &Listed, output: &mut Output) -> Result<Status> {
    let woven = Packet::new(*cards).faro(weave.faro());
    let cycles = woven.cycles();
    let order = woven.period();
    let mut text = format!(
        "The {}-faro on {} has {}. The order is {}, the lcm of their lengths.\n",
        weave.faro(),
        count(cards, "card"),
        count(cycles.len(), "cycle"),
        commas(&order)
    );
    text.extend(cycles.iter().map(|cycle| format!("  length {}: {}\n", cycle.len(), join(cycle, " → "))));
    output.answer(json!({ "order": order.to_string(), "cycles": cycles }), &text)
}

fn decks(order: u32, allowance: &Allowance, output: &mut Output) -> Result<Status> {
    let progress = Progress::spinner(&format!("factoring 2^{order} − 1"));
    let decks = faro::decks_of_order(order, allowance.start(), &|activity| progress.relabel(&activity.to_string()))?;
    drop(progress);
    let mut text = format!("{} first restored by {}:\n", count(decks.len(), "even deck"), count(order, "out-faro"));
    text.extend(decks.iter().map(|cards| format!("  {}\n", commas(cards))));
    output.answer(json!({ "decks": decks.iter().map(BigUint::to_string).collect::<Value>() }), &text)
}

fn smallest_deck(order: u32, allowance: &Allowance, output: &mut Output) -> Result<Status> {
    let progress = Progress::spinner(&format!("looking for the least factors of 2^{order} − 1"));
    let cards = faro::smallest_deck(order, allowance.start(), &|activity| progress.relabel(&activity.to_string()))?;
    drop(progress);
    let text = format!(
        "The smallest even deck first restored by {} has {} cards.\n",
        count(order, "out-faro"),
        commas(&cards)
    );
    output.answer(json!({ "decks": [cards.to_string()] }), &text)
}

fn arrangements(cards: u32, output: &mut Output) -> Result<Status> {
    let progress = Progress::spinner("building the group");
    let order = group::shuffle_group_order(cards);
    drop(progress);
    let plural = if cards == 1 { "" } else { "s" };
    let mut text =
        format!("In- and out-faros reach {} arrangement{plural} of {}.\n", commas(&order), count(cards, "card"));
    if cards.is_multiple_of(2)
        && let (predicted, case) = group::predicted(cards)
    {
        let size = if cards.is_power_of_two() { "2^k" } else { "2n" };
        let agrees = if predicted == order { "agrees" } else { "differs" };
        text += &format!("Diaconis, Graham and Kantor's theorem for {size} cards gives {case}, which {agrees}.\n");
    }
    output.answer(json!({ "cards": cards, "order": order.to_string() }), &text)
}
