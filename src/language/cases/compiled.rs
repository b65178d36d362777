//! A sweep's expressions, compiled for machine words. Each is None where only the plain evaluator can take it.

use super::batches::Pacing;
use super::query::Cases;
use crate::language::closures::{Code, Compiled, Compiler, WordDomain, Words};
use crate::language::tree::Clause;
use crate::language::types::Type;
use crate::language::typing::Typing;

pub enum WordClause {
    For(WordDomain),
    Where(Code),
    Let(Code),
}

pub struct CompiledCases {
    /// The types of the variables, by slot.
    pub kinds: Vec<Type>,
    pub clauses: Vec<Option<WordClause>>,
    pub shown: Option<Vec<Code>>,
    pub columns: Option<Vec<Compiled>>,
    pub words: Words,
    /// For each clause, how its batches start.
    pub pacings: Vec<Option<Pacing>>,
}

impl CompiledCases {
    /// None if some variable cannot be held in a word.
    pub fn new(cases: &Cases) -> Option<Self> {
        let mut typing = Typing::new(cases.definitions);
        typing.item_clauses(cases.clauses).ok()?;
        let kinds = typing.slots;
        if !kinds.iter().all(Type::is_on_words) {
            return None;
        }
        let mut compiler = Compiler::new(cases.definitions, kinds.len(), cases.allowed);
        let mut clauses = Vec::new();
        let mut slots = 0;
        for clause in cases.clauses {
            let known = &kinds[..slots];
            clauses.push(match clause {
                Clause::For(_, domain) => {
                    compiler.compile_domain(domain, known).map(|(domain, _)| WordClause::For(domain))
                }
                Clause::Where(condition) => compiler.compile(condition, known).map(|test| WordClause::Where(test.code)),
                Clause::Let(_, value) => compiler.compile(value, known).map(|value| WordClause::Let(value.code)),
            });
            slots += usize::from(clause.variable().is_some());
        }
        let shown = cases.shown.iter().map(|test| compiler.compile(test, &kinds).map(|test| test.code)).collect();
        let columns = cases.columns.iter().map(|column| compiler.compile(column, &kinds)).collect();
        let pacing =
            |(place, clause): (usize, &Clause)| matches!(clause, Clause::For(..)).then(|| Pacing::new(cases, place));
        let pacings = cases.clauses.iter().enumerate().map(pacing).collect();
        Some(Self { kinds, clauses, shown, columns, words: compiler.words(), pacings })
    }
}
