//! Which ways of picking up the piles force the card to one position?

fn main() -> std::process::ExitCode {
    sleightless::cli::experiments::pile_orderings()
}
