//! Says in words why an effect holds or fails, such as `10♣ and K♥: one black, one red`. It tries a few shapes of
//! condition in turn, and for any other it quotes the script.

use super::notation::{Notation, question};
use super::scene::Scene;
use super::wording::Wording;
use crate::cards::names::{self, RANK_WORDS, SUIT_WORDS};
use crate::language::arithmetic::{Operator, operate};
use crate::language::builtins::Role;
use crate::language::packets::Side;
use crate::language::tree::{Clause, Domain, Expr, Fold, Folding, Kind, Link, Part, Relation};
use crate::language::value::Value;
use crate::words::{commas, join, list};

/// The most cards that are told one by one.
const MOST_CARDS: usize = 13;
const SMALL_NUMBERS: [&str; 4] = ["one", "two", "three", "four"];

/// The facts that make a condition true or false, as it `holds` or not.
pub fn facts(wording: &Wording, condition: &Expr, holds: bool, scene: &Scene) -> String {
    let teller = Teller { wording, scene };
    match &condition.kind {
        Kind::All(parts) if holds => join(parts.iter().map(|part| facts(wording, part, true, scene)), "; "),
        Kind::All(parts) if let Some(part) = teller.first_that(parts, false) => facts(wording, part, false, scene),
        Kind::Any(parts) if !holds => join(parts.iter().map(|part| facts(wording, part, false, scene)), "; "),
        Kind::Any(parts) if let Some(part) = teller.first_that(parts, true) => facts(wording, part, true, scene),
        Kind::Not(inner) => facts(wording, inner, !holds, scene),
        _ if let Some(words) = teller.kinds_of_card(condition, holds) => words,
        Kind::Chain(left, links)
            if let [link @ Link { modulus: None, .. }] = &links[..]
                && let Some(words) = teller.comparison(left, link, holds) =>
        {
            words
        }
        Kind::Chain(left, links)
            if let [link] = &links[..]
                && let Some(words) = teller.remainders(left, link) =>
        {
            words
        }
        Kind::Member(card, domain)
            if let Domain::Entries(packet) = &**domain
                && let Some(packet) = wording.packet(packet, Side::Cards, scene) =>
        {
            format!("{} is {}in {packet}", wording.written(card, scene), if holds { "" } else { "not " })
        }
        Kind::Fold(fold) if let Some(words) = teller.one_case(fold, holds) => words,
        _ => format!(
            "`{}` is {}so{}",
            wording.phrase(condition),
            if holds { "" } else { "not " },
            teller.parts(condition)
        ),
    }
}

struct Teller<'t, 'a> {
    wording: &'t Wording<'a>,
    scene: &'t Scene,
}

impl Teller<'_, '_> {
    fn value(&self, expr: &Expr) -> Option<Value> {
        self.wording.evaluate(expr, self.scene)
    }

    fn first_that<'e>(&self, conditions: &'e [Expr], holds: bool) -> Option<&'e Expr> {
        conditions.iter().find(|condition| self.value(condition) == Some(holds.into()))
    }

    /// For a condition that asks one thing of a few cards, and nothing else: the cards, and how many are of each kind.
    fn kinds_of_card(&self, condition: &Expr, holds: bool) -> Option<String> {
        let mut asked = Vec::new();
        self.ask(condition, &mut asked)?;
        let role = asked.first()?.0;
        // That one card is a queen would not say what it should have been.
        let is_too_little = asked.len() == 1 && role != Role::Red && !holds;
        if is_too_little || asked.len() > MOST_CARDS || asked.iter().any(|&(other, _)| other != role) {
            return None;
        }
        let mut kinds: Vec<(&str, usize)> = Vec::new();
        for &(_, card) in &asked {
            let kind = match role {
                Role::Red => ["black", "red"][usize::from(names::is_red(card))],
                Role::Suit => SUIT_WORDS[usize::from(names::suit(card) - 1)].trim_end_matches('s'),
                _ => RANK_WORDS[usize::from(names::rank(card) - 1)],
            };
            match kinds.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, cards)) => *cards += 1,
                None => kinds.push((kind, 1)),
            }
        }
        let noun = |kind: &str, cards: usize| match kind {
            _ if role == Role::Red || cards == 1 => kind.to_owned(),
            "six" => "sixes".to_owned(),
            _ => format!("{kind}s"),
        };
        let some = |&(kind, cards): &(&str, usize)| {
            format!(
                "{} {}",
                SMALL_NUMBERS.get(cards - 1).map_or_else(|| cards.to_string(), ToString::to_string),
                noun(kind, cards)
            )
        };
        let cards = list(asked.iter().map(|&(_, card)| names::name(card)), "and");
        Some(match kinds[..] {
            [(colour, 1)] if role == Role::Red => format!("{cards} is {colour}"),
            [(kind, 1)] => format!("{cards} is {} {kind}", if kind.starts_with(['a', 'e']) { "an" } else { "a" }),
            [(kind, 2)] => format!("{cards}: both {}", noun(kind, 2)),
            [(kind, all)] => format!("{cards}: all {}", noun(kind, all)),
            [_, _, _, _] if role == Role::Suit && asked.len() == 4 => format!("{cards}: one of each suit"),
            _ => format!("{cards}: {}", join(kinds.iter().map(some), ", ")),
        })
    }

    /// Adds each card whose rank, suit or colour an expression asks. None if it depends on anything else.
    fn ask(&self, expr: &Expr, asked: &mut Vec<(Role, u8)>) -> Option<()> {
        let card = |value: &Value| names::numbered(value.word()?).filter(|card| !names::JOKERS.contains(card));
        match &expr.kind {
            _ if let Some((role, of)) = question(expr) => asked.push((role, card(&self.value(of)?)?)),
            Kind::Fold(fold) => {
                let [Clause::For(_, Domain::Entries(cards))] = &fold.clauses[..] else { return None };
                let term = if let Kind::Chain(left, links) = &fold.term.kind
                    && links.iter().all(|link| matches!(link.right.kind, Kind::Constant(_)))
                {
                    left
                } else {
                    &fold.term
                };
                let (role, of) = question(if let Kind::Not(inner) = &term.kind { inner } else { term })?;
                matches!(of.kind, Kind::Variable(slot) if slot == self.scene.variables.len()).then_some(())?;
                for entry in self.value(cards)?.entries().ok()? {
                    asked.push((role, card(entry)?));
                }
            }
            Kind::Constant(_) | Kind::Chain(..) | Kind::Not(_) | Kind::Builtin(..) | Kind::Run(..) | Kind::List(_) => {
                expr.parts().into_iter().try_for_each(|part| self.ask(part, asked))?;
            }
            _ => return None,
        }
        Some(())
    }

    /// A side that is its own value, such as `4` or `card("AS")`, needs no name.
    fn name(&self, side: &Expr, value: &Value) -> Option<String> {
        let phrase = self.wording.phrase(side);
        let is_literal =
            phrase == value.to_string() || phrase.contains(['"', '“', '\'']) && matches!(side.kind, Kind::Constant(_));
        let is_name = phrase.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
        (!is_literal).then(|| {
            self.wording.description(side, self.scene).unwrap_or(if is_name { phrase } else { format!("`{phrase}`") })
        })
    }

    /// For a congruence, or a test of divisibility.
    fn remainders(&self, left: &Expr, link: &Link) -> Option<String> {
        let modulus = self.value(link.modulus.as_ref()?).filter(|modulus| *modulus > Value::Word(0))?;
        let (found, wanted) = (self.value(left)?, self.value(&link.right)?);
        let [first, second] = [&found, &wanted].map(|value| operate(Operator::Remainder, value, &modulus).ok());
        let (first, second, modulus) = (first?, second?, modulus.brief());
        let opening = match self.name(left, &found) {
            Some(subject) => format!("{subject} is {}", found.brief()),
            None => format!("the number is {}", found.brief()),
        };
        if matches!(link.right.kind, Kind::Constant(Value::Word(0))) {
            return Some(format!(
                "{opening}, which is {}a multiple of {modulus}",
                if first == second { "" } else { "not " }
            ));
        }
        let other = match self.name(&link.right, &wanted) {
            Some(other) => format!(" and {other} is {}, which", wanted.brief()),
            None => format!("; it and {}", wanted.brief()),
        };
        let leave = match first == second {
            true => format!("both leave {}", first.brief()),
            false => format!("leave {} and {}", first.brief(), second.brief()),
        };
        Some(format!("{opening}{other} {leave} on division by {modulus}"))
    }

    fn comparison(&self, left: &Expr, link: &Link, holds: bool) -> Option<String> {
        let right = &link.right;
        let (found, wanted) = (self.value(left)?, self.value(right)?);
        let notation =
            [left, right].map(|side| self.wording.notation(side)).into_iter().find(|one| *one != Notation::Plain);
        let write = |value: &Value| notation.clone().unwrap_or_default().write(value);
        let (subject, other) = (self.name(left, &found)?, self.name(right, &wanted));
        let is_long = |value: &Value| value.entries().is_ok_and(|entries| entries.len() > MOST_CARDS);
        let [is, is_not] = if holds { ["", "not "] } else { ["not ", ""] };
        let relation = match link.relation {
            Relation::Equal | Relation::Unequal if is_long(&found) || is_long(&wanted) => {
                let other = other.unwrap_or_else(|| "expected".to_owned());
                let (found, wanted) = (found.entries().ok()?, wanted.entries().ok()?);
                return Some(match (1..).zip(found.iter().zip(wanted)).find(|(_, (one, other))| one != other) {
                    Some((place, (one, two))) => {
                        format!("{subject} has {} at place {place}, where {other} has {}", write(one), write(two))
                    }
                    None if found.len() == wanted.len() => {
                        format!("{subject} is the same as {other}, all {} of them", commas(found.len()))
                    }
                    None => format!("the length of {subject} is {}, not {}", commas(found.len()), commas(wanted.len())),
                });
            }
            Relation::Equal | Relation::Unequal => {
                let opening = format!("{subject} is {}", write(&found));
                return Some(match other {
                    Some(other) if found == wanted => format!("{opening}, the same as {other}"),
                    Some(other) => format!("{opening}, but {other} is {}", write(&wanted)),
                    None if found == wanted => opening,
                    None => format!("{opening}, not {}", write(&wanted)),
                });
            }
            Relation::Less => format!("{is}less than"),
            Relation::Greater => format!("{is}more than"),
            Relation::AtMost => format!("{is_not}more than"),
            Relation::AtLeast => format!("{is_not}less than"),
        };
        let bound = other.map_or_else(|| write(&wanted), |other| format!("{other} ({})", write(&wanted)));
        Some(format!("{subject} is {}, which is {relation} {bound}", write(&found)))
    }

    /// Tells an `all` by its first case, or by the first that fails; and an `exists` that holds by its witness.
    fn one_case(&self, fold: &Fold, holds: bool) -> Option<String> {
        let has_a_case_to_tell = fold.folding == Folding::All || (fold.folding == Folding::Exists && holds);
        let (words, cases) = has_a_case_to_tell.then(|| self.case_words(fold, holds))??;
        let has_more = fold.folding == Folding::All && holds && cases > 1;
        Some(if has_more { format!("{words}; and so on, {} times in all", commas(cases)) } else { words })
    }

    /// The facts of the first case in which the term `holds` or not, and the number of such cases.
    fn case_words(&self, fold: &Fold, holds: bool) -> Option<(String, usize)> {
        let here = |kind: Kind| Expr { kind, span: fold.term.span };
        let first_slot = self.scene.variables.len();
        let names = Vec::from_iter(fold.clauses.iter().filter_map(Clause::variable));
        let test = if holds { fold.term.clone() } else { here(Kind::Not(fold.term.clone().into())) };
        let cases = self.value(&here(Kind::Fold(Box::new(Fold {
            folding: Folding::List,
            clauses: [&fold.clauses[..], &[Clause::Where(test)]].concat(),
            term: here(Kind::List(
                (0..names.len()).map(|own| Part::One(here(Kind::Variable(first_slot + own)))).collect(),
            )),
        }))))?;
        let cases = cases.entries().ok()?;
        let values = cases.first()?.entries().ok()?;
        let mut term = fold.term.clone();
        substitute(&mut term, first_slot, values);
        let words = facts(self.wording, &term, holds, self.scene);
        let case =
            list(names.iter().zip(values).map(|(name, value)| format!("{} = {}", name.text, value.brief())), "and");
        Some((if words.contains('`') { format!("with {case}, {words}") } else { words }, cases.len()))
    }

    /// What the things that a condition compares come to.
    fn parts(&self, condition: &Expr) -> String {
        let mut sides: Vec<String> = Vec::new();
        let mut pending = vec![condition];
        while let Some(part) = pending.pop() {
            let is_compound = matches!(
                part.kind,
                Kind::Chain(..)
                    | Kind::Not(_)
                    | Kind::All(_)
                    | Kind::Any(_)
                    | Kind::Member(..)
                    | Kind::Builtin(..)
                    | Kind::Call(..)
            );
            let phrase = self.wording.phrase(part);
            match self.value(part) {
                Some(Value::Truth(_)) if is_compound => pending.extend(part.parts().into_iter().rev()),
                // The 0 that `|` stands for has no words of its own.
                Some(Value::Word(0)) if matches!(part.kind, Kind::Constant(_)) => {}
                Some(value) if !std::ptr::eq(part, condition) && phrase != value.to_string() => {
                    let side = format!("{phrase} is {}", self.wording.notation(part).write(&value));
                    sides.extend((!sides.contains(&side)).then_some(side));
                }
                _ => {}
            }
        }
        if sides.is_empty() { String::new() } else { format!(", as {}", list(sides, "and")) }
    }
}

/// Puts values in place of the variables from `first_slot` on, and closes up the slots after them.
fn substitute(expr: &mut Expr, first_slot: usize, values: &[Value]) {
    match expr.kind {
        Kind::Variable(slot) if slot >= first_slot => {
            expr.kind = values
                .get(slot - first_slot)
                .map_or_else(|| Kind::Variable(slot - values.len()), |value| Kind::Constant(value.clone()));
        }
        _ => expr.parts_mut().into_iter().for_each(|part| substitute(part, first_slot, values)),
    }
}
