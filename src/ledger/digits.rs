//! The digit-scramble mind read, in every base.

use super::assertion::{Article, Assertion, Flaw, Provenance, claim, false_claim};
use super::domains::numerals::{Counted, moduli, numbers_and_sums, numerals, numerals_of_length, same_remainders};
use super::domains::pairs::{pairs, pairs_apart};
use super::observations;
use super::plan::{Plan, WorkedPairs, finite};
use super::witness::ensure;
use crate::digits::mind_reader::{gap, hideable, may_hide};
use crate::digits::numeral::{Numeral, digit_sum, spell};
use crate::digits::page::Lines;

pub fn article() -> Article {
    Article {
        key: "digits",
        title: "The digit scramble",
        source: "an unsigned blog post on a party trick with scrambled digits",
        trick: "A spectator picks a number, scrambles its digits, and takes the smaller from the larger. They hide one \
                digit of the result, not a 0 or a 9, and read out the rest. The performer names the hidden digit, \
                because the digits must add up to a multiple of 9. The claims are told in base 10, and checked \
                in every base: for 9 read the top digit, which is b − 1 in base b.",
        proofs: concat!(include_str!("proofs/numerals.claim"), include_str!("proofs/digits.claim")),
        notes: &[
            "The worked example swaps the words “bigger” and “smaller”.",
            "The paragraph on the divisibility test concludes its own premise.",
            "The formal paragraph reuses a and b with new meanings.",
        ],
        claims: [numeral_claims(), pair_claims(), rule_claims(), false_claims()].into_iter().flatten().collect(),
    }
}

#[inline(always)]
fn chain_holds(it: &Counted, line: usize) -> bool {
    let [c, b, a] = [0, 1, 2].map(|place| u64::from(it.page.places[place][line]));
    let ten = u64::from(it.page.base);
    let nine = it.modulus;
    let eleven = ten + 1;
    let ninety_nine = ten * ten - 1;
    let lines = [
        c * ten * ten + b * ten + a,
        (c + ninety_nine * c) + (b + nine * b) + a,
        c + b + a + (ninety_nine * c + nine * b),
        (c + b + a) + nine * (eleven * c + b),
    ];
    lines == [it.number(line); 4] && it.number(line) - (c + b + a) == nine * (eleven * c + b)
}

fn numeral_claims() -> Vec<Assertion> {
    vec![
        claim(
            "digits.example",
            "7,834 and 4,837 differ by 2,997 either way round; 2 or 7 may be hidden; 9, 9, 7 reveals 2",
            "9 + 9 + 7 is 25, which is 2 short of 27.",
            |_, model| {
                finite("the two orders of subtraction", [2], move |[first]| {
                    let values = [[7, 8, 3, 4], [4, 8, 3, 7]].map(|digits| model.value(&digits, 10));
                    let difference = Numeral::of(values[first].abs_diff(values[1 - first]), 10, 1);
                    let nine = (model.modulus)(10);
                    let guess = gap(digit_sum(&difference.digits[1..]) % u64::from(nine), nine);
                    ensure!(difference.digits == [2, 9, 9, 7] && hideable(&difference) == [2, 7] && guess == 2,
                        difference, guess; "The difference is {difference}, and the guess is {guess}.")
                })
            },
        ),
        claim(
            "digits.expansion",
            "A numeral is the sum of its digits times powers of the base",
            "That is what place value means: 743 is 7 hundreds, 4 tens and 3 ones.",
            |ranges, model| {
                numerals(ranges, model, |it| {
                    let expanded = it.page.weighted(|power| power);
                    let values = it.values();
                    it.judge(|line| expanded[line] == it.number(line) && values[line] == it.number(line))
                })
            },
        )
        .proved_by(&[observations::WRITTEN_OUT]),
        claim(
            "digits.regrouping",
            "A number N with the three digits c, b, a, less its digit sum, is 9(11c + b), and each line on the way is \
             right",
            "100 is 1 + 99 and 10 is 1 + 9, so one of each digit can be set aside, and 9 divides what is left. 743 is \
             7 + 4 + 3 and then 7·99 + 4·9, which is 9·81.",
            |ranges, model| numerals_of_length(3, ranges, model, |it| it.judge(|line| chain_holds(it, line))),
        )
        .proved_by(&[observations::THREE_DIGIT_CHAIN, observations::THREE_DIGITS_IN_ANY_BASE]),
        claim(
            "digits.quotient",
            "The digits fix which multiple of 9 that is: each counts for a row of ones, one for each place to its \
             right",
            "In 743 the 7 is worth 700 in the number and 7 in the digit sum, which leaves 7·99, or 9 times 7·11. The \
             4 leaves 9 times 4·1. So 743 − 14 is 9 times 81. In base b, the digit in place i counts (bⁱ − 1)/(b − 1) \
             times.",
            |ranges, model| {
                numerals(ranges, model, |it| {
                    let quotients = it.page.weighted(|power| (power - 1) / it.modulus);
                    let sums = it.page.digit_sums();
                    it.judge(|line| it.number(line) - u64::from(sums[line]) == it.modulus * quotients[line])
                })
            },
        )
        .proved_by(&[observations::QUOTIENT]),
        claim(
            "digits.minus-sum",
            "A number less its digit sum is a multiple of 9",
            "Taking a digit away from its own tens leaves nines, from its hundreds ninety-nines, and so on. 743 − 14 \
             is 7·99 + 4·9. In any base, the top digit does what 9 does here.",
            |ranges, model| numbers_and_sums(ranges, model, |number, sum, nine| nine.divides(number - sum)),
        )
        .proved_by(&[observations::MINUS_SUM]),
        claim(
            "digits.same-remainder",
            "A number and its digit sum leave the same remainder on division by 9",
            "They differ by a multiple of 9. Both 743 and 7 + 4 + 3 leave 5.",
            |ranges, model| {
                numbers_and_sums(ranges, model, |number, sum, nine| nine.remainder(number) == nine.remainder(sum))
            },
        )
        .proved_by(&[observations::SAME_REMAINDER]),
        claim(
            "digits.divisibility-test",
            "A number is a multiple of 9 exactly when its digit sum is",
            "They leave the same remainder, so if either remainder is 0 the other is. 2,997 and 2 + 9 + 9 + 7 = 27 \
             are both multiples of 9.",
            |ranges, model| {
                numbers_and_sums(ranges, model, |number, sum, nine| nine.divides(number) == nine.divides(sum))
            },
        )
        .proved_by(&[observations::MULTIPLE_IF_SUM_IS, observations::MULTIPLE_ONLY_IF_SUM_IS]),
    ]
}

fn pair_claims() -> Vec<Assertion> {
    vec![
        claim(
            "digits.scramble-sum",
            "A scramble keeps the digit sum, and so the remainder",
            "A sum does not depend on the order of its terms. The digits of 7,834 and of 4,837 both add up to 22, so \
             both numbers leave 4 on division by 9.",
            |ranges, _| {
                pairs(ranges, |it| {
                    let larger_sums = it.page.larger.digit_sums();
                    let smaller_sums = it.page.smaller.digit_sums();
                    let larger = it.page.larger.values(it.radix);
                    let smaller = it.page.smaller.values(it.radix);
                    let is_kept = |line: usize| {
                        larger_sums[line] == smaller_sums[line]
                            && it.by_modulus.remainder(larger[line]) == it.by_modulus.remainder(smaller[line])
                    };
                    it.judge(|line| Some(is_kept(line)), || "and the two differ in sum or remainder".into())
                })
            },
        )
        .proved_by(&[observations::SCRAMBLE_SUM, observations::SCRAMBLE_REMAINDER]),
        claim(
            "digits.equal-remainders",
            "Two numbers that leave one remainder on division by 9 differ by a multiple of 9",
            "Each is a multiple of 9 plus that remainder, and the remainders cancel: (870·9 + 4) − (537·9 + 4) is \
             333·9. Any other divisor will do as well.",
            |ranges, model| {
                let with_the_least = numerals(ranges, model, |it| {
                    let values = it.values();
                    let least = it.counted_round();
                    it.judge(|line| it.by_modulus.divides(values[line].abs_diff(least[line])))
                });
                with_the_least
                    .scoped("set against the least number that shares the remainder")
                    .followed_by(same_remainders(ranges, model, u64::is_multiple_of))
            },
        )
        .proved_by(&[observations::EQUAL_REMAINDERS]),
        claim(
            "digits.difference",
            "Every pair of scrambles differs by a multiple of 9",
            "Wherever its digits stand, a number leaves the remainder of its digit sum, so the two remainders cancel. \
             7,834 − 4,837 is 2,997, or 333·9.",
            |ranges, _| {
                pairs(ranges, |it| {
                    let differences = it.differences();
                    let fault = || format!("which is no multiple of {}", it.modulus);
                    it.judge(|line| Some(it.by_modulus.divides(differences[line])), fault)
                })
            },
        )
        .proved_by(&[observations::DIFFERENCE]),
        claim(
            "digits.difference-sum",
            "The digits of that difference add up to a multiple of 9",
            "The difference is a multiple of 9, so its digit sum is too. The digits of 2,997 add up to 27.",
            |ranges, _| {
                pairs(ranges, |it| {
                    let fault = || format!("whose digits add up to no multiple of {}", it.modulus);
                    it.judge(|line| Some(it.by_modulus.divides(it.sums[line].into())), fault)
                })
            },
        )
        .proved_by(&[observations::DIFFERENCE_SUM]),
        claim(
            "digits.recovery",
            "A hidden digit other than 0 and 9 is the gap from the others' sum up to the next larger multiple of 9",
            "The hidden digit completes a multiple of 9, and only one number from 1 to 9 can. If you hear 9, 9 and 7, \
             they add up to 25, and only a 2 makes 27.",
            |ranges, _| {
                pairs(ranges, |it| {
                    let (choices, misses) = hide_each(it, may_hide);
                    it.judge(|line| (choices[line] > 0).then_some(misses[line] == 0), || NOT_RECOVERED.into())
                })
                .scoped("whose difference has a digit that may be hidden")
            },
        )
        .proved_by(&[observations::RECOVERY]),
        claim(
            "digits.zero-or-nine",
            "The other digits add up to a multiple of 9 exactly when 0 or 9 was hidden",
            "All the digits add up to a multiple of 9, so the others do exactly when the hidden one is itself a \
             multiple. Hide a 9 of 2,997, and the rest make 18.",
            |ranges, _| {
                pairs(ranges, |it| {
                    let is_exception = |line, digit| (it.left_by_others(line, digit) == 0) == may_hide(digit, it.base);
                    let exceptions = it.page.difference.digits_that(is_exception);
                    it.judge(|line| Some(exceptions[line] == 0), || "and it fails for one of those digits".into())
                })
            },
        )
        .proved_by(&[observations::ZERO_OR_NINE_HIDDEN, observations::OTHER_DIGIT_HIDDEN]),
        claim(
            "digits.base-seven",
            "In base 7 the trick works with multiples of 6",
            "7 is one more than 6, as 10 is one more than 9, and the argument uses nothing else.",
            |ranges, model| {
                let seven = ranges.keeping_bases(7, 7);
                if seven.bases.is_empty() {
                    return Plan::skipped("7 is not among the bases asked for");
                }
                pairs_apart(&seven, model, |it| {
                    let differences = it.differences();
                    let (_, misses) = hide_each(it, may_hide);
                    let works = |line: usize| it.by_modulus.divides(differences[line]) && misses[line] == 0;
                    it.judge(|line| Some(works(line)), || format!("and the trick fails modulo {}", it.modulus))
                })
            },
        )
        .proved_by(&[observations::BASE_SEVEN]),
    ]
}

fn rule_claims() -> Vec<Assertion> {
    vec![
        claim(
            "digits.only-modulus",
            "No number but 9 both divides every difference and tells the permitted digits apart (from base 4 up)",
            "The scrambles 10 and 01 differ by 9, so only 1, 3 and 9 can divide every difference. With 3, a hidden 1 \
             and a hidden 4 would sound the same, and 1 tells nothing at all. In any base from 4 up, the smaller \
             divisors fail in the same way.",
            |ranges, model| {
                let from_four = ranges.keeping_bases(4, u32::MAX);
                if from_four.bases.is_empty() {
                    return Plan::skipped("no base from 4 up was asked for");
                }
                moduli(&from_four, model, move |base, modulus, divides| {
                    let tells_apart = || (2..base - 1).all(|digit| !(digit - 1).is_multiple_of(modulus));
                    (divides && tells_apart()) == (modulus == (model.modulus)(base))
                })
            },
        )
        .proved_by(&[
            observations::DIFFERENCE,
            observations::NINE_TELLS_APART,
            observations::ONLY_DIVISORS_DIVIDE,
            observations::ONLY_MODULUS,
        ]),
        claim(
            "digits.divisor-moduli",
            "The numbers that divide every difference are exactly the divisors of 9",
            "Every difference is a multiple of 9, and so of 3 and of 1. Nothing else will do, since 10 − 01 is 9 \
             itself.",
            |ranges, model| {
                moduli(ranges, model, move |base, modulus, divides| {
                    divides == (model.modulus)(base).is_multiple_of(modulus)
                })
            },
        )
        .from(Provenance::Ours)
        .proved_by(&[
            observations::DIVISORS_DIVIDE,
            observations::LEAST_DIFFERENCE,
            observations::ONLY_DIVISORS_DIVIDE,
        ]),
        claim(
            "digits.ban-zero",
            "The same rule recovers a hidden 9, so only 0 need be banned, and any two different scrambles can then be \
             played",
            "The gap up to the next larger multiple of 9 runs from 1 to 9, so if you hear 18 you say 9. Two different \
             scrambles cannot differ by 0, so there is a digit to hide. The scramble must really differ from the \
             number: 55 − 55 leaves only a 0.",
            |ranges, _| {
                pairs(ranges, |it| {
                    let (choices, misses) = hide_each(it, |digit, _| digit != 0);
                    it.judge(|line| Some(choices[line] > 0 && misses[line] == 0), || NOT_RECOVERED.into())
                })
            },
        )
        .from(Provenance::Ours)
        .proved_by(&[observations::RECOVERY, observations::DIGIT_TO_HIDE]),
    ]
}

fn false_claims() -> Vec<Assertion> {
    vec![
        false_claim(
            "digits.always-playable",
            "Every pair's difference has a digit that may be hidden",
            Flaw {
                kind: "unstated assumption",
                title: "Sometimes there is no digit to hide",
                asks: "The spectator scrambles a number, takes the smaller from the larger, and hides one digit of the \
                       answer that is not a 0 or a 9.",
                wrong: "The answer may have no other digit. 54 − 45 is 9, and 221 − 122 is 99, so \
                        the spectator is stuck.",
                advice: "Ban only 0, and ask for a scramble that differs from the number, since 55 − 55 leaves only a \
                         0. There is then always a digit to hide.",
                repair: Some("digits.ban-zero"),
            },
            |ranges, _| {
                pairs(ranges, |it| {
                    let choices = it.page.difference.digits_that(|_, digit| may_hide(digit, it.base));
                    it.judge(|line| Some(choices[line] > 0), || "which has no digit that may be hidden".into())
                })
            },
        ),
        false_claim(
            "digits.ban-both",
            "A hidden 9 cannot be recovered, so it must be banned along with 0",
            Flaw {
                kind: "too strong",
                title: "There is no need to ban the 9",
                asks: "The spectator may hide neither a 0 nor a 9, because either leaves the other digits adding up to \
                       a multiple of 9, and the performer could not tell which it was.",
                wrong: "Banning one of the two is enough. Take 7,834 − 4,837 = 2,997 and hide a 9. The rest add up to \
                        18, the next larger multiple of 9 is 27, and the article's own rule gives 27 − 18 = 9.",
                advice: "Ban only 0. If the digits that you hear add up to a multiple of 9, say 9.",
                repair: Some("digits.ban-zero"),
            },
            |ranges, _| {
                pairs(ranges, |it| {
                    let top = it.base - 1;
                    let tops = it.page.difference.digits_that(|_, digit| digit == top);
                    let fault =
                        || format!("and with the {0} hidden, the article's own rule gives {0}", spell(top, it.base));
                    it.judge(|line| (tops[line] > 0).then(|| !it.recovers(line, top)), fault)
                })
                .scoped("whose difference has the top digit")
            },
        ),
    ]
}

const NOT_RECOVERED: &str = "and a hidden digit is not recovered";

/// Hides each allowed digit of each difference in turn. Gives how many were allowed, and how many of those the
/// performer's rule gets wrong.
fn hide_each(it: &WorkedPairs, is_allowed: impl Fn(u32, u32) -> bool) -> (Lines<u32>, Lines<u32>) {
    let choices = it.page.difference.digits_that(|_, digit| is_allowed(digit, it.base));
    let misses = it.page.difference.digits_that(|line, digit| is_allowed(digit, it.base) & !it.recovers(line, digit));
    (choices, misses)
}
