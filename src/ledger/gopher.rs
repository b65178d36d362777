//! The magic gopher. The ranged claims are swept in every base, with b for 10 and b − 1 for 9.

use super::digits::{each_numeral, weighted};
use super::domains::{Audit, Ranges, finite};
use super::{Article, Assertion, Model, claim, demand};
use crate::digits::board::Board;
use crate::digits::numeral::{Numeral, digit_sum};
use crate::sweep::{Progress, Tally};
use num_bigint::BigUint;

pub fn article() -> Article {
    Article {
        key: "gopher",
        title: "The magic gopher",
        source: "“Magic gopher”, from Wikipedia",
        trick: "A player thinks of a two-digit number, takes away the sum of its digits, and finds the symbol beside \
                the result on a board. The gopher names that symbol. The result is always a multiple of 9, and all of \
                those carry the same one.",
        proofs: include_str!("proofs/gopher.claim"),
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
    (model.value)(&digits, 10).abs_diff(digit_sum(&digits)) as usize
}

fn two_digit_claims() -> Vec<Assertion> {
    vec![
        claim(
            "gopher.two-digits",
            "10a + b less a + b is 9a",
            "The units digit cancels, and the tens digit is counted ten times and taken away once.",
            |ranges, model| {
                each_numeral(&ranges.with_digits(2, 2), model, |it, nine| {
                    it.number - digit_sum(it.digits) == nine * u64::from(it.digits[0])
                })
            },
        )
        .proved_by(&["two_digits", "two_digits_in_any_base"]),
        claim(
            "gopher.range",
            "Two-digit starts give 9, 18, … 81, ten starts each, and nothing higher; 0 needs a one-digit start",
            "The result is nine times the tens digit, and ten starts share each tens digit.",
            |_, model| {
                finite("the starts 0 to 99", [100], move |[start]| {
                    let end = result(model, start);
                    let sharing = (0..100).filter(|&other| result(model, other) == end).count();
                    demand!(end.is_multiple_of(9) && end <= 81 && sharing == 10 && (end == 0) == (start < 10), start;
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
                finite("the starts 10 to 99, each on a fresh board", [90], move |[offset]| {
                    let board = Board::new(10, (model.modulus)(10), &mut fastrand::Rng::with_seed(offset as u64));
                    let end = result(model, offset + 10);
                    let forced = board.symbols.get(end) == Some(&board.answer) && !board.decoys.contains(&end);
                    demand!(forced, start = offset + 10;
                        "{start} gives {end}, which the board does not force.")
                })
            },
        ),
    ]
}

/// Every short numeral, and then one of each length far past a machine word.
fn any_number(ranges: &Ranges, model: Model) -> Audit {
    let short = each_numeral(ranges, model, |it, nine| (it.number - digit_sum(it.digits)).is_multiple_of(nine));
    let long = ranges.lengths(move |base, length| {
        let number = BigUint::from(base).pow(length) * 6u8 / 7u8;
        let result = &number - digit_sum(&Numeral::of(number.clone(), base, 1).digits);
        demand!(result % (model.modulus)(base) == BigUint::ZERO, base, number;
            "It fails for {number} in base {base}.")
    });
    let run = move |progress: &Progress| match (short.run)(progress) {
        Tally { cases, counterexample: None } => {
            let later = (long.run)(progress);
            Tally { cases: cases + later.cases, ..later }
        }
        refuted => refuted,
    };
    let scope = format!("{}, and one numeral of each length to {} digits", short.scope, ranges.longest() + 200);
    Audit { steps: short.steps + long.steps, scope, is_finite: false, run: Box::new(run) }
}

fn general_claims() -> Vec<Assertion> {
    vec![
        claim(
            "gopher.any-number",
            "Any natural number less its digit sum is a multiple of 9",
            "Every power of 10 is 1 modulo 9, so a number and its digit sum are congruent.",
            any_number,
        )
        .proved_by(&["modular_proof", "any_number_in_any_base"]),
        claim(
            "gopher.indexing",
            "Places count from 0 at the right, as in 261; the top place of m digits is m − 1",
            "In 261 the 1 has place 0, the 6 place 1 and the 2 place 2. Counting from 0, the last of m places is m \
             − 1.",
            |ranges, model| {
                ranges
                    .numerals(move |it| {
                        let (base, number) = (it.base, (model.value)(it.digits, it.base));
                        let top = number.checked_ilog(base.into()).filter(|_| it.digits[0] > 0)? as usize;
                        let rest = it.digits.iter().rev().try_fold(number, |rest, &digit| {
                            (rest % u64::from(base) == u64::from(digit)).then(|| rest / u64::from(base))
                        });
                        Some(demand!(top == it.digits.len() - 1 && rest == Some(0), base, number;
                            "In base {base} the top place of {number} is {top}."))
                    })
                    .only("with no leading zero")
            },
        ),
        claim(
            "gopher.powers-of-ten",
            "Every power of 10 is 1 modulo 9",
            "10 is 1 modulo 9, and multiplying by 1 changes nothing.",
            |ranges, model| {
                ranges.lengths(move |base, length| {
                    let (exponent, modulus) = (length - 1, (model.modulus)(base));
                    demand!(BigUint::from(base).pow(exponent) % modulus == (1 % modulus).into(), base, exponent;
                        "{base}^{exponent} is not 1 modulo {modulus}.")
                })
            },
        )
        .proved_by(&["powers_of_the_base", "powers_of_ten"]),
        claim(
            "gopher.nines",
            "10ᵐ − 1 is written with m nines",
            "Adding 1 to m nines carries through every place.",
            |ranges, model| {
                ranges.lengths(move |base, length| {
                    let numeral = Numeral::of(BigUint::from(base).pow(length) - 1u8, base, 1);
                    demand!(numeral.digits == vec![(model.modulus)(base); length as usize], base, length;
                        "{base}^{length} − 1 is written {numeral}.")
                })
            },
        )
        .proved_by(&["top_digits", "nines"]),
        claim(
            "gopher.factoring",
            "The result is the sum of nᵢ(10ⁱ − 1), which for two digits is 9n₁",
            "Take each digit away from its own term, and it is a factor of both parts.",
            |ranges, model| {
                each_numeral(ranges, model, |it, nine| {
                    let result = it.number - digit_sum(it.digits);
                    result == weighted(it, |power| power - 1)
                        && (it.digits.len() != 2 || result == nine * u64::from(it.digits[0]))
                })
            },
        )
        .proved_by(&["factoring_proof", "factoring_two_digits", "factoring_in_any_base"]),
        claim(
            "gopher.sum-of-multiples",
            "A sum of multiples of 9 is a multiple of 9",
            "9 is a factor of every term, so it comes out of the sum.",
            |ranges, model| {
                each_numeral(ranges, model, |it, nine| weighted(it, |power| power - 1).is_multiple_of(nine))
                    .only("each giving the multiples that the factoring proof adds")
            },
        )
        .proved_by(&["sum_of_multiples"]),
        claim(
            "gopher.top-index",
            "A number of m digits has digits in places 0 to m",
            "Places 0 to m hold m + 1 digits. Both general proofs make this slip, and both are right once the top \
             place is m − 1.",
            |ranges, _| {
                ranges
                    .numerals(|it| {
                        let (base, number, digits) = (it.base, it.number, it.digits.len());
                        let top = number.checked_ilog(base.into()).filter(|_| it.digits[0] > 0)? as usize;
                        Some(demand!(top == digits, base, number, digits;
                            "In base {base}, the {digits}-digit number {} has places 0 to {top}, not to {digits}.",
                            Numeral::of(number, base, 1)))
                    })
                    .only("with no leading zero")
            },
        )
        .faulty("off by one")
        .repaired_by("gopher.indexing", "End each sum at place m − 1."),
    ]
}
