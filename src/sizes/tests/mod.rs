//! Scripts that are made up at random, against the plain simulator and the search.

mod invention;
mod models;
mod simulation;
mod soundness;

use crate::language::items::Content;
use crate::language::source::Source;
use crate::language::stages;
use crate::sweep::Budget;
use crate::tricks::prepared::Prepared;

fn with_trick<T>(script: &str, test: impl FnOnce(&Prepared) -> T) -> T {
    let source = Source::new("script", script);
    let file = stages::file(&source).unwrap_or_else(|error| panic!("{}\n{script}", source.point(&error)));
    let Content::Trick(trick) = &file.items[0].content else { panic!("{script}") };
    test(&Prepared::new(trick, &file.definitions, &source, Budget::DEFAULT))
}
