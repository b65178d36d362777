//! The digit-scramble mind read, in every base.

use super::domains::{Audit, Counted, Outcome, Pair, Ranges, finite};
use super::{Article, Assertion, Model, Origin, claim, demand};
use crate::arith::word::Modulus;
use crate::digits::mind_reader::{gap, hideable, may_hide};
use crate::digits::numeral::{Numeral, digit_sum, spell, subtract};
use crate::sweep::{self, Progress};
use num_integer::Integer;

pub fn article() -> Article {
    Article {
        key: "digits",
        title: "The digit scramble",
        source: "an unsigned blog post on a party trick with scrambled digits",
        trick: "A spectator picks a number, scrambles its digits, and takes the smaller from the larger. They hide one \
                digit of the result, not a 0 or a 9, and read out the rest. The performer names the hidden digit, \
                because the digits must add up to a multiple of 9. In base b, b − 1 takes the place of 9.",
        proofs: include_str!("proofs/digits.claim"),
        notes: &[
            "The worked example swaps the words “bigger” and “smaller”.",
            "The paragraph on the divisibility test concludes its own premise.",
            "The formal paragraph reuses a and b with new meanings.",
        ],
        claims: [numeral_claims(), pair_claims(), rule_claims()].into_iter().flatten().collect(),
    }
}

/// Every numeral, with the modulus for its base.
pub fn each_numeral(ranges: &Ranges, model: Model, holds: impl Fn(&Counted, u64) -> bool + Sync + 'static) -> Audit {
    ranges.numerals(move |it| {
        let (base, number) = (it.base, it.number);
        let holds = holds(&it, (model.modulus)(base).into());
        Some(demand!(holds, base, number;
            "It fails for the numeral {} in base {base}.", Numeral::of(number, base, it.digits.len())))
    })
}

/// The sum of each digit times `weight` of its place's power of the base.
pub fn weighted(numeral: &Counted, weight: impl Fn(u64) -> u64) -> u64 {
    let add = |(sum, power): (u64, u64), &digit: &u32| {
        (sum + u64::from(digit) * weight(power), power.saturating_mul(numeral.base.into()))
    };
    numeral.digits.iter().rev().fold((0, 1), add).0
}

fn chain_holds(it: &Counted, nine: u64) -> bool {
    let ([c, b, a], base) = ([0, 1, 2].map(|place| u64::from(it.digits[place])), u64::from(it.base));
    let (eleven, ninety_nine) = (base + 1, base * base - 1);
    let lines = [
        c * base * base + b * base + a,
        (c + ninety_nine * c) + (b + nine * b) + a,
        c + b + a + (ninety_nine * c + nine * b),
        (c + b + a) + nine * (eleven * c + b),
    ];
    lines == [it.number; 4] && it.number - (c + b + a) == nine * (eleven * c + b)
}

/// The chain is about three digits whatever lengths were asked for, but those must not make a short run long.
fn regrouping(ranges: &Ranges, model: Model) -> Audit {
    let three = ranges.with_digits(3, 3);
    match each_numeral(&three, model, chain_holds) {
        plan if ranges.longest() >= 3 || plan.steps.bits() <= 30 => plan,
        _ => each_numeral(&three.keeping_bases(2, 100), model, chain_holds)
            .only("stopping at base 100 unless --digits reaches 3"),
    }
}

fn numeral_claims() -> Vec<Assertion> {
    vec![
        claim(
            "digits.example",
            "7,834 and 4,837 differ by 2,997 either way round; 2 or 7 may be hidden; 9, 9, 7 reveals 2",
            "9 + 9 + 7 is 25, which is 2 short of 27.",
            |_, model| {
                finite("both orders of subtraction", [2], move |[first]| {
                    let numerals = [[7, 8, 3, 4], [4, 8, 3, 7]];
                    let difference =
                        (model.value)(&numerals[first], 10).abs_diff((model.value)(&numerals[1 - first], 10));
                    let (allowed, guess) = (
                        hideable(&Numeral::of(difference, 10, 1)),
                        gap(digit_sum(&[9, 9, 7]), Modulus::new((model.modulus)(10))),
                    );
                    demand!(difference == 2997 && allowed == [2, 7] && guess == 2, difference, guess;
                        "The difference is {difference}, and the guess is {guess}.")
                })
            },
        ),
        claim(
            "digits.expansion",
            "A numeral is the sum of its digits times powers of the base",
            "That is what place value means: 743 is 7·10² + 4·10 + 3. The sweep compares the sum with how far an \
             odometer has counted.",
            |ranges, model| {
                each_numeral(ranges, model, move |it, _| {
                    weighted(it, |power| power) == it.number && (model.value)(it.digits, it.base) == it.number
                })
            },
        ),
        claim(
            "digits.regrouping",
            "Each line of the three-digit chain equals the last, ending in N − (c + b + a) = 9(11c + b)",
            "100 is 1 + 99 and 10 is 1 + 9, so one of each digit can be set aside, and 9 divides what is left.",
            regrouping,
        )
        .proved_by(&["three_digit_chain", "three_digits_in_any_base"]),
        claim(
            "digits.quotient",
            "The digits fix the quotient: it is the sum of dᵢ(bⁱ − 1)/(b − 1)",
            "The digit in place i is worth bⁱ in the number and 1 in the digit sum, and bⁱ − 1 is b − 1 times a row \
             of i ones.",
            |ranges, model| {
                each_numeral(ranges, model, |it, modulus| {
                    it.number - digit_sum(it.digits) == modulus * weighted(it, |power| (power - 1) / modulus)
                })
            },
        )
        .proved_by(&["geometric_sum", "quotient"]),
        claim(
            "digits.minus-sum",
            "A number less its digit sum is a multiple of b − 1",
            "Each digit gives up bⁱ − 1 copies of itself, and b − 1 divides bⁱ − 1.",
            |ranges, model| {
                each_numeral(ranges, model, |it, modulus| (it.number - digit_sum(it.digits)).is_multiple_of(modulus))
            },
        )
        .proved_by(&["minus_sum"]),
        claim(
            "digits.same-remainder",
            "A number and its digit sum leave the same remainder modulo b − 1",
            "They differ by a multiple of b − 1.",
            |ranges, model| {
                each_numeral(ranges, model, |it, modulus| it.number % modulus == digit_sum(it.digits) % modulus)
            },
        )
        .proved_by(&["same_remainder"]),
        claim(
            "digits.divisibility-test",
            "A number is a multiple of b − 1 exactly when its digit sum is",
            "They have the same remainder, so if either remainder is 0 the other is.",
            |ranges, model| {
                each_numeral(ranges, model, |it, modulus| {
                    it.number.is_multiple_of(modulus) == digit_sum(it.digits).is_multiple_of(modulus)
                })
            },
        )
        .proved_by(&["multiple_if_sum_is", "multiple_only_if_sum_is"]),
    ]
}

fn pair_claims() -> Vec<Assertion> {
    vec![
        claim(
            "digits.scramble-sum",
            "A scramble keeps the digit sum, and so the remainder",
            "A sum does not depend on the order of its terms.",
            |ranges, model| {
                ranges.pairs(model, move |pair| {
                    let remainder = |digits| pair.modulus.reduce((model.value)(digits, pair.base));
                    let kept = digit_sum(pair.larger) == digit_sum(pair.smaller)
                        && remainder(pair.larger) == remainder(pair.smaller);
                    Some(pair.demand(kept, || "and the two differ in sum or remainder".into()))
                })
            },
        ),
        claim(
            "digits.equal-remainders",
            "Two numbers with one remainder differ by a multiple of the modulus",
            "Each is a multiple of the modulus plus that remainder, and the remainders cancel.",
            |ranges, model| {
                each_numeral(ranges, model, move |it, modulus| {
                    let (mut least, mut paper) = ([0; 48], [0; 48]);
                    least[it.digits.len() - 1] = (it.number % modulus) as u32;
                    (model.value)(subtract(it.digits, &least, it.base, &mut paper), it.base).is_multiple_of(modulus)
                })
                .only("each with the least number that shares its remainder")
            },
        )
        .proved_by(&["equal_remainders"]),
        claim(
            "digits.difference",
            "Every pair of scrambles differs by a multiple of b − 1",
            "Wherever its digits stand, a numeral leaves the remainder of its digit sum, so the two remainders \
             cancel.",
            |ranges, model| {
                ranges.pairs(model, move |pair| Some(is_multiple(&pair, (model.value)(pair.difference, pair.base))))
            },
        )
        .proved_by(&["scramble_remainder", "difference"]),
        claim(
            "digits.difference-sum",
            "The digits of that difference add up to a multiple of b − 1",
            "The difference is a multiple of b − 1, so its digit sum is too.",
            |ranges, model| ranges.pairs(model, move |pair| Some(is_multiple(&pair, digit_sum(pair.difference)))),
        ),
        claim(
            "digits.recovery",
            "A hidden digit other than 0 and b − 1 is the gap from the others' sum up to the next larger multiple \
             of b − 1",
            "The hidden digit completes a multiple of b − 1, and only one number from 1 to b − 1 can.",
            |ranges, model| {
                ranges.pairs(model, move |pair| recovers(&pair, may_hide)).only("with a digit that may be hidden")
            },
        ),
        claim(
            "digits.zero-or-nine",
            "The other digits add up to a multiple of b − 1 exactly when 0 or b − 1 was hidden",
            "All the digits add up to a multiple, so the others do exactly when the hidden one is itself a multiple.",
            |ranges, model| {
                ranges.pairs(model, move |pair| {
                    let sum = digit_sum(pair.difference);
                    let wrong = pair.difference.iter().find(|&&digit| {
                        (pair.modulus.reduce(sum - u64::from(digit)) == 0) == may_hide(digit, pair.base)
                    });
                    Some(pair.demand(wrong.is_none(), || format!("and it fails with {} hidden", wrong.unwrap_or(&0))))
                })
            },
        ),
        claim(
            "digits.base-seven",
            "In base 7 the trick works modulo 6",
            "7 is one more than 6, as 10 is one more than 9, and the argument uses nothing else.",
            |ranges, model| {
                let check = move |pair: Pair| {
                    let multiple = is_multiple(&pair, (model.value)(pair.difference, 7));
                    Some(multiple.and(recovers(&pair, may_hide).unwrap_or(Ok(()))))
                };
                ranges.keeping_bases(7, 7).pairs(model, check).only("with 7 among them")
            },
        ),
    ]
}

fn rule_claims() -> Vec<Assertion> {
    vec![
        claim(
            "digits.only-modulus",
            "From base 4 up, only the modulus b − 1 both divides every difference and tells the permitted digits \
             apart",
            "The scramble 10 − 01 is b − 1, so the modulus must divide that. A proper divisor is too small to tell \
             1 to b − 2 apart.",
            |ranges, model| {
                moduli(&ranges.keeping_bases(4, u32::MAX), move |base, modulus, divides| {
                    let tells_apart = || (2..base - 1).all(|digit| !(digit - 1).is_multiple_of(modulus));
                    (divides && tells_apart()) == (modulus == (model.modulus)(base))
                })
                .only("from base 4 up")
            },
        ),
        claim(
            "digits.divisor-moduli",
            "The moduli that divide every difference are exactly the divisors of b − 1",
            "Every difference is a multiple of b − 1, and 10 − 01 is b − 1 itself.",
            |ranges, model| {
                moduli(ranges, move |base, modulus, divides| divides == (model.modulus)(base).is_multiple_of(modulus))
            },
        )
        .from(Origin::Ours),
        claim(
            "digits.ban-zero",
            "The same rule recovers a hidden b − 1, so only 0 need be banned, and every pair can then be played",
            "The gap up to the next larger multiple runs from 1 to b − 1, and a difference other than 0 has a digit \
             other than 0.",
            |ranges, model| {
                ranges.pairs(model, move |pair| {
                    recovers(&pair, |digit, _| digit != 0)
                        .or_else(|| Some(pair.demand(false, || "which has only zeros".into())))
                })
            },
        )
        .from(Origin::Ours),
        claim(
            "digits.always-playable",
            "Every pair's difference has a digit that may be hidden",
            "A difference may be all 0s and 9s, and then the spectator cannot follow the instructions. No pair can \
             be played in base 2.",
            |ranges, model| {
                ranges.pairs(model, |pair| {
                    let playable = pair.difference.iter().any(|&digit| may_hide(digit, pair.base));
                    Some(pair.demand(playable, || "which has no digit that may be hidden".into()))
                })
            },
        )
        .faulty("unstated assumption")
        .repaired_by("digits.ban-zero", "Ban only 0. Every difference then has a digit to hide."),
        claim(
            "digits.ban-both",
            "A hidden b − 1 cannot be recovered, so it must be banned along with 0",
            "0 and 9 look alike to the performer, but banning one of them is enough. Hide a 9 of 2,997: the rest \
             add up to 18, the next larger multiple is 27, and the rule gives 9.",
            |ranges, model| {
                ranges.pairs(model, move |pair| {
                    let top = *pair.difference.iter().find(|&&digit| digit == pair.base - 1)?;
                    let guess = gap(digit_sum(pair.difference) - u64::from(top), pair.modulus);
                    Some(pair.demand(guess != top, || {
                        format!("and with the {0} hidden, the article's own rule gives {0}", spell(top, pair.base))
                    }))
                })
            },
        )
        .faulty("too strong")
        .repaired_by("digits.ban-zero", "Ban only 0. The same rule recovers a hidden b − 1."),
    ]
}

#[inline(always)]
fn is_multiple(pair: &Pair, number: u64) -> Outcome {
    pair.demand(pair.modulus.reduce(number) == 0, || format!("and {number} is no multiple of {}", pair.modulus.value))
}

/// Hides each allowed digit in turn and reads it back from the others. None if no digit is allowed.
#[inline(always)]
fn recovers(pair: &Pair, allowed: impl Fn(u32, u32) -> bool) -> Option<Outcome> {
    let (sum, mut any, mut all) = (digit_sum(pair.difference), false, true);
    for &digit in pair.difference {
        let allowed = allowed(digit, pair.base);
        any |= allowed;
        all &= !allowed | (gap(sum - u64::from(digit), pair.modulus) == digit);
    }
    any.then(|| pair.demand(all, || "and a hidden digit is not recovered".into()))
}

/// For each base and length, each modulus up to the base, and whether it divides every difference. No larger one can.
fn moduli(ranges: &Ranges, holds: impl Fn(u32, u32, bool) -> bool + Sync + 'static) -> Audit {
    let plan = ranges.over_pairs(move |pairs, progress| {
        sweep::search(pairs.cells.iter().map(|cell| (cell, 0)), &Progress::hidden(), |cell, scan| {
            let (base, length) = (cell.base, cell.length);
            let slices = sweep::slices(cell.pairs.clone(), 1 << 24).inspect(|(_, steps)| progress.advance(*steps));
            let common = slices.fold(0, |common, (slice, _)| pairs.common_divisor(slice).gcd(&common));
            (1..=base.max(common.try_into().unwrap_or(u32::MAX))).try_for_each(|modulus| {
                scan.case(demand!(holds(base, modulus, common.is_multiple_of(modulus.into())), base, length, modulus;
                    "In base {base} the differences of {length} digits have the gcd {common}; try {modulus}."))
            })
        })
    });
    Audit { scope: format!("moduli up to the base, against the {}", plan.scope), ..plan }
}
