//! The reports: the results folder and its pages, the page on a user's file, and the ledger at the terminal.

mod article;
pub mod catalogue;
mod claims;
pub mod contents;
mod figure;
mod file_page;
pub mod file_report;
pub mod folder;
mod formula;
mod front;
pub mod gallery;
mod games;
mod glossary;
mod layout;
pub mod ledger;
mod markdown;
mod performance;
mod proof;
mod prose;
pub mod results;
mod slugs;
mod theorem;
pub mod user;
