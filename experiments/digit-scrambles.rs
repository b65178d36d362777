//! Does b − 1 divide the difference of every two scrambles, and can the trick always be played?

use sleightless::cli::experiments::{DigitScrambles, run};

fn main() -> std::process::ExitCode {
    run::<DigitScrambles>()
}
