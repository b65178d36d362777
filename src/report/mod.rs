//! The reports: the results folder and its pages, the page on a user's file, and the ledger at the terminal.

mod article;
mod claims;
pub mod contents;
pub mod dossier;
mod exhibits;
mod figure;
pub mod folder;
mod formula;
mod frame;
mod front;
pub mod gallery;
mod games;
mod glossary;
pub mod ledger;
mod markdown;
mod performance;
mod proof;
mod prose;
pub mod results;
pub mod shelves;
mod stems;
mod theorem;
pub mod user;
