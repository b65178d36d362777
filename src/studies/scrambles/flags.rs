//! The flags of `digit-scrambles`.

use super::{
    sheet::{PAIRS, sheet},
    study::ScrambleSurvey,
};
use crate::arguments;
use crate::error::Result;
use crate::studies::long_run::{LongRun, Outputs};
use crate::studies::{sheet::Sheet, study::Study};
use crate::survey::{Survey, shard::Shard};
use crate::sweep::Set;
use clap::Args;
use std::path::Path;

/// Tests that b − 1 divides the difference of every two scrambles, and counts the pairs with no digit to hide.
#[derive(Args)]
pub struct DigitScrambles {
    /// The bases [default: 2..36]
    #[arg(long, value_name = "SET", value_parser = arguments::bases)]
    bases: Option<Set>,
    /// The lengths of the numerals, which may have leading zeros [default: 2..4]
    #[arg(long, value_name = "SET", value_parser = arguments::lengths)]
    digits: Option<Set>,
    #[command(flatten)]
    long_run: LongRun,
}

impl Study for DigitScrambles {
    const NAME: &str = ScrambleSurvey::NAME;
    const EXAMPLE: &str = "--bases 10 --digits 2..7";

    fn sheet(&self, out: &Path) -> Result<Sheet> {
        let bases = self.bases.clone().unwrap_or(Set::range(2, 36, 1));
        let digits = self.digits.clone().unwrap_or(Set::range(2, 4, 1));
        let typed = [("bases", &self.bases), ("digits", &self.digits)];
        let outputs = Outputs { out, tables: &[PAIRS], rows: None };
        Ok(sheet(&self.long_run.portion(|| ScrambleSurvey::new(&bases, &digits), &typed, outputs)?))
    }

    fn shard(&self) -> Option<Shard> {
        self.long_run.shard
    }
}
