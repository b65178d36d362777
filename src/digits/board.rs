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

/// Whether every board puts the answer beside this number: a multiple of `step`, up to the square of the top digit.
pub fn is_forced(number: usize, base: u32, step: u32) -> bool {
    number.is_multiple_of(step as usize) && number <= (base as usize - 1).pow(2)
}

impl Board {
    /// Puts the answer on the forced numbers, and on a few others.
    pub fn new(base: u32, step: u32, random: &mut fastrand::Rng) -> Self {
        let mut pool = SYMBOLS;
        random.shuffle(&mut pool);
        let [answer, others @ ..] = pool;
        let squares = (base as usize).pow(2);
        let (forced, mut free): (Vec<usize>, Vec<usize>) =
            (0..squares).partition(|&number| is_forced(number, base, step));
        let mut symbols: Vec<char> = (0..squares).map(|_| others[random.u32(..others.len() as u32) as usize]).collect();
        random.shuffle(&mut free);
        free.truncate(base.div_ceil(3) as usize);
        forced.iter().chain(&free).for_each(|&number| symbols[number] = answer);
        Self { symbols, answer, decoys: free }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_on_the_forced_numbers_and_the_decoys_alone() {
        for (base, seed) in [2, 7, 10].into_iter().flat_map(|base| (0..20).map(move |seed| (base, seed))) {
            let board = Board::new(base, base - 1, &mut fastrand::Rng::with_seed(seed));
            for (number, &symbol) in board.symbols.iter().enumerate() {
                let reasons = u8::from(is_forced(number, base, base - 1)) + u8::from(board.decoys.contains(&number));
                assert_eq!(reasons, u8::from(symbol == board.answer), "{number} in base {base}");
            }
        }
    }
}
