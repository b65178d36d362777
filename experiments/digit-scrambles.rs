//! Does b − 1 divide the difference of every two scrambles, and can the trick always be played?

fn main() -> std::process::ExitCode {
    sleightless::cli::experiments::digit_scrambles()
}
