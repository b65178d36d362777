//! What the search or a sample found for a trick.

use super::listing::Listing;
use super::verdict::Verdict;
use crate::arith::signed_gcd;
use crate::language::assignment::Assignment;
use crate::language::fraction::Fraction;
use crate::language::likelihood::Likelihood;
use crate::language::value::Value;
use crate::sizes::Rule;
use crate::tricks::findings::Findings;
use crate::tricks::notation::Notation;
use crate::tricks::story::Story;
use num_bigint::BigInt;
use num_traits::{One, Zero};

pub struct TrickResult {
    /// One for each case of its `for` line, or one with no variables if it has no such line.
    pub cases: Vec<TrickCase>,
    /// How many more there were, in which a `given` left out every performance.
    pub vacuous: usize,
    pub has_for_line: bool,
    pub has_show: bool,
    pub has_deduce: bool,
    pub has_tally: bool,
    /// How the tally's values are written for people.
    pub tally_notation: Notation,
    pub sample: Option<Sample>,
    /// The variables of the first case that fails, and the choices that make it fail.
    pub counterexample: Option<Assignment>,
    /// The failing performance, two that a `deduce` cannot tell apart, or else one at random.
    pub stories: Vec<Story>,
    /// Whether it works in each case, if it has a `for` line and its own table is its tally.
    pub outcomes: Option<Listing>,
    /// What tells the cases in which it works from the others.
    pub rule: Option<Rule>,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub performances: u64,
    pub seed: u64,
}

pub struct TrickCase {
    pub variables: Assignment,
    /// Those that head its rows: not those of a `let`.
    pub leading: Assignment,
    pub findings: Findings,
}

impl TrickResult {
    pub fn verdict(&self) -> Verdict {
        match self.first_failing() {
            _ if self.cases.is_empty() => Verdict::Skipped,
            Some(_) => Verdict::Refuted,
            None if self.sample.is_some() => Verdict::Sampled,
            None => Verdict::Holds,
        }
    }

    pub fn first_failing(&self) -> Option<&TrickCase> {
        self.cases.iter().find(|case| !case.works())
    }

    /// The one case of a trick with no `for` line.
    pub fn only_case(&self) -> Option<&TrickCase> {
        self.cases.first().filter(|_| !self.has_for_line)
    }

    /// Whether it only counts, and claims no effect that could work or fail.
    pub fn is_only_a_tally(&self) -> bool {
        self.has_tally && !self.has_show && !self.has_deduce && self.first_failing().is_none()
    }
}

impl TrickCase {
    pub fn works(&self) -> bool {
        self.findings.violation.is_none()
    }

    pub fn row(&self, found: [Value; 2]) -> Vec<Value> {
        self.leading.iter().map(|(_, value)| value.clone()).chain(found).collect()
    }

    pub fn tally_rows(&self) -> impl Iterator<Item = Vec<Value>> {
        self.findings.tally.iter().map(|(value, chance)| self.row([value.clone(), chance.clone().into()]))
    }

    /// Whether the chances in its tally are known, and add up to less than 1.
    pub fn is_tally_partial(&self) -> bool {
        self.tallied_share().is_some_and(|share| share.numerator() < share.denominator())
    }

    /// The mean over the performances that reach the tally. None unless it has numbers, and their chances are known.
    pub fn mean(&self) -> Option<Fraction> {
        let sum = weighted_sum(&self.findings.tally, &|value| Some(value.fraction().ok()?.into_owned()))?;
        Some(sum.times(&self.tallied_share()?.reciprocal()?))
    }

    fn tallied_share(&self) -> Option<Fraction> {
        weighted_sum(&self.findings.tally, &|_| Some(BigInt::one().into()))
    }
}

/// The sum of `number` times chance. It is kept over the least common denominator, and cancelled only at the end.
fn weighted_sum(tally: &[(Value, Likelihood)], number: &dyn Fn(&Value) -> Option<Fraction>) -> Option<Fraction> {
    let mut sum = BigInt::zero();
    let mut common = BigInt::one();
    for (value, chance) in tally {
        let number = number(value)?;
        let [above, below] = chance.parts()?.map(|part| BigInt::from(part.clone()));
        let below = below * number.denominator();
        let missing = &below / signed_gcd(&common, &below);
        common *= &missing;
        sum = sum * missing + &common / below * above * number.numerator();
    }
    Some(Fraction::from(sum).times(&Fraction::from(common).reciprocal()?))
}
