//! Works out a statement's expressions: on machine words where it can, and otherwise with the plain evaluator.

use super::prepared::{Formula, Setting};
use super::table::{MAX_CARDS, MAX_PILE, ResolvedMove};
use crate::cards::permutation::Permutation;
use crate::language::closures::{Code, Words};
use crate::language::eval::Machine;
use crate::language::packets::{NoPackets, Packets};
use crate::language::script::{Amount, Move, Operand, PacketRef, Receivers, Reported};
use crate::language::source::{Cause, Diagnostic, Span};
use crate::language::tree::Expr;
use crate::language::types::Type;
use crate::language::value::Value;
use crate::words::{commas, count, excerpt};
use num_traits::Signed;
use std::{borrow::Cow, collections::HashMap, mem::discriminant, sync::Arc};

/// An engine's packets, as statements see them. Packets go by their numbers on the table.
pub trait TableView: Packets {
    fn cards_in(&self, packet: usize) -> usize;

    fn cards_in_play(&self) -> usize;

    /// Whether a card has been asked for that is not decided yet.
    fn is_waiting(&self) -> bool;
}

/// Why there is no value.
#[derive(Debug)]
pub enum NoValue {
    Undecided,
    Diagnostic(Box<Diagnostic>),
}

impl From<Diagnostic> for NoValue {
    fn from(fault: Diagnostic) -> Self {
        if fault.cause == Cause::Undecided { Self::Undecided } else { Self::Diagnostic(fault.into()) }
    }
}

impl From<NoValue> for Diagnostic {
    fn from(no_value: NoValue) -> Self {
        match no_value {
            NoValue::Diagnostic(error) => *error,
            NoValue::Undecided => unreachable!("real cards are all decided"),
        }
    }
}

type Evaluated<T> = Result<T, NoValue>;
type Variables = [Option<Value>];

pub struct Evaluator<'a> {
    setting: &'a Setting<'a>,
    words: Words,
    /// Each fixed shuffle, for each size of packet that it has met.
    permutations: HashMap<(Operand, usize), Arc<Permutation>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        Self { setting, words: setting.prepared.words.clone(), permutations: HashMap::new() }
    }

    /// It is borrowed exactly if the formula is steady.
    #[inline(never)]
    pub fn value(
        &mut self,
        operand: Operand,
        variables: &Variables,
        packets: &impl TableView,
    ) -> Evaluated<Cow<'a, Value>> {
        let setting = self.setting;
        let formula = setting.prepared.formula(operand);
        if formula.is_steady {
            return setting.steady(operand).map_or_else(|| self.first_steady(operand), Ok).map(Cow::Borrowed);
        }
        // If a card is undecided, `word` has just found that out.
        match (!packets.is_waiting()).then(|| self.quickly(formula, variables, packets)).flatten() {
            Some(value) => Ok(Cow::Owned(value)),
            None => self.slowly(formula, variables, packets).map(Cow::Owned),
        }
    }

    #[cold]
    fn first_steady(&self, operand: Operand) -> Evaluated<&'a Value> {
        let value =
            plainly(self.setting, &self.setting.prepared.formula(operand).expr, &self.setting.start, &NoPackets)?;
        Ok(self.setting.steady[operand.0].get_or_init(|| value))
    }

    #[inline]
    fn quickly(&mut self, formula: &Formula, variables: &Variables, packets: &impl TableView) -> Option<Value> {
        let compiled = formula.compiled.as_ref()?;
        let word = self.run(formula, &compiled.code, variables, packets)?;
        match &compiled.kind {
            Type::Number => Some(Value::Word(word)),
            Type::Condition => Some(Value::Truth(word != 0)),
            kind => self.words.lists.value(word, kind),
        }
    }

    #[inline(always)]
    fn run(&mut self, formula: &Formula, code: &Code, variables: &Variables, packets: &impl TableView) -> Option<i64> {
        self.words.lists.clear();
        for &slot in &formula.variables {
            self.words.registers[slot] = match variables[slot].as_ref()? {
                Value::Word(word) => *word,
                other => self.words.lists.load(other, &self.setting.prepared.types[slot])?,
            };
        }
        code.run(&mut self.words, packets)
    }

    /// A number or a condition as a machine word, which spares most statements the making of a value. If this gives
    /// None, `value` says why.
    #[inline(always)]
    fn word(&mut self, operand: Operand, kind: &Type, variables: &Variables, packets: &impl TableView) -> Option<i64> {
        let formula = self.setting.prepared.formula(operand);
        if formula.is_steady {
            return self.setting.steady(operand)?.word().filter(|_| matches!(kind, Type::Number));
        }
        let compiled =
            formula.compiled.as_ref().filter(|compiled| discriminant(&compiled.kind) == discriminant(kind))?;
        self.run(formula, &compiled.code, variables, packets)
    }

    /// A value, if it is a number that a word holds.
    #[inline(always)]
    pub fn number(&mut self, operand: Operand, variables: &Variables, packets: &impl TableView) -> Option<i64> {
        self.word(operand, &Type::Number, variables, packets)
    }

    #[inline(never)]
    fn slowly(&self, formula: &Formula, variables: &Variables, packets: &impl TableView) -> Evaluated<Value> {
        if packets.is_waiting() {
            return Err(NoValue::Undecided);
        } else if let Some(&unset) = formula.variables.iter().find(|&&slot| variables[slot].is_none()) {
            let name = excerpt(&self.setting.prepared.trick.variables[unset].text);
            let message = format!("`{name}` has no value yet; give it one on an earlier line, as in `let {name} = 0`");
            return Err(formula.expr.span.error(message).into());
        }
        Ok(plainly(self.setting, &formula.expr, variables, packets)?)
    }

    fn error(&self, operand: Operand, message: String) -> NoValue {
        self.setting.prepared.formula(operand).expr.span.error(message).into()
    }

    #[inline]
    pub fn truth(&mut self, condition: Operand, variables: &Variables, packets: &impl TableView) -> Evaluated<bool> {
        if let Some(word) = self.word(condition, &Type::Condition, variables, packets) {
            return Ok(word != 0);
        }
        self.value(condition, variables, packets)?.truth().map_err(|message| self.error(condition, message))
    }

    /// A value that is sure to be a list.
    pub fn list(
        &mut self,
        list: Operand,
        variables: &Variables,
        packets: &impl TableView,
    ) -> Evaluated<Cow<'a, Value>> {
        let value = self.value(list, variables, packets)?;
        value.entries().map_err(|message| self.error(list, message))?;
        Ok(value)
    }

    /// A number of cards or turns. One that no word holds comes back as the largest that does, which is too many too.
    #[inline]
    pub fn count(&mut self, number: Operand, variables: &Variables, packets: &impl TableView) -> Evaluated<usize> {
        if let Some(count) = self.number(number, variables, packets).and_then(|word| word.try_into().ok()) {
            return Ok(count);
        }
        let word = self.natural(number, variables, packets)?.word();
        Ok(usize::try_from(word.unwrap_or(i64::MAX)).unwrap_or(usize::MAX))
    }

    /// A whole number that is 0 or more.
    pub fn natural(&mut self, number: Operand, variables: &Variables, packets: &impl TableView) -> Evaluated<Value> {
        let value = self.value(number, variables, packets)?;
        if value.integer().map_err(|message| self.error(number, message))?.is_negative() {
            return Err(self.error(number, format!("this comes to {}, but it must be 0 or more", value.brief())));
        }
        Ok(value.into_owned())
    }

    /// A whole number of either sign. One that no word holds comes back as the largest that does.
    #[inline]
    fn integer(&mut self, number: Operand, variables: &Variables, packets: &impl TableView) -> Evaluated<i64> {
        if let Some(word) = self.number(number, variables, packets) {
            return Ok(word);
        }
        let value = self.value(number, variables, packets)?;
        value.integer().map_err(|message| self.error(number, message))?;
        Ok(value.word().unwrap_or(i64::MAX))
    }

    #[inline]
    pub fn packet(&mut self, spot: PacketRef, variables: &Variables, packets: &impl TableView) -> Evaluated<usize> {
        match spot {
            PacketRef::Named(number) => Ok(number),
            PacketRef::Pile(number) => self.pile(number, variables, packets),
        }
    }

    fn pile(&mut self, number: Operand, variables: &Variables, packets: &impl TableView) -> Evaluated<usize> {
        match self.count(number, variables, packets)? {
            pile @ ..=MAX_PILE => Ok(self.setting.prepared.trick.packets.len() + pile),
            pile => {
                Err(self.error(number, format!("this is {}; the limit is {}", commas(pile), count(MAX_PILE, "pile"))))
            }
        }
    }

    /// The packets of a weave or a riffle.
    pub fn two_packets(
        &mut self,
        [from, into]: [PacketRef; 2],
        statement: Span,
        variables: &Variables,
        packets: &impl TableView,
    ) -> Evaluated<[usize; 2]> {
        match [self.packet(from, variables, packets)?, self.packet(into, variables, packets)?] {
            [from, into] if from == into => {
                Err(statement.error("a packet cannot go into itself; first `move` some of its cards to another").into())
            }
            both => Ok(both),
        }
    }

    /// What a `deduce` has hidden, and its clues.
    pub fn sighting(
        &mut self,
        hidden: &Reported,
        clues: &[Reported],
        variables: &Variables,
        packets: &impl TableView,
    ) -> Evaluated<(Value, Vec<Value>)> {
        let mut value = |reported: &Reported| self.value(reported.value, variables, packets).map(Cow::into_owned);
        Ok((value(hidden)?, clues.iter().map(value).collect::<Evaluated<_>>()?))
    }

    #[inline]
    pub fn resolve(
        &mut self,
        handling: &Move,
        statement: Span,
        variables: &Variables,
        packets: &impl TableView,
    ) -> Evaluated<ResolvedMove> {
        let counted = |evaluator: &mut Self, amount: Amount, spot: PacketRef| {
            let packet = evaluator.packet(spot, variables, packets)?;
            let count = amount
                .operand()
                .map_or(Ok(packets.cards_in(packet)), |count| evaluator.count(count, variables, packets));
            count.map(|count| (count, packet))
        };
        Ok(match *handling {
            Move::Lay { packet, cards } => {
                let packet = self.packet(packet, variables, packets)?;
                let values = self.list(cards, variables, packets)?;
                let room = MAX_CARDS - (packets.cards_in_play() - packets.cards_in(packet));
                ResolvedMove::Lay {
                    packet,
                    cards: to_cards(&values, room).map_err(|message| self.error(cards, message))?,
                }
            }
            Move::Block { amount, from, leaves, to, lands } => {
                let (count, from) = counted(self, amount, from)?;
                ResolvedMove::Block { count, from, leaves, to: self.packet(to, variables, packets)?, lands }
            }
            Move::Deal { amount, from, leaves, ref to, lands, turns_each } => {
                let (count, from) = counted(self, amount, from)?;
                ResolvedMove::Deal {
                    count,
                    from,
                    leaves,
                    to: self.receivers(to, variables, packets)?,
                    lands,
                    turns_each,
                }
            }
            Move::Cut { packet, at } => {
                let packet = self.packet(packet, variables, packets)?;
                let at = self.integer(at, variables, packets)?;
                let count = usize::try_from(at.unsigned_abs()).unwrap_or(usize::MAX);
                // A cut of more cards than there are stays too many.
                let from_the_bottom = packets.cards_in(packet).checked_sub(count).filter(|_| at < 0);
                ResolvedMove::Cut { packet, count: from_the_bottom.unwrap_or(count) }
            }
            Move::Turn { packet, amount, edge } => {
                let (count, packet) = counted(self, amount, packet)?;
                ResolvedMove::Turn { packet, count, edge }
            }
            Move::Rearrange { packet, by } => {
                let packet = self.packet(packet, variables, packets)?;
                ResolvedMove::Rearrange { packet, by: self.permutation(by, packets.cards_in(packet))? }
            }
            Move::Weave { from, into } => {
                let [from, into] = self.two_packets([from, into], statement, variables, packets)?;
                ResolvedMove::Weave { from, into }
            }
        })
    }

    fn receivers(
        &mut self,
        receivers: &Receivers,
        variables: &Variables,
        packets: &impl TableView,
    ) -> Evaluated<Vec<usize>> {
        match *receivers {
            Receivers::Packets(ref spots) => spots.iter().map(|&spot| self.packet(spot, variables, packets)).collect(),
            Receivers::Piles(piles) => {
                let first = self.setting.prepared.trick.packets.len() + 1;
                match self.pile(piles, variables, packets)? {
                    last if last < first => Err(self.error(piles, "cards cannot be dealt into 0 piles".to_owned())),
                    last => Ok((first..=last).collect()),
                }
            }
        }
    }

    /// What a function does to numbered cards. It must do the same to them in the opposite order, as `sort` does not.
    fn permutation(&mut self, shuffle: Operand, cards: usize) -> Evaluated<Arc<Permutation>> {
        if let Some(known) = self.permutations.get(&(shuffle, cards)) {
            return Ok(known.clone());
        }
        let prepared = self.setting.prepared;
        let expr = &prepared.formula(shuffle).expr;
        let shuffled = |order: &[u32]| -> Evaluated<Vec<u32>> {
            let mut variables = self.setting.start.clone();
            variables[prepared.trick.spare()] = Value::list(order.iter().map(|&card| i64::from(card))).ok();
            let value = plainly(self.setting, expr, &variables, &NoPackets)?;
            let card = |entry: &Value| entry.word().and_then(|word| word.try_into().ok()).unwrap_or(0);
            Ok(value.entries().unwrap_or_default().iter().map(card).collect())
        };
        let upward: Vec<u32> = (1..=cards as u32).collect();
        let downward: Vec<u32> = (1..=cards as u32).rev().collect();
        let name = excerpt(prepared.source.text(expr.span));
        let refusal = |reason: String| self.error(shuffle, format!("`{name}` is not a fixed shuffle: {reason}"));
        let permutation = Permutation::from_order(&shuffled(&upward)?)
            .filter(|permutation| permutation.cards() == cards)
            .ok_or_else(|| refusal(format!("given `[1..{cards}]`, it does not give back each of them once")))?;
        if permutation.apply(&downward) != shuffled(&downward)? {
            return Err(refusal(format!("what it does depends on the cards. Write `packet deck = {name}(deck)`")));
        }
        Ok(self.permutations.entry((shuffle, cards)).or_insert(permutation.into()).clone())
    }
}

/// The value of any expression of the trick, or of a part that is in no sum or the like, by the plain evaluator.
pub fn plainly(
    setting: &Setting,
    expr: &Expr,
    variables: &Variables,
    packets: &dyn Packets,
) -> Result<Value, Diagnostic> {
    let prepared = setting.prepared;
    let variables = variables[..prepared.types.len()].iter().map(|value| value.clone().unwrap_or(Value::Word(0)));
    Machine::new(prepared.definitions, variables.collect(), prepared.allowed).with_packets(packets).value(expr)
}

fn to_cards(list: &Value, room: usize) -> Result<Vec<i32>, String> {
    let entries = list.entries()?;
    if entries.len() > room {
        let limit = commas(MAX_CARDS);
        return Err(format!("{} would pass the limit of {limit} in play at once", count(entries.len(), "more card")));
    }
    let mut cards = Vec::with_capacity(entries.len());
    for entry in entries {
        let card = entry.word().and_then(|word| i32::try_from(word).ok());
        cards.push(
            card.ok_or_else(|| format!("{} cannot be a card; the limit is a number of 9 digits", entry.brief()))?,
        );
    }
    Ok(cards)
}
