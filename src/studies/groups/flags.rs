//! The flags of `shuffle-groups`.

use super::{sheet::sheet, study::study};
use crate::error::Result;
use crate::language::argument;
use crate::studies::{sheet::Sheet, study::Study};
use crate::sweep::Set;
use clap::Args;
use std::path::Path;

/// Counts the arrangements that in- and out-faros reach, beside the theorem that predicts them.
#[derive(Args)]
pub struct ShuffleGroups {
    /// The even decks
    #[arg(long, value_name = "SET", default_value = "2..52", value_parser = argument::decks)]
    decks: Set,
}

impl Study for ShuffleGroups {
    const NAME: &str = "shuffle-groups";
    const EXAMPLE: &str = "--decks 2..128";

    fn sheet(&self, _: &Path) -> Result<Sheet> {
        Ok(sheet(&study(&self.decks)?, &self.decks))
    }
}
