//! Warnings about expressions that may have been meant otherwise.

use super::*;

fn warnings(text: &str) -> String {
    let file = ClaimFile::read("text", text).unwrap_or_else(|error| panic!("{error}"));
    join(file.file.warnings.iter().map(|warning| &warning.message), "\n")
}

#[test]
fn a_card_is_no_count() {
    let warned = |deck: &str, moves: &str| {
        warnings(&format!("def top(xs) = xs[1] trick t: packet deck = {deck} {moves} show length(deck) > 0"))
    };
    assert!(warned("new_deck", r#"move card("AS") from deck to hand"#).contains("a place: 27"));
    for moves in [
        "choose c in deck move c from deck to hand",
        "cut deck at top(deck)",
        "deal last(sort(deck[1..5])) from deck to hand",
        "let c = first(c in deck, red(c)) take place c from deck to hand",
    ] {
        assert_eq!(warned("new_deck", moves).matches("is a card, but").count(), 1, "{moves}");
    }
    assert!(warned("[1..52]", "given red(deck[1]) cut deck at deck[2]").contains("is a card, but"));
    for (deck, moves) in [
        ("[1..9]", "cut deck at deck[1]"),
        ("new_deck", "cut deck at rank(deck[1])"),
        ("new_deck", r#"cut deck at letters("card") take card("AS") from deck to hand"#),
        ("new_deck", "packet counts = [1..5] choose n in counts cut deck at n"),
    ] {
        assert_eq!(warned(deck, moves), "", "{moves}");
    }
}

#[test]
fn claims_and_tables_name_their_cards() {
    let told = |text: &str| {
        let checked = only(text);
        format!("{}. {}", checked.summary, checked.reason.unwrap_or_default())
    };
    assert!(told("claim t: for c in si_stebbins show red(c)").starts_with("at c = A♣ (case 1)"));
    assert!(told("claim t: for i in 1..52 show si_stebbins[i] = new_deck[i]").contains("the sides are A♣ and A♥"));
    assert!(told("claim t: for c in si_stebbins show c = 1").contains("the sides are 17 and 1"));
    assert!(
        told("def same(a, b) = a = b claim t: for c in new_deck, n in 1..2 show same(n, 2)").contains("are 1 and 2")
    );
    assert!(told("claim t: for i in 1..52 deduce si_stebbins[i] from rank(si_stebbins[i])").contains("= A♥ at i = 14"));
    let listing = only("table t: for i in 2..2 list i, si_stebbins[i], si_stebbins[1..i]").listing.unwrap();
    let row = listing.rows().unwrap().next().unwrap();
    assert_eq!([0, 1, 2].map(|column| listing.words(column, &row[column])), ["2", "4♥", "A♣ 4♥"]);
}

#[test]
fn a_division_that_seems_meant_as_a_fraction_is_pointed_out() {
    let warned =
        |shown: &str| warnings(&format!("def inverse(x) = 1/x claim t: for n in 1..9, a in 1..9 show {shown}"));
    assert!(
        warned("sum(k in 1..n, 1/k) < 2")
            .contains("`1/k` is rounded down to a whole number. For an exact fraction write `fraction(1, k)`")
    );
    assert!(warnings("theorem t: for all n: nat show sum(i in 2..n, 1/i) < 1").contains("`1/i`"));
    for shown in [
        "inverse(n) < 2",
        "sum(k in 1..n, (-1)^k/k) < 1",
        "sum(k in 1..n, k/2^k) < 2",
        "n/(n + 1) < n",
        "(10a + n)/(10n + 1) = a/n",
        "sigma(n)/n > 2",
        "n/2*(n + 1) > 0",
        "22/7*n > 0",
        "sum(digits(n))/length(digits(n)) <= n",
        "100*count(k in 1..n, isprime(k))/n <= 100*n",
        "sum(k in 1..n, digitsum(k))/n <= n",
    ] {
        assert_eq!(warned(shown).matches("is rounded").count(), 1, "{shown}");
    }
    for shown in [
        "sum(i in 1..n, i) = n*(n + 1)/2 and n/10 <= n",
        "n/10*10 + 52/a + 52/4 + n/10^a + (n^2 - 1)/(n + 1) + n!/(n - 1)! > 0",
        "sum(d in 1..n where d | n, eulerphi(d)*2^(n/d))/n >= n",
        "a | n implies n/a = 3",
        "floor(1/n) < inverse(fraction(n, 1)) + fraction(1, 2)/n",
    ] {
        assert_eq!(warned(shown), "", "{shown}");
    }
}
