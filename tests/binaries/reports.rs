//! `check --out`: the folder and page on a user's own files.

use super::{Desk, ROOT};
use std::fs;

pub const SAMPLER: &str = r#"# Squares & <b>more</b>
# What "squares" do. </script><script>console.log('ran')</script>

# How fast do `squares` grow? Faster than <i>any</i> line.
table squares: for n in 1..1000 list n, n^2 as square

table endings: for n in 0..99 tally n^2 % 10 as ending

# The last digit tells the parity.
claim parity: for n in 0..99 deduce n % 2 from n % 10

claim euler: for n in 0..100 show isprime(n^2 + n + 41)

theorem powers: for all b, k: nat by induction on k show b^k = 1 (mod b - 1)

theorem tens: for all k: nat using powers(10, k) show 10^k = 1 (mod 9)

# The <u>top</u> card
trick top_card:
  packet deck = cards("AS 2H 3C")
  cut deck anywhere
  turn top 1 of deck
  show red(deck[1]) # </li><i>any

table wide: for n in 1..3 list 7^(90*n), [1..40*n], -n

table broken: for n in 0..5 list 6/(3 - n)
"#;

fn desk_with(text: &str) -> Desk {
    let desk = Desk::new();
    fs::write(desk.path("a.claim"), text).unwrap();
    desk
}

#[test]
fn each_table_gets_its_rows_and_chart_and_the_page_has_every_verdict() {
    let desk = desk_with(SAMPLER);
    assert!(desk.exits(2, "sleightless check a.claim --out o").contains("the report is o/index.html"));
    let files = desk.files("o");
    assert_eq!(files["squares.csv"], desk.exits(0, "sleightless check a.claim --only squares --csv -"));
    assert!(files["endings.csv"].contains("\n6,20\n") && files["parity.csv"].ends_with("\n9,1\n"));
    assert!(files["squares.svg"].contains("How fast do squares grow?") && files.contains_key("parity.narrow.svg"));
    assert!(!files.keys().any(|file| file.starts_with("broken") || file.starts_with("euler")));

    let page = &files["index.html"];
    assert!(page.contains("<h1>Squares &amp; &lt;b&gt;more&lt;/b&gt;</h1>"));
    for words in [">Listed<", ">Holds<", ">Refuted<", "n = 40", ">Proved<", ">Error<", "970 more rows"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(files.values().all(|text| !text.contains("<script>console") && !text.contains("<i>any")));
}

#[test]
fn the_page_has_each_proof_and_a_performance_of_each_trick() {
    let desk = desk_with(SAMPLER);
    desk.exits(2, "sleightless check a.claim --out o");
    let page = desk.read("o/index.html").replace("<var>", "").replace("</var>", "").replace("</span> <span>", " ");
    for words in [
        "b<sup>0</sup> ≡ 1 (mod\u{a0}b − 1)",
        "b<sup>k + 1</sup> ≡ 1",
        r##"by <a href="#powers">"##,
        "b·(b<sup>k</sup> − 1) + (b − 1)",
        "a chance of 1/3",
        "A performance that fails",
        "^A♠ _2♥ _3♣",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_report_replaces_its_own_files_and_no_others() {
    let desk = desk_with("table t: for n in 1..3 list n\ntable u: for n in 1..3 list n\n");
    for flags in ["--only t", "--only u", ""] {
        desk.exits(0, &format!("sleightless check a.claim --out o {flags}"));
    }
    for file in ["index.html", "u.csv", "t.svg"] {
        let script = format!("rm -rf p; mkdir p; echo mine >p/{file}; sleightless check a.claim --out p");
        desk.refuses(&script, &format!("p/{file} was not written by `check`"));
        assert_eq!(desk.files("p"), [(file.into(), "mine\n".into())].into());
    }
    desk.refuses("sleightless check a.claim --out o --only t --csv o/../o/t.csv", "--out also writes");
    desk.refuses("sleightless reproduce --out o", "was not written by `reproduce`");
    desk.refuses(r#"cp "$ROOT/results/index.html" .; sleightless check a.claim --out ."#, "would be replaced");
    desk.refuses("mkdir q; echo mine >q/faro.html; sleightless reproduce --out q", "q/faro.html was not written");
    desk.refuses(
        "mkdir -p r/tricks; echo mine >r/tricks/clock.html; sleightless reproduce --out r",
        "clock.html was not",
    );
}

#[test]
fn tables_of_one_name_in_two_files_keep_apart() {
    let desk = desk_with("table t: for n in 1..2 list n\n");
    desk.exits(0, "echo 'table t: for m in 5..6 list m' | sleightless check a.claim - --out o");
    assert_eq!([desk.read("o/t.csv"), desk.read("o/t-2.csv")], ["n\n1\n2\n", "m\n5\n6\n"]);
}

#[test]
fn the_results_have_the_b_file_that_check_writes() {
    let script = r#"sleightless check "$ROOT/experiments/claims/primitive-root-2.claim" --only primes --bfile -"#;
    let written = Desk::new().exits(0, script);
    assert!(written.starts_with("1 3\n2 5\n3 11\n4 13\n5 19\n"));
    assert_eq!(fs::read_to_string(format!("{ROOT}/results/claims/primitive-root-2/b001122.txt")).unwrap(), written);
}

#[test]
fn a_tally_has_no_gauge_and_says_what_it_leaves_out() {
    let page = |trick: &str, status| {
        let desk = desk_with(&format!("trick t: choose n in 1..3 {trick}"));
        desk.exits(status, "sleightless check a.claim --out o");
        desk.read("o/index.html")
    };
    let whole = page("tally n", 0);
    assert!(!whole.contains("<meter") && !whole.contains("always works") && !whole.contains("leaves out"));
    let partial = page("show n > 1 tally n", 1);
    assert!(partial.contains("<meter") && partial.contains("The tally leaves out the performances that fail"));
    assert!(partial.split(" alt=").nth(1).unwrap().split('>').next().unwrap().contains("leaves out"));
}

#[test]
fn a_trick_that_always_works_has_a_chart_only_if_that_is_a_grid() {
    let desk = desk_with(
        "trick line: for n in 2..5 packet p = [1..n] show p[1] = 1
         trick grid: for n in 2..5, k in 1..n packet p = [1..n] show p[k] = k",
    );
    desk.exits(0, "sleightless check a.claim --out o");
    let files = desk.files("o");
    assert!(files.contains_key("line.csv") && !files.contains_key("line.svg"));
    assert!(files["index.html"].contains("A grid of n against k has 14 ticks"));
}

#[test]
fn the_page_has_every_paragraph_of_the_opening_comment_and_each_routine() {
    let desk = desk_with(
        "\n# Mine\n\n# For the party.\n\n# From Gran.\n\n# One under\nroutine under(packet p): cut p at 1\n\n\
         # The trick\ntrick t: packet p = [1..2] do under(p) show p[1] = 2\n",
    );
    desk.exits(0, "sleightless check a.claim --out o");
    let page = desk.read("o/index.html");
    let (before, _) = page.split_once("<article").unwrap();
    assert!(before.contains("<h1>Mine</h1>") && before.contains("<p>For the party.</p><p>From Gran.</p>"));
    assert!(before.contains("<code># One under</code>") && before.contains("<code>routine under(packet p)"));
    assert!(!before.contains("The trick") && !before.contains("<code># From"));
}
