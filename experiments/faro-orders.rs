//! How many out-faros restore each even deck?

fn main() -> std::process::ExitCode {
    sleightless::cli::experiments::faro_orders()
}
