//! Suggests an invariant for a loop that has none. Each guess is written into a copy of the file, and is offered only if
//! the trick is then proved.

use super::discharge::Prover;
use super::obligation::BareLoop;
use super::proof::{Rejection, prove};
use super::trial::{Reach, Trial};
use crate::language::items::Content;
use crate::language::script::Action;
use crate::language::source::Source;
use crate::language::stages;
use crate::prover::Effort;
use crate::sweep::Budget;
use crate::tricks::prepared::Prepared;

/// The most effects that are tried as invariants.
const MAX_EFFECTS: usize = 4;

/// `id` is the trick's name.
pub fn suggest_invariant(prepared: &Prepared, id: &str, rejection: &Rejection) -> Option<String> {
    let Rejection::Unjustified { bare_loop: Some(bare), .. } = rejection else { return None };
    let budget = Budget::starting_now(prepared.allowed);
    let passes = |invariant: &str, test: &dyn Fn(&Prepared) -> bool| {
        let (before, after) = prepared.source.whole().split_at(bare.span.end());
        let source = Source::new("", &format!("{before}\ninvariant {invariant}\n{after}"));
        let Ok(file) = stages::file(&source) else { return false };
        let item = file.items.iter().find(|item| *item.id.text == *id);
        let Some(Content::Trick(trick)) = item.map(|item| &item.content) else { return false };
        budget.check().is_ok() && test(&Prepared::new(trick, &file.definitions, &source, prepared.allowed))
    };
    let is_seen = |prepared: &Prepared| {
        let mut trial = Trial::new(prepared);
        trial.small_sizes(Reach::GLANCE).is_none() && trial.undefined.is_none()
    };
    let is_proved = |prepared: &Prepared| {
        prove(prepared.trick, prepared.definitions, None, &mut Prover::brief(budget), Effort::FAIR).is_ok()
    };
    let seen = Vec::from_iter(guesses(prepared, bare).into_iter().filter(|guess| passes(guess, &is_seen)));
    seen.into_iter().find(|guess| passes(guess, &is_proved))
}

/// The effects themselves, and the plainest patterns that a packet may keep: that some sum of a card, its place, its face
/// and the card as far from the other end is the same all the way down.
fn guesses(prepared: &Prepared, bare: &BareLoop) -> Vec<String> {
    let (trick, source) = (prepared.trick, prepared.source);
    let later = trick.each_statement().filter(|statement| statement.span.start() > bare.span.start());
    let effects = later.filter_map(|statement| match statement.action {
        Action::Show(effect) => Some(source.phrase(trick.operands[effect.0].0.span)),
        _ => None,
    });
    let mut guesses = Vec::from_iter(effects.take(MAX_EFFECTS));
    let i = &free_name(prepared);
    for p in bare.packets.iter().filter_map(|&packet| trick.packets.get(packet)).map(|name| &name.text) {
        let each = |condition: String| format!("all({i} in 1..length({p}), {condition})");
        guesses.push(format!("{p} = reverse({p})"));
        guesses.push(each(format!("{p}[{i}] + {p}[length({p}) + 1 - {i}] = length({p}) + 1")));
        guesses.push(each(format!("{p}[{i}] = {p}[({i} + length({p})/2 - 1) % length({p}) + 1]")));
        for modulus in ["2".to_owned(), format!("length({p})")] {
            for sign in ['-', '+'] {
                guesses.push(each(format!("{p}[{i}] {sign} {i} ≡ {p}[1] {sign} 1 (mod {modulus})")));
            }
        }
        guesses.push(each(format!("faces({p})[{i}] + {p}[{i}] + {i} ≡ faces({p})[1] + {p}[1] + 1 (mod 2)")));
    }
    guesses
}

/// A name for a place that the trick does not use.
fn free_name(prepared: &Prepared) -> String {
    let names = ["i", "j", "place"].map(str::to_owned).into_iter().chain((1..).map(|number| format!("i{number}")));
    let own = || prepared.trick.variables.iter().chain(&prepared.trick.packets);
    names.into_iter().find(|name| own().all(|own| *own.text != **name)).expect("the names never run out")
}
