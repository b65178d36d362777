//! The search for unknowns against brute force: every candidate is typed into a made-up script, and checked.

use super::*;
use crate::language::value::Value;
use fastrand::Rng;
use std::collections::BTreeMap;

/// In the patterns below, `N` stands for one of these.
const LOOKS: &[&str] = &[
    "a[1]",
    "last(a)",
    "rank(a[2])",
    "suit(a[1])",
    "(if red(a[1]) then 1 else 0)",
    "(if red(a[1]) and rank(a[1]) > 1 then 2 else 0)",
    "(if red(a[1]) or red(last(a)) then 1 else 0)",
    "a[1 + a[2] % 2]",
    "a[1] + a[2]",
    "worth(a[2])",
    "gap(a[1], last(a))",
    "position(noted, a + b + pile(1) + pile(2))",
    "(if noted in a[1..2] then 1 else 0)",
    "(if a[1] = noted then 1 else 0)",
    "(if a[1..2] != reverse(a)[1..2] then 1 else 0)",
    "(if 2 in a then position(2, a) else 0)",
    "count(c in a[1..2], red(c))",
    "sum(i in 1..2, i*rank(a[i]))",
    "max(c in a, c % 3)",
    "length([c for c in a where c < 14])",
    "(if exists(c in a[1..2], c = 14) then 1 else 0)",
    "first(i in 1..length(a), i = 2 or red(a[i]))",
    "sort(a[1..2])[1]",
    "first(cut(a, 1))",
    "length(orbit(v = a[1], v/2))",
    "spelling(a[1])[1]",
    "faces(a)[1]",
    "noted",
    "x",
    "k",
    "k",
];

/// None leaves `a` with fewer than two cards.
const MOVES: &[&str] = &[
    "cut a at 1",
    "cut a at k",
    "cut a at N % 3",
    "turn top 2 of a",
    "turn top 1 of a",
    "shuffle a by monge",
    "shuffle a by outfaro",
    "packet a = reverse(a)",
    "let x = N % 3",
    "let noted = a[1]",
    "if N % 2 = 0 then cut a at 1 end",
    "if length(a) > 2 then move 1 from a to b end",
    "repeat N % 3 times cut a at 1 end",
    "for each c in a[1..2] if red(c) then let x = (x + 1) % 3 end end",
    "repeat 1 times deal all from a into 2 piles gather 2 piles into a end",
    "repeat 1 times take noted from a to b insert b into a at 2 end",
    "while red(a[1]) cut a at 2 end",
];

const CHOICES: &[&str] = &[
    "cut a anywhere",
    "choose x in 0..2",
    "choose x in 0..2 where x != N % 4",
    "choose x in 0..1, y in x..1 weighted (N + y) % 2",
    "choose noted in a",
    "choose noted in a where red(noted)",
    "move 1 from a to b riffle b into a",
    "riffle a",
    "overhand a",
    "if x = 1 then shuffle a end",
    "repeat any times cut a at 2 end",
    "repeat any times turn top 2 of a end",
    "given N % 3 != 0",
];

const EFFECTS: &[&str] = &[
    "show N != N",
    "show N <= N",
    "show N % 2 = N % 2",
    "show N % 3 != k and N > 0",
    "show all(i in 1..length(a) - 1, a[i] != a[i + 1] + 1 or N = 1)",
    "show [1, 2, 3][1 + N % 4] > 1",
    "deduce x from N, N",
    "deduce a[1] from N",
    "deduce noted from [suit(c) for c in a[1..2]]",
    "deduce a[1..2] from red(a[1]), a[2] % 2",
    "deduce [x, last(a)] from N, a[1]",
];

/// A value for each list of what is known, as in a solution.
type Sheet = BTreeMap<Vec<Value>, Value>;

/// One way to settle a `find`, and the statements that do so.
#[derive(Clone)]
struct Candidate {
    sheet: Sheet,
    moves: usize,
    text: String,
}

struct Unknown {
    text: String,
    has_rows: bool,
    candidates: Vec<Candidate>,
}

fn pick<'a>(random: &mut Rng, patterns: &[&'a str]) -> &'a str {
    patterns[random.usize(..patterns.len())]
}

fn statement(random: &mut Rng, patterns: &[&str]) -> String {
    pick(random, patterns)
        .chars()
        .map(|sign| if sign == 'N' { pick(random, LOOKS).into() } else { sign.to_string() })
        .collect()
}

fn candidate(value: Value, moves: usize, text: String) -> Candidate {
    Candidate { sheet: [(Vec::new(), value)].into(), moves, text }
}

fn orders(cards: &[i64]) -> Vec<Vec<i64>> {
    let starting_at = |place: usize| {
        let rest = orders(&[&cards[..place], &cards[place + 1..]].concat());
        rest.into_iter().map(move |rest| [vec![cards[place]], rest].concat())
    };
    let firsts = (0..cards.len()).filter(|&place| !cards[..place].contains(&cards[place]));
    if cards.is_empty() { vec![Vec::new()] } else { firsts.flat_map(starting_at).collect() }
}

fn stack(cards: &[i64]) -> Unknown {
    let laid = |order: Vec<i64>| candidate(Value::list(order.clone()).unwrap(), 0, format!("packet a = {order:?}"));
    Unknown {
        text: "find order of a".into(),
        has_rows: false,
        candidates: orders(cards).into_iter().map(laid).collect(),
    }
}

/// Its options may depend on the performance, or on another unknown.
fn value(random: &mut Rng) -> Unknown {
    let options = pick(random, &["0..2", "0..2", "x..2", "0..a[1] % 3"]);
    let named = |k: i64| candidate(k.into(), 0, format!("show {k} in {options} let k = {k}"));
    Unknown { text: format!("find k in {options}"), has_rows: false, candidates: (0..3).map(named).collect() }
}

fn route(random: &mut Rng) -> Unknown {
    let moves = [statement(random, MOVES), statement(random, MOVES)];
    let taken = |route: &[usize]| {
        let text = join(route.iter().map(|number| &moves[number - 1]), "\n");
        candidate(Value::list(route.iter().copied()).unwrap(), route.len(), text)
    };
    let candidates = [&[][..], &[1], &[2], &[1, 1], &[1, 2], &[2, 1], &[2, 2]].map(taken).into();
    Unknown { text: format!("find r of up to 2 moves\n{}\nend", moves.join("\n")), has_rows: false, candidates }
}

/// The same unknown, once for each value of something that is 0 or 1.
fn knowing(unknown: Unknown, random: &mut Rng) -> Unknown {
    let known = statement(random, &["(N) % 2"]);
    let (head, rest) = unknown.text.split_once('\n').unwrap_or((&unknown.text, ""));
    let both = |even: &Candidate, odd: &Candidate| Candidate {
        sheet: (0i64..).zip([even, odd]).map(|(key, own)| (vec![key.into()], own.sheet[&Vec::new()].clone())).collect(),
        moves: even.moves + odd.moves,
        text: format!("if {known} = 0 then\n{}\nelse\n{}\nend", even.text, odd.text),
    };
    let all = &unknown.candidates;
    let candidates = all.iter().flat_map(|even| all.iter().map(|odd| both(even, odd))).collect();
    Unknown { text: format!("{head} knowing {known}\n{rest}"), has_rows: true, candidates }
}

/// A script with `?` for each of its unknowns.
fn invent(seed: u64) -> (String, Vec<Unknown>) {
    let random = &mut Rng::with_seed(seed);
    let cards = Vec::from_iter((0..random.usize(3..=4)).map(|_| [1, 2, 2, 3, 14, 15, 27, 41][random.usize(..8)]));
    let has_stack = random.u8(..3) > 0;
    let mut unknowns = Vec::from_iter(has_stack.then(|| stack(&cards)));
    let mut lines = Vec::from_iter((0..random.usize(1..=4)).map(|_| {
        let patterns = [MOVES, MOVES, CHOICES, CHOICES, EFFECTS][random.usize(..5)];
        statement(random, patterns)
    }));
    let later = match random.u8(..if has_stack { 6 } else { 4 }) {
        0 if has_stack => vec![value(random)],
        1 if has_stack => vec![route(random)],
        0 => vec![route(random), value(random)],
        1 => vec![knowing(route(random), random)],
        2 if cards.len() == 3 || !has_stack => vec![knowing(value(random), random)],
        3 if !has_stack => vec![knowing(value(random), random), route(random)],
        _ => Vec::new(),
    };
    later.iter().for_each(|_| lines.insert(random.usize(..=lines.len()), "?".into()));
    unknowns.extend(later);
    let script = format!(
        "def worth(c) = min(rank(c), 2)\ndef gap(c, d) = if red(c) then abs(rank(c) - rank(d)) else suit(d)\n\
         trick t:\n{}\npacket a = {cards:?}\npacket b = []\n{}\nlet x = {}\nlet k = 1\nlet noted = last(a)\n{}\n{}\n",
        if seed.is_multiple_of(5) { "for n in 0..1" } else { "let n = 1" },
        if has_stack { "?" } else { "" },
        pick(random, &["1", "n"]),
        lines.join("\n"),
        statement(random, EFFECTS),
    );
    (script, unknowns)
}

fn filled<'a>(script: &str, texts: impl Iterator<Item = &'a String>) -> String {
    texts.fold(script.to_owned(), |script, text| script.replacen('?', text, 1))
}

/// A solution leaves out the rows that no performance needs, and so may stand for several candidates.
fn stands_for(cell: &Value, unknown: &Unknown, candidate: &Candidate) -> bool {
    let is_row = |row: &Value| {
        let (value, known) = row.entries().unwrap().split_last().unwrap();
        candidate.sheet[known] == *value
    };
    if unknown.has_rows { cell.entries().unwrap().iter().all(is_row) } else { candidate.sheet[&Vec::new()] == *cell }
}

fn compare(seed: u64) -> Verdict {
    let (script, unknowns) = invent(seed);
    let candidates = unknowns.iter().fold(vec![Vec::new()], |starts: Vec<Vec<&Candidate>>, unknown| {
        starts
            .iter()
            .flat_map(|start| unknown.candidates.iter().map(move |next| [&start[..], &[next]].concat()))
            .collect()
    });
    let holds = |all: &&Vec<&Candidate>| {
        checked(&filled(&script, all.iter().map(|each| &each.text)), &Options::default()).verdict == Verdict::Holds
    };
    let mut expected = Vec::from_iter(candidates.iter().filter(holds));
    let moves = |all: &[&Candidate]| all.iter().map(|each| each.moves).sum::<usize>();
    let fewest = expected.iter().map(|all| moves(all)).min();
    expected.retain(|all| Some(moves(all)) == fewest);

    let script = filled(&script, unknowns.iter().map(|unknown| &unknown.text));
    let whole = Options { room_for_rows: usize::MAX, ..Options::default().with_all() };
    // With no room, the spectator's picks come from the ordinary check.
    let verdicts = [Options { room_for_picks: 0, ..whole.clone() }, whole].map(|options| {
        let result = checked(&script, &options);
        let context = format!("seed {seed}, room {}: {:?}\n{script}", options.room_for_picks, result.reason);
        let solutions = Vec::from_iter(result.listing.iter().flat_map(|listing| listing.rows().unwrap()));
        let covers = |solution: &[Value], all: &[&Candidate]| {
            (0..all.len()).all(|place| stands_for(&solution[place], &unknowns[place], all[place]))
        };
        for all in &expected {
            assert_eq!(solutions.iter().filter(|solution| covers(solution, all)).count(), 1, "{context}");
        }
        for solution in &solutions {
            assert!(expected.iter().any(|all| covers(solution, all)), "{solution:?} in {context}");
        }
        assert_eq!(result.verdict == Verdict::Found, !expected.is_empty(), "{context}");
        assert!(result.reason.is_none_or(|reason| reason.contains("Nothing was found")), "{context}");
        result.verdict
    });
    verdicts[1]
}

fn compare_all(seeds: std::ops::Range<u64>) {
    let verdicts = Vec::from_iter(seeds.map(compare));
    for wanted in [Verdict::Found, Verdict::Impossible] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == wanted).count() > verdicts.len() / 4, "few are {wanted}");
    }
}

#[test]
fn the_search_finds_just_what_brute_force_finds() {
    compare_all(0..12);
}

#[test]
#[ignore = "takes half a minute"]
fn it_does_so_on_many_more_scripts() {
    compare_all(12..750);
}
