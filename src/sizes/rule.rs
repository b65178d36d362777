//! Looks for the rule behind the cases in which a trick with a `for` line works, and tries to prove it.
//!
//! The rule is a few alternatives, each of one or two simple conditions, found by greedy set cover.

use super::discharge::Prover;
use super::proof::prove;
use super::translation::terms::{add, all, any, at_most, equal, int, multiply, not, remainder};
use crate::kernel::{Symbol, Term};
use crate::prover::Effort;
use crate::sweep::Budget;
use crate::tricks::prepared::Prepared;
use crate::words::join;
use num_bigint::BigUint;
use num_traits::Zero;
use std::collections::{BTreeSet, HashSet};
use std::fmt;

const MAX_VARIABLES: usize = 3;
const MAX_CASES: usize = 5_000;
const MAX_ALTERNATIVES: usize = 3;
/// The fewest cases that a condition must explain, and that must fail. Fewer could be chance.
const MIN_EVIDENCE: u64 = 3;
/// The greatest factor, constant and modulus in a condition, and the most values of one variable that may be a bound.
const MAX_FACTOR: i64 = 4;
const MAX_CONSTANT: i64 = 3;
const MAX_MODULUS: i64 = 6;
const MAX_BOUNDS: usize = 64;

/// When a trick works. It fits every case that was tried.
#[derive(Clone, Debug)]
pub struct Rule {
    names: Vec<String>,
    alternatives: Vec<Vec<Condition>>,
    /// Whether the trick is proved to work whenever the rule holds, however large the values. That it fails otherwise is
    /// only ever seen.
    pub is_proved: bool,
}

/// Variables go by their numbers.
#[derive(Clone, Copy, Debug)]
enum Condition {
    /// The variable is at most, equal to or at least factor·other + constant.
    Compared {
        variable: usize,
        sign: Sign,
        factor: i64,
        other: usize,
        constant: i64,
    },
    Leaves {
        variable: usize,
        modulus: i64,
        rest: i64,
        is_denied: bool,
    },
    Divides {
        divisor: usize,
        variable: usize,
    },
}

#[derive(Clone, Copy, Debug)]
enum Sign {
    AtMost,
    Equal,
    AtLeast,
}

impl Condition {
    fn holds(self, values: &[i64]) -> bool {
        match self {
            Self::Compared { variable, sign, factor, other, constant } => {
                let order = i128::from(values[variable])
                    .cmp(&(i128::from(factor) * i128::from(values[other]) + i128::from(constant)));
                [order.is_le(), order.is_eq(), order.is_ge()][sign as usize]
            }
            Self::Leaves { variable, modulus, rest, is_denied } => {
                (values[variable].rem_euclid(modulus) == rest) != is_denied
            }
            Self::Divides { divisor, variable } => values[variable].checked_rem(values[divisor]) == Some(0),
        }
    }

    fn term(self, variables: &[Term]) -> Term {
        match self {
            Self::Compared { variable, sign, factor, other, constant } => {
                let (own, bound) =
                    (&variables[variable], &add(&multiply(&int(factor), &variables[other]), &int(constant)));
                [at_most(own, bound), equal(own, bound), at_most(bound, own)][sign as usize].clone()
            }
            Self::Leaves { variable, modulus, rest, is_denied } => {
                let leaves = equal(&remainder(&variables[variable], &int(modulus)), &int(rest));
                if is_denied { not(&leaves) } else { leaves }
            }
            Self::Divides { divisor, variable } => {
                equal(&remainder(&variables[variable], &variables[divisor]), &int(0))
            }
        }
    }

    fn words(self, names: &[String]) -> String {
        match self {
            Self::Compared { variable, sign, factor, other, constant } => {
                let multiple = if factor == 1 { names[other].clone() } else { format!("{factor}·{}", names[other]) };
                let bound = match constant {
                    _ if factor == 0 => constant.to_string(),
                    0 => multiple,
                    _ => format!("{multiple} {} {}", if constant > 0 { '+' } else { '−' }, constant.abs()),
                };
                format!("{} {} {bound}", names[variable], ['≤', '=', '≥'][sign as usize])
            }
            Self::Leaves { variable, modulus, rest, is_denied } => match (&names[variable], modulus, rest, is_denied) {
                (name, 2, _, _) => format!("{name} is {}", if (rest == 0) != is_denied { "even" } else { "odd" }),
                (name, _, 0, _) => format!("{name} is {}a multiple of {modulus}", if is_denied { "not " } else { "" }),
                (name, _, _, false) => format!("{name} leaves {rest} on division by {modulus}"),
                (name, _, _, true) => format!("{name} does not leave {rest} on division by {modulus}"),
            },
            Self::Divides { divisor, variable } => format!("{} is a multiple of {}", names[variable], names[divisor]),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let both = |conditions: &Vec<Condition>| join(conditions.iter().map(|own| own.words(&self.names)), " and ");
        let between = if self.alternatives.iter().all(|conditions| conditions.len() == 1) { " or " } else { ", or " };
        f.write_str(&join(self.alternatives.iter().map(both), between))
    }
}

/// The conditions that may be in a rule, the simplest first.
fn conditions(cases: &[(Vec<i64>, bool)]) -> Vec<Condition> {
    let variables = || 0..cases[0].0.len();
    let pairs =
        || variables().flat_map(|own| variables().filter(move |other| *other != own).map(move |other| (own, other)));
    let signs = [Sign::Equal, Sign::AtMost, Sign::AtLeast];
    let mut conditions = Vec::new();
    for constant in (0..=MAX_CONSTANT).flat_map(|size| [size, -size]) {
        for (factor, (variable, other)) in (1..=MAX_FACTOR).flat_map(|factor| pairs().map(move |pair| (factor, pair))) {
            conditions.extend(signs.map(|sign| Condition::Compared { variable, sign, factor, other, constant }));
        }
    }
    conditions.extend(pairs().map(|(variable, divisor)| Condition::Divides { divisor, variable }));
    for variable in variables() {
        for constant in
            BTreeSet::from_iter(cases.iter().map(|(values, _)| values[variable])).into_iter().take(MAX_BOUNDS)
        {
            conditions.extend(signs.map(|sign| Condition::Compared {
                variable,
                sign,
                factor: 0,
                other: variable,
                constant,
            }));
        }
    }
    for (modulus, is_denied) in (2..=MAX_MODULUS).flat_map(|modulus| [(modulus, false), (modulus, true)]) {
        for variable in variables() {
            conditions.extend((0..modulus).map(|rest| Condition::Leaves { variable, modulus, rest, is_denied }));
        }
    }
    conditions
}

/// A case's values, and whether the trick works.
type Case = (Vec<i64>, bool);

fn cover(cases: &[Case]) -> Option<Vec<Vec<Condition>>> {
    let set = |is_in: &dyn Fn(&Case) -> bool| {
        let mut set = BigUint::ZERO;
        cases.iter().zip(0..).filter(|(case, _)| is_in(case)).for_each(|(_, bit)| set.set_bit(bit, true));
        set
    };
    let [mut unexplained, failing] = [true, false].map(|works| set(&|case| case.1 == works));
    if failing.count_ones() < MIN_EVIDENCE {
        return None;
    }
    let mut seen = HashSet::new();
    let sets = conditions(cases).into_iter().map(|own| (own, set(&|case| own.holds(&case.0))));
    let sets = sets.filter(|(_, set)| (set & &unexplained).count_ones() >= MIN_EVIDENCE && seen.insert(set.clone()));
    let (safe, unsafe_alone): (Vec<_>, Vec<_>) = sets.partition(|(_, set)| (set & &failing).is_zero());
    let mut candidates = Vec::from_iter(safe.into_iter().map(|(own, set)| (vec![own], set)));
    for (place, (second, set)) in unsafe_alone.iter().enumerate() {
        let failures = set & &failing;
        let apart = unsafe_alone[..place].iter().filter(|(_, other)| (other & &failures).is_zero());
        candidates.extend(apart.map(|(first, other)| (vec![*first, *second], set & other)));
    }
    let mut alternatives = Vec::new();
    while !unexplained.is_zero() {
        let explained = |set: &BigUint| (set & &unexplained).count_ones();
        let (conditions, set) = candidates.iter().rev().max_by_key(|(_, set)| explained(set))?;
        if alternatives.len() == MAX_ALTERNATIVES || explained(set) < MIN_EVIDENCE + conditions.len() as u64 - 1 {
            return None;
        }
        alternatives.push(conditions.clone());
        unexplained ^= &unexplained & set;
    }
    (!alternatives.is_empty()).then_some(alternatives)
}

/// Each case has the values of the variables of these names, and whether the trick works.
pub fn rule(prepared: &Prepared, names: &[String], cases: &[(Vec<i64>, bool)]) -> Option<Rule> {
    if !(1..=MAX_VARIABLES).contains(&names.len()) || !(1..=MAX_CASES).contains(&cases.len()) {
        return None;
    }
    let alternatives = cover(cases)?;
    // A list of the cases says as much as bounds on one variable do.
    let is_bounded = |own: &Condition| matches!(own, Condition::Compared { sign: Sign::AtMost | Sign::Equal, .. });
    if names.len() == 1 && alternatives.iter().all(|conditions| conditions.iter().any(is_bounded)) {
        return None;
    }
    let variables = Vec::from_iter(names.iter().map(|name| Symbol::number(name).term()));
    let mut prover = Prover::brief(Budget::starting_now(prepared.allowed));
    let holds = any(alternatives.iter().map(|conditions| all(conditions.iter().map(|own| own.term(&variables)))));
    let is_proved = prove(prepared.trick, prepared.definitions, Some(&holds), &mut prover, Effort::FAIR).is_ok();
    Some(Rule { names: names.to_vec(), alternatives, is_proved })
}
