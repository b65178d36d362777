//! Invented claims must come out the same from the fast evaluators as from the plain one.

use super::{Cases, chunks::Chunk, compiled::CompiledCases, walker::Walker};
use crate::language::batch::{Batch, Batcher, Column};
use crate::language::{closures::Compiler, eval::Machine, members::WordRange, packets::NoPackets, types::Type};
use crate::language::{items::Content, source::Source, stages};
use crate::sweep::Budget;
use proptest::prelude::*;
use std::{cell::RefCell, sync::atomic::AtomicBool};

const DEFINITIONS: &str = "def K = 6174
    def twice(x) = 2*x
    def cubed(x, y) = x^3 + y
    def is_small(x) = abs(x) < 9
    def F(0) = 0 def F(1) = 1 def F(k + 2) = F(k + 1) + F(k)
    def sorted(x) = sort(digits(abs(x), 10))";

/// Writes random expressions that are well typed. In a form, `N` is a number, `C` a condition, `L` a list, `P` a
/// positive number, `R` a short range, and `V` a new variable for what follows it.
struct Inventor {
    dice: fastrand::Rng,
    variables: Vec<String>,
    has_lists: bool,
}

const NUMBERS: &str = "(N + N); (N - N); (N * N); (N + N); (N * N); (N / P); (N % P); (N / N); (N % N); (-N); (N^2); \
    (N^5); (2^P); (N^P % P); (N * N^7 % P); (if C then N else N); abs(N); min(N, N); max(N, N, N); gcd(N, N); \
    lcm(N, N); digitsum(P, 10); digitsum(P, P + 1); digitcount(P, P + 1); digit(P, P + 1, P % 4); \
    reverse(P % 1000, 10, 3); powmod(N, P, P); order(2, 2*(P % 99999) + 1); order(N % 999, P % 999 + 1); twice(N); \
    cubed(N, N); K; F(P % 99); ((P % 23)!); faro_out(52, P % 52 + 1); sum(V, N); sum(V where C, N); product(V, N); \
    min(V, N); max(V where C, N); count(V, C); first(V, C)";
const OF_LISTS: &str = "length(L); sum(L); max(L); last(L); L[P % 3 + 1]; number(L, 10); position(N, L); \
    length(orbit(x = P % 50, (x*x + 1) % 47)); period(monge([1..P % 9 + 1]))";
const CONDITIONS: &str = "(N = N); (N != N); (N < N); (N <= N); (N > N); (N >= N <= N); (N % 3 != 0); \
    (N ≡ N (mod P)); (N^P ≢ N (mod N)); (P | N); (C and C); (C or C); (not C); isprime(N % 10^12); is_small(N); \
    all(V, C); exists(V, C); (if C then C else C)";
const LISTS: &str = "[N, N]; [R]; [N, R]; digits(P, 10); digits(P % 99, 3, 5); sorted(N); sort(L); reverse(L); \
    distinct(L); (L + L); outfaro(L); milk(L); cut(L, 1); L[1..2]; divisors(P % 999 + 1); factors(P % 9999 + 1); \
    last(orbit(x = L, outfaro(x))); L[2..3]; (if C then L else L)";
const CONSTANTS: &str = "0; 1; 2; 3; 7; 10; 64; 1000; 65537; 3037000500; 2251799813685248; 9223372036854775807";
const ENDINGS: &str = "deduce 0 from N; deduce 0 from N; deduce 0 from C, N; show C; show C or b != 57 deduce 0 from N";
const STARTS: &str = "0; 0; 1; 1; -40; 1000; 10^6; 3037000400; 2^51 - 50; 2^63 - 50; -2^63";

impl Inventor {
    fn one_of(&mut self, forms: &'static str) -> &'static str {
        self.dice.choice(forms.split("; ").collect::<Vec<_>>()).unwrap()
    }

    fn filled(&mut self, form: &str, depth: u8) -> String {
        let outer = self.variables.len();
        let text = form.chars().map(|letter| self.part(letter, depth)).collect();
        self.variables.truncate(outer);
        text
    }

    fn part(&mut self, letter: char, depth: u8) -> String {
        let form = match letter {
            'N' if depth == 0 || self.dice.u8(..4) == 0 => {
                let variable = self.dice.choice(&self.variables).filter(|_| self.dice.u8(..3) > 0).cloned();
                return variable.unwrap_or_else(|| self.one_of(CONSTANTS).to_owned());
            }
            'V' => {
                let range = self.part('R', depth);
                self.variables.push(format!("v{}", self.variables.len()));
                return format!("{} in {range}", self.variables.last().unwrap());
            }
            'N' if self.has_lists && self.dice.bool() => self.one_of(OF_LISTS),
            'N' => self.one_of(NUMBERS),
            'C' if depth == 0 => "(N <= N)",
            'C' if self.has_lists && self.dice.bool() => self.one_of("(N in L); (L = L); (L != L)"),
            'C' => self.one_of(CONDITIONS),
            'L' if depth == 0 => "[N, N]",
            'L' => self.one_of(LISTS),
            'P' => self.one_of("(abs(N) + 1); (N % 40 + 1); 4; 9"),
            'R' => self.one_of("1..N % 7; N % 3..4; 9..N % 9 step -2; 0..3"),
            _ => return letter.to_string(),
        };
        self.filled(form, depth.saturating_sub(1))
    }

    fn claim(&mut self) -> String {
        let start = self.one_of(STARTS);
        let mut text = format!("for a in {start}..{start} + {}", self.one_of("0; 1; 2"));
        self.variables.push("a".to_owned());
        for name in ["b", "c"] {
            let clause = match self.dice.u8(..6) {
                _ if name == "b" => self.one_of("for b in 1..70; for b in a - 30..a + 30; for b in 200..a % 9 step -3"),
                0 => "for c in R",
                1 if self.has_lists => "for c in L",
                1 | 2 => "let c = N",
                3 => "where C let c = N",
                _ => "let c = b + 1",
            };
            text += &format!(" {}", self.filled(clause, 2));
            self.variables.push(name.to_owned());
        }
        let ending = self.one_of(ENDINGS);
        format!("{DEFINITIONS}\nclaim t: {text} {}", self.filled(ending, 3))
    }
}

/// All that one walk over a whole claim finds. The clues of its `deduce` are its rows.
fn walked(text: &str, goes_on: bool, is_compiled: bool) -> String {
    let source = Source::new("text", text);
    let file = stages::file(&source).unwrap_or_else(|fault| panic!("{}", source.point(&fault)));
    let Content::Claim(claim) = &file.items[0].content else { unreachable!() };
    let clues = claim.deduction.iter().flat_map(|deduction| &deduction.clues);
    let columns: Vec<_> = clues.map(|clue| clue.value.clone()).collect();
    let unasked = Cases::new(&file.definitions, &claim.clauses, Budget::DEFAULT);
    let cases = Cases { shown: &claim.shown, columns: &columns, goes_on, ..unasked };
    let compiled = is_compiled.then(|| CompiledCases::new(&cases).unwrap());
    let parts = RefCell::new(Vec::new());
    let hand_on = |results| parts.borrow_mut().push(results);
    hand_on(Walker::new(&cases, compiled.as_ref(), &hand_on, &AtomicBool::new(false)).walk(Chunk::Whole));

    let mut count = 0;
    let mut rows = Vec::new();
    let mut failures = Vec::new();
    let mut error = None;
    for results in parts.take() {
        failures.extend(results.failures.into_iter().map(|failure| (count + failure.case, failure.variables)));
        count += results.cases;
        rows.extend(results.rows);
        error = results.error.map(|error| (error.fault, error.variables));
    }
    format!("{count} cases\n{error:?}\n{failures:?}\n{rows:?}")
}

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]
    #[test]
    fn the_fast_evaluators_agree_with_the_plain_one(seed: u64, has_lists in prop::bool::weighted(0.3), goes_on: bool) {
        let text = Inventor { dice: fastrand::Rng::with_seed(seed), variables: Vec::new(), has_lists }.claim();
        prop_assert!(walked(&text, goes_on, true) == walked(&text, goes_on, false), "{}", text);
    }
}

#[test]
fn the_fast_evaluators_answer_a_share_of_what_fits_a_word() {
    let range = WordRange { first: 1, step: 1, count: 20 };
    let [mut fitting, mut by_closures, mut by_batches] = [0; 3];
    for seed in 0..300 {
        let mut inventor =
            Inventor { dice: fastrand::Rng::with_seed(seed), variables: vec!["b".to_owned()], has_lists: false };
        let text = format!("{DEFINITIONS} table t: for b in 1..20 list {}", inventor.filled("N", 2));
        let file = stages::file(&Source::new("text", &text)).unwrap();
        let Content::Table(table) = &file.items[0].content else { unreachable!() };
        let (definitions, expr) = (&file.definitions, &table.columns[0].value);
        let plain = |b: i64| Machine::new(definitions, vec![b.into()], Budget::DEFAULT).value(expr).ok()?.word();
        let Some(wanted) = (1..=20).map(plain).collect::<Option<Vec<i64>>>() else { continue };
        fitting += 1;

        let mut compiler = Compiler::new(definitions, 1, Budget::DEFAULT);
        let code = compiler.compile(expr, &[Type::Number]).map(|compiled| compiled.code);
        let mut words = compiler.words();
        let quick = |b: i64| {
            words.registers[0] = b;
            code.as_ref()?.run(&mut words, &NoPackets)
        };
        by_closures += usize::from((1..=20).map(quick).eq(wanted.iter().copied().map(Some)));

        let mut batcher = Batcher::new(definitions, Budget::DEFAULT, false);
        let batch = Batch::new(20, vec![Some(Column::of_range(range, batcher.lanes))]);
        by_batches += usize::from(batcher.column(expr, &batch).is_some_and(|column| *column.words(20) == *wanted));
    }
    assert!(
        fitting >= 200 && 5 * by_closures >= 4 * fitting && 3 * by_batches >= 2 * fitting,
        "{by_closures} and {by_batches} of {fitting}"
    );
}
