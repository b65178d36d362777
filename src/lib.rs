//! Checks the mathematics of self-working magic tricks, by exhaustive parallel sweeps and a small proof kernel.
//!
//! Most of the work is done through the `sleightless` command. The library is the part that a program needs to test
//! a claim of its own. In the claim language, with [`check`]:
//!
//! ```
//! use sleightless::{Verdict, check};
//!
//! let results = check(
//!     "claim elevens: for n in 0..9999 show n + reverse(n, 10, 4) = 0 (mod 11)
//!      theorem two_digits: for all a, b show (10*a + b) + (10*b + a) = 0 (mod 11)",
//! )?;
//! assert_eq!((results[0].verdict, results[0].cases), (Verdict::Holds, 10_000));
//! assert_eq!(results[1].verdict, Verdict::Proved);
//! # Ok::<(), sleightless::Error>(())
//! ```
//!
//! Or in Rust, on simulated cards, with [`first_counterexample`] and [`Packet`]:
//!
//! ```
//! use sleightless::{Faro, Packet, first_counterexample};
//!
//! // Do twelve out-faros restore every deck?
//! let tally = first_counterexample(1..100, |cards| {
//!     let deck = Packet::new(cards as u32);
//!     (0..12).fold(deck.clone(), |deck, _| deck.faro(Faro::Out)) == deck
//! });
//! assert_eq!(tally.counterexample, Some(11));
//! ```
//!
//! For options, warnings, exact chances and tables, start from [`Document`]. For a whole program with flags, CSV files
//! and charts, start from [`Experiment`].
//!
//! # The modules
//!
//! They are private, and each imports only from the rows above its own. Those marked *native* need the default feature
//! `native`. The rest are the core, which builds for wasm32 and knows its surroundings only as a [`Host`].
//!
//! | Module | Holds |
//! |---|---|
//! | `words`, `error` | Numbers in prose; the error type |
//! | `sweep` | The host, and the parallel engine: sets, chunks, budgets, progress. It knows no mathematics |
//! | `files` | *Native.* Atomic and versioned files |
//! | `terminal` | *Native.* The programs' host: progress bars and signals |
//! | `survey` | *Native.* Long sweeps: checkpoints, shards, streamed rows |
//! | `arith` | Primes, factoring, orders, the order sieve, certificates, vector lanes |
//! | `cards`, `digits` | The physical models and, in other files, the formulas and solvers that predict them |
//! | `kernel` | All that can make a theorem. It imports nothing else from the crate |
//! | `language` | Text to values: lexer, parser, names, types, built-ins, evaluation, the sweep of a claim or table |
//! | `prover` | Translation to the kernel, untrusted search, and export for other checkers |
//! | `tricks` | Performances of a trick script: the plain simulator, the merging search, sampling, narration |
//! | `sizes` | A trick's proof for every size: its translation to obligations, and the trial of small sizes |
//! | `checker` | A file's items, each taken to its outcome, as data |
//! | `render` | Tables, CSV and charts of any data. It knows no mathematics |
//! | `answer` | Outcomes in words and as JSON, and the library's way to check a text |
//! | `ledger` | *Native.* The articles' claims, one file an article, with their proofs |
//! | `arguments` | *Native.* Values that commands and experiments both take, and their limits |
//! | `studies` | *Native.* One folder an experiment: its flags, its computation, its sheet |
//! | `report` | The page of a user's file; and, *native*, the results folder |
//! | `workbench` | The requests of the page in `web/`, and the events that answer them |
//! | `cli` | *Native.* Arguments in, output out, and the games |

#![warn(missing_docs)]
// Much of the core has callers only on the native side.
#![cfg_attr(not(feature = "native"), allow(dead_code, unused_imports))]

// `shuffle-atlas` is compiled into `reproduce`, and names this crate as its users do.
extern crate self as sleightless;

mod answer;
#[cfg(feature = "native")]
mod arguments;
mod arith;
mod cards;
mod checker;
/// The entry points of this package's own binaries. They are not part of the API.
#[doc(hidden)]
#[cfg(feature = "native")]
pub mod cli;
mod digits;
mod error;
#[cfg(feature = "native")]
mod files;
mod kernel;
mod language;
#[cfg(feature = "native")]
mod ledger;
mod prover;
mod render;
mod report;
mod sizes;
#[cfg(feature = "native")]
mod studies;
#[cfg(feature = "native")]
mod survey;
mod sweep;
#[cfg(feature = "native")]
mod terminal;
#[cfg(test)]
mod testing;
mod tricks;
mod words;
/// The entry point of the workbench's engine. It is not part of the API.
#[doc(hidden)]
pub mod workbench;

pub use answer::{Checked, Diagnostic, Document, check};
pub use cards::faro::faro_order;
pub use cards::packet::{Faro, Handling, Packet};
pub use checker::{Options, Verdict};
pub use error::Error;
pub use language::likelihood::Chance;
pub use num_bigint::BigUint;
pub use render::{chart::Chart, plot::PlotKind, table::Table};
pub use report::standalone::Report;
#[cfg(feature = "native")]
pub use studies::experiment::{Experiment, Flags, parallel_map};
#[cfg(feature = "native")]
pub use studies::sheet::Sheet;
pub use sweep::{Host, Tally, Task, first_counterexample};
