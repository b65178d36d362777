//! The whole file: what the words mean, the rules, and then for each claim file its definitions, steps and theorems.

use super::names::distinct_names;
use super::obligations;
use super::replay::Replay;
use super::statement::Statements;
use super::terms::Terms;
use crate::kernel::{Function, Sort, Symbol, Term};
use crate::prover::library::Library;
use crate::prover::proof::Proof;
use crate::prover::standard::{ABS, CONGRUENT, FACTORIAL, MAX, MIN};
use crate::words::join;
use std::collections::HashMap;

#[derive(Default)]
pub struct Script {
    /// The name and the text for each claim file.
    files: Vec<(String, String)>,
    pub theorems: usize,
}

impl Script {
    /// Adds those of a file's proved theorems whose names are wanted. The steps of the ones that they use come too.
    pub fn add(&mut self, file_name: &str, library: &Library, is_wanted: impl Fn(&str) -> bool) {
        let proofs: Vec<&Proof> = library.proofs.values().filter(|proof| is_wanted(proof.id)).collect();
        let tricks = Vec::from_iter(library.tricks.iter().filter(|trick| is_wanted(&trick.id)));
        let definitions = library.translator.definitions;
        let ids = proofs.iter().map(|proof| proof.id).chain(tricks.iter().map(|trick| trick.id.as_str()));
        let names = ids.chain(definitions.iter().map(|own| own.name.as_str()));
        let names = distinct_names(&names.collect::<Vec<_>>());
        let mut statements = Statements::new(definitions, &names[proofs.len() + tricks.len()..]);
        let moves = Vec::from_iter(tricks.iter().flat_map(|trick| &trick.functions));
        let mut functions = function_names(library, &mut statements);
        functions.extend(moves.iter().map(|&function| function.clone()).zip((0..).map(obligations::function_name)));
        let mut replay = Replay::new(Terms::new(functions));
        let moves = obligations::definitions(&mut replay.terms, &moves);
        let mut theorems = String::new();
        for (proof, name) in proofs.iter().zip(&names) {
            let statement = statements.theorem(proof.theorem);
            theorems += &format!("Theorem {name} :\n  {statement}.\nProof. {} Qed.\n\n", bridge(proof, &mut replay));
            for side_condition in &proof.side_conditions {
                replay.lemma(&side_condition.fact, &[]);
            }
        }
        for (trick, name) in tricks.iter().zip(&names[proofs.len()..]) {
            theorems += &obligations::theorem(name, trick, &mut replay);
        }
        let steps = format!("Module Steps.\n{}End Steps.\n\n", replay.text());
        self.files.push((file_name.to_owned(), statements.text + &moves + &steps + &theorems));
        self.theorems += proofs.len() + tricks.len();
    }

    /// If there are several files, each is a module.
    pub fn text(&self) -> String {
        let names = distinct_names(&self.files.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
        let files = self.files.iter().zip(names).map(|((_, text), name)| match self.files.len() {
            1 => text.clone(),
            _ => format!("Module {name}.\n\n{text}End {name}.\n\n"),
        });
        format!("{}\n{}\n{}\n", include_str!("words.v"), include_str!("rules.v"), join(files, "").trim_end())
    }
}

fn function_names(library: &Library, statements: &mut Statements) -> HashMap<Function, String> {
    let standard = [
        (&ABS, "Z.abs"),
        (&MIN, "Z.min"),
        (&MAX, "Z.max"),
        (&CONGRUENT, "Claim.congruent"),
        (&FACTORIAL, "Claim.factorial"),
    ];
    let own = library.translator.functions.iter().map(|(number, function)| {
        let sequences = function.parameters().iter().map(|parameter| parameter.sort != Sort::Number).collect();
        (function.clone(), statements.definition(*number, sequences))
    });
    own.chain(standard.map(|(function, name)| ((*function).clone(), name.to_owned()))).collect()
}

/// Proves the statement that was written from the text, from the fact that the kernel proved.
fn bridge(proof: &Proof, replay: &mut Replay) -> String {
    let fact = proof.opened().expect("a proved theorem can be taken apart");
    let lemma = replay.lemma(&fact, &[]);
    let terms = &mut replay.terms;
    let hypotheses = [&proof.signs[..], &proof.given].concat();
    let mut parameters: Vec<String> = proof.variables.iter().map(|variable| terms.symbol(variable)).collect();
    let is_natural = |variable: &&Symbol| variable.sort == Sort::NaturalSequence;
    let mut assumed: Vec<String> = (0..hypotheses.len()).map(|place| format!("h'{place}")).collect();
    let entry_signs = proof.variables.iter().filter(is_natural).map(|variable| terms.symbol(variable) + "'sign");
    assumed.splice(proof.signs.len()..proof.signs.len(), entry_signs);
    parameters.extend(assumed);
    let decided = |needed: &Term| {
        let place = hypotheses.iter().position(|own| own == needed).expect("the fact rests on the hypotheses alone");
        format!(" (Rules.decided {} h'{place} _)", terms.write(needed))
    };
    let needs = join(fact.hypotheses().iter().map(decided), "");
    let opening = if parameters.is_empty() { String::new() } else { format!("intros {}. ", join(parameters, " ")) };
    let unfolding = if proof.theorem.lets.is_empty() { "" } else { "cbv zeta. " };
    format!(
        "{unfolding}{opening}refine (Rules.affirmed {} (Steps.{lemma}{needs}) _); Rules.agree.",
        terms.write(fact.conclusion())
    )
}
