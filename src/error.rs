//! The ways in which a command can stop without an answer.

use std::{io, path::PathBuf};

/// Why there is no answer. Its `Display` text names the cause, for people.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or passes a stated limit.
    #[error("{0}")]
    Input(String),
    /// A file cannot be read or written.
    #[error("cannot use {path}: {1}", path = .0.display())]
    File(PathBuf, io::Error),
    /// The terminal or pipe failed.
    #[error("cannot use the terminal or pipe: {0}")]
    Terminal(io::Error),
    /// The time allowed for factoring ran out.
    #[error("{0}")]
    Budget(String),
    /// A signal stopped a long sweep.
    #[error("{0}")]
    Interrupted(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Terminal(cause)
    }
}

/// Returns [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Input(format!($($message)*)))
    };
}
pub(crate) use refuse;
