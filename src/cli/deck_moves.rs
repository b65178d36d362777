//! The moves of `deck`. They are statements of the trick language, made by its simulator. A short spelling, such as
//! `out 18`, only stands for such statements.

use crate::cards::moves::{self, SHUFFLES};
use crate::cards::permutation::Permutation;
use crate::error::{Error, Result, refuse};
use crate::language::builtins::Role;
use crate::language::items::Content;
use crate::language::script::{Action, Move, Purpose};
use crate::language::source::{Source, Span};
use crate::language::tree::{Expr, Kind};
use crate::language::{argument, stages};
use crate::sweep::Budget;
use crate::tricks::luck::AtRandom;
use crate::tricks::narrator::Narrator;
use crate::tricks::perform::Simulator;
use crate::tricks::prepared::{Prepared, Setting};
use crate::tricks::scene::Card;
use crate::tricks::table::MAX_CARDS;
use crate::words::{commas, count, excerpt, join, list};
use num_bigint::BigUint;
use std::ops::ControlFlow;

/// One move as it was typed, and as the language has it.
struct Written<'a> {
    typed: &'a str,
    statements: String,
    is_short: bool,
    /// What follows `x`.
    times: Option<BigUint>,
}

pub struct Handled {
    /// Each card's serial is the number of cards that were above it at the start.
    pub deck: Vec<Card>,
    /// The moves asked what some card is, so on another order they might do otherwise.
    pub has_looked: bool,
}

pub fn after(text: &str, start: &[u32]) -> Result<Handled> {
    let typed = text.split([';', '\n']).map(str::trim).filter(|typed| !typed.is_empty());
    let written = typed.map(|typed| read(typed, start.len()).map_err(|fault| in_move(typed, fault)));
    let written = written.collect::<Result<Vec<Written>>>()?;
    let has_statements = written.iter().any(|each| !each.is_short);
    if has_statements && start.len() > MAX_CARDS {
        refuse!("a deck of more than {} cards takes only {}", commas(MAX_CARDS), short_moves());
    }
    let card = |(serial, &value): (u32, &u32)| Card { value: value as i32, is_face_up: false, serial };
    let mut deck = Vec::from_iter((0..).zip(start).map(card));
    let mut has_looked = false;
    // Statements share their packets and names. A move that is repeated is made once, and its permutation raised.
    for run in written.chunk_by(|one, next| has_statements && one.times.is_none() && next.times.is_none()) {
        deck = match &run[0].times {
            None => performed(run, deck, &mut has_looked)?,
            Some(times) => {
                let numbered = Vec::from_iter((0..).zip(start).map(card));
                permutation(&performed(run, numbered, &mut has_looked)?).repeated(times).apply(&deck)
            }
        };
    }
    Ok(Handled { deck, has_looked })
}

/// What has happened to a deck whose serials were in order.
pub fn permutation(deck: &[Card]) -> Permutation {
    let order = Vec::from_iter(deck.iter().map(|card| card.serial + 1));
    Permutation::from_order(&order).expect("no move makes a card, and none is missing")
}

fn in_move(typed: &str, fault: impl std::fmt::Display) -> Error {
    Error::Input(format!("in the move `{}`: {fault}", excerpt(typed)))
}

fn short_moves() -> String {
    let names = ["out", "in", "cut", "reverse"].into_iter().chain(SHUFFLES.iter().map(|shuffle| shuffle.name));
    list(names, "or")
}

/// A short move is a name, perhaps a number of cards, and perhaps `x` and a number of times.
fn read(typed: &str, cards: usize) -> Result<Written<'_>> {
    let text = typed.to_lowercase();
    let starts_times = |&(at, sign): &(usize, &str)| {
        text[at + sign.len()..].trim_start().starts_with(|next: char| next.is_ascii_digit())
    };
    let (once, times) = match text.match_indices(['x', '×']).find(starts_times) {
        Some((at, sign)) => (&text[..at], Some(&text[at + sign.len()..])),
        None => (&*text, None),
    };
    let (name, number) =
        once.split_at(once.find(|sign: char| sign.is_ascii_digit() || sign == ',').unwrap_or(once.len()));
    let is_negative = name.trim_end().ends_with(['-', '−', '–']) && !number.is_empty();
    let name = name.replace([' ', '-', '−', '–', '_'], "");
    let shuffle = moves::shuffle_named(&name).or_else(|| moves::shuffle_named(&format!("{name}faro")));
    let name = shuffle.map_or(&*name, |shuffle| shuffle.name);
    if shuffle.is_none() && !["cut", "reverse"].contains(&name) {
        if !text.contains(char::is_whitespace) && text != "end" && text != "else" {
            refuse!(
                "there is no such move; use {}, or a trick's, such as `deal 3 from deck under deck`",
                short_moves()
            );
        }
        return Ok(Written { typed, statements: typed.to_owned(), is_short: false, times: None });
    } else if number.starts_with(',') || [number, times.unwrap_or_default()].iter().any(|part| part.contains(", ")) {
        refuse!("put `;` between moves, not a comma");
    } else if is_negative && name != "cut" {
        refuse!("only a cut takes a negative number");
    }
    let top = (!number.is_empty()).then(|| argument::small(number, 0..=cards as u32)).transpose()?;
    let lifted = |top: u32, rest: &str| format!("move {top} from deck to lifted_off {rest}");
    let statements = match (name, top) {
        ("cut", Some(top)) => format!("cut deck at {}{top}", if is_negative { "-" } else { "" }),
        ("cut", None) => refuse!("say how many cards to cut, such as `cut {}`", cards / 2),
        (_, None) => format!("shuffle deck by {name}"),
        ("outfaro", Some(top)) => lifted(top, "weave lifted_off into deck"),
        ("infaro", Some(top)) => lifted(top, "weave deck into lifted_off move all from lifted_off to deck"),
        ("reverse", Some(top)) => lifted(top, "shuffle lifted_off by reverse move all from lifted_off to deck"),
        (_, Some(top)) => refuse!("`{name}` handles the whole deck; to repeat it, write `{name} x{top}`"),
    };
    Ok(Written { typed, statements, is_short: true, times: times.map(argument::natural).transpose()? })
}

/// Makes moves on the packet `deck`, to which all the cards must come back.
fn performed(run: &[Written], deck: Vec<Card>, has_looked: &mut bool) -> Result<Vec<Card>> {
    let script = format!("trick moves: cut deck at 0\n{}", join(run.iter().map(|each| &each.statements), "\n"));
    let source = Source::new("moves", &script);
    let fault_at = |line: usize, words: &str| in_move(run[line.saturating_sub(2).min(run.len() - 1)].typed, words);
    let fault = |span: Span, words: &str| fault_at(source.line(span), words);
    let file = stages::file(&source).map_err(|refusal| fault(refusal.span, &refusal.message))?;
    let Content::Trick(trick) = &file.items[0].content else { unreachable!("the script opens with a trick") };
    if let Some(statement) = trick.each_statement().find(|statement| !is_fixed(&statement.action)) {
        return Err(fault(
            statement.span,
            "`deck` only makes fixed moves on its own cards; write a trick, and `check` or `play` it",
        ));
    } else if let Some(other) = file.items.get(1) {
        return Err(fault(other.span, "this is not a move"));
    }
    *has_looked |= trick.operands.iter().any(|(operand, purpose)| *purpose != Purpose::Said && reads_cards(operand));
    let prepared = Prepared::new(trick, &file.definitions, &source, Budget::DEFAULT);
    let setting = Setting::new(&prepared, &[]);
    let mut simulator = Simulator::new(&setting);
    let cards = deck.len();
    simulator.start();
    *simulator.scene.table.cards_mut(0) = deck;
    if let Err(stop) = simulator.go_on(&mut AtRandom::new(0, 0), &mut |_, _, _| ControlFlow::Continue(())) {
        let mut narrator = Narrator::new(&setting, 1);
        narrator.stop(&stop, &simulator.scene);
        let last = narrator.take_steps(&simulator.scene).pop();
        let last = last.expect("a fixed move stops only by failing");
        return Err(fault_at(last.line, last.words.trim_end_matches('.')));
    }
    let packets = &mut simulator.scene.table.packets;
    match (1..packets.len()).find(|&packet| !packets[packet].is_empty()) {
        Some(stray) => refuse!(
            "{} of {} are left off the deck; end with a move such as `move all from {} to deck`",
            commas(cards - packets[0].len()),
            count(cards, "card"),
            trick
                .packets
                .get(stray)
                .map_or_else(|| format!("pile({})", stray - trick.packets.len()), |name| excerpt(&name.text))
        ),
        None => Ok(packets.swap_remove(0)),
    }
}

fn reads_cards(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Builtin(builtin, list) if builtin.role == Role::Length && matches!(list[0].kind, Kind::Packet(..)) => {
            false
        }
        Kind::Packet(..) => true,
        _ => expr.parts().into_iter().any(reads_cards),
    }
}

fn is_fixed(action: &Action) -> bool {
    match action {
        Action::Make(handling) => !matches!(handling, Move::Lay { .. }),
        Action::Let { .. }
        | Action::Repeat { .. }
        | Action::While { .. }
        | Action::ForEach { .. }
        | Action::If { .. }
        | Action::Do { .. }
        | Action::Require { .. }
        | Action::Say(_) => true,
        Action::Choose(_)
        | Action::CutAnywhere(_)
        | Action::Shuffle(_)
        | Action::Riffle { .. }
        | Action::RiffleShuffle(_)
        | Action::Overhand(_)
        | Action::RepeatFreely(_)
        | Action::Find(_)
        | Action::Show(_)
        | Action::Invariant { .. }
        | Action::Given(_)
        | Action::Deduce { .. }
        | Action::Tally(_) => false,
    }
}
