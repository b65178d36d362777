//! The successor function: the branches from a resting state, each run on to where it rests next.
//!
//! A state rests before each choice, before each look at an undecided card, and at the end of each turn of a loop. Equal
//! states merge there. Between two rests it branches once.

use super::aggregate::Totals;
use super::coverage::mark;
use super::hands::Hands;
use super::matches::Board;
use super::mixing::unusual;
use super::outcome::{Hold, Stop};
use super::placings::{MOST_CARDS, MOST_FOLLOWED, Placing, placings};
use super::program::{Instruction, Matches};
use super::questions::{Question, Reply};
use super::slot::{Identity, kinds};
use super::state::{Address, State};
use super::step::Stepper;
use crate::language::value::Value;
use crate::tricks::natural::Natural;
use std::borrow::Cow;

/// A state that has just rested at the end of a turn does not rest again before a fork of this many branches or fewer.
const MOST_UNMERGED: usize = 16;
/// More hands than this could never be followed.
const MOST_HANDS: usize = 200_000_000;

pub struct Fork<'a> {
    place: usize,
    options: Offer<'a>,
}

enum Offer<'a> {
    /// There is one way on, and it has been taken.
    Ended(Stop),
    Entries {
        variable: usize,
        list: Cow<'a, Value>,
        is_whole_choice: bool,
    },
    Cuts {
        packet: usize,
        cards: usize,
    },
    Replies(Vec<Reply>),
    Hands {
        pool: u16,
        holes: Vec<Address>,
        hands: Hands,
        all: Natural,
    },
    Totals(Box<Totals>),
    Matches {
        matches: &'a Matches,
        board: Board,
        counts: Vec<(usize, Natural)>,
    },
    RiffleCuts {
        packet: usize,
        cards: usize,
    },
    Placings {
        packet: usize,
        followed: Vec<usize>,
        placings: Vec<Placing>,
    },
    OverhandRuns {
        packet: usize,
        counter: usize,
    },
}

impl Fork<'_> {
    pub fn branches(&self) -> usize {
        self.options.count()
    }
}

impl Offer<'_> {
    fn count(&self) -> usize {
        match self {
            Self::Ended(_) => 1,
            Self::Entries { list, .. } => list.entries().map_or(0, <[Value]>::len),
            Self::Cuts { cards, .. } => *cards,
            Self::Replies(replies) => replies.len(),
            Self::Hands { hands, .. } => hands.count(),
            Self::Totals(totals) => totals.hands.len(),
            Self::Matches { counts, .. } => counts.len(),
            Self::RiffleCuts { cards, .. } => cards + 1,
            Self::Placings { placings, .. } => placings.len(),
            Self::OverhandRuns { .. } => 2,
        }
    }
}

impl<'a> Stepper<'a> {
    /// Takes a state from where it rests to where it branches. At the end of a loop, it takes another turn.
    #[inline]
    pub fn open(&mut self, state: &mut State, resting: usize) -> Fork<'a> {
        let program = &self.plan.program;
        let turn = program.loop_start(resting);
        if program.is_free_loop(resting) {
            state.note(|trace| trace.choices.picks.push(1));
        }
        self.has_named = false;
        let (place, hold) = self.advance(state, turn.unwrap_or(resting), turn.is_none());
        let is_cheap = match hold {
            Hold::Question(Question::Card(_)) => true,
            Hold::Choice => matches!(
                program.instructions[place],
                Instruction::Pick { .. } | Instruction::CutAnywhere(_) | Instruction::Overhand { .. }
            ),
            _ => false,
        };
        let is_first = turn.is_none() && place == resting;
        let is_early_in_turn = turn.is_some() && is_cheap && !self.has_named && program.is_inside(place, resting);
        let hold = match is_first || is_early_in_turn {
            true => match self.offer(state, place, hold) {
                Ok(options) if is_first || options.count() <= MOST_UNMERGED => return Fork { place, options },
                Ok(_) => Hold::Choice,
                Err(Hold::Question(question)) if is_first => {
                    return Fork { place, options: self.replies(state, place, question) };
                }
                Err(hold) => hold,
            },
            false => hold,
        };
        Fork { place, options: Offer::Ended(self.stop(state, place, hold)) }
    }

    /// Lets a state go on from the end of a `repeat any times`.
    #[inline]
    pub fn leave(&mut self, state: &mut State, resting: usize) -> Stop {
        state.note(|trace| trace.choices.picks.push(0));
        self.run(state, resting + 1)
    }

    #[inline]
    fn offer(&mut self, state: &mut State, place: usize, hold: Hold) -> Result<Offer<'a>, Hold> {
        let (options, otherwise) = match (hold, &self.plan.program.instructions[place]) {
            (Hold::Question(question), _) => return Ok(self.replies(state, place, question)),
            (Hold::Choice, &Instruction::Pick { variable, options, is_whole_choice }) => (
                Offer::Entries { variable, list: self.list(state, options)?, is_whole_choice },
                if is_whole_choice { Stop::Failed } else { Stop::NoOption },
            ),
            (Hold::Choice, &Instruction::CutAnywhere(packet)) => {
                let packet = self.packet(state, packet)?;
                (Offer::Cuts { packet, cards: state.table.cards(packet).len() }, Stop::Failed)
            }
            (Hold::Choice, &Instruction::RiffleShuffle(packet)) => {
                let packet = self.packet(state, packet)?;
                let (cards, followed) = (state.table.cards(packet).len(), unusual(state.table.cards(packet)));
                return Ok(match followed.len() <= MOST_FOLLOWED && cards <= MOST_CARDS {
                    true => Offer::Placings { packet, placings: placings(cards, &followed), followed },
                    false => Offer::RiffleCuts { packet, cards },
                });
            }
            (Hold::Choice, &Instruction::Overhand { packet, counter, .. }) => {
                return Ok(Offer::OverhandRuns { packet: self.packet(state, packet)?, counter });
            }
            (Hold::Choice, Instruction::Matches(matches)) if let Some(board) = self.board(state, matches) => {
                return Ok(Offer::Matches { matches, counts: board.counts(), board });
            }
            (hold, _) => return Err(hold),
        };
        if options.count() == 0 { Err(Hold::Ends(otherwise)) } else { Ok(options) }
    }

    fn replies(&mut self, state: &mut State, place: usize, question: Question) -> Offer<'a> {
        match question {
            Question::Card(hole) => {
                let twins = match state.slot(hole).identity() {
                    Identity::Shuffled { pool } => self.twins(state, pool, place),
                    _ => None,
                };
                Offer::Replies(state.cards_at(hole, &twins.unwrap_or_default()))
            }
            Question::Place { pool, index } => Offer::Replies(state.places_of(pool, index)),
            Question::Fall { riffle, index } => Offer::Replies(state.falls_of(riffle, index)),
            Question::Guess(cards) => {
                mark("guess");
                Offer::Replies(cards.into_iter().map(Reply::Guessed).collect())
            }
            Question::Hand { .. } if let Some(totals) = self.totals(state, place) => Offer::Totals(totals.into()),
            Question::Hand { pool, holes } => {
                let sizes = Vec::from_iter(kinds(state.pool(pool)).map(<[_]>::len));
                let twins = self.twins(state, pool, place).unwrap_or_else(|| (0..sizes.len()).collect());
                let all = Natural::binomial(state.pool(pool).len(), holes.len());
                match Hands::new(&sizes, &twins, holes.len()).filter(|hands| hands.count() <= MOST_HANDS) {
                    Some(hands) => Offer::Hands { pool, holes, hands, all },
                    None => Offer::Ended(Stop::TooLarge),
                }
            }
        }
    }

    fn twins(&mut self, state: &State, pool: u16, place: usize) -> Option<Vec<usize>> {
        self.symmetry
            .as_mut()
            .filter(|symmetry| symmetry.groups.holds_at[place])
            .map(|symmetry| symmetry.twins(state, pool))
    }

    /// Takes one branch, on the state that was opened or a copy of it, and runs on.
    #[inline]
    pub fn take(&mut self, state: &mut State, &Fork { place, ref options }: &Fork, branch: usize) -> Stop {
        let choose = |state: &mut State, is_whole_choice: bool| {
            state.note(|trace| trace.choices.picks.push(branch));
            if is_whole_choice {
                state.weigh(|weight| weight.divide_chance(&options.count().into()));
            }
        };
        match *options {
            Offer::Ended(ref stop) => return stop.clone(),
            Offer::Replies(ref replies) => {
                state.decide(replies[branch]);
                return self.run(state, place);
            }
            Offer::Hands { pool, ref holes, ref hands, ref all } => {
                mark("hands");
                let (taken, count) = hands.nth(branch);
                state.weigh(|weight| weight.restrict(&count, all));
                state.part_pool(pool, holes, &taken);
                return self.run(state, place);
            }
            Offer::Totals(ref totals) => {
                if let Err(hold) = self.take_total(state, place, totals, branch) {
                    return self.stop(state, place, hold);
                }
            }
            Offer::Matches { matches, ref board, ref counts } => {
                board.take(state, matches, &counts[branch]);
                return self.run(state, matches.skip_to);
            }
            Offer::Entries { variable, ref list, is_whole_choice } => {
                choose(state, is_whole_choice);
                state.variables[variable] = list.entries().unwrap_or_default().get(branch).cloned();
            }
            Offer::Cuts { packet, .. } => {
                choose(state, true);
                state.table.cards_mut(packet).rotate_left(branch);
            }
            Offer::RiffleCuts { packet, .. } => state.riffle_at(packet, branch),
            Offer::Placings { packet, ref followed, ref placings } => {
                state.riffle_to(packet, followed, &placings[branch])
            }
            Offer::OverhandRuns { packet, counter } => state.drop_overhand(packet, counter, branch == 1),
        }
        self.run(state, place + 1)
    }
}
