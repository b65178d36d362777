//! The flags of `magic-gopher`.

use super::{sheet::sheet, study::study};
use crate::arguments;
use crate::error::Result;
use crate::studies::{sheet::Sheet, study::Study};
use crate::sweep::Set;
use clap::Args;
use std::path::Path;

/// Takes the digit sum from every number, and tests that b − 1 divides what is left.
#[derive(Args)]
pub struct MagicGopher {
    /// The bases
    #[arg(long, value_name = "SET", default_value = "10", value_parser = arguments::bases)]
    bases: Set,
    /// The lengths of the numbers, which have no leading zero
    #[arg(long, value_name = "SET", default_value = "2", value_parser = arguments::lengths)]
    digits: Set,
}

impl Study for MagicGopher {
    const NAME: &str = "magic-gopher";
    const EXAMPLE: &str = "--bases 7 --digits 3";

    fn sheet(&self, _: &Path) -> Result<Sheet> {
        Ok(sheet(&study(&self.bases, &self.digits)?, &self.bases, &self.digits))
    }
}
