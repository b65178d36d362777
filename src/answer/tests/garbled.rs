//! A mutation fuzzer for the parser and the reader of pasted stacks: any text is read or refused, and none panics.

use crate::answer::ClaimFile;
use crate::cards::{names, pasted};
use crate::tricks::library::CLASSICS;
use crate::words::join;
use fastrand::Rng;

const SCRIPT_WORDS: &str = "routine do say take place insert anywhere gather piles any order each under bottom of \
    weighted given riffle overhand invariant find route up to moves knowing end else if then packet pile( cards(\" \") \
    \" “ ” ' { } ( ) [ ] , : .. - # \n = 0 1 -4 1e99 é 🂡 ⁿ \u{feff} the top put is red choose in for all";
const STACK_WORDS: &str = "A 2 10 1 0 11 T K S h ♣ ♥\u{fe0f} AS 10h dT Ace of Spades joker Joker2 - – .. … to . ) , = \n \
    \" 🂡 🂬 🃏 🂠 🃠 é 1st 18446744073709551615 99999999999999999999999";

fn any<'a>(random: &mut Rng, words: &'a str) -> &'a str {
    random.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

/// A classic with a few words dropped, added, copied or cut short.
fn script(random: &mut Rng) -> String {
    let lines = random.choice(CLASSICS).unwrap().text.lines().filter(|line| !line.starts_with('#'));
    let text = join(lines, " \n ");
    let mut words = Vec::from_iter(text.split(' ').filter(|word| !word.is_empty()));
    for _ in 0..random.u8(1..4) {
        let place = random.usize(..words.len());
        match random.u8(..5) {
            0 => words[place] = "",
            1 => words[place] = any(random, SCRIPT_WORDS),
            2 => words.insert(place, any(random, SCRIPT_WORDS)),
            3 => words[place] = words[random.usize(..words.len())],
            _ => words[place] = &words[place][..words[place].floor_char_boundary(random.usize(..6))],
        }
    }
    words.join(" ")
}

/// How many of the scripts and of the stacks were read.
fn fuzz(seeds: std::ops::Range<u64>) -> [usize; 2] {
    let mut read = [0, 0];
    for seed in seeds {
        let random = &mut Rng::with_seed(seed);
        let script = script(random);
        read[0] += usize::from(std::panic::catch_unwind(|| ClaimFile::read("t", &script).is_ok()).expect(&script));
        for _ in 0..20 {
            let words =
                (0..random.u8(1..9)).map(|_| [any(random, STACK_WORDS), if random.bool() { " " } else { "" }].concat());
            let stack = String::from_iter(words);
            if let Ok(cards) = std::panic::catch_unwind(|| pasted::read(&stack)).expect(&stack) {
                assert_eq!(
                    pasted::read(&join(cards.iter().copied().map(names::name), " ")).map(|again| again.len()).ok(),
                    Some(cards.len()),
                    "{stack}"
                );
                read[1] += 1;
            }
        }
    }
    read
}

#[test]
fn garbled_scripts_and_stacks_are_read_or_refused() {
    let [scripts, stacks] = fuzz(0..300);
    assert!((10..290).contains(&scripts) && stacks > 100, "{scripts} scripts and {stacks} stacks");
}

#[test]
#[ignore = "takes minutes"]
fn so_are_many_more() {
    assert!(fuzz(300..40_000).into_iter().all(|read| read > 1000));
}
