//! How the values of an item are written for people: `9♥` for 22, and `black red` for a list of colours.

use crate::cards::names;
use crate::language::builtins::Role;
use crate::language::items::{Body, Definition, Trick};
use crate::language::packets::Side;
use crate::language::script::Purpose;
use crate::language::source::Span;
use crate::language::tree::{Clause, Expr, Folding, Kind, PacketName, Part};
use crate::language::typing::CardTypes;
use crate::language::value::Value;
use crate::words::{count, join};

/// A longer list is written by its two ends.
const MOST_WRITTEN: usize = 60;
const AT_EACH_END: usize = 5;
/// How many variables and definitions are followed to see what a value stands for.
const MOST_FOLLOWED: usize = 8;

/// It applies to a value, or to each entry of a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Plain,
    Card,
    /// A word for each of a few values.
    Words(Vec<(Value, &'static str)>),
    /// One for each place in a list of unlike things.
    Each(Vec<Notation>),
}

impl Notation {
    pub fn write(&self, value: &Value) -> String {
        let entries = |value: &Value| -> Option<Vec<String>> {
            let notation = |place: usize| if let Self::Each(each) = self { each.get(place) } else { Some(self) };
            value.entries().ok()?.iter().enumerate().map(|(place, entry)| Some(notation(place)?.write(entry))).collect()
        };
        match self {
            Self::Plain => value.brief(),
            Self::Card if let Some(card) = value.word().and_then(names::numbered) => names::name(card),
            Self::Words(words) if let Some((_, word)) = words.iter().find(|(known, _)| known == value) => {
                (*word).to_owned()
            }
            _ => entries(value).map_or_else(|| value.brief(), |entries| self.listed(&entries)),
        }
    }

    fn listed(&self, entries: &[String]) -> String {
        let between =
            if matches!(self, Self::Each(_)) || entries.iter().any(|entry| entry.contains(' ')) { ", " } else { " " };
        match entries.len() {
            0 => "none".to_owned(),
            1..=MOST_WRITTEN => entries.join(between),
            length => {
                let [head, tail] =
                    [&entries[..AT_EACH_END], &entries[length - AT_EACH_END..]].map(|end| join(end, between));
                format!("{head} … {tail} ({})", count(length, "value"))
            }
        }
    }

    fn of_pair(values: [impl Into<Value>; 2], words: [&'static str; 2]) -> Self {
        Self::Words(values.map(Into::into).into_iter().zip(words).collect())
    }

    fn word_for(&self, value: bool) -> Option<&'static str> {
        let Self::Words(words) = self else { return None };
        words.iter().find(|(known, _)| *known == Value::Truth(value)).map(|&(_, word)| word)
    }
}

/// Finds the notation for each expression of one item.
pub struct Notations<'a> {
    cards: CardTypes<'a>,
    /// A trick's expressions. Other items have none.
    operands: &'a [(Expr, Purpose)],
    definitions: &'a [Definition],
}

impl<'a> Notations<'a> {
    pub fn new(cards: CardTypes<'a>, trick: &'a Trick, definitions: &'a [Definition]) -> Self {
        Self { cards, operands: &trick.operands, definitions }
    }

    /// For a claim or a table. `text` is the whole file.
    pub fn of_clauses(definitions: &'a [Definition], text: &'a str, clauses: &[Clause]) -> Self {
        Self { cards: CardTypes::of_clauses(definitions, text, clauses), operands: &[], definitions }
    }

    /// `expr` sees only the item's own variables.
    pub fn of(&self, expr: &Expr) -> Notation {
        if self.cards.holds_cards(expr) || matches!(expr.kind, Kind::Variable(slot) if self.is_used_as_card(slot)) {
            return Notation::Card;
        }
        let one = |part: &Part| if let Part::One(entry) = part { Some(self.of(entry)) } else { None };
        match &expr.kind {
            Kind::List(parts) if let Some(each) = parts.iter().map(one).collect::<Option<Vec<_>>>() => {
                if each.windows(2).all(|pair| pair[0] == pair[1]) {
                    each.into_iter().next().unwrap_or_default()
                } else {
                    Notation::Each(each)
                }
            }
            _ => self.in_words(expr, true, MOST_FOLLOWED),
        }
    }

    pub fn of_variable(&self, slot: usize) -> Notation {
        self.of(&Expr { kind: Kind::Variable(slot), span: Span::default() })
    }

    /// A number is a card, wherever it came from, if the trick lays it as one, or asks for its rank, suit or colour.
    fn is_used_as_card(&self, slot: usize) -> bool {
        let is_it = |expr: &Expr| matches!(expr.kind, Kind::Variable(found) if found == slot);
        let holds_cards =
            |span| self.cards.holds_cards(&Expr { kind: Kind::Packet(PacketName::Named(0), Side::Cards), span });
        self.operands.iter().any(|(operand, purpose)| {
            let mut is_used = matches!((&operand.kind, purpose), (Kind::List(parts), Purpose::Cards)
                if parts.iter().any(|part| matches!(part, Part::One(card) if is_it(card))) && holds_cards(operand.span));
            operand.visit(&mut |part| is_used |= question(part).is_some_and(|(_, card)| is_it(card)));
            is_used
        })
    }

    /// Colours, suits and faces. Inside a definition, a slot is not one of the trick's.
    fn in_words(&self, expr: &Expr, is_in_trick: bool, steps: usize) -> Notation {
        let inner = |part: &Expr| self.in_words(part, is_in_trick, steps);
        match &expr.kind {
            Kind::Packet(_, Side::Faces) => Notation::of_pair([1i64, 0], ["face up", "face down"]),
            Kind::Builtin(builtin, arguments) => match builtin.role {
                Role::Red => Notation::of_pair([true, false], ["red", "black"]),
                Role::Suit => Notation::Words((1..).map(Value::Word).zip(names::SUIT_WORDS).collect()),
                Role::First | Role::Last | Role::Reverse | Role::Sort | Role::Distinct | Role::Cut => {
                    inner(&arguments[0])
                }
                _ => Notation::Plain,
            },
            Kind::Index(_) | Kind::Slice(..) => inner(expr.parts()[0]),
            Kind::Fold(fold) if fold.folding == Folding::List => inner(&fold.term),
            Kind::Not(condition) => relabelled(&inner(condition), [false, true].map(Value::Truth)),
            // A list holds no conditions, so colours go into one as 1 and 0.
            Kind::If(parts)
                if let [Kind::Constant(then @ Value::Word(0 | 1)), Kind::Constant(other @ Value::Word(0 | 1))] =
                    [&parts[1].kind, &parts[2].kind]
                    && then != other =>
            {
                relabelled(&inner(&parts[0]), [then.clone(), other.clone()])
            }
            Kind::Call(number, _) if let (Body::Plain(body), 1..) = (&self.definitions[*number].body, steps) => {
                self.in_words(body, false, steps - 1)
            }
            Kind::Variable(slot) if is_in_trick && steps > 0 => {
                let sets = |purpose: &Purpose| [Purpose::Value(*slot), Purpose::Entries(*slot)].contains(purpose);
                let mut values = self.operands.iter().filter(|(_, purpose)| sets(purpose));
                match (values.next(), values.next()) {
                    (Some((only, _)), None) => self.in_words(only, true, steps - 1),
                    _ => Notation::Plain,
                }
            }
            _ => Notation::Plain,
        }
    }
}

/// The words for a condition that holds and one that does not, given to these two values.
fn relabelled(condition: &Notation, values: [Value; 2]) -> Notation {
    let words = condition.word_for(true).zip(condition.word_for(false));
    words.map_or(Notation::Plain, |words| Notation::of_pair(values, words.into()))
}

/// What a call asks of a card, and the card, if it asks for its rank, suit or colour.
pub fn question(expr: &Expr) -> Option<(Role, &Expr)> {
    match &expr.kind {
        Kind::Builtin(builtin, card) if builtin.role.asks_of_card() => Some((builtin.role, &card[0])),
        _ => None,
    }
}
