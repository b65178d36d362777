//! The flags of `faro-orders`.

use super::sheet::{BANDS, FIRST_ORDERS, sheet};
use super::study::{Grid, OrderSurvey};
use crate::arguments::Allowance;
use crate::error::Result;
use crate::language::argument;
use crate::studies::long_run::{LongRun, Outputs};
use crate::studies::{sheet::Sheet, study::Study};
use crate::survey::{Survey, shard::Shard};
use crate::sweep::Set;
use clap::Args;
use std::path::{Path, PathBuf};

/// Finds how many out-faros restore each even deck.
#[derive(Args)]
pub struct FaroOrders {
    /// The even decks, of any size [default: 2..1e7]
    #[arg(long, value_name = "SET", value_parser = argument::decks)]
    decks: Option<Set>,
    /// Stream `cards,order` for every deck to this file, or with `-` to standard output. With --merge, join the rows of shards that had --csv
    #[arg(long, value_name = "FILE", overrides_with = "csv")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    allowance: Allowance,
    #[command(flatten)]
    long_run: LongRun,
}

impl Study for FaroOrders {
    const NAME: &str = OrderSurvey::NAME;
    const EXAMPLE: &str = "--decks 10^12..10^12+10^6 --csv orders.csv";

    fn sheet(&self, out: &Path) -> Result<Sheet> {
        let decks = self.decks.clone().unwrap_or(Set::range(2, 10_000_000, 2));
        let survey = || OrderSurvey::new(&decks, self.allowance.budget);
        let outputs = Outputs { out, tables: &[FIRST_ORDERS, BANDS], rows: self.rows() };
        let part = self.long_run.portion(survey, &[("decks", &self.decks)], outputs)?;
        let grid = Grid::new(&argument::decks(part.parameters.get("decks").map_or("", String::as_str))?);
        Ok(sheet(&part, &grid))
    }

    fn shard(&self) -> Option<Shard> {
        self.long_run.shard
    }

    fn rows(&self) -> Option<&Path> {
        self.csv.as_deref()
    }
}
