//! What is left when a number loses its digit sum?

fn main() -> std::process::ExitCode {
    sleightless::cli::experiments::magic_gopher()
}
