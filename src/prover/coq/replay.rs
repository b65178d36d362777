//! Derivations as Coq's proofs. A fact that is used once is written where it is used, and any other becomes a lemma.

use super::calculation::Calculations;
use super::laws;
use super::terms::Terms;
use crate::kernel::{Binder, Fact, Form, Rule, Symbol, Term};
use crate::prover::proof::derivation;
use crate::words::join;
use std::collections::{BTreeSet, HashMap};

/// The deepest that one proof nests. A fact with a deeper proof becomes a lemma, which spares Coq's stack.
const MAX_DEPTH: usize = 40;

/// What a fact says: its hypotheses, and its conclusion.
type Sequent = (Vec<Term>, Term);

fn sequent(fact: &Fact) -> Sequent {
    (fact.hypotheses().to_vec(), fact.conclusion().clone())
}

pub fn symbols(fact: &Fact) -> Vec<Symbol> {
    let terms = fact.hypotheses().iter().chain([fact.conclusion()]);
    terms.flat_map(Term::symbols).collect::<BTreeSet<Symbol>>().into_iter().collect()
}

pub struct Replay {
    pub terms: Terms,
    calculations: Calculations,
    /// A hypothesis has one name throughout, so a proof is the same text wherever it stands.
    hypotheses: HashMap<Term, usize>,
    lemmas: HashMap<Sequent, usize>,
    text: String,
}

impl Replay {
    pub fn new(terms: Terms) -> Self {
        Self {
            terms,
            calculations: Calculations::default(),
            hypotheses: HashMap::new(),
            lemmas: HashMap::new(),
            text: String::new(),
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}{}", self.terms.defaults, self.calculations.text, self.text)
    }

    /// Proves a fact as a lemma, and gives that lemma at these values of its symbols. Its hypotheses are still to come.
    pub fn lemma(&mut self, fact: &Fact, values: &[(Symbol, Term)]) -> String {
        if !self.lemmas.contains_key(&sequent(fact)) {
            self.derive(fact);
        }
        format!("f'{}{}", self.lemmas[&sequent(fact)], self.terms.arguments(&symbols(fact), values))
    }

    fn derive(&mut self, whole: &Fact) {
        let facts = derivation(whole);
        let mut uses: HashMap<usize, usize> = HashMap::new();
        facts.iter().flat_map(|fact| fact.premises()).for_each(|used| *uses.entry(used.identity()).or_default() += 1);
        // Each fact's proof and its depth.
        let mut proofs: HashMap<usize, (String, usize)> = HashMap::new();
        for fact in facts {
            let premises: Vec<&(String, usize)> =
                fact.premises().iter().filter_map(|premise| proofs.get(&premise.identity())).collect();
            let depth = premises.iter().map(|(_, depth)| depth + 1).max().unwrap_or(0);
            if !self.lemmas.contains_key(&sequent(fact)) {
                let proof = self.proof(fact, &premises.iter().map(|(proof, _)| proof.as_str()).collect::<Vec<_>>());
                let is_shared = uses.get(&fact.identity()) != Some(&1) && !matches!(fact.rule(), Rule::Assume(_));
                if !is_shared && depth < MAX_DEPTH && fact.identity() != whole.identity() {
                    proofs.insert(fact.identity(), (proof, depth));
                    continue;
                }
                self.state(fact, &proof);
            }
            let hypotheses = join(fact.hypotheses().iter().map(|own| format!(" {}", self.hypothesis(own))), "");
            proofs.insert(fact.identity(), (format!("({}{hypotheses})", self.lemma(fact, &[])), 0));
        }
    }

    fn state(&mut self, fact: &Fact, proof: &str) {
        let number = self.lemmas.len();
        // A lemma that the proof cites may say the very same.
        if *self.lemmas.entry(sequent(fact)).or_insert(number) == number {
            let parameters = self.terms.parameters(&symbols(fact)) + &self.assumptions(fact.hypotheses());
            let claim = self.terms.claim(fact.conclusion());
            self.text += &format!("Lemma f'{number}{parameters} : {claim}.\nProof {proof}.\n");
        }
    }

    fn hypothesis(&mut self, proposition: &Term) -> String {
        let next = self.hypotheses.len();
        format!("h'{}", self.hypotheses.entry(proposition.clone()).or_insert(next))
    }

    /// Hypotheses as parameters, each after a space.
    fn assumptions(&mut self, propositions: &[Term]) -> String {
        join(propositions.iter().map(|own| format!(" ({} : {})", self.hypothesis(own), self.terms.claim(own))), "")
    }

    /// A proof for every value of a symbol that meets two conditions.
    fn for_every(&mut self, symbol: &Symbol, conditions: [Term; 2], proof: &str) -> String {
        let [first, second] = conditions.map(|condition| self.hypothesis(&condition));
        let second = if first == second { "_" } else { &second };
        format!("(fun {} {first} {second} => {proof})", self.terms.symbol(symbol))
    }

    fn proof(&mut self, fact: &Fact, premises: &[&str]) -> String {
        let needs = join(premises.iter().map(|premise| format!(" {premise}")), "");
        match fact.rule() {
            Rule::Assume(proposition) => self.hypothesis(proposition),
            Rule::Contradiction(proposition) => {
                let rule = if *proposition.form() == Form::Not { "deny" } else { "by_contradiction" };
                let subject = self.terms.write(proposition.without_denial().1);
                format!("(Rules.{rule} {subject} (fun {} =>{needs}))", self.hypothesis(&proposition.opposite()))
            }
            Rule::Generalise { symbol, low, high } => {
                let every = Term::over(Binder::Every, symbol, low, high, fact.premises()[0].conclusion());
                let inside = [low.at_most(&symbol.term()), symbol.term().at_most(high)];
                let each = self.for_every(symbol, inside, premises[0]);
                format!("(Rules.generalise {} {each})", self.terms.range_and_body(&every, 0))
            }
            Rule::Instance(values) => format!("({})", self.lemma(&fact.premises()[0], values)),
            Rule::Induction { symbol, start, claim } => format!(
                "(Rules.induct {} {} {} {} {} {})",
                self.terms.write(start),
                self.terms.function(std::slice::from_ref(symbol), claim),
                self.terms.symbol(symbol),
                premises[0],
                self.for_every(symbol, [start.at_most(&symbol.term()), claim.clone()], premises[1]),
                premises[2]
            ),
            Rule::Combine { scale, cofactors, .. } => {
                self.calculations.combine(&mut self.terms, fact, scale, cofactors, &needs)
            }
            Rule::Remainders(_) => self.calculations.remainders(&mut self.terms, fact, &needs),
            Rule::Natural(entry) => {
                let sequence = self.terms.write(&entry.parts()[0]);
                format!("(Rules.natural {} {sequence}'sign)", self.terms.each(entry.parts(), " "))
            }
            Rule::Law(law) => laws::proof(&mut self.terms, law, fact.conclusion(), &needs),
        }
    }
}
