//! What is left when a number loses its digit sum?

use sleightless::cli::experiments::{MagicGopher, run};

fn main() -> std::process::ExitCode {
    run::<MagicGopher>()
}
