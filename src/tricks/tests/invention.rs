//! Small scripts, made up at random. Each looks at its cards in only a few ways, which gives the search much to forget.

use fastrand::Rng;

/// In these, `@` stands for one packet, `P` and `Q` for any two, and `N` for a number.
const LOOKS: &[&str] = &[
    "length(@)",
    "(if length(@) > 0 then @[1] else 0)",
    "(if length(@) > 0 then last(@) else 0)",
    "(if length(@) > 0 then @[1 + y % length(@)] else 0)",
    "(if length(@) > 1 then @[2] - @[1] else 0)",
    "(if length(@) > 0 then faces(@)[1] else 2)",
    "(if length(@) > 0 then last(faces(@)) else 2)",
    "(if length(@) > 0 then suit(@[1]) else 0)",
    "(if length(@) > 0 then worth(last(@)) else 0)",
    "(if length(@) > 1 and red(@[2]) then 1 else 0)",
    "(if length(@) > 1 then sum(@[1..2]) else 0)",
    "(if 14 in @ then 1 else 0)",
    "(if 2 in @ then position(2, @) else 0)",
    "(if exists(c in @, red(c)) then 1 else 0)",
    "(if exists(c in @, red(c)) then rank(first(c in @, red(c))) else 0)",
    "count(c in @, red(c))",
    "count(c in @, rank(c) = 2)",
    "count(c in @, 1 < c % 5 <= 3 or c in [14, 41])",
    "(if length(@) > 0 and @[1] <= 14 then 1 else 0)",
    "(if length(@) > 0 then last(@) % 2 else 2)",
    "(if length(@) > 0 and rank(@[1]) - 1 in 1..5 then 1 else 0)",
    "(if sum(@) = 16 or @ = [1, 2] or @ in [[2], [14, 2]] then 1 else 0)",
    "(if card = 2 then 1 else 0)",
    "count(c in @, c > last(@))",
    "sum(c in @, rank(c))",
    "sum(@)",
    "sum(faces(@))",
    "length(distinct(@))",
    "number([suit(c) for c in reverse(@)], 5)",
    "number(sort(@), 53)",
    "number(faces(@), 2)",
    "(if length(@) > 0 then rank(card) + suit(@[1]) else rank(card))",
    "card",
    "rank(a[1])",
    "last(a)",
    "(if a[2] = 2 or a[2] > 14 then x else 3)",
    "(if length(@) > 0 and min(rank(@[1]), 2) = 1 then 1 else 0)",
    "(if length(@) > 1 and sort([rank(@[1]), rank(@[2])]) = [1, 2] then 1 else 0)",
    "(if length(@) > 1 and @[1] + 2*last(@) > 40 then 1 else 0)",
    "count(i in 1..length(@) - 1, @[i] < @[i + 1])",
    "sum(i in 1..length(@), i*suit(@[i]))",
    "sum(i in 1..length(@)/2, worth(@[i]))",
    "(if all(i in 1..length(@)/2, red(@[2*i - 1]) != red(@[2*i])) then 1 else 0)",
    "(if length(@) > 0 then max(i in 1..length(@), @[i] - i) else 0)",
    "(if length(@) > 0 then first(i in 1..length(@), @[i] = 2 or i = length(@)) else 0)",
    "first(i in 1..3, @[i] > 1)",
    "product(i in 1..length(@), 1 + faces(@)[i] + i % 2)",
    "(if length(@) > 0 then min(c in @, rank(c)) else 0)",
    "(if length(@) > 1 then max(@[2..length(@)]) else 0)",
    "(if all(c in @, 6/(c - 15) < 0) then 1 else 0)",
    "(if all(s in 1..2, exists(c in @, suit(c) = s)) then 1 else 0)",
    "count(i in 1..length(@) - 1, sum(@[i..i + 1]) > 16)",
    "count(c in @[1..length(@) step 2], red(c))",
    "count(i in 1..2, count(c in pile(i), red(c)) = 1)",
    "count(i in 1..length(@), rank(@[i]) = i)",
    "count(i in 2..length(@), suit(@[i]) != 1 + i % 2)",
    "(if all(i in 1..length(a), rank(a[i]) != 1 + (x + i) % 2) then 1 else 0)",
    "(if exists(i in 1..min(length(a), length(b)), b[i] = a[i]) then 1 else 0)",
    "points(@)",
    "points(kept)",
    "length(distinct(kept))",
    "count(c in kept, c in @)",
    "points(@[1..length(@)/2])",
    "length([c for c in @ + b where c > 2])",
];

/// These only compare cards with each other, which leaves some interchangeable.
const COMPARISONS: &[&str] = &[
    "(if card in @ then position(card, @) else 0)",
    "(if length(@) > 1 and @[1] = last(@) then 1 else 0)",
    "(if length(@) > 0 and rank(@[1]) = rank(card) then 1 else 0)",
    "count(i in 1..length(@) - 1, @[i] = @[i + 1])",
    "count(i in 1..length(@) - 1, suit(@[i]) = suit(@[i + 1]))",
    "count(c in @, c = card)",
    "count(c in b, c in a)",
    "length(distinct(@))",
    "length(distinct([rank(c) for c in @]))",
    "(if @ = reverse(@) then 1 else 0)",
    "(if length(@) > 0 and @[1] in kept then 1 else 0)",
    "(if length(@) > 0 and rank(last(@)) = spots then 1 else 0)",
    "(if length(@) > 0 then faces(@)[1] else 2)",
    "count(c in @, red(c))",
];

const MOVES: &[&str] = &[
    "move min(1, length(@)) from @ to P",
    "move min(2, length(@)) from @ under P",
    "move length(@)/2 from bottom of @ to P",
    "move x % (1 + length(@)) from @ to P",
    "move all from @ to P",
    "move all from @ under P",
    "move 1 from @ to P",
    "deal length(@)/2 from @ to P face up",
    "deal min(3, length(@)) from @ to P, Q",
    "deal all from @ into 2 piles",
    "deal all from @ to P",
    "cut @ at min(1, length(@))",
    "turn @",
    "turn top min(2, length(@)) of @",
    "turn bottom min(1, length(@)) of @",
    "shuffle @ by monge",
    "shuffle @ by backward",
    "weave b into a",
    "weave pile(1) into b",
    "move length(a)/2 from a to b weave b into a",
    "let x = N % 3",
    "let y = N % 4",
    "if length(@) > 0 then let card = last(@) end",
    "if length(@) > 0 then packet b = [@[1]] end",
    "if length(@) > 0 then let spots = rank(@[1]) end",
    "let kept = @[1..length(@)/2]",
    "let kept = [rank(c) for c in @]",
    "move min(length(@), N % 3) from @ to P",
    "if card in @ then take card from @ to P end",
];

const CHOICES: &[&str] = &[
    "shuffle a",
    "shuffle a",
    "shuffle @",
    "riffle b into a",
    "riffle a into pile(1)",
    "move length(a)/2 from a to b riffle b into a",
    "deal min(2, length(a)) from a to b riffle b into a",
    "if length(@) > 0 then cut @ anywhere end",
    "cut a anywhere",
    "choose x in 0..2",
    "choose y in [0, 1, 1, 3] where y != N",
    "if length(@) > 0 then choose card in @ end",
    "choose card in a where red(card)",
    "riffle a",
    "riffle @",
    "overhand @",
    "choose x in 0..2 weighted x + N % 2",
    "choose x in 0..2, y in x..1 + N % 2",
    "choose x in 1..length(a), y in 0..1 where a[x] != card or y = 1 weighted x",
    "choose card in @, y in 0..1 where card in a",
    "shuffle a move 2 from a to b",
];

const EFFECTS: &[&str] = &[
    "show N >= N - 200",
    "show N != 1 + N",
    "show N < 15",
    "given N % 3 != 0",
    "given N < 2 + x",
    "deduce N from N, N",
    "deduce N % 2 from x, [N]",
    "show rank(@[1]) > 0",
    "show 1/(N - 1) <= 1",
];

struct Inventor {
    random: Rng,
    looks: Vec<&'static str>,
    has_tally: bool,
    /// Whether it has asked its last question.
    is_complete: bool,
    loops: usize,
}

pub fn script(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let is_one_mix = random.u8(..3) == 0;
    let known = if random.u8(..4) == 0 { COMPARISONS } else { LOOKS };
    let looks = (0..random.usize(1..=3)).map(|_| known[random.usize(..known.len())]).collect();
    let mut cards = |most| {
        Vec::from_iter((0..random.usize(most - 1..=most)).map(|_| [1, 2, 2, 14, 15, 27, 41, 52][random.usize(..8)]))
    };
    let laid = format!("packet a = {:?}\npacket b = {:?}", cards(4 + usize::from(is_one_mix)), cards(1));
    let mut inventor = Inventor { random, looks, has_tally: false, is_complete: false, loops: 0 };
    let body = if is_one_mix { inventor.one_mix() } else { inventor.block(6, 0, true) };
    let ending = if inventor.has_tally || seed.is_multiple_of(6) { "deduce N from N" } else { "tally [N, N]" };
    format!(
        "def worth(c) = min(rank(c), 10)\ndef backward(xs) = reverse(xs)\ndef points(xs) = sum(c in xs, worth(c))\n\
         trick t:\n{laid}\nlet x = 1\nlet y = 0\nlet card = 1\nlet spots = 0\nlet kept = []\n{body}{}\n",
        inventor.filled(if inventor.is_complete { "" } else { ending })
    )
}

/// A script with a loop that ends by luck, if at all.
pub fn lucky_script(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let mut one_of = |options: &[&'static str]| options[random.usize(..options.len())];
    let choice =
        one_of(&["choose y in 0..1", "choose y in 0..1 weighted 1 + 2*y + x", "choose y in 0..2 where y != x"]);
    let turn = one_of(&[
        "let x = (x + y) % 4",
        "let x = max(x + 2*y - 1, 0) % 4",
        "if x != 2 then let x = (3*x + y) % 4 end",
        "cut a at y let x = a[1]",
        "while y = 1 choose y in 0..1 let x = (x + 1) % 4 end",
        "show x + y != 2 let x = (x + 2*y + 1) % 4",
        "if y = 1 then shuffle a end let x = a[2]",
    ]);
    let (test, start) = (one_of(&["x != 3", "0 < x < 3", "x < 2"]), one_of(&["1", "2", "x"]));
    let effect = one_of(&["x = 3", "y = 1", "a[1] = 1", "x >= 0"]);
    format!(
        "trick t: packet a = [1..3] choose x in 0..1 let x = {start} let y = 0\n\
         while {test}\n{choice}\n{turn}\nend\ntally x\nshow {effect}"
    )
}

impl Inventor {
    /// More cards, mixed once and then asked about while they are still undecided.
    fn one_mix(&mut self) -> String {
        let lines = [
            self.one_of(&[
                "shuffle a",
                "shuffle a",
                "shuffle a",
                "riffle a",
                "riffle a overhand a",
                "turn top 2 of a shuffle a",
            ]),
            self.one_of(&[
                "let x = 1 while x < 4 and rank(a[x]) != 2 let x = x + 1 + faces(a)[x] end",
                "let x = 4 while x > 1 and a[x] > a[x - 1] let x = x - 1 end",
                "",
                "",
                "let card = a[2]",
                "let kept = a[2..4]",
                "turn top 1 of a",
            ]),
            self.one_of(&[
                "move 2 from a to b",
                "deal 3 from a to b",
                "deal 4 from a into 2 piles",
                "move 2 from a to c",
            ]),
            self.one_of(&["show N % 2 = 0", "tally N", "tally N", "given N % 3 != 0", "show N != 2 given N < 16"]),
        ];
        if lines[0].starts_with("riffle") && lines[1].is_empty() {
            self.looks = vec![self.one_of(&["rank(a[1])", "last(a)", "a[x]"])];
        }
        self.has_tally = lines[3].starts_with("tally");
        self.is_complete = !lines[3].starts_with("given");
        self.filled(&(lines.join("\n") + "\n"))
    }

    fn one_of(&mut self, options: &[&'static str]) -> &'static str {
        options[self.random.usize(..options.len())]
    }

    fn packet(&mut self) -> &'static str {
        self.one_of(&["a", "a", "a", "a", "b", "b", "pile(1)", "pile(1 + x % 2)"])
    }

    fn filled(&mut self, pattern: &str) -> String {
        let packet = self.packet();
        let part = |sign: char| match sign {
            '@' => packet.to_owned(),
            'P' | 'Q' => self.packet().to_owned(),
            'N' => {
                let look = self.one_of(&[&self.looks[..], &self.looks[..], &["x"]].concat());
                self.filled(look)
            }
            _ => sign.to_string(),
        };
        pattern.chars().map(part).collect()
    }

    fn block(&mut self, longest: usize, depth: usize, may_repeat_freely: bool) -> String {
        (0..self.random.usize(longest / 2..=longest)).map(|_| self.statement(depth, may_repeat_freely) + "\n").collect()
    }

    fn statement(&mut self, depth: usize, may_repeat_freely: bool) -> String {
        let inner =
            |inventor: &mut Self, is_in_scene: bool| inventor.block(2, depth + 1, may_repeat_freely && is_in_scene);
        let pattern = match self.random.usize(..if depth < 2 { 40 } else { 32 }) {
            0..16 => self.one_of(MOVES),
            16..28 => self.one_of(CHOICES),
            28..31 => self.one_of(EFFECTS),
            31 if !std::mem::replace(&mut self.has_tally, true) => "tally N",
            32 | 33 => return format!("repeat {} times\n{}end", self.one_of(&["2", "x"]), inner(self, false)),
            34 => return format!("{}\n{}end", self.filled("for each y in [0, N % 2]"), inner(self, false)),
            35 => {
                return format!(
                    "{}\n{}end",
                    self.one_of(&["for each card in b", "for each card in a", "for each x in 1..2"]),
                    inner(self, false)
                );
            }
            36 | 37 => {
                return format!(
                    "{}\n{}else\n{}end",
                    self.filled("if N % 2 = 1 then"),
                    inner(self, true),
                    inner(self, true)
                );
            }
            38 => {
                self.loops += 1;
                let turns = format!("turns{}", self.loops);
                let opening = self.filled(&format!("let {turns} = 0 while {turns} < 2 and N != 2"));
                return format!("{opening}\n{}let {turns} = {turns} + 1 end", inner(self, true));
            }
            39 if may_repeat_freely => return format!("repeat any times\n{}end", inner(self, true)),
            _ => "shuffle a",
        };
        self.filled(pattern)
    }
}
