//! Bad input gets status 2 and its cause, and leaves files as they were.

use super::Desk;

#[test]
fn each_refusal_names_its_cause() {
    let desk = Desk::new();
    for (script, cause) in [
        ("sleightless faro order 0", "the least is 1"),
        ("sleightless faro order -4", "-4 is negative"),
        ("sleightless faro order 5.5", "not a whole number"),
        ("sleightless faro order 9^9^9^9", "the limit is"),
        ("sleightless faro order 52 --budget -1", "a number of seconds"),
        ("sleightless faro track 53 --shuffles 1", "from 1 to 52"),
        ("sleightless faro track 1 --sequence OX", "`x` in `OX`"),
        ("sleightless faro group 1000", "1 to 256"),
        ("sleightless faro recheck nowhere", "nowhere"),
        ("sleightless verify faro.eigth", "the nearest is `faro.eight`"),
        ("sleightless verify --bases 1", "1 is not in the allowed range"),
        ("sleightless verify --bases 36 --digits 40", "the limit is"),
        ("sleightless verify --threads 0", "0 is not in the allowed range"),
        ("sleightless explain faro", "name one"),
        ("sleightless piles plan 28", "from 1 to 27"),
        ("sleightless piles run 4 1 1", "give 1 to 3"),
        ("sleightless piles run middle --piles 4", "no middle"),
        ("sleightless piles run 1 --piles 4,13", "give 2 slots"),
        ("sleightless piles table --cards 2", "cannot fill 3 piles"),
        ("sleightless digits guess 10 3 --base 16", "one digit or two"),
        ("sleightless digits scramble 123 124", "the same digits"),
        ("sleightless play piles --cards 53", "at most 52"),
        (": >a.claim; sleightless check a.claim", "no claim or theorem"),
        ("echo 'claim t: for n in 0..3 show 0/n = 0' >a.claim; sleightless check a.claim", "a.claim:1:30"),
        ("faro-orders --decks 10..2", "backwards"),
        ("faro-orders --decks 53", "faro order 53"),
        ("faro-orders --decks 2..1,000,000", "leading zero"),
        ("faro-orders --decks 2..10^14", "--checkpoint or --shard"),
        ("faro-orders --shard 4/3", "I from 1 to N"),
        ("faro-orders --csv c --checkpoint c", "its own file"),
        ("faro-orders --csv c --checkpoint c.partial", "its own file"),
        ("digit-scrambles --bases 36 --digits 40", "the limit is"),
        ("pile-orderings --rounds 40", "the limit is"),
        ("touch f; magic-gopher --out f/x", "f/x"),
    ] {
        desk.refuses(script, cause);
    }
}

#[test]
fn reproduce_leaves_a_readme_that_is_not_its_own() {
    let desk = Desk::new();
    desk.refuses("echo mine >README.md; sleightless reproduce --out .", "would be replaced");
    assert_eq!(desk.files("."), [("README.md".into(), "mine\n".into())].into());
}
