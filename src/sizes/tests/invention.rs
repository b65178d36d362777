//! Scripts made up at random, for all n and k.

use fastrand::Rng;

const OPENINGS: [&str; 5] = [
    "given 1 <= k <= n packet a = [1..n]",
    "given 1 <= k and 2*k + 2 <= n packet a = [1..n] packet b = [n + 1..n + k]",
    "given 0 <= k <= n packet a = [1..n, 1..k]",
    "given 0 <= k <= n packet a = [2*n..1 step -2] packet b = [1, 3]",
    "given 1 <= k <= n packet a = [i % 3 for i in 1..n]",
];

pub const EFFECTS: [&str; 16] = [
    "a[1] = 1",
    "a[1] = n",
    "a[1] = k + 1",
    "last(a) = n",
    "last(a) = k",
    "a[1] != last(a)",
    "a[1] <= n",
    "length(a) = n",
    "length(b) <= k",
    "n in a",
    "position(1, a) <= k",
    "position(k, a) < position(n, a)",
    "faces(a)[1] = 0",
    "sum(faces(a)) = 0",
    "all(i in 1..length(a) - 1, a[i] != a[i + 1])",
    "length(a) + length(b) >= n",
];

pub struct Inventor {
    random: Rng,
    /// Whether the spectator has choices, and loops may have no fixed length.
    is_free: bool,
}

impl Inventor {
    pub fn new(seed: u64, is_free: bool) -> Self {
        Self { random: Rng::with_seed(seed), is_free }
    }

    fn pick<'w>(&mut self, words: &[&'w str]) -> &'w str {
        words[self.random.u32(..words.len() as u32) as usize]
    }

    pub fn script(&mut self, moves: usize) -> String {
        let opening = self.pick(&OPENINGS);
        let laid = if opening.contains("packet b") { "" } else { "packet b = []" };
        let moves = Vec::from_iter((0..moves).map(|_| self.statement(2)));
        let own = "def mine(xs) = reverse(cut(xs, length(xs)/3))";
        format!("{own}\ntrick t: for all n, k {opening} {laid}\n{}\n", moves.join("\n"))
    }

    pub fn effect(&mut self) -> &'static str {
        self.pick(&EFFECTS)
    }

    fn statement(&mut self, depth: u32) -> String {
        let [p, q] = if self.random.u32(..4) == 0 { ["b", "a"] } else { ["a", "b"] };
        let amounts = ["1", "2", "k", "length(P)/2", "length(P)/3", "min(k, length(P))", "length(P) - 1"];
        let amount = self.pick(&amounts).replace('P', p);
        let mut forms = vec![
            "move N from P to Q",
            "move N from bottom of P under Q",
            "move N from P under P",
            "move all from Q to P",
            "deal N from P to Q",
            "deal N from P to Q face up",
            "deal N from bottom of P to Q, P",
            "deal N from P under Q",
            "deal N from P under P",
            "deal 1 each from P to P, Q",
            "cut P at N",
            "cut P at -(N)",
            "turn P",
            "turn top N of P",
            "turn bottom N of P",
            "turn place N of P",
            "take place N from P to Q",
            "take k from P to Q",
            "insert Q into P at N",
            "weave P into Q",
            "move N from P to Q weave Q into P",
            "shuffle P by F",
            "shuffle P by F",
            "deal N from P into 3 piles gather 3 piles into P",
            "deal all from P into 2 piles move all from pile(k % 2 + 1) to P move all from pile(2 - k % 2) under Q",
            "packet Q = P[1..N]",
            "packet Q = [c + 1 for c in P]",
            "packet Q = Q + P + P[1..N]",
            "packet Q = digits(n, 2, 3) + [digit(n, 3, k), digitsum(min(n, 30), 3), abs(k - 2), max(k, 2)]",
            "packet Q = [faro_out(n, k), faro_in(n, k)]",
            "packet Q = [rank(9*n + k), suit(9*n + k), if red(9*n + k) then 1 else 0]",
            "packet Q = [i for i in 1..3 where i != k]",
            "cut P at position(k, P)",
            "cut P at count(c in P, c > k)",
        ];
        if self.is_free {
            forms.extend(["cut P anywhere", "shuffle P", "riffle P", "riffle Q into P", "insert Q into P anywhere"]);
            forms.extend(["choose x in 0..N move x from P to Q", "choose c in P where c != k take c from P to Q"]);
            forms.extend([
                "deal N from P into 2 piles gather 2 piles into Q in any order",
                "overhand P",
                "given P[1] != 2",
            ]);
        }
        if depth > 0 {
            forms.extend(["repeat 2 times S end", "if k % 2 = 0 then S else S end", "if n in P then S end"]);
            forms.push("for each j in [1, k] where j < n cut P at min(j, length(P)) S end");
        }
        if depth > 0 && self.is_free {
            let loops = ["repeat any times I S end", "repeat k times I S end", "for each j in 2..k I S end"];
            forms.extend(loops.iter().chain(&loops));
            forms.extend(["while length(P) > k I move 1 from P to Q end", "while P[1] != 1 I cut P at 1 end"]);
        }
        let form = self.pick(&forms);
        let word = |word: &str| match word {
            "S" => self.statement(depth - 1),
            "F" => self.pick(&["outfaro", "infaro", "monge", "milk", "reverse", "mine"]).to_owned(),
            "I" if self.random.bool() => format!("invariant {}", self.effect()),
            "I" => String::new(),
            _ => word.replace('N', &amount).replace('P', p).replace('Q', q),
        };
        Vec::from_iter(form.split(' ').map(word)).join(" ")
    }
}
