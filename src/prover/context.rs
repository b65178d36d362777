//! The proof context: the hypotheses and lemmas that a step may use.

use super::logic::{assume, by, conjoin, conjunction, follow, imply};
use super::search::{self, Algebra, Effort};
use crate::kernel::{Fact, Rule, Ruled, Sort, Symbol, Term};

/// A fact with no hypothesis left: it says that its premises imply its conclusion.
#[derive(Clone)]
pub struct Lemma {
    pub premises: Vec<Term>,
    pub conclusion: Term,
    pub fact: Fact,
}

impl Lemma {
    pub fn of(fact: &Fact) -> Ruled<Self> {
        let premises = fact.hypotheses().to_vec();
        let closed = if premises.is_empty() { fact.clone() } else { imply(&premises, fact)? };
        Ok(Self { premises, conclusion: fact.conclusion().clone(), fact: closed })
    }

    /// The conclusion with the premises as open hypotheses. It cites the lemma, so the derivation is not repeated.
    pub fn reopened(&self) -> Ruled<Fact> {
        let fact = by(Rule::Instance(Vec::new()), &[&self.fact])?;
        let premises: Vec<Fact> = self.premises.iter().map(assume).collect::<Ruled<_>>()?;
        if premises.is_empty() { Ok(fact) } else { follow(&fact, &conjoin(&premises)?) }
    }
}

/// A lemma instantiated at some values.
#[derive(Clone)]
pub struct Citation {
    pub lemma: Lemma,
    pub values: Vec<(Symbol, Term)>,
}

impl Citation {
    pub fn fact(&self) -> Ruled<Fact> {
        by(Rule::Instance(self.values.clone()), &[&self.lemma.fact])
    }

    pub fn premises(&self) -> Vec<Term> {
        self.lemma.premises.iter().map(|premise| premise.substitute(&self.values)).collect()
    }

    pub fn mentions(&self, symbol: &Symbol) -> bool {
        conjunction(&self.lemma.premises).and(&self.lemma.conclusion).substitute(&self.values).mentions(symbol)
    }

    /// With a value in place of one of the citing theorem's variables.
    pub fn with(&self, symbol: &Symbol, value: &Term) -> Self {
        let values = self.values.iter().map(|(own, old)| (own.clone(), old.with(symbol, value)));
        // An earlier step is cited with no values, since its variables are the theorem's own.
        let values = values.chain(self.values.is_empty().then(|| (symbol.clone(), value.clone())));
        Self { lemma: self.lemma.clone(), values: values.collect() }
    }
}

#[derive(Clone, Default)]
pub struct Context {
    /// What is given, one part of an `and` at a time, and that each `nat` is at least 0.
    pub hypotheses: Vec<Term>,
    /// The steps of the theorems that it is `using`.
    pub used: Vec<Citation>,
    /// Its own steps so far.
    pub steps: Vec<Citation>,
    /// What each `by cases on` names.
    pub cases: Vec<Term>,
}

impl Context {
    pub fn prove(&self, algebra: &mut Algebra, goal: &Term, effort: Effort) -> Ruled<Option<Fact>> {
        let hypotheses = self.hypotheses.iter().map(assume);
        let known: Vec<Fact> =
            hypotheses.chain(self.used.iter().chain(&self.steps).map(Citation::fact)).collect::<Ruled<_>>()?;
        search::prove(algebra, goal, &known, &self.cases, effort)
    }

    /// Whether a hypothesis says more of a variable than its sign.
    pub fn constrains(&self, symbol: &Symbol) -> bool {
        self.hypotheses.iter().any(|hypothesis| !is_simple(hypothesis) && hypothesis.mentions(symbol))
    }

    /// The hypotheses alone.
    pub fn given(&self) -> Self {
        Self { hypotheses: self.hypotheses.clone(), ..Self::default() }
    }

    /// The context at a value of a variable. The hypotheses that mention the variable are left out.
    pub fn with(&self, symbol: &Symbol, value: &Term) -> Self {
        let at_value = |citations: &[Citation]| citations.iter().map(|citation| citation.with(symbol, value)).collect();
        Self {
            hypotheses: self.hypotheses.iter().filter(|hypothesis| !hypothesis.mentions(symbol)).cloned().collect(),
            used: at_value(&self.used),
            steps: at_value(&self.steps),
            cases: self.cases.iter().map(|case| case.with(symbol, value)).collect(),
        }
    }

    /// Smaller contexts, in case something that is known leads the search astray: with as little as can be, and then
    /// without each thing in turn.
    pub fn reduced(&self) -> Vec<Self> {
        let signs = self.hypotheses.iter().filter(|hypothesis| is_simple(hypothesis)).cloned().collect();
        let bare = Self { hypotheses: signs, cases: self.cases.clone(), ..Self::default() };
        let mut contexts = vec![bare, Self { steps: Vec::new(), ..self.clone() }];
        let mut without = |count: usize, remove: &dyn Fn(&mut Self, usize)| {
            for place in (0..count).rev() {
                contexts.push(self.clone());
                contexts.last_mut().into_iter().for_each(|context| remove(context, place));
            }
        };
        without(self.hypotheses.len(), &|context, place| drop(context.hypotheses.remove(place)));
        without(self.steps.len(), &|context, place| drop(context.steps.remove(place)));
        without(self.used.len(), &|context, place| drop(context.used.remove(place)));
        without(self.cases.len(), &|context, place| drop(context.cases.remove(place)));
        contexts
    }

    /// The cases that are conditions on a variable.
    pub fn conditions_on(&self, symbol: &Symbol) -> impl Iterator<Item = &Term> {
        self.cases.iter().filter(|case| case.sort() == Sort::Proposition && case.mentions(symbol))
    }
}

/// Whether it only compares a variable with a number or another variable.
fn is_simple(hypothesis: &Term) -> bool {
    hypothesis.parts().len() == 2 && hypothesis.parts().iter().all(|side| side.parts().is_empty())
}
