//! How many out-faros restore each even deck?

use sleightless::cli::experiments::{FaroOrders, run};

fn main() -> std::process::ExitCode {
    run::<FaroOrders>()
}
