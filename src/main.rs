fn main() -> std::process::ExitCode {
    sleightless::cli::main()
}
