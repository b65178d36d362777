//! The experiments' flags. Their binaries and `reproduce` both come through here.

mod long_run;

use super::flags::{self, Allowance, Common, MAX_PACKET, MAX_PILES, within};
use super::output::{self, Status};
use crate::cards::packet::Handling;
use crate::error::{Result, refuse};
use crate::files;
use crate::language::typed;
use crate::studies::{self, orders::study::Grid, piles::study::Setup, sheet::Sheet};
use crate::sweep::{Set, survey::Survey};
use clap::{Args, Parser};
use long_run::LongRun;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const OUT: &str = "results";

pub trait Experiment: Args {
    const NAME: &str;
    const EXAMPLE: &str;

    /// Does the work. `out` is where a shard stores its part.
    fn sheet(&self, out: &Path) -> Result<Sheet>;
}

#[derive(Parser)]
#[command(name = E::NAME, version, after_help = format!("Example: {} {}", E::NAME, E::EXAMPLE))]
struct Binary<E: Experiment> {
    #[command(flatten)]
    experiment: E,
    /// Data and charts go to a folder of the experiment's name under this one
    #[arg(long, value_name = "DIR", default_value = OUT)]
    out: PathBuf,
    #[command(flatten)]
    common: Common,
}

pub fn run<E: Experiment>() -> ExitCode {
    let Binary::<E> { experiment, out, common } = flags::parse();
    output::serve(&common, |output| {
        let folder = out.join(E::NAME);
        files::probe(&folder.join("summary.json"))?;
        let sheet = experiment.sheet(&out)?;
        let written = match sheet.shard {
            None => sheet.write(&out).map(|()| format!("The data and charts are in {}", folder.display()))?,
            Some(shard) => {
                format!("That is part {shard} alone, saved for --merge in {}", shard.path(&out, E::NAME).display())
            }
        };
        let status = if sheet.is_complete { Status::of_check(sheet.passed) } else { Status::OutOfTime };
        output.verdict(status, sheet.summary, &format!("{}\n{written}\n", sheet.text))
    })
}

/// Every experiment's sheet with no flags, beside the key of its article.
pub(super) fn with_default_flags() -> Result<Vec<(&'static str, Sheet)>> {
    fn sheet<E: Experiment>() -> Result<Sheet> {
        Binary::<E>::parse_from([E::NAME]).experiment.sheet(Path::new(OUT))
    }
    Ok(vec![
        ("piles", sheet::<PileOrderings>()?),
        ("digits", sheet::<DigitScrambles>()?),
        ("faro", sheet::<FaroOrders>()?),
        ("faro", sheet::<ShuffleGroups>()?),
        ("gopher", sheet::<MagicGopher>()?),
    ])
}

/// Tries every way to pick up the piles, and counts those that force the card to one position.
#[derive(Args)]
pub struct PileOrderings {
    /// The size of the packet
    #[arg(long, default_value = "27", value_parser = within(2..=MAX_PACKET))]
    cards: u32,
    /// The piles in each round
    #[arg(long, default_value = "3", value_parser = within(2..=MAX_PILES))]
    piles: u32,
    /// The number of deals
    #[arg(long, default_value = "3", value_parser = within(1..=100))]
    rounds: u32,
    /// How the face-up piles become a packet again
    #[arg(long, default_value = "turn-piles", ignore_case = true, value_parser = flags::handling())]
    handling: Handling,
}

impl Experiment for PileOrderings {
    const NAME: &str = "pile-orderings";
    const EXAMPLE: &str = "--cards 16 --piles 2 --rounds 4";

    fn sheet(&self, _: &Path) -> Result<Sheet> {
        let Self { cards, piles, rounds, handling } = *self;
        flags::enough_cards(cards, piles)?;
        Ok(studies::piles::sheet::sheet(&studies::piles::study::study(Setup { cards, piles, rounds, handling })?))
    }
}

/// Takes the digit sum from every number, and tests that b − 1 divides what is left.
#[derive(Args)]
pub struct MagicGopher {
    /// The bases
    #[arg(long, value_name = "SET", default_value = "10", value_parser = flags::bases)]
    bases: Set,
    /// The lengths of the numbers, which have no leading zero
    #[arg(long, value_name = "SET", default_value = "2", value_parser = flags::lengths)]
    digits: Set,
}

impl Experiment for MagicGopher {
    const NAME: &str = "magic-gopher";
    const EXAMPLE: &str = "--bases 7 --digits 3";

    fn sheet(&self, _: &Path) -> Result<Sheet> {
        Ok(studies::gopher::sheet::sheet(
            &studies::gopher::study::study(&self.bases, &self.digits)?,
            &self.bases,
            &self.digits,
        ))
    }
}

/// Counts the arrangements that in- and out-faros reach, beside the theorem that predicts them.
#[derive(Args)]
pub struct ShuffleGroups {
    /// The even decks
    #[arg(long, value_name = "SET", default_value = "2..52", value_parser = typed::decks)]
    decks: Set,
}

impl Experiment for ShuffleGroups {
    const NAME: &str = "shuffle-groups";
    const EXAMPLE: &str = "--decks 2..128";

    fn sheet(&self, _: &Path) -> Result<Sheet> {
        Ok(studies::groups::sheet::sheet(&studies::groups::study::study(&self.decks)?, &self.decks))
    }
}

/// Tests that b − 1 divides the difference of every two scrambles, and counts the pairs with no digit to hide.
#[derive(Args)]
pub struct DigitScrambles {
    /// The bases [default: 2..36]
    #[arg(long, value_name = "SET", value_parser = flags::bases)]
    bases: Option<Set>,
    /// The lengths of the numerals, which may have leading zeros [default: 2..4]
    #[arg(long, value_name = "SET", value_parser = flags::lengths)]
    digits: Option<Set>,
    #[command(flatten)]
    long_run: LongRun,
}

impl Experiment for DigitScrambles {
    const NAME: &str = studies::scrambles::study::Scrambles::NAME;
    const EXAMPLE: &str = "--bases 10 --digits 2..7";

    fn sheet(&self, out: &Path) -> Result<Sheet> {
        let (bases, digits) =
            (self.bases.clone().unwrap_or(Set::range(2, 36, 1)), self.digits.clone().unwrap_or(Set::range(2, 4, 1)));
        let survey = || studies::scrambles::study::Scrambles::new(&bases, &digits);
        let part = self.long_run.part(survey, &[("bases", &self.bases), ("digits", &self.digits)], None, out)?;
        Ok(Sheet { shard: self.long_run.shard, ..studies::scrambles::sheet::sheet(&part) })
    }
}

/// Finds how many out-faros restore each even deck.
#[derive(Args)]
pub struct FaroOrders {
    /// The even decks, of any size [default: 2..1e7]
    #[arg(long, value_name = "SET", value_parser = typed::decks)]
    decks: Option<Set>,
    /// Stream `cards,order` for every deck to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    allowance: Allowance,
    #[command(flatten)]
    long_run: LongRun,
}

impl Experiment for FaroOrders {
    const NAME: &str = studies::orders::study::FaroOrders::NAME;
    const EXAMPLE: &str = "--decks 10^12..10^12+10^6 --csv orders.csv";

    fn sheet(&self, out: &Path) -> Result<Sheet> {
        if self.csv.is_some() && !self.long_run.merge.is_empty() {
            refuse!("parts hold no rows, so --merge cannot write --csv; give --csv to each shard and join those files");
        }
        let decks = self.decks.clone().unwrap_or(Set::range(2, 10_000_000, 2));
        let survey = || studies::orders::study::FaroOrders::new(&decks, self.allowance.budget);
        let part = self.long_run.part(survey, &[("decks", &self.decks)], self.csv.as_deref(), out)?;
        let grid = Grid::new(&typed::decks(part.parameters.get("decks").map_or("", String::as_str))?);
        Ok(Sheet { shard: self.long_run.shard, ..studies::orders::sheet::sheet(&part, &grid) })
    }
}
