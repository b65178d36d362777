//! The work that is timed beside a peer. Both sides run on one thread.

use crate::timing::{Job, Run};
use sleightless::BigUint;
use std::env;

/// Each is one more than a product of two random primes of 30 digits.
const HARD_DECKS: [&str; 3] = [
    "288105257012156084157933008656980058880216713716094181625228",
    "208270944884474669915526419380589471508080470247242753176374",
    "229649480020321455720197562548732303699603741574820212420672",
];

/// Whether our run and the peer's give the same answer.
pub type Agreement = Box<dyn Fn(&Run, &Run) -> bool>;

pub struct Race {
    pub name: String,
    pub ours: Job,
    pub peer: &'static str,
    pub theirs: Job,
    pub agree: Agreement,
}

pub fn all() -> Vec<Race> {
    let mut races = orders();
    races.extend(claims());
    races.extend([
        kaprekar(),
        topswops(),
        shoe(),
        hummer("Hummer's moves on ten cards", "hummer"),
        hummer("Hummer's moves, with every card told apart", "hummer_in_full"),
        scrambles(),
        group(),
    ]);
    races
}

pub fn ours(command: &str, input: &str) -> Job {
    Job::new(format!("{command} --threads 1 --json"), input)
}

/// The peer prints just what this field of our JSON holds.
fn same_as(pointer: &'static str) -> Agreement {
    Box::new(move |ours, theirs| ours.field(pointer) == theirs.printed.trim())
}

fn beside_pari(name: &str, ours: Job, script: &str, agree: Agreement) -> Race {
    let theirs = Job::new("gp -q -f -s 64M -D nbthreads=1 input", script);
    Race { name: name.to_owned(), ours, peer: "PARI/GP", theirs, agree }
}

fn orders() -> Vec<Race> {
    let ranges = [
        ("2", "2*10^7"),
        ("2", "10^8"),
        ("10^12", "10^12+10^6"),
        ("10^18", "10^18+10^5"),
        ("10^30", "10^30+10^4"),
        ("10^40", "10^40+1000"),
        ("10^50", "10^50+200"),
    ];
    let survey = |name: &str, decks: &str, each_deck: &str| {
        let script = format!("s = 0; {each_deck}, s += znorder(Mod(2, n - 1))); print(s)");
        beside_pari(name, ours(&format!("faro-orders --decks '{decks}'"), ""), &script, same_as("/order_sum"))
    };
    let range = |(low, high): (&str, &str)| {
        let decks = format!("{low}..{high}");
        survey(&format!("orders of decks {decks}"), &decks, &format!("forstep(n = {low}, {high}, 2"))
    };
    let mut races = Vec::from(ranges.map(range));
    let hard = HARD_DECKS.join(",");
    races.push(survey("orders of three decks from two 30-digit primes", &hard, &format!("foreach([{hard}], n")));
    let modulus: BigUint = (3u64..).filter(|&n| machine_prime::is_prime(n)).take(2999).product();
    races.push(beside_pari(
        "order of a deck from 2,999 small primes",
        ours("sleightless faro order $(< input)", &(&modulus + 1u8).to_string()),
        &format!("print(znorder(Mod(2, {modulus})))"),
        same_as("/order"),
    ));
    races
}

/// PARI/GP counts the cases that hold in `c`, which must come to the cases that we sweep.
fn claims() -> Vec<Race> {
    let claim = |name: &str, text: &str, script: &str| {
        let agree = Box::new(|ours: &Run, theirs: &Run| {
            ours.field("/results/0/verdict") == "holds" && ours.field("/results/0/cases") == theirs.printed.trim()
        });
        let script = format!("c = 0;\n{script};\nprint(c)");
        beside_pari(&format!("claim on {name}"), ours("sleightless check input", text), &script, agree)
    };
    vec![
        claim(
            "digit sums",
            "claim nines: for n in 1..2*10^7 show n = digitsum(n, 10) (mod 9)",
            "for(n = 1, 2*10^7, c += (n - sumdigits(n)) % 9 == 0)",
        ),
        claim(
            "a polynomial",
            "claim sixes: for a in 1..4000, b in 1..4000 show a*b*(a^2 - b^2) % 6 = 0",
            "for(a = 1, 4000, for(b = 1, 4000, c += a*b*(a^2 - b^2) % 6 == 0))",
        ),
        claim(
            "1089 in every base",
            "def turned(n, b) = n % b*b^2 + n/b % b*b + n/b^2
             claim always_1089:
               for b in 2..64, n in b^2..b^3 - 1 where n/b^2 > n % b
               show n - turned(n, b) + turned(n - turned(n, b), b) = (b - 1)*(b + 1)^2",
            "turned(n, b) = n % b*b^2 + n\\b % b*b + n\\b^2;\n\
             for(b = 2, 64, for(n = b^2, b^3 - 1, if(n\\b^2 > n % b, \
               gap = n - turned(n, b); c += gap + turned(gap, b) == (b - 1)*(b + 1)^2)))",
        ),
        claim(
            "Fermat's little theorem",
            "claim fermat: for p in 3..10^7 where isprime(p) show powmod(2, p - 1, p) = 1",
            "for(p = 3, 10^7, if(isprime(p), c += Mod(2, p)^(p - 1) == 1))",
        ),
        claim(
            "the order of 2",
            "claim bounded: for half in 1..10^6 show order(2, 2*half + 1) <= 2*half",
            "for(half = 1, 10^6, c += znorder(Mod(2, 2*half + 1)) <= 2*half)",
        ),
        claim(
            "sums of cubes",
            "claim cubes: for n in 1..6000 show sum(i in 1..n, i^3) = (n*(n + 1)/2)^2",
            "for(n = 1, 6000, c += sum(i = 1, n, i^3) == (n*(n + 1)/2)^2)",
        ),
        claim(
            "bigints: powers",
            "claim odd: for a in 3..200, n in 1..1500 show a^n - 1 >= a - 1",
            "for(a = 3, 200, for(n = 1, 1500, c += a^n - 1 >= a - 1))",
        ),
        claim(
            "bigints: a polynomial at 10^45",
            "claim squares: for n in 10^45..10^45 + 10^6 show ((n + 1)^2 - n^2 - 1)/2 = n",
            "for(n = 10^45, 10^45 + 10^6, c += ((n + 1)^2 - n^2 - 1)\\2 == n)",
        ),
        claim(
            "bigints: binomials",
            "claim fuss: for n in 1..4000 show 2*n + 1 | binomial(3*n, n)",
            "for(n = 1, 4000, c += binomial(3*n, n) % (2*n + 1) == 0)",
        ),
        claim(
            "bigints: factorials",
            "claim outgrows: for n in 25..6000 show n! > 10^n",
            "for(n = 25, 6000, c += n! > 10^n)",
        ),
        claim(
            "bigints: a recursion",
            "def F(0) = 0 def F(1) = 1 def F(k + 2) = F(k + 1) + F(k)
             claim doubling: for n in 1..10000 show F(2*n + 1) = F(n)^2 + F(n + 1)^2",
            "for(n = 1, 10000, c += fibonacci(2*n + 1) == fibonacci(n)^2 + fibonacci(n + 1)^2)",
        ),
        claim(
            "bigints: harmonic numbers",
            "claim even: for n in 2..700 show 2 | denominator(sum(k in 1..n, fraction(1, k)))",
            "for(n = 2, 700, c += denominator(sum(k = 1, n, 1/k)) % 2 == 0)",
        ),
        claim(
            "bigints: prime repunits",
            "claim repunits: for n in 2..500 show isprime((7^n - 1)/6) implies isprime(n)",
            "for(n = 2, 500, c += !ispseudoprime((7^n - 1)/6) || isprime(n))",
        ),
    ]
}

/// How many numbers of six digits meet so many different numbers under Kaprekar's routine.
fn kaprekar() -> Race {
    let table = "def kaprekar(n) = number(reverse(sort(digits(n, 10, 6))), 10) - number(sort(digits(n, 10, 6)), 10)
                 table met: for n in 0..999999 tally length(orbit(x = n, kaprekar(x))) as numbers";
    let script = "kaprekar(n) = my(d = vecsort(Vec(digits(n), -6))); fromdigits(Vecrev(d)) - fromdigits(d);\n\
                  met(n) = my(seen = Map()); while(!mapisdefined(seen, n), mapput(seen, n, 1); n = kaprekar(n)); #seen;\n\
                  t = vector(40); for(n = 0, 999999, t[met(n)]++); print([[k, t[k]] | k <- [1..40], t[k]])";
    let agree =
        Box::new(|ours: &Run, theirs: &Run| ours.field("/results/0/rows") == theirs.printed.trim().replace(' ', ""));
    beside_pari("Kaprekar's tally for 6 digits", ours("sleightless check input", table), script, agree)
}

/// How many orders of nine cards pass through so many orders, if the top card says how many to reverse.
fn topswops() -> Race {
    let table = "table swops: for deck in scrambles([1..9])
                 tally length(orbit(x = deck, reverse(x[1..x[1]]) + x[x[1] + 1..9])) as orders";
    let script = "import collections, itertools\n\
                  def orders(x: tuple[int, ...]) -> int:\n \
                  met = 1\n while x[0] != 1: x = x[x[0] - 1::-1] + x[x[0]:]; met += 1\n return met\n\
                  tally = collections.Counter(map(orders, itertools.permutations(range(1, 10))))\n\
                  print([list(row) for row in sorted(tally.items())])";
    Race {
        name: "topswops on nine cards".to_owned(),
        ours: ours("sleightless check input", table),
        peer: "plain Python",
        theirs: Job::new("python3 input", script),
        agree: Box::new(|ours, theirs| ours.field("/results/0/rows") == theirs.printed.trim().replace(' ', "")),
    }
}

/// icepool prints the chance of the commonest total.
fn shoe() -> Race {
    let script = "import icepool\nprint(icepool.Deck(range(1, 14), times=16).deal(104).sum().probability(728))";
    Race {
        name: "the total of half a shoe of four decks".to_owned(),
        ours: ours("sleightless check input --only shoe", include_str!("tricks.claim")),
        peer: "icepool",
        theirs: Job::new("python3 input", script),
        agree: Box::new(|ours, theirs| {
            ours.field("/results/0/tally").contains(&format!("[728,{}]", theirs.printed.trim()))
        }),
    }
}

/// SPIN counts one more state than there are arrangements, for the packet before it is laid.
fn hummer(name: &str, trick: &str) -> Race {
    let preparation = "spin -a input && cc -O2 -DSAFETY -DNOREDUCE -DMEMLIM=8000 -o pan pan.c".to_owned();
    Race {
        name: name.to_owned(),
        ours: ours(&format!("sleightless check input --only {trick}"), include_str!("tricks.claim")),
        peer: "SPIN",
        theirs: Job { preparation, ..Job::new("./pan -m7300000 -w24", include_str!("hummer.pml")) },
        agree: Box::new(|ours, theirs| {
            let has_passed = ["errors: 0", " 7257601 states, stored"].iter().all(|line| theirs.printed.contains(line));
            has_passed && ours.field("/results/0/verdict") == "holds"
        }),
    }
}

fn scrambles() -> Race {
    let this = env::current_exe().expect("the benchmark has a path");
    Race {
        name: "scramble pairs of 7 decimal digits".to_owned(),
        ours: ours("digit-scrambles --bases 10 --digits 7", ""),
        peer: "a plain loop",
        theirs: Job::new(format!("'{}' --plain-loop", this.display()), ""),
        agree: same_as("/pairs"),
    }
}

fn group() -> Race {
    let faros =
        "PermList(List([0..103], i -> (2*i + QuoInt(i, 52)) mod 104 + 1)), PermList(List([1..104], p -> 2*p mod 105))";
    Race {
        name: "shuffle group of 104 cards".to_owned(),
        ours: ours("sleightless faro group 104", ""),
        peer: "GAP",
        theirs: Job::new("gap -q -b -x 200 input", format!("Display(Size(Group({faros})));")),
        agree: same_as("/order"),
    }
}
