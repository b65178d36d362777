//! Reading, and writing that loses nothing: atomic files, streams, folder locks and the versioned JSON of stored files.

mod input;
mod lock;
mod paths;
mod sink;
mod stored;

pub use input::read;
pub use lock::FolderLock;
pub use paths::{at, is_dash, is_same, is_stdout, make_folder, replaceable};
pub use sink::{Sink, discard_drafts, keep_mode, probe, write};
pub use stored::{Decimal, open, refuse_newer, versioned};
