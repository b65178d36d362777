//! The search for a proof. It proposes; the kernel decides.
//!
//! It supposes the opposite of the goal and looks for an absurdity. In each branch it draws the linear conclusions,
//! then tries multiples, remainders and products, and then splits into cases. If a case turns out absurd without its
//! supposition, the other case is skipped. When nothing is left to split on, it goes a depth further into guesses.

mod algebra;
mod branch;
mod cases;
mod ideal;
mod lazy;
mod linear;
mod matching;
mod multiples;
mod normal;
mod numbers;
mod products;
mod remainders;
mod saturate;
mod simplex;
mod unfold;

pub use algebra::{Algebra, Known, Laziness, constant, degree, difference, is_linear, negative};
pub use ideal::Ideal;
pub use remainders::MAX_MODULUS;

use super::logic::{assume, by, clash, conclude, deny};
use crate::kernel::{Fact, Refusal, Rule, Ruled, Sort, Symbol, Term};
use branch::Branch;
use num_bigint::BigInt;

/// The most times in a row that multiples and remainders are tried before the search moves on.
const MAX_ROUNDS: usize = 4;

/// How hard to look.
#[derive(Clone, Copy)]
pub struct Effort {
    pub(super) work: u64,
    pub(super) depth: u8,
}

impl Effort {
    pub const GLANCE: Self = Self { work: 3_000, depth: 0 };
    pub const LIGHT: Self = Self { work: 400_000, depth: 0 };
    pub const FAIR: Self = Self { work: 1_000_000, depth: 1 };
    pub const FULL: Self = Self { work: 6_000_000, depth: 2 };
    /// For many cases, each of which is easy.
    pub const LONG: Self = Self { work: 30_000_000, depth: 2 };

    /// The same work, with no guesses.
    pub fn shallow(self) -> Self {
        Self { depth: 0, ..self }
    }
}

/// A goal from what is known. `hints` are conditions to split on, and remainders by constants whose values to try.
pub fn prove(
    algebra: &mut Algebra,
    goal: &Term,
    known: &[Fact],
    hints: &[Term],
    effort: Effort,
) -> Ruled<Option<Fact>> {
    algebra.work.0 = effort.work;
    let mut search = Search { algebra, depth: effort.depth, witnesses: 0 };
    match search.prove(goal, known, hints) {
        Err(Refusal::TooLarge) => Ok(None),
        result => result,
    }
}

struct Search<'a> {
    algebra: &'a mut Algebra,
    depth: u8,
    /// How many names have been given to values that are known only to exist.
    witnesses: usize,
}

/// What became of a case.
enum Supposed {
    /// It was not shown to be absurd.
    Open,
    /// Its denial has been added to the branch.
    Denied,
    /// The branch is absurd without it.
    Needless(Fact),
}

impl Search<'_> {
    fn prove(&mut self, goal: &Term, known: &[Fact], hints: &[Term]) -> Ruled<Option<Fact>> {
        let mut branch = Branch::default();
        if let Some(proof) = branch.show(self.algebra, goal)? {
            return Ok(Some(proof));
        }
        let share = self.algebra.work.0 / 2;
        if let Some(Some(proof)) =
            self.algebra.within(share, |algebra| multiples::high_congruence(algebra, goal, known))?
        {
            return Ok(Some(proof));
        }
        known.iter().try_for_each(|fact| branch.add(self.algebra, fact, 0))?;
        if let Some(proof) = branch.show(self.algebra, goal)? {
            return Ok(Some(proof));
        }
        branch.add(self.algebra, &assume(&goal.opposite())?, 0)?;
        self.refute(branch, hints)?.map(|absurd| conclude(goal, &absurd)).transpose()
    }

    fn refute(&mut self, mut branch: Branch, mut hints: &[Term]) -> Ruled<Option<Fact>> {
        let mut calculated = None;
        loop {
            let undecided = lazy::evaluate(self.algebra, &mut branch)?;
            let version = branch.version();
            if let Some(absurd) = saturate::saturate(self.algebra, &mut branch)? {
                return Ok(Some(absurd));
            }
            if let Some((exception, generation)) = branch.exceptions.pop() {
                return self.refute_exception(branch, &exception, generation, hints);
            }
            let undecided = match undecided {
                None if self.algebra.laziness.is_some() => lazy::small_quotients(self.algebra, &mut branch)?,
                undecided => undecided,
            };
            let supposed = if self.algebra.laziness.is_some() && (branch.version() != version || branch.is_closed()) {
                continue;
            } else if let Some((case, generation)) = undecided {
                self.suppose(&mut branch, &case, generation, hints)?
            } else if let [hint, later @ ..] = hints {
                hints = later;
                self.follow_hint(&mut branch, hint, hints)?
            } else if calculated != Some((branch.numbers.version, branch.unequal.len(), branch.depth)) {
                let absurd = self.calculate(&mut branch)?;
                calculated = Some((branch.numbers.version, branch.unequal.len(), branch.depth));
                absurd.map_or(Supposed::Denied, Supposed::Needless)
            } else if let Some((case, generation)) = cases::next_case(self.algebra, &mut branch)? {
                self.suppose(&mut branch, &case, generation, hints)?
            } else if branch.depth > 0
                && let Some((term, range)) = cases::next_range(self.algebra, &mut branch)?
            {
                self.try_values(&mut branch, &term, range, hints)?
            } else if branch.depth < self.depth {
                branch.depth += 1;
                continue;
            } else {
                let values = branch.example(self.algebra)?;
                self.algebra.suggestions.push(values);
                Supposed::Open
            };
            match supposed {
                Supposed::Open => return Ok(None),
                Supposed::Denied => {}
                Supposed::Needless(absurd) => return Ok(Some(absurd)),
            }
        }
    }

    /// All that goes beyond linear arithmetic.
    fn calculate(&mut self, branch: &mut Branch) -> Ruled<Option<Fact>> {
        for _ in 0..MAX_ROUNDS {
            let first_version = branch.numbers.version;
            for method in [multiples::find_multiples, remainders::try_remainders, multiples::round] {
                let version = branch.numbers.version;
                method(self.algebra, branch)?;
                if (branch.numbers.version != version || branch.is_closed())
                    && let Some(absurd) = saturate::saturate(self.algebra, branch)?
                {
                    return Ok(Some(absurd));
                }
            }
            if branch.numbers.version == first_version {
                break;
            }
        }
        let share = 100_000 << (2 * branch.depth);
        Ok(self.algebra.within(share, |algebra| products::refute_by_products(algebra, branch))?.flatten())
    }

    fn suppose(&mut self, branch: &mut Branch, case: &Term, generation: u8, hints: &[Term]) -> Ruled<Supposed> {
        self.algebra.spend(20 + branch.version() / 4)?;
        let mut inner = branch.clone();
        inner.add(self.algebra, &assume(case)?, generation)?;
        Ok(match self.refute(inner, hints)? {
            None => Supposed::Open,
            Some(absurd) if !absurd.hypotheses().contains(case) => Supposed::Needless(absurd),
            Some(absurd) => branch.add(self.algebra, &deny(case, &absurd)?, generation).map(|()| Supposed::Denied)?,
        })
    }

    fn follow_hint(&mut self, branch: &mut Branch, hint: &Term, hints: &[Term]) -> Ruled<Supposed> {
        if hint.sort() == Sort::Proposition {
            return self.suppose(branch, hint, 0, hints);
        }
        let Some(modulus) = hint.parts().get(1).and_then(Term::as_integer) else { return Err(Refusal::Mismatch) };
        branch.meet(self.algebra, hint, 0)?;
        self.try_values(branch, hint, [BigInt::ZERO, modulus - 1], hints)
    }

    /// Supposes each value of a range in turn.
    fn try_values(&mut self, branch: &mut Branch, term: &Term, range: [BigInt; 2], hints: &[Term]) -> Ruled<Supposed> {
        let [mut value, high] = range;
        while value <= high {
            if let Some(absurd) = saturate::saturate(self.algebra, branch)? {
                return Ok(Supposed::Needless(absurd));
            }
            match self.suppose(branch, &term.equals(&value.clone().into()), 0, hints)? {
                Supposed::Denied => branch.unequal.pop(),
                settled => return Ok(settled),
            };
            value += 1;
        }
        Ok(Supposed::Denied)
    }

    /// Gives a name to a value for which a universal fact fails.
    fn refute_exception(
        &mut self,
        mut branch: Branch,
        exception: &Fact,
        generation: u8,
        hints: &[Term],
    ) -> Ruled<Option<Fact>> {
        let every = exception.conclusion().opposite();
        let [low, high] = [0, 1].map(|place| every.parts()[place].clone());
        self.witnesses += 1;
        let symbol = Symbol::number(&format!("#witness{}", self.witnesses));
        let witness = symbol.term();
        let claim = every.at(&witness);
        let suppositions = [low.at_most(&witness), witness.at_most(&high), claim.opposite()];
        for supposition in &suppositions {
            branch.add(self.algebra, &assume(supposition)?, generation)?;
        }
        branch.notable.push(witness);
        let Some(absurd) = self.refute(branch, hints)? else { return Ok(None) };
        if !suppositions.iter().any(|supposition| absurd.hypotheses().contains(supposition)) {
            return Ok(Some(absurd));
        }
        let for_all = by(Rule::Generalise { symbol, low, high }, &[&conclude(&claim, &absurd)?])?;
        clash(&for_all, exception).map(Some)
    }
}
