//! The flags of `digit-scrambles`.

use super::{sheet::sheet, study::ScrambleSurvey};
use crate::arguments;
use crate::error::Result;
use crate::studies::long_run::LongRun;
use crate::studies::{sheet::Sheet, study::Study};
use crate::sweep::{Set, survey::Survey};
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
        let (bases, digits) =
            (self.bases.clone().unwrap_or(Set::range(2, 36, 1)), self.digits.clone().unwrap_or(Set::range(2, 4, 1)));
        let survey = || ScrambleSurvey::new(&bases, &digits);
        let part = self.long_run.part(survey, &[("bases", &self.bases), ("digits", &self.digits)], None, out)?;
        Ok(Sheet { shard: self.long_run.shard, ..sheet(&part) })
    }
}
