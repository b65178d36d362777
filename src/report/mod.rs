//! The reports: the results folder and its pages, and the ledger at the terminal.

mod article;
mod claims;
pub mod contents;
mod figure;
pub mod folder;
mod frame;
mod front;
mod games;
pub mod ledger;
mod markdown;
mod proof;
mod prose;
pub mod results;
