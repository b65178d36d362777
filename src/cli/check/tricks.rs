//! The flags of `check` that concern tricks.

use crate::answer::Checked;
use crate::checker::{Options, Verdict};
use crate::cli::flags::within;
use crate::error::{Result, refuse};
use crate::language::argument;
use clap::Args;

#[derive(Args)]
pub struct TrickFlags {
    /// Perform each trick N times at random, in place of following every performance
    #[arg(long, value_name = "N", value_parser = performances)]
    sample: Option<u64>,
    /// Which random performances --sample and --story give
    #[arg(long, value_name = "S", value_parser = seed, default_value = Options::default().seed.to_string())]
    seed: u64,
    /// Tell one performance of each trick that works, and the working of each proof
    #[arg(long)]
    pub story: bool,
    /// Megabytes that the search of one trick may use
    #[arg(long, value_name = "MB", value_parser = within(1..=Options::MAX_MEGABYTES))]
    #[arg(default_value = Options::default().memory.to_string())]
    memory: u32,
}

impl TrickFlags {
    pub fn options(&self) -> Options {
        Options { sample: self.sample, seed: self.seed, memory: self.memory, ..Options::default() }
    }

    /// Whether a result's performances are to be told.
    pub fn tells(&self, checked: &Checked) -> bool {
        !checked.stories.is_empty() && (self.story || checked.verdict == Verdict::Refuted)
    }
}

fn performances(text: &str) -> Result<u64> {
    match u64::try_from(argument::natural(text)?) {
        Ok(times @ 1..=Options::MAX_SAMPLE) => Ok(times),
        _ => refuse!("give a number of performances from 1 to the limit of 1e12"),
    }
}

pub fn seed(text: &str) -> Result<u64> {
    Ok(argument::natural(text)?.iter_u64_digits().fold(0, u64::wrapping_add))
}
