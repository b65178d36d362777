//! Numerals that were really scrambled and subtracted, and the digits that were hidden.

use super::numerals::{places, samples};
use crate::digits::mind_reader::{gap, may_hide};
use crate::digits::numeral::{Numeral, digit_sum, subtract};
use crate::ledger::cross_check::{CrossCheck, Observation};
use num_bigint::BigUint;
use num_integer::Integer;
use std::collections::BTreeSet;

/// The most digits of one difference that are hidden in turn.
const MOST_HIDDEN: usize = 5;

struct Subtraction {
    larger: Numeral,
    smaller: Numeral,
    /// For each place of the larger, from the right, the place of the smaller that its digit went to.
    moves: Vec<usize>,
    /// False if a digit was copied wrongly.
    is_scramble: bool,
    difference: Numeral,
    /// The base less one.
    nine: u32,
}

/// For each place, the place that moves to it.
fn undone(moves: &[usize]) -> Vec<usize> {
    let mut back: Vec<usize> = (0..moves.len()).collect();
    back.sort_by_cached_key(|&place| moves[place]);
    back
}

impl Subtraction {
    fn new(larger: Numeral, smaller: Numeral, moves: Vec<usize>, is_scramble: bool) -> Self {
        let base = larger.base;
        let digits = subtract(&larger.digits, &smaller.digits, base, &mut vec![0; moves.len()]).to_vec();
        Self { larger, smaller, moves, is_scramble, difference: Numeral { digits, base }, nine: base - 1 }
    }

    fn of_scramble(numeral: &Numeral, moves: Vec<usize>) -> Self {
        let back = undone(&moves);
        let own = places(&numeral.digits);
        let scramble = Numeral { digits: back.iter().rev().map(|&place| own[place] as u32).collect(), ..*numeral };
        if numeral.digits >= scramble.digits {
            Self::new(numeral.clone(), scramble, moves, true)
        } else {
            Self::new(scramble, numeral.clone(), back, true)
        }
    }

    /// The same with one digit of the smaller copied too small, if it has any but 0.
    fn miscopied(&self) -> Option<Self> {
        let mut smaller = self.smaller.clone();
        *smaller.digits.iter_mut().find(|digit| **digit > 0)? -= 1;
        Some(Self::new(self.larger.clone(), smaller, self.moves.clone(), false))
    }

    /// The larger is d and the smaller e, with n digits, and their difference is f, with m.
    fn named(&self, case: Observation) -> Observation {
        case.with("b", self.larger.base as usize)
            .with_list("d", &places(&self.larger.digits))
            .with_list("e", &places(&self.smaller.digits))
            .with_list("s", &self.moves)
            .with_list("t", &undone(&self.moves))
            .with("n", self.moves.len())
            .with_list("f", &places(&self.difference.digits))
            .with("m", self.difference.digits.len())
    }

    fn is_multiple(&self, modulus: u32) -> Observation {
        Observation::reading(format!("{} ≡ 0 (mod {modulus})", self.difference.value()))
    }
}

/// Each sample with its ends swapped, and with each digit moved on by one; and the latter again with a slip.
fn subtractions() -> Vec<Subtraction> {
    let mut all = Vec::new();
    for numeral in samples() {
        let length = numeral.digits.len();
        let mut swap: Vec<usize> = (0..length).collect();
        swap.swap(0, length - 1);
        let turned = Subtraction::of_scramble(&numeral, (1..length).chain([0]).collect());
        let slip = turned.miscopied();
        all.extend([Subtraction::of_scramble(&numeral, swap), turned].into_iter().chain(slip));
    }
    all
}

/// The cases of each subtraction. They are the claim's only if the smaller is a true scramble.
fn scrambled<C: IntoIterator<Item = Observation>>(cases_of: impl Fn(&Subtraction) -> C) -> Vec<Observation> {
    let mut cases = Vec::new();
    for it in subtractions() {
        cases.extend(cases_of(&it).into_iter().map(|case| it.named(case).only_if(it.is_scramble)));
    }
    cases
}

/// One digit of a difference is hidden, and the performer hears the sum of the rest.
struct Hiding {
    hidden: u32,
    heard: u64,
    guess: u32,
}

fn hidings(it: &Subtraction, case_of: impl Fn(Hiding) -> Observation) -> Vec<Observation> {
    let digits = &it.difference.digits;
    let hide = |index: usize| {
        let mut others = digits.clone();
        let hidden = others.remove(index);
        let heard = digit_sum(&others);
        case_of(Hiding { hidden, heard, guess: gap(heard % u64::from(it.nine), it.nine) })
            .with("h", digits.len() - 1 - index)
    };
    (0..digits.len()).step_by(digits.len().div_ceil(MOST_HIDDEN)).map(hide).collect()
}

pub const SCRAMBLE_SUM: CrossCheck = CrossCheck {
    theorem: "scramble_sum",
    given: "is_scramble(e, d, s, t, n)",
    cases: || {
        scrambled(|it| {
            [Observation::reading(format!("{} = {}", digit_sum(&it.larger.digits), digit_sum(&it.smaller.digits)))]
        })
    },
};

pub const SCRAMBLE_REMAINDER: CrossCheck = CrossCheck {
    theorem: "scramble_remainder",
    given: "is_scramble(e, d, s, t, n)",
    cases: || {
        scrambled(|it| {
            [Observation::reading(format!("{} ≡ {} (mod {})", it.larger.value(), it.smaller.value(), it.nine))]
        })
    },
};

pub const EQUAL_REMAINDERS: CrossCheck = CrossCheck {
    theorem: "equal_remainders",
    given: "m > 0, x % m = y % m",
    cases: || {
        let case = |it: &Subtraction| {
            let [larger, smaller] = [&it.larger, &it.smaller].map(Numeral::value);
            let case = it.is_multiple(it.nine).only_if(&larger % it.nine == &smaller % it.nine);
            case.with("x", larger).with("y", smaller).with("m", it.nine as usize)
        };
        subtractions().iter().map(case).collect()
    },
};

pub const DIFFERENCE: CrossCheck = CrossCheck {
    theorem: "difference",
    given: "is_scramble(e, d, s, t, n)",
    cases: || scrambled(|it| [it.is_multiple(it.nine)]),
};

pub const DIFFERENCE_SUM: CrossCheck = CrossCheck {
    theorem: "difference_sum",
    given: "is_scramble(e, d, s, t, n), value(f, b, m) = value(d, b, n) - value(e, b, n)",
    cases: || {
        scrambled(|it| [Observation::reading(format!("{} ≡ 0 (mod {})", digit_sum(&it.difference.digits), it.nine))])
    },
};

pub const RECOVERY: CrossCheck = CrossCheck {
    theorem: "recovery",
    given: "is_scramble(e, d, s, t, n), value(f, b, m) = value(d, b, n) - value(e, b, n), \
            h < m, 1 <= f(h) <= b - 1",
    cases: || {
        scrambled(|it| {
            hidings(it, |Hiding { hidden, guess, .. }| {
                Observation::reading(format!("{guess} = {hidden}")).only_if(hidden != 0)
            })
        })
    },
};

/// What is heard when a digit is hidden that the article allows, or one that it bans.
fn heard(sign: char, is_allowed: bool) -> Vec<Observation> {
    scrambled(|it| {
        hidings(it, |Hiding { hidden, heard, .. }| {
            let case = Observation::reading(format!("{heard} {sign} 0 (mod {})", it.nine));
            case.only_if(may_hide(hidden, it.larger.base) == is_allowed)
        })
    })
}

pub const ZERO_OR_NINE_HIDDEN: CrossCheck = CrossCheck {
    theorem: "zero_or_nine_hidden",
    given: "is_scramble(e, d, s, t, n), value(f, b, m) = value(d, b, n) - value(e, b, n), \
            h < m, f(h) = 0 or f(h) = b - 1",
    cases: || heard('≡', false),
};
pub const OTHER_DIGIT_HIDDEN: CrossCheck = CrossCheck {
    theorem: "other_digit_hidden",
    given: "is_scramble(e, d, s, t, n), value(f, b, m) = value(d, b, n) - value(e, b, n), \
            h < m, 0 < f(h) < b - 1",
    cases: || heard('≢', true),
};

pub const DIGIT_TO_HIDE: CrossCheck = CrossCheck {
    theorem: "digit_to_hide",
    given: "value(d, b, n) != value(e, b, n), value(f, b, m) = value(d, b, n) - value(e, b, n)",
    cases: || {
        let case = |it: &Subtraction| {
            let can_hide = it.difference.digits.iter().any(|&digit| digit != 0);
            it.named(Observation::reading(can_hide)).only_if(it.larger.digits != it.smaller.digits)
        };
        subtractions().iter().map(case).collect()
    },
};

pub const BASE_SEVEN: CrossCheck = CrossCheck {
    theorem: "base_seven",
    given: "is_scramble(e, d, s, t, n), value(f, 7, m) = value(d, 7, n) - value(e, 7, n), \
            h < m, 1 <= f(h) <= 6",
    cases: || {
        scrambled(|it| {
            let case = |Hiding { hidden, guess, .. }| {
                let reading = format!("{} ≡ 0 (mod 6) and {guess} = {hidden}", it.difference.value());
                Observation::reading(reading).only_if(hidden != 0)
            };
            if it.larger.base == 7 { hidings(it, case) } else { Vec::new() }
        })
    },
};

pub const DIVISORS_DIVIDE: CrossCheck = CrossCheck {
    theorem: "divisors_divide",
    given: "is_scramble(e, d, s, t, n), q | b - 1",
    cases: || {
        scrambled(|it| {
            [3, 2, it.nine]
                .map(|modulus| it.is_multiple(modulus).with("q", modulus as usize).only_if(it.nine % modulus == 0))
        })
    },
};

/// The scrambles 0…010 and 0…001.
fn least_pairs() -> impl Iterator<Item = Subtraction> {
    let shapes = [10, 2, 3, 4, 5, 7, 16, 36, 61].into_iter().flat_map(|base| [2, 3, 20].map(|length| (base, length)));
    shapes.map(|(base, length)| {
        Subtraction::of_scramble(&Numeral::of(base, base, length), [1, 0].into_iter().chain(2..length).collect())
    })
}

pub const LEAST_DIFFERENCE: CrossCheck = CrossCheck {
    theorem: "least_difference",
    given: "is_least_pair(d, e, s, n)",
    cases: || {
        let reading = |it: &Subtraction| format!("{} and {} = {}", it.is_scramble, it.difference.value(), it.nine);
        least_pairs().map(|it| it.named(Observation::reading(reading(&it)))).collect()
    },
};

/// Each least pair with each modulus up to its base, and whether that divides their difference.
fn moduli(case_of: impl Fn(&Subtraction, u32, bool) -> Observation) -> Vec<Observation> {
    let mut cases = Vec::new();
    for it in least_pairs() {
        for modulus in (1..=it.larger.base).rev() {
            let divides = it.difference.value().is_multiple_of(&BigUint::from(modulus));
            cases.push(it.named(case_of(&it, modulus, divides)).with("q", modulus as usize));
        }
    }
    cases
}

pub const ONLY_DIVISORS_DIVIDE: CrossCheck = CrossCheck {
    theorem: "only_divisors_divide",
    given: "is_least_pair(d, e, s, n), q | value(d, b, n) - value(e, b, n)",
    cases: || {
        moduli(|it, modulus, divides| Observation::reading(format!("{} ≡ 0 (mod {modulus})", it.nine)).only_if(divides))
    },
};

fn tells_apart(modulus: u32, base: u32) -> bool {
    let mut remainders = BTreeSet::new();
    (0..base).filter(|&digit| may_hide(digit, base)).all(|digit| remainders.insert(digit % modulus))
}

pub const NINE_TELLS_APART: CrossCheck = CrossCheck {
    theorem: "nine_tells_apart",
    given: "b >= 4",
    cases: || {
        let case = |it: Subtraction| {
            it.named(Observation::reading(tells_apart(it.nine, it.larger.base))).only_if(it.nine >= 3)
        };
        least_pairs().map(case).collect()
    },
};

pub const ONLY_MODULUS: CrossCheck = CrossCheck {
    theorem: "only_modulus",
    given: "b >= 4, q > 0, q | b - 1, tells_apart(q, b)",
    cases: || {
        moduli(|it, modulus, divides| {
            let case = Observation::reading(format!("{modulus} = {}", it.nine));
            case.only_if(it.larger.base >= 4 && divides && tells_apart(modulus, it.larger.base))
        })
    },
};
