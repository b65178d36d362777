//! Numerals that were really written down.

use crate::digits::numeral::{Numeral, count_on, digit_sum};
use crate::ledger::cross_check::{CrossCheck, Observation};
use num_bigint::BigUint;
use num_integer::Integer;

/// Far past a machine word.
const LONG: u32 = 30;

/// The articles' examples, every short numeral of some small bases, and a few of each length in larger ones.
pub fn samples() -> Vec<Numeral> {
    let examples = [7834, 743, 261, 54, 55, 10, 2997, 9].map(|number: u32| Numeral::of(number, 10, 1));
    let mut numerals = Vec::from(examples);
    for (base, length) in [(2, 1), (2, 2), (2, 3), (3, 2), (4, 2), (7, 2)] {
        let mut digits = vec![0; length];
        for _ in 0..u32::pow(base, length as u32) {
            numerals.push(Numeral { digits: digits.clone(), base });
            count_on(&mut digits, base);
        }
    }
    for base in [7, 10, 16, 36, 1000] {
        let digits = |length: u32| (0..length).map(|place| (base + 37 * place * place - 2) % base).collect();
        numerals.extend([2, 3, 5, LONG].map(|length| Numeral { digits: digits(length), base }));
    }
    numerals
}

/// A numeral's digits as a theorem counts them, from the right.
pub fn places(digits: &[u32]) -> Vec<usize> {
    digits.iter().rev().map(|&digit| digit as usize).collect()
}

/// A numeral, and what is worked out from it on paper.
struct Written {
    numeral: Numeral,
    base: usize,
    /// The base less one.
    nine: usize,
    places: Vec<usize>,
    number: BigUint,
    sum: u64,
    /// The number less its digit sum.
    result: BigUint,
}

impl Written {
    /// How many numerals there are of some length in its base.
    fn count_of(&self, length: usize) -> BigUint {
        Numeral { digits: vec![self.nine as u32; length], base: self.numeral.base }.value() + 1u8
    }

    fn result_twice(&self) -> Observation {
        Observation::reading(format!("{0} = {0}", self.result))
    }

    fn result_is_multiple(&self) -> Observation {
        Observation::reading(format!("{} ≡ 0 (mod {})", self.result, self.nine))
    }

    /// With the digits under the letters that an article gives them, from the right.
    fn lettered(&self, letters: &[&'static str]) -> Option<Observation> {
        let named = letters.iter().zip(&self.places);
        let case = named.fold(self.result_twice(), |case, (letter, &digit)| case.with(letter, digit));
        (letters.len() == self.places.len()).then(|| case.with("base", self.base))
    }

    fn in_base_ten(&self, case: Observation) -> Option<Observation> {
        (self.base == 10).then_some(case)
    }
}

/// The cases of each sample. Unless a case says otherwise, it has the digits d in base b, and there are n or m of them.
fn written<C: IntoIterator<Item = Observation>>(cases_of: impl Fn(&Written) -> C) -> Vec<Observation> {
    let mut cases = Vec::new();
    for numeral in samples() {
        let base = numeral.base as usize;
        let places = places(&numeral.digits);
        let number = numeral.value();
        let sum = digit_sum(&numeral.digits);
        let it = Written { numeral, base, nine: base - 1, places, result: &number - sum, number, sum };
        let length = it.places.len();
        let named =
            |case: Observation| case.with("b", base).with_list("d", &it.places).with("n", length).with("m", length);
        cases.extend(cases_of(&it).into_iter().map(named));
    }
    cases
}

pub const NUMERAL_RANGE: CrossCheck = CrossCheck {
    theorem: "numeral_range",
    given: "are_digits(d, b, n)",
    cases: || written(|it| [Observation::reading(format!("0 ≤ {} < {}", it.number, it.count_of(it.places.len())))]),
};

/// With all the digits, and with all but the first.
pub const WRITTEN_OUT: CrossCheck = CrossCheck {
    theorem: "written_out",
    given: "b > 0, x < b^n",
    cases: || {
        written(|it| {
            [0, 1].map(|dropped| {
                let kept = Numeral { digits: it.numeral.digits[dropped..].to_vec(), base: it.numeral.base };
                let case = Observation::reading(format!("{} = {}", kept.value(), it.number));
                case.with("x", it.number.clone()).with("n", kept.digits.len()).only_if(kept.value() == it.number)
            })
        })
    },
};

/// It allows x places for the number x, so only small numbers can be tried.
pub const HAS_NUMERAL: CrossCheck = CrossCheck {
    theorem: "has_numeral",
    given: "b >= 2",
    cases: || {
        written(|it| {
            let case = |number: usize| Observation::reading(format!("{} = {number}", it.number)).with("x", number);
            usize::try_from(&it.number).ok().filter(|&number| number < 300).map(case)
        })
    },
};

pub const READ_BACK: CrossCheck = CrossCheck {
    theorem: "read_back",
    given: "j < n, are_digits(d, b, n)",
    cases: || {
        written(|it| {
            let found = places(&Numeral::of(it.number.clone(), it.numeral.base, it.places.len()).digits);
            let case = |place: usize| {
                Observation::reading(format!("{} = {}", found[place], it.places[place])).with("j", place)
            };
            Vec::from_iter((0..found.len()).rev().map(case))
        })
    },
};

pub const THREE_DIGIT_CHAIN: CrossCheck = CrossCheck {
    theorem: "three_digit_chain",
    given: "N = c*100 + b*10 + a*1",
    cases: || written(|it| it.in_base_ten(it.lettered(&["a", "b", "c"])?.with("N", it.number.clone()))),
};

pub const THREE_DIGITS_IN_ANY_BASE: CrossCheck = CrossCheck {
    theorem: "three_digits_in_any_base",
    given: "",
    cases: || written(|it| it.lettered(&["a", "b", "c"])),
};

pub const QUOTIENT: CrossCheck =
    CrossCheck { theorem: "quotient", given: "", cases: || written(|it| [it.result_twice()]) };
pub const MINUS_SUM: CrossCheck =
    CrossCheck { theorem: "minus_sum", given: "", cases: || written(|it| [it.result_is_multiple()]) };

pub const SAME_REMAINDER: CrossCheck = CrossCheck {
    theorem: "same_remainder",
    given: "",
    cases: || written(|it| [Observation::reading(format!("{} ≡ {} (mod {})", it.number, it.sum, it.nine))]),
};

pub const MULTIPLE_IF_SUM_IS: CrossCheck = CrossCheck {
    theorem: "multiple_if_sum_is",
    given: "total(d, n) ≡ 0 (mod b - 1)",
    cases: || {
        written(|it| {
            let case = Observation::reading(format!("{} ≡ 0 (mod {})", it.number, it.nine));
            [case.only_if(it.sum.is_multiple_of(it.nine as u64))]
        })
    },
};

pub const MULTIPLE_ONLY_IF_SUM_IS: CrossCheck = CrossCheck {
    theorem: "multiple_only_if_sum_is",
    given: "value(d, b, n) ≡ 0 (mod b - 1)",
    cases: || {
        written(|it| {
            let case = Observation::reading(format!("{} ≡ 0 (mod {})", it.sum, it.nine));
            [case.only_if(it.number.is_multiple_of(&it.nine.into()))]
        })
    },
};

pub const TWO_DIGITS: CrossCheck = CrossCheck {
    theorem: "two_digits",
    given: "c = a + b, n = 10*a + b, z = n - c",
    cases: || {
        written(|it| {
            let case = it.lettered(&["b", "a"])?.with("c", it.sum as usize);
            it.in_base_ten(case.with("n", it.number.clone()).with("z", it.result.clone()))
        })
    },
};

pub const TWO_DIGITS_IN_ANY_BASE: CrossCheck =
    CrossCheck { theorem: "two_digits_in_any_base", given: "", cases: || written(|it| it.lettered(&["b", "a"])) };

pub const MODULAR_PROOF: CrossCheck =
    CrossCheck { theorem: "modular_proof", given: "", cases: || written(|it| it.in_base_ten(it.result_is_multiple())) };

pub const ANY_NUMBER_IN_ANY_BASE: CrossCheck = CrossCheck { theorem: "any_number_in_any_base", ..MINUS_SUM };
pub const FACTORING_PROOF: CrossCheck = CrossCheck { theorem: "factoring_proof", ..MODULAR_PROOF };
pub const FACTORING_IN_ANY_BASE: CrossCheck = CrossCheck { theorem: "factoring_in_any_base", ..QUOTIENT };

pub const FACTORING_TWO_DIGITS: CrossCheck = CrossCheck {
    theorem: "factoring_two_digits",
    given: "",
    cases: || written(|it| it.in_base_ten(it.result_twice()).filter(|_| it.places.len() == 2)),
};

pub const TOP_PLACE: CrossCheck = CrossCheck {
    theorem: "top_place",
    given: "m >= 1, are_digits(d, b, m), d(m - 1) != 0",
    cases: || {
        written(|it| {
            let [shorter, as_long] = [1, 0].map(|fewer| it.count_of(it.places.len() - fewer));
            [Observation::reading(format!("{shorter} ≤ {} < {as_long}", it.number)).only_if(it.numeral.digits[0] != 0)]
        })
    },
};

fn power(it: &Written) -> Observation {
    Observation::reading(format!("{} ≡ 1 (mod {})", it.count_of(it.places.len()), it.nine)).with("k", it.places.len())
}

pub const POWERS_OF_THE_BASE: CrossCheck =
    CrossCheck { theorem: "powers_of_the_base", given: "", cases: || written(|it| [power(it)]) };
pub const POWERS_OF_TEN: CrossCheck =
    CrossCheck { theorem: "powers_of_ten", given: "", cases: || written(|it| it.in_base_ten(power(it))) };

/// The number that is written with as many nines as the numeral has digits.
fn nines(it: &Written) -> BigUint {
    it.count_of(it.places.len()) - 1u8
}

pub const TOP_DIGITS: CrossCheck = CrossCheck {
    theorem: "top_digits",
    given: "",
    cases: || written(|it| [Observation::reading(format!("{0} = {0}", nines(it)))]),
};

pub const NINES: CrossCheck = CrossCheck {
    theorem: "nines",
    given: "",
    cases: || written(|it| it.in_base_ten(Observation::reading(format!("{} ≡ 0 (mod 9)", nines(it))))),
};

/// At each place, and at one too many.
pub const EACH_DIGIT_IS_TOP: CrossCheck = CrossCheck {
    theorem: "each_digit_is_top",
    given: "b >= 2, j < m",
    cases: || {
        written(|it| {
            let length = it.places.len();
            let found = places(&Numeral::of(nines(it), it.numeral.base, length + 1).digits);
            let case = |(place, digit): (usize, usize)| {
                Observation::reading(format!("{digit} = {}", it.nine)).with("j", place).only_if(place < length)
            };
            found.into_iter().enumerate().map(case).collect::<Vec<_>>()
        })
    },
};

/// The terms are each digit times the base less one, and then the digits themselves, which are seldom multiples.
pub const SUM_OF_MULTIPLES: CrossCheck = CrossCheck {
    theorem: "sum_of_multiples",
    given: "all(i in 0..m - 1, k | terms(i))",
    cases: || {
        written(|it| {
            [it.nine, 1].map(|factor| {
                let terms = Vec::from_iter(it.places.iter().map(|digit| digit * factor));
                let case = Observation::reading(format!("{} ≡ 0 (mod {})", terms.iter().sum::<usize>(), it.nine));
                case.with("k", it.nine).with_list("terms", &terms).only_if(terms.iter().all(|term| term % it.nine == 0))
            })
        })
    },
};
