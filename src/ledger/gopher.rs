//! The magic gopher. The ranged claims are swept in every base, with b for 10 and b − 1 for 9.

use super::assertion::{Article, Assertion, Flaw, claim, false_claim};
use super::domains::numerals::{
    Counted, lengths, long_lengths, numbers_and_sums, numerals, numerals_of_length, prepared_numerals,
};
use super::model::Model;
use super::observations;
use super::plan::{Plan, finite};
use super::ranges::Ranges;
use super::witness::{ensure, witness};
use crate::digits::board::is_forced;
use crate::digits::numeral::{Numeral, digit_sum};
use crate::digits::page::{Lines, fold_lines};
use num_bigint::BigUint;

pub fn article() -> Article {
    Article {
        key: "gopher",
        title: "The magic gopher",
        source: "“Magic gopher”, from Wikipedia",
        trick: "A player thinks of a two-digit number, takes away the sum of its digits, and finds the symbol beside \
                the result on a board. The gopher names that symbol. The result is always a multiple of 9 and never \
                more than 81, and those squares all carry the same one. The general claims are told in base \
                10, and checked in every base: for 9 read the top digit.",
        proofs: concat!(include_str!("proofs/numerals.claim"), include_str!("proofs/gopher.claim")),
        notes: &[
            "“Integer” means a non-negative one throughout.",
            "In two conclusions “it” means the result z, not the number n.",
        ],
        claims: [two_digit_claims(), general_claims()].into_iter().flatten().collect(),
    }
}

/// A base-10 start less its digit sum.
fn result(model: Model, start: usize) -> usize {
    let digits = Numeral::of(start, 10, 1).digits;
    model.value(&digits, 10).abs_diff(digit_sum(&digits)) as usize
}

fn two_digit_claims() -> Vec<Assertion> {
    vec![
        claim(
            "gopher.two-digits",
            "A number with the digits a and b, less their sum, is 9a",
            "The units digit cancels, and the tens digit is counted ten times and taken away once: 54 − 9 is 45, or \
             9·5.",
            |ranges, model| {
                numerals_of_length(2, ranges, model, |it| {
                    let sums = it.page.digit_sums();
                    let tens = &it.page.places[0];
                    it.judge(|line| it.number(line) - u64::from(sums[line]) == it.modulus * u64::from(tens[line]))
                })
            },
        )
        .proved_by(&[observations::TWO_DIGITS, observations::TWO_DIGITS_IN_ANY_BASE]),
        claim(
            "gopher.range",
            "Two-digit starts give 9, 18, … 81, ten starts each, and nothing higher; 0 needs a one-digit start",
            "The result is nine times the tens digit, and ten starts share each tens digit.",
            |_, model| {
                finite("the starts 0 to 99", [100], move |[start]| {
                    let end = result(model, start);
                    let sharing = (0..100).filter(|&other| result(model, other) == end).count();
                    ensure!(end.is_multiple_of(9) && end <= 81 && sharing == 10 && (end == 0) == (start < 10), start;
                        "{start} gives {end}, as do {sharing} starts in all.")
                })
            },
        ),
        claim(
            "gopher.board",
            "A board with one symbol on 0, 9, … 81 always names the player's symbol, and its decoys are never \
             reached",
            "Every result is one of those ten numbers, so what the other squares show cannot matter.",
            |_, model| {
                let scope = "the starts 10 to 99, against the ten squares that every board marks and no decoy takes";
                finite(scope, [90], move |[offset]| {
                    let end = result(model, offset + 10);
                    ensure!(is_forced(end, 10, (model.modulus)(10)), start = offset + 10;
                        "{start} gives {end}, which the board does not force.")
                })
            },
        ),
    ]
}

/// Every numeral that repeats one of the digits 1 to 9, at each length to far past a machine word.
fn repeated_digits(ranges: &Ranges, model: Model) -> Plan {
    let bases = ranges.bases();
    let longest = long_lengths(ranges);
    let scope = format!("those of up to {longest} digits that repeat one digit from 1 to 9");
    Plan::items(&scope, bases.len() as u64, 9 * u64::from(longest).pow(2) / 20, move |item, scan| {
        let base = bases[item as usize];
        (1..base.min(10)).try_for_each(|digit| {
            let mut number = BigUint::ZERO;
            (1..=longest).try_for_each(|length| {
                number *= (model.radix)(base);
                number += digit;
                let left = (&number - digit * length) % (model.modulus)(base);
                scan.case(
                    ensure!(left == BigUint::ZERO, base, number = &number; "It fails for {number} in base {base}."),
                )
            })
        })
    })
}

/// Reads each numeral as a list of multipliers. Their multiples of the modulus are written out, read back and added.
fn sums_of_multiples(ranges: &Ranges, model: Model) -> Plan {
    let plan = prepared_numerals(ranges, model, move |base| {
        let written = |times: u32| Numeral::of(u64::from(times) * u64::from((model.modulus)(base)), base, 1).digits;
        let multiples: Vec<u64> = (0..base).map(|times| model.value(&written(times), base)).collect();
        move |it: &Counted| {
            let sums = fold_lines(it.page.places.iter(), |sum, times, line| sum + multiples[times[line] as usize]);
            it.judge(|line| it.by_modulus.divides(sums[line]))
        }
    });
    plan.scoped("read as sums of multiples, so that 261 stands for 2·9 + 6·9 + 1·9")
}

/// The highest place of each number: that of the last power of the base which does not pass it.
fn top_places(it: &Counted, numbers: &Lines<u64>) -> Lines<u64> {
    let powers = (1..=it.page.places.len() as u32).map(|place| u64::from(it.page.base).pow(place));
    fold_lines(powers, |top, power, line| top + u64::from(power <= numbers[line]))
}

fn general_claims() -> Vec<Assertion> {
    vec![
        claim(
            "gopher.any-number",
            "Any natural number less its digit sum is a multiple of 9",
            "Every power of 10 leaves 1 on division by 9, so a number and its digit sum leave the same remainder. 261 \
             − 9 is 252, or 9·28.",
            |ranges, model| {
                numbers_and_sums(ranges, model, |number, sum, nine| nine.divides(number - sum))
                    .followed_by(repeated_digits(ranges, model))
            },
        )
        .proved_by(&[observations::MODULAR_PROOF, observations::ANY_NUMBER_IN_ANY_BASE]),
        claim(
            "gopher.indexing",
            "Places count from 0 at the right, as in 261; the top place of m digits is m − 1",
            "In 261 the 1 has place 0, the 6 place 1 and the 2 place 2. Counting from 0, the last of m places is m \
             − 1.",
            |ranges, model| {
                numerals(ranges, model, |it| {
                    let values = it.values();
                    let tops = top_places(it, &values);
                    let left = it.left_by_dividing(values);
                    let holds = |line: usize| tops[line] + 1 == it.page.places.len() as u64 && left[line] == 0;
                    it.judge_with(|line| (!it.has_leading_zero(line)).then(|| holds(line)), |line| it.witness(line))
                })
                .scoped("with no leading zero")
            },
        )
        .proved_by(&[observations::READ_BACK, observations::TOP_PLACE]),
        claim(
            "gopher.powers-of-ten",
            "Every power of 10 leaves 1 on division by 9",
            "10 leaves 1, and multiplying by 1 changes nothing. 100 is 99 + 1, and 1,000 is 999 + 1.",
            |ranges, model| {
                lengths(ranges, move |base, length| {
                    let exponent = length - 1;
                    let modulus = (model.modulus)(base);
                    ensure!(BigUint::from(base).pow(exponent) % modulus == (1 % modulus).into(), base, exponent;
                        "{base}^{exponent} is not 1 modulo {modulus}.")
                })
            },
        )
        .proved_by(&[observations::POWERS_OF_TEN, observations::POWERS_OF_THE_BASE]),
        claim(
            "gopher.nines",
            "10ᵐ − 1 is written with m nines",
            "Adding 1 to m nines carries through every place, as in 999 + 1 = 1,000.",
            |ranges, model| {
                lengths(ranges, move |base, length| {
                    let numeral = Numeral::of(BigUint::from(base).pow(length) - 1u8, base, 1);
                    ensure!(numeral.digits == vec![(model.modulus)(base); length as usize], base, length;
                        "{base}^{length} − 1 is written {numeral}.")
                })
            },
        )
        .proved_by(&[observations::NINES, observations::TOP_DIGITS, observations::EACH_DIGIT_IS_TOP]),
        claim(
            "gopher.factoring",
            "The result is the sum of each digit times a row of nines, which for two digits is 9 times the first",
            "Take each digit away from what it is worth. In 261 that leaves 2·99 of the 200, 6·9 of the 60, and \
             nothing of the 1. In general the digit in place i is multiplied by 10ⁱ − 1.",
            |ranges, model| {
                numerals(ranges, model, |it| {
                    let sums = it.page.digit_sums();
                    let factored = it.page.weighted(|power| power - 1);
                    let first_digits = &it.page.places[0];
                    it.judge(|line| {
                        let result = it.number(line) - u64::from(sums[line]);
                        result == factored[line]
                            && (it.page.places.len() != 2 || result == it.modulus * u64::from(first_digits[line]))
                    })
                })
            },
        )
        .proved_by(&[
            observations::FACTORING_PROOF,
            observations::FACTORING_TWO_DIGITS,
            observations::FACTORING_IN_ANY_BASE,
        ]),
        claim(
            "gopher.sum-of-multiples",
            "A sum of multiples of 9 is a multiple of 9",
            "9 is a factor of every term, so it comes out of the sum: 18 + 54 + 9 is 9·(2 + 6 + 1).",
            sums_of_multiples,
        )
        .proved_by(&[observations::SUM_OF_MULTIPLES]),
        false_claim(
            "gopher.top-index",
            "A number of m digits has digits in places 0 to m",
            Flaw {
                kind: "off by one",
                title: "The general proofs count one digit too many",
                asks: "To show that the trick works for a number of any length, the article numbers its digits from 0 \
                       at the right, and gives a number of m digits the places 0 to m.",
                wrong: "That is one place too many. 261 has three digits, in places 0, 1 and 2, and none in place 3. \
                        Both of the article's general proofs make this slip. The trick itself is not affected.",
                advice: "End each sum at place m − 1. Both proofs are then right.",
                repair: Some("gopher.indexing"),
            },
            |ranges, model| {
                numerals(ranges, model, |it| {
                    let tops = top_places(it, &it.values());
                    let digits = it.page.places.len() as u64;
                    let witness = |line: usize| {
                        witness!(base = it.page.base, number = it.number(line), digits;
                            "In base {base}, the {digits}-digit number {} has places 0 to {}, not to {digits}.",
                            it.page.numeral(line), tops[line])
                    };
                    it.judge_with(|line| (!it.has_leading_zero(line)).then_some(tops[line] == digits), witness)
                })
                .scoped("with no leading zero")
            },
        ),
    ]
}
