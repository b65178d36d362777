//! The obligations of a trick that is proved for every size, as one theorem. They are written from the kernel's terms, so
//! Coq checks that they are true, and not that they say what the script does.

use super::replay::{Replay, symbols};
use super::terms::Terms;
use crate::kernel::{Fact, Function, Recipe};
use crate::prover::solver::ProvedObligations;
use crate::words::join;

/// The functions that give the cards and their places after each move.
pub fn definitions(terms: &mut Terms, functions: &[&Function]) -> String {
    let definition = |(number, function): (usize, &&Function)| {
        let Recipe::Plain(body) = function.recipe() else { unreachable!("a move is not a recursion") };
        format!(
            "Definition {}{} := {}.\n",
            function_name(number),
            terms.parameters(function.parameters()),
            terms.write(body)
        )
    };
    join(functions.iter().enumerate().map(definition), "")
}

pub fn function_name(number: usize) -> String {
    format!("move'{number}")
}

pub fn theorem(name: &str, trick: &ProvedObligations, replay: &mut Replay) -> String {
    let (mut statements, mut proofs) = (Vec::new(), Vec::new());
    for (words, fact) in &trick.facts {
        statements.push(format!("  (* {words} *)\n  ({})", statement(fact, &mut replay.terms)));
        let lemma = replay.lemma(fact, &[]);
        let intros = join(symbols(fact).iter().map(|symbol| format!("intro {}; ", replay.terms.symbol(symbol))), "");
        proofs.push(format!("  split. {{ {intros}exact (Steps.{lemma}). }}\n"));
    }
    statements.push("  True".to_owned());
    format!("Theorem {name} :\n{}.\nProof.\n{}  exact I.\nQed.\n\n", join(statements, " /\\\n"), join(proofs, ""))
}

fn statement(fact: &Fact, terms: &mut Terms) -> String {
    let parameters = terms.parameters(&symbols(fact));
    let opening = if parameters.is_empty() { String::new() } else { format!("forall{parameters}, ") };
    opening + &join(fact.hypotheses().iter().chain([fact.conclusion()]).map(|own| terms.claim(own)), " -> ")
}
