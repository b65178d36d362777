//! How many arrangements can in- and out-faros reach?

use sleightless::cli::experiments::{ShuffleGroups, run};

fn main() -> std::process::ExitCode {
    run::<ShuffleGroups>()
}
