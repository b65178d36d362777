//! A script as a flat list of instructions, so that a place in it is one number.
//!
//! Every loop ends in `Again` or `Freely`, and nothing else jumps backward. So if the states at the lowest place go
//! first, all that will reach a place in one turn of a loop have met there before any of them moves on.

use crate::language::packets::Side;
use crate::language::script::{Move, Operand, PacketRef};
use crate::language::source::Span;
use crate::language::tree::Folding;

pub enum Instruction {
    Make(Move),
    Let {
        variable: usize,
        value: Operand,
    },
    /// A `Let` and a jump if the cards that it reads are decided. If not, the loop that follows finds the value.
    Attempt {
        variable: usize,
        value: Operand,
        skip_to: usize,
    },
    Aggregate(Box<Aggregate>),
    Matches(Matches),
    /// Takes each entry of a list. Unless it is a whole choice, it stands between a `Divide` and a `Multiply`.
    Pick {
        variable: usize,
        options: Operand,
        is_whole_choice: bool,
    },
    /// Divides the chance by the weight of all the options of a choice.
    Divide(Operand),
    /// Drops what was picked unless this holds.
    Keep(Operand),
    /// Multiplies the chance by the weight of what was picked.
    Multiply(Operand),
    CutAnywhere(PacketRef),
    Shuffle(PacketRef),
    Riffle([PacketRef; 2]),
    RiffleShuffle(PacketRef),
    /// One card of an overhand shuffle. `counter` has the cards that have fallen, and the next variable those of the
    /// last run. They lie on top of the rest, in their new order.
    Overhand {
        packet: PacketRef,
        counter: usize,
        exit: usize,
    },
    Show(Operand),
    Given(Operand),
    /// What is hidden, and then the clues.
    Deduce(Vec<Operand>),
    Tally(Operand),
    Unless {
        condition: Operand,
        skip_to: usize,
    },
    Skip(usize),
    /// Sets a counter to a number of turns.
    Count {
        counter: usize,
        times: Operand,
    },
    CountDown {
        counter: usize,
        exit: usize,
    },
    /// Sets a counter to the length of a list, and keeps the list in the next variable unless it is steady.
    Begin {
        counter: usize,
        entries: Operand,
    },
    Next {
        counter: usize,
        entries: Operand,
        variable: usize,
        exit: usize,
    },
    /// The end of a loop's turn. Only a `while` loop may fail to end.
    Again {
        start: usize,
        is_while: bool,
    },
    /// Where a `repeat any times` either takes a turn or goes on.
    Freely {
        start: usize,
        is_outermost: bool,
    },
    Finish,
}

/// A `Let` whose value reads some hands without asking for their order.
pub struct Aggregate {
    pub variable: usize,
    /// As it was written. It has the last word if the other forms have no value.
    pub exact: Operand,
    pub hands: Vec<Hand>,
    /// The same, with each hand read from its variable.
    pub unordered: Operand,
    pub total: Option<Total>,
}

/// A `count`, `all` or `exists` of a test of each place and its card. If it can be counted, the loop after it is skipped.
pub struct Matches {
    pub variable: usize,
    pub folding: Folding,
    pub packet: usize,
    pub places: Operand,
    /// The variables from which the test reads the two.
    pub place: usize,
    pub card: usize,
    pub test: Operand,
    pub skip_to: usize,
}

pub struct Hand {
    pub variable: usize,
    pub packet: PacketRef,
    pub side: Side,
    /// The list of its places.
    pub places: Operand,
}

/// An aggregate that reads only one total of one hand.
pub struct Total {
    pub combination: Combination,
    /// The total of whatever is in the hand's variable.
    pub of_hand: Operand,
    pub variable: usize,
    /// The aggregate's value, with the total read from its variable.
    pub rest: Operand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Combination {
    Sum,
    Least,
    Greatest,
}

impl Combination {
    /// The total of no cards.
    pub fn start(self) -> i64 {
        match self {
            Self::Sum => 0,
            Self::Least => i64::MAX,
            Self::Greatest => i64::MIN,
        }
    }

    /// A total after some more cards of one amount. None if no machine word holds it.
    #[inline]
    pub fn with(self, total: i64, amount: i64, cards: usize) -> Option<i64> {
        match self {
            Self::Sum => total.checked_add(amount.checked_mul(cards as i64)?),
            _ if cards == 0 => Some(total),
            Self::Least => Some(total.min(amount)),
            Self::Greatest => Some(total.max(amount)),
        }
    }
}

/// The places of a packet that a loop over a list reads in one turn.
pub struct Window {
    /// Where the loop ends.
    pub end: usize,
    pub packet: usize,
    /// Lists of places, which depend on the loop's variable and on nothing else that the loop changes.
    pub places: Vec<Operand>,
}

/// Where a `while` loop reads a packet. It is likely to read no place above these again.
pub struct Cursor {
    /// Where the loop ends.
    pub end: usize,
    pub packet: usize,
    pub places: Vec<Operand>,
}

#[derive(Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    /// For each instruction, the statement that it comes from.
    pub spans: Vec<Span>,
    pub windows: Vec<Window>,
    pub cursors: Vec<Cursor>,
}

impl Instruction {
    pub fn operands(&self) -> Vec<Operand> {
        let own = match *self {
            Self::Make(ref handling) => return handling.operands(),
            Self::Deduce(ref values) => return values.clone(),
            Self::Aggregate(ref aggregate) => Some(aggregate.exact),
            Self::Let { value: operand, .. }
            | Self::Attempt { value: operand, .. }
            | Self::Pick { options: operand, .. }
            | Self::Divide(operand)
            | Self::Keep(operand)
            | Self::Multiply(operand)
            | Self::Show(operand)
            | Self::Given(operand)
            | Self::Tally(operand)
            | Self::Unless { condition: operand, .. }
            | Self::Count { times: operand, .. }
            | Self::Begin { entries: operand, .. } => Some(operand),
            // The loop after it reads the same.
            Self::Matches(_)
            | Self::CutAnywhere(_)
            | Self::Shuffle(_)
            | Self::Riffle(_)
            | Self::RiffleShuffle(_)
            | Self::Overhand { .. }
            | Self::Skip(_)
            | Self::CountDown { .. }
            | Self::Next { .. }
            | Self::Again { .. }
            | Self::Freely { .. }
            | Self::Finish => None,
        };
        own.into_iter().chain(self.packets().into_iter().filter_map(PacketRef::operand)).collect()
    }

    /// The packets that it handles, other than the piles of a deal `into` piles.
    pub fn packets(&self) -> Vec<PacketRef> {
        match *self {
            Self::Make(ref handling) => handling.parts().packets,
            Self::Riffle(both) => both.into(),
            Self::CutAnywhere(packet)
            | Self::Shuffle(packet)
            | Self::RiffleShuffle(packet)
            | Self::Overhand { packet, .. } => vec![packet],
            _ => Vec::new(),
        }
    }

    /// The variable that it gives a value, if an expression can read that.
    pub fn sets(&self) -> Option<usize> {
        match *self {
            Self::Aggregate(ref aggregate) => Some(aggregate.variable),
            Self::Let { variable, .. }
            | Self::Attempt { variable, .. }
            | Self::Pick { variable, .. }
            | Self::Next { variable, .. } => Some(variable),
            _ => None,
        }
    }

    pub fn is_mix(&self) -> bool {
        matches!(self, Self::Shuffle(_) | Self::Riffle(_) | Self::RiffleShuffle(_) | Self::Overhand { .. })
    }

    pub fn is_choice(&self) -> bool {
        self.is_mix() || matches!(self, Self::Pick { .. } | Self::CutAnywhere(_) | Self::Freely { .. })
    }
}

impl Program {
    /// The places that can come next.
    pub fn after(&self, place: usize) -> Vec<usize> {
        match self.instructions[place] {
            Instruction::Unless { skip_to: other, .. }
            | Instruction::Attempt { skip_to: other, .. }
            | Instruction::Matches(Matches { skip_to: other, .. })
            | Instruction::Overhand { exit: other, .. }
            | Instruction::CountDown { exit: other, .. }
            | Instruction::Next { exit: other, .. }
            | Instruction::Freely { start: other, .. } => vec![place + 1, other],
            Instruction::Skip(only) | Instruction::Again { start: only, .. } => vec![only],
            Instruction::Finish => Vec::new(),
            _ => vec![place + 1],
        }
    }

    /// For each place, whether it is one of these or can lead to one.
    pub fn leads_to(&self, is_wanted: &dyn Fn(usize) -> bool) -> Vec<bool> {
        let mut leads = Vec::from_iter((0..self.instructions.len()).map(is_wanted));
        loop {
            let known = leads.clone();
            (0..leads.len()).rev().for_each(|place| leads[place] |= self.after(place).iter().any(|&next| leads[next]));
            if leads == known {
                return leads;
            }
        }
    }

    /// The first place of the loop that ends here, if one does.
    pub fn loop_start(&self, place: usize) -> Option<usize> {
        match self.instructions[place] {
            Instruction::Again { start, .. } | Instruction::Freely { start, .. } => Some(start),
            _ => None,
        }
    }

    /// Whether a place is in the loop that ends at another.
    pub fn is_inside(&self, place: usize, end: usize) -> bool {
        self.loop_start(end).is_some_and(|start| (start..=end).contains(&place))
    }

    pub fn is_while_loop(&self, place: usize) -> bool {
        matches!(self.instructions[place], Instruction::Again { is_while: true, .. })
    }

    pub fn is_free_loop(&self, place: usize) -> bool {
        matches!(self.instructions[place], Instruction::Freely { .. })
    }

    pub fn is_outermost_free_loop(&self, place: usize) -> bool {
        matches!(self.instructions[place], Instruction::Freely { is_outermost: true, .. })
    }
}
