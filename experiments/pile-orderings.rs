//! Which ways of picking up the piles force the card to one position?

use sleightless::cli::experiments::{PileOrderings, run};

fn main() -> std::process::ExitCode {
    run::<PileOrderings>()
}
