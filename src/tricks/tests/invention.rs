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
];

const MOVES: [&str; 24] = [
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
];

const CHOICES: [&str; 13] = [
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
];

const EFFECTS: [&str; 7] = [
    "show N >= N - 200",
    "show N != 1 + N",
    "show N < 15",
    "deduce N from N, N",
    "deduce N % 2 from x, [N]",
    "show rank(@[1]) > 0",
    "show 1/(N - 1) <= 1",
];

struct Inventor {
    random: Rng,
    looks: Vec<&'static str>,
    has_tally: bool,
    loops: usize,
}

pub fn script(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let looks = (0..random.usize(1..=3)).map(|_| LOOKS[random.usize(..LOOKS.len())]).collect();
    let mut cards = |most| {
        Vec::from_iter((0..random.usize(most - 1..=most)).map(|_| [1, 2, 2, 14, 15, 27, 41, 52][random.usize(..8)]))
    };
    let laid = format!("packet a = {:?}\npacket b = {:?}", cards(4), cards(1));
    let mut inventor = Inventor { random, looks, has_tally: false, loops: 0 };
    let body = inventor.block(6, 0, true);
    let ending = if inventor.has_tally || seed.is_multiple_of(6) { "deduce N from N" } else { "tally [N, N]" };
    format!(
        "def worth(c) = min(rank(c), 10)\ndef backward(xs) = reverse(xs)\n\
         trick t:\n{laid}\nlet x = 1\nlet y = 0\nlet card = 1\n{body}{}\n",
        inventor.filled(ending)
    )
}

impl Inventor {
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
            0..16 => self.one_of(&MOVES),
            16..28 => self.one_of(&CHOICES),
            28..31 => self.one_of(&EFFECTS),
            31 if !std::mem::replace(&mut self.has_tally, true) => "tally N",
            32 | 33 => return format!("repeat {} times\n{}end", self.one_of(&["2", "x"]), inner(self, false)),
            34 => return format!("{}\n{}end", self.filled("for each y in [0, N % 2]"), inner(self, false)),
            35 => {
                return format!(
                    "{}\n{}end",
                    self.one_of(&["for each card in b", "for each x in 1..2"]),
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
