//! The reports: the results folder and its pages, the page on a user's file, and the ledger at the terminal.

// The page on a user's file, which is part of the core.
mod figure;
pub mod file_page;
pub mod file_report;
pub mod folder;
mod formula;
pub mod invention;
mod layout;
pub mod performance;
mod prose;
pub mod slugs;
pub mod standalone;
mod theorem;
mod trick_proof;

#[cfg(feature = "native")]
mod article;
#[cfg(feature = "native")]
pub mod catalogue;
#[cfg(feature = "native")]
mod claims;
#[cfg(feature = "native")]
pub mod contents;
#[cfg(feature = "native")]
mod disk;
#[cfg(feature = "native")]
mod front;
#[cfg(feature = "native")]
pub mod gallery;
#[cfg(feature = "native")]
mod games;
#[cfg(feature = "native")]
mod glossary;
#[cfg(feature = "native")]
pub mod ledger;
#[cfg(feature = "native")]
mod markdown;
#[cfg(feature = "native")]
mod pickups;
#[cfg(feature = "native")]
mod proof;
#[cfg(feature = "native")]
pub mod results;
#[cfg(feature = "native")]
pub mod user;
