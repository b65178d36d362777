//! The results folder and its pages.

mod contents;
pub mod folder;
pub mod ledger;
mod markdown;
mod page;
mod playable;
