//! Reading, and writing that loses nothing: atomic files, streams, folder locks and the versioned JSON of stored files.

mod input;
mod lock;
mod paths;
mod sink;
mod stored;

pub use crate::error::at;
pub use input::read;
pub use lock::FolderLock;
pub use paths::{is_dash, is_same, is_stdout, make_folder, replaceable};
pub use sink::{Sink, discard_drafts, keep_mode, probe, write};
pub use stored::{open, refuse_newer, versioned, would_replace_claims};
