//! The gopher's board: a symbol beside every number of up to two digits.

/// Signs that every terminal and font has, each one column wide.
pub const SYMBOLS: [char; 12] = ['@', '#', '$', '%', '&', '*', '+', '=', '?', '§', '£', '¥'];

pub struct Board {
    pub symbols: Vec<char>,
    /// The symbol that the gopher names, chosen before the player does anything.
    pub answer: char,
    /// Numbers that also carry the answer, to hide the pattern.
    pub decoys: Vec<usize>,
}

impl Board {
    /// Puts the answer on the multiples of `step`, up to the square of the top digit, and on a few other numbers.
    pub fn new(base: u32, step: u32, random: &mut fastrand::Rng) -> Self {
        let (base, mut pool) = (base as usize, SYMBOLS);
        random.shuffle(&mut pool);
        let [answer, others @ ..] = pool;
        let (forced, mut free): (Vec<usize>, Vec<usize>) =
            (0..base * base).partition(|number| number.is_multiple_of(step as usize) && *number <= (base - 1).pow(2));
        let mut symbols: Vec<char> =
            (0..base * base).map(|_| others[random.u32(..others.len() as u32) as usize]).collect();
        random.shuffle(&mut free);
        free.truncate(base.div_ceil(3));
        forced.iter().chain(&free).for_each(|&number| symbols[number] = answer);
        Self { symbols, answer, decoys: free }
    }
}
