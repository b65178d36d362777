//! The flags of `faro-orders`.

use super::sheet::sheet;
use super::study::{Grid, OrderSurvey};
use crate::arguments::Allowance;
use crate::error::{Result, refuse};
use crate::language::typed;
use crate::studies::long_run::LongRun;
use crate::studies::{sheet::Sheet, study::Study};
use crate::sweep::{Set, survey::Survey};
use clap::Args;
use std::path::{Path, PathBuf};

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

impl Study for FaroOrders {
    const NAME: &str = OrderSurvey::NAME;
    const EXAMPLE: &str = "--decks 10^12..10^12+10^6 --csv orders.csv";

    fn sheet(&self, out: &Path) -> Result<Sheet> {
        if self.csv.is_some() && !self.long_run.merge.is_empty() {
            refuse!("parts hold no rows, so --merge cannot write --csv; give --csv to each shard and join those files");
        }
        let decks = self.decks.clone().unwrap_or(Set::range(2, 10_000_000, 2));
        let survey = || OrderSurvey::new(&decks, self.allowance.budget);
        let part = self.long_run.part(survey, &[("decks", &self.decks)], self.csv.as_deref(), out)?;
        let grid = Grid::new(&typed::decks(part.parameters.get("decks").map_or("", String::as_str))?);
        Ok(Sheet { shard: self.long_run.shard, ..sheet(&part, &grid) })
    }
}
