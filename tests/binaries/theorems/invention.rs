//! Random statements in every form that a theorem may take, each as a theorem and as a claim.

use fastrand::Rng;

pub const DEFINITIONS: &str = "def F(0) = 0 def F(1) = 1 def F(k + 2) = F(k + 1) + F(k)
def g(1, x) = x def g(n, x) = n - g(n - 1, x)
def half(x) = x/2 def is_odd(x) = x % 2 = 1 or x = 0 and x > 0\n";

const RELATIONS: [&str; 6] = ["=", "!=", "<", "<=", ">", ">="];

pub struct Invention {
    seed: u64,
    given: String,
    method: String,
    shown: String,
}

struct Inventor {
    random: Rng,
    /// Whether a term may have no value. A hypothesis must have one for the claim to be swept.
    is_reckless: bool,
    names: Vec<&'static str>,
}

impl Inventor {
    fn one_of(&mut self, choices: &[&str]) -> String {
        choices[self.random.usize(..choices.len())].to_owned()
    }

    fn leaf(&mut self) -> String {
        if self.random.u8(..3) == 0 {
            self.one_of(&["0", "1", "2", "3", "(-1)", "(-2)"])
        } else {
            self.one_of(&self.names.clone())
        }
    }

    /// A range of i, and what is taken over it.
    fn over(&mut self, word: &str, body: impl Fn(&mut Self) -> String) -> String {
        if self.names.contains(&"i") {
            return if word == "count" { "1".to_owned() } else { body(self) };
        }
        let range = self.one_of(&["1..k", "0..k - 1", "1..2", "x..x + 1", "2..1", "-1..1 where i != 0"]);
        self.names.push("i");
        let body = body(self);
        self.names.pop();
        format!("{word}(i in {range}, {body})")
    }

    fn term(&mut self, depth: u8) -> String {
        if depth == 0 {
            return self.leaf();
        }
        let [a, b] = [(); 2].map(|()| self.term(depth - 1));
        let leaf = self.leaf();
        let divisor =
            if self.is_reckless && self.random.bool() { leaf.clone() } else { self.one_of(&["2", "3", "(-2)"]) };
        let count =
            if self.is_reckless && self.random.u8(..4) == 0 { leaf } else { self.one_of(&["k", "(k + 1)", "2"]) };
        match self.random.u8(..18) {
            0 | 1 => format!("({a} + {b})"),
            2 => format!("({a} - {b})"),
            3 => format!("(-{a})"),
            4 => format!("({a}*{b})"),
            5 => format!("({a}/{divisor})"),
            6 => format!("({a} % {divisor})"),
            7 => format!("({}^{count})", self.leaf()),
            8 => format!("abs({a})"),
            9 => format!("{}({a}, {b})", self.one_of(&["min", "max"])),
            10 => format!("(if {} then {a} else {b})", self.condition(0, depth - 1)),
            11 => self.over("sum", |inventor| inventor.term(depth - 1)),
            12 => self.over("product", |inventor| inventor.leaf()),
            13 => self.over("count", |inventor| inventor.condition(0, 0)),
            14 => self.one_of(&[&format!("F({count})"), &format!("g({count} + 1, {a})"), &format!("({count}!)")]),
            15 => format!("{}({a})", self.one_of(&["d", "s", "half"])),
            _ => a,
        }
    }

    /// `depth` is that of its logic, and `terms` that of its terms.
    fn condition(&mut self, depth: u8, terms: u8) -> String {
        if depth > 0 {
            let [p, q] = [(); 2].map(|()| self.condition(depth - 1, terms));
            return match self.random.u8(..8) {
                0 => format!("({p} and {q})"),
                1 | 2 => format!("({p} or {q})"),
                3 => format!("(not {p})"),
                4 => format!("(if {} then {p} else {q})", self.condition(0, 0)),
                5 => self.over("all", |inventor| inventor.condition(depth - 1, terms)),
                6 => self.over("exists", |inventor| inventor.condition(depth - 1, terms)),
                _ => p,
            };
        }
        let [a, b] = [(); 2].map(|()| self.term(terms));
        let modulus = self.one_of(&["2", "3", "-4", "0", "y"]);
        match self.random.u8(..12) {
            0 => format!("({a} {} {b} (mod {modulus}))", self.one_of(&["≡", "≢"])),
            1 => format!("({modulus} | {a})"),
            2 => format!("({a} in {})", self.one_of(&["0..2", "[0, 1]", &format!("{b}..y")])),
            3 => format!("is_odd({a})"),
            4 => format!("({a} {} {b} {} {})", self.one_of(&RELATIONS), self.one_of(&RELATIONS), self.leaf()),
            _ => format!("({a} {} {b})", self.one_of(&RELATIONS)),
        }
    }
}

impl Invention {
    pub fn new(seed: u64) -> Self {
        let mut inventor = Inventor { random: Rng::with_seed(seed), is_reckless: false, names: vec!["x", "y", "k"] };
        // Tight bounds make many statements true that are not so in general.
        let bounds =
            inventor.one_of(&["k >= 0", "k >= 1 and y != 0", "y < 0 < x", "x in -1..0 and y = -2 and k in 1..2"]);
        let given = format!("{bounds} and {}", inventor.condition((seed % 2) as u8, 1));
        let case = format!("by cases on {}", inventor.condition(0, 0));
        let method = inventor.one_of(&["", "by induction on k", "by cases on x % 3", &case]);
        inventor.is_reckless = true;
        let shown = inventor.condition(seed.is_multiple_of(3).into(), if seed.is_multiple_of(5) { 2 } else { 1 });
        Self { seed, given, method, shown }
    }

    pub fn theorem(&self) -> String {
        let Self { seed, given, method, shown } = self;
        format!("theorem t{seed}: for all x, y, k: nat, d: seq, s: nat seq given {given} {method} show {shown}\n")
    }

    /// The same at small values, and for one pair of sequences.
    pub fn claim(&self) -> String {
        let Self { given, shown, .. } = self;
        format!(
            "def d(i) = i^2 % 5 - 2 def s(i) = i % 3
             claim c: for x in -3..3, y in -3..3, k in 0..4 where {given} show {shown}"
        )
    }
}
