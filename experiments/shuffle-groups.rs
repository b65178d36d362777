//! How many arrangements can in- and out-faros reach?

fn main() -> std::process::ExitCode {
    sleightless::cli::experiments::shuffle_groups()
}
