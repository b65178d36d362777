//! A short rule about one card, such as `def worth(card) = min(rank(card), 10)`, is worked out once for each card.

use super::code::Code;
use crate::language::builtins::Role;
use crate::language::eval::Machine;
use crate::language::items::Definition;
use crate::language::tree::{Expr, Kind, Operator};
use crate::language::value::Value;
use std::time::Duration;

/// The code that looks up a definition's answer for a real card, and for any other number runs `body`, which is the
/// definition compiled. The number is in a register.
pub(super) fn tabulated(rule: &Expr, register: usize, body: Code, definitions: &[Definition]) -> Code {
    let mut asks_of_card = false;
    let mut is_short = true;
    rule.visit(&mut |part| match &part.kind {
        Kind::Builtin(builtin, _) if builtin.role.asks_of_card() => asks_of_card = true,
        Kind::Builtin(builtin, _) => is_short &= matches!(builtin.role, Role::Min | Role::Max | Role::Abs),
        Kind::Run(_, rest) => is_short &= rest.iter().all(|next| next.operator != Operator::Power),
        Kind::Constant(_) | Kind::Variable(_) | Kind::Chain(..) | Kind::If(_) => {}
        Kind::Not(_) | Kind::All(_) | Kind::Any(_) => {}
        _ => is_short = false,
    });
    let answer = |card: i64| match Machine::new(definitions, vec![card.into()], Duration::MAX).value(rule).ok()? {
        Value::Truth(truth) => Some(truth.into()),
        value => value.word(),
    };
    let Some(answers) =
        (asks_of_card && is_short).then(|| (1..=52).map(answer).collect::<Option<Vec<i64>>>()).flatten()
    else {
        return body;
    };
    Code::node(move |words, packets| match words.registers[register] {
        card @ 1..=52 => Some(answers[card as usize - 1]),
        _ => body.word(words, packets),
    })
}
