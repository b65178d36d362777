//! An experiment that is written on the public API alone, as `shuffle-atlas` is.

use super::sheet::Sheet;
use crate::error::Result;
use crate::language::argument;
use crate::sweep::{self, Progress, Set};
use crate::words::join;
use clap::{Arg, ArgMatches, Command};
use std::ops::RangeInclusive;

/// A program of your own that works like this package's experiments. It reads its flags and `--out`, `--json` and
/// `--threads`, does your work, writes the [`Sheet`] to a folder of its name, and exits with the usual statuses.
///
/// ```no_run
/// use sleightless::{Error, Experiment, Flags, Packet, PlotKind, Sheet, Table, parallel_map};
///
/// fn periods(flags: &Flags) -> Result<Sheet, Error> {
///     let mut table = Table::new(["cards", "period"]);
///     let mut does_each_divide = true;
///     for (cards, period) in parallel_map(flags.set("cards"), |cards| (cards, Packet::new(cards).cut(6).period())) {
///         table.row(&[&cards, &period]);
///         does_each_divide &= cards % period == 0u8.into();
///     }
///     let chart = table.chart(PlotKind::List, "periods", "How many cuts of six cards restore a deck?", "");
///     Ok(Sheet::new(does_each_divide, &table).with_table("periods.csv", &table).with_chart(chart))
/// }
///
/// fn main() -> std::process::ExitCode {
///     Experiment::new("cuts", "Cuts six cards until the deck is back in order", periods)
///         .with_set("cards", "The sizes of deck", "7..52", 7..=1000)
///         .run()
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Experiment {
    pub(crate) name: &'static str,
    /// Its own flags, without those that every experiment takes.
    pub(crate) command: Command,
    work: fn(&Flags) -> Result<Sheet>,
}

impl Experiment {
    /// `about` is the first line of its `--help`.
    pub fn new(name: &'static str, about: &'static str, work: fn(&Flags) -> Result<Sheet>) -> Self {
        Self { name, command: Command::new(name).about(about), work }
    }

    /// Adds `--FLAG SET`, for numbers such as `52`, `2..10^3` or `7,10,16`. A number that is not `allowed` is refused.
    pub fn with_set(
        mut self,
        flag: &'static str,
        help: &'static str,
        default: &'static str,
        allowed: RangeInclusive<u32>,
    ) -> Self {
        let read = move |text: &str| argument::small_set(text, allowed.clone());
        let argument = Arg::new(flag).long(flag).value_name("SET").help(help).default_value(default);
        self.command = self.command.arg(argument.allow_negative_numbers(true).value_parser(read));
        self
    }

    /// Does the work for a command line that has been read.
    pub(crate) fn sheet(&self, matches: &ArgMatches) -> Result<Sheet> {
        let names = self.command.get_arguments().map(|argument| argument.get_id().as_str());
        let flags =
            Flags(names.filter_map(|name| Some((name.to_owned(), matches.get_one::<Set>(name)?.clone()))).collect());
        let typed = join(flags.0.iter().map(|(flag, set)| format!("--{flag} {set}")), " ");
        Ok(Sheet { name: self.name, flags: typed, ..(self.work)(&flags)? })
    }
}

/// The values of an [`Experiment`]'s flags.
#[derive(Clone, Debug)]
pub struct Flags(Vec<(String, Set)>);

impl Flags {
    /// The numbers of a set, ascending and each once.
    ///
    /// # Panics
    /// If [`Experiment::with_set`] added no such flag.
    pub fn set(&self, flag: &str) -> impl Iterator<Item = u32> + use<'_> {
        let found = self.0.iter().find(|(name, _)| name == flag);
        found.unwrap_or_else(|| panic!("the experiment has no flag --{flag}")).1.small()
    }
}

/// The result of `work` on each item, in the items' order, from all cores. A terminal shows its progress.
///
/// ```
/// assert_eq!(sleightless::parallel_map(1..=4, |n| n * n), [1, 4, 9, 16]);
/// ```
pub fn parallel_map<I: Send, T: Send>(items: impl IntoIterator<Item = I>, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    /// Enough batches to share out uneven work, and few enough that quick work is not spent on handing them over.
    const BATCHES: usize = 1024;
    let mut items = Vec::from_iter(items).into_iter();
    let progress = Progress::new("working", items.len() as u64);
    let length = items.len().div_ceil(BATCHES);
    let batches = std::iter::from_fn(|| (items.len() > 0).then(|| Vec::from_iter(items.by_ref().take(length))));
    let work_on = |batch: Vec<I>| {
        let results = Vec::from_iter(batch.into_iter().map(&work));
        progress.advance(results.len() as u64);
        results
    };
    sweep::map(batches, &Progress::hidden(), work_on).into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parallel_map_keeps_the_order_for_any_length() {
        for length in [0, 1, 1024, 1025, 5000] {
            assert_eq!(parallel_map(0..length, |n| n * 3), Vec::from_iter((0..length).map(|n| n * 3)));
        }
    }
}
