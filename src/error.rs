//! The ways in which a command can stop without an answer.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why there is no answer. Its `Display` text names the cause, for people.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or passes a stated limit.
    Input(String),
    /// A file cannot be read or written.
    File(PathBuf, io::Error),
    /// The terminal or pipe failed.
    Terminal(io::Error),
    /// The time allowed ran out.
    Budget(String),
    /// A signal stopped a long sweep.
    Interrupted(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(message) | Self::Budget(message) | Self::Interrupted(message) => f.write_str(message),
            Self::File(path, cause) => write!(f, "cannot use {}: {cause}", path.display()),
            Self::Terminal(cause) => write!(f, "cannot use the terminal or pipe: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// Names the file in an I/O error.
pub fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::File(path.to_owned(), cause)
}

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
