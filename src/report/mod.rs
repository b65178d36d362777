//! The results folder and its pages.

pub mod folder;
pub mod ledger;
mod markdown;
mod page;
mod playable;
