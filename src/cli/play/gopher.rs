//! The magic gopher, who never learns the number.

use super::stage::Stage;
use crate::digits::board::Board;
use crate::digits::numeral::{Numeral, spell};
use crate::error::{Result, refuse};
use crate::render::text::{BOLD, paint};
use crate::words::{commas, join};

const MAX_BASE: u32 = 1000;

pub fn play(stage: &mut Stage, base: u32, random: &mut fastrand::Rng) -> Result<()> {
    if base > MAX_BASE {
        refuse!("a board in base {base} has {} squares; the limit is base {MAX_BASE}", commas(u64::from(base).pow(2)));
    }
    let board = Board::new(base, base - 1, random);
    let in_base = if base == 10 { String::new() } else { format!(" in base {base}") };
    stage.say(&format!(
        "Think of a two-digit number{in_base}. Add its two digits, and take that sum from your number. Find the result \
         below, and remember the symbol on its right."
    ))?;
    writeln!(stage.output)?;
    let width = Numeral::of(base * base - 1, base, 1).to_string().len() + 3;
    let square =
        |(number, symbol): (usize, &char)| format!("{:>width$} {}", Numeral::of(number, base, 1), paint(BOLD, symbol));
    let squares: Vec<String> = board.symbols.iter().enumerate().map(square).collect();
    for row in squares.chunks((base as usize).min(80 / (width + 2))) {
        writeln!(stage.output, "{}", row.concat())?;
    }
    stage.ask("Tell me nothing. Press Enter when you have your symbol.", |_| Ok(()))?;
    writeln!(stage.output, "The gopher says that your symbol is {}", paint(BOLD, board.answer))?;
    stage.offer(&format!(
        "With digits a and c your number is {base}a + c. Taking away a + c leaves {0}a, whatever c was. Every multiple \
         of {0} that you could reach carries {1}, and so do a few decoys ({2}), to hide the pattern. The symbol \
         changes with each game.{3}",
        base - 1,
        board.answer,
        join(board.decoys.iter().take(5).map(|&decoy| Numeral::of(decoy, base, 1)), ", "),
        if base == 10 {
            String::new()
        } else {
            format!(" On the board, {} is written {}.", base - 1, spell(base - 1, base))
        }
    ))
}

#[cfg(test)]
mod tests {
    use super::super::stage::transcript;
    use super::*;

    #[test]
    #[ignore = "is slow unoptimised"]
    fn every_secret_leads_to_the_symbol_that_is_named() {
        for (base, seed) in
            [2, 3, 10, 16].into_iter().flat_map(|base| (0..5).map(move |seed| (base, seed))).chain([(40, 0)])
        {
            let shown = transcript("\n", |stage| play(stage, base, &mut fastrand::Rng::with_seed(seed)));
            let words: Vec<&str> = shown.split("\n\n").nth(1).unwrap().split_whitespace().collect();
            let beside = |number: u32| {
                words.chunks(2).find(|square| square[0] == Numeral::of(number, base, 1).to_string()).unwrap()[1]
            };
            for secret in base..base * base {
                let symbol = beside(secret - secret / base - secret % base);
                assert!(shown.contains(&format!("your symbol is {symbol}\n")), "{secret} in base {base}");
            }
            assert!(words.chunks(2).any(|square| square[1] != beside(base - 1)));
        }
    }
}
