//! Answers on standard output, errors on standard error, and the exit status.

use super::flags::Common;
use crate::error::{Error, Result, refuse};
use crate::render::text::{BAD, WARY, paint};
use crate::terminal::Terminal;
use crate::{files, sweep};
use anstream::AutoStream;
use serde_json::Value;
use std::io::{self, Write};
use std::{path::Path, process::ExitCode, sync::Arc};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A check failed, or no answer exists.
    Failed = 1,
    Refused = 2,
    OutOfTime = 3,
    Interrupted = 130,
}

impl Status {
    /// The status of a run that had both. Bad input comes first, since more time would not mend it.
    pub fn worse(self, other: Self) -> Self {
        if [self, other].contains(&Self::Refused) { Self::Refused } else { self.max(other) }
    }

    pub fn of_check(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Failed }
    }
}

pub struct Output {
    pub is_json: bool,
    /// It drops the colours unless it is a terminal and `NO_COLOR` is unset.
    pub stream: AutoStream<io::Stdout>,
}

impl Output {
    /// Prints the answer in the form that was asked for.
    pub fn answer(&mut self, json: Value, text: &str) -> Result<Status> {
        let printed = if self.is_json { &format!("{json:#}\n") } else { text };
        self.stream.write_all(printed.as_bytes())?;
        Ok(Status::Done)
    }

    /// The same, for an answer that may be a failure. The status stands even if the reader has left.
    pub fn verdict(&mut self, status: Status, json: Value, text: &str) -> Result<Status> {
        match self.answer(json, text) {
            Err(fault) if !is_closed_pipe(&fault) => Err(fault),
            _ => Ok(status),
        }
    }

    /// The same where a file may have gone to standard output. Words then keep out of it, on standard error.
    pub fn verdict_beside(&mut self, file: Option<&Path>, status: Status, json: Value, text: &str) -> Result<Status> {
        if !self.is_json && file.is_some_and(files::is_stdout) {
            anstream::stderr().write_all(text.as_bytes()).ok();
            return Ok(status);
        }
        self.verdict(status, json, text)
    }

    /// Refuses `-` as the file of a flag, if JSON is to be printed.
    pub fn admit_file(&self, flag: &str, file: Option<&Path>) -> Result<()> {
        if self.is_json && file.is_some_and(files::is_dash) {
            refuse!("--json and `{flag} -` both want standard output; give {flag} a file");
        }
        Ok(())
    }

    pub fn text_only(&mut self, command: &str) -> Result<&mut impl Write> {
        if self.is_json {
            refuse!("`{command}` has no JSON form; leave out --json");
        }
        Ok(&mut self.stream)
    }
}

/// A warning that cannot be printed changes nothing.
pub fn warn(warning: &str) {
    writeln!(anstream::stderr(), "{} {warning}", paint(WARY, "warning:")).ok();
}

fn is_closed_pipe(fault: &Error) -> bool {
    matches!(fault, Error::Terminal(cause) | Error::File(_, cause) if cause.kind() == io::ErrorKind::BrokenPipe)
}

pub fn serve(common: &Common, command: impl FnOnce(&mut Output) -> Result<Status>) -> ExitCode {
    let _host = sweep::Context::of(Arc::new(Terminal)).enter();
    let mut output = Output { is_json: common.json, stream: anstream::stdout() };
    let threads = common.threads.map_or(Ok(()), |threads| sweep::use_threads(threads as usize));
    let status = threads.and_then(|()| command(&mut output)).unwrap_or_else(|fault| {
        let (status, label) = match fault {
            _ if is_closed_pipe(&fault) => return Status::Done,
            Error::Budget(_) => (Status::OutOfTime, "out of time:"),
            Error::Interrupted(_) => (Status::Interrupted, "interrupted:"),
            _ => (Status::Refused, "error:"),
        };
        writeln!(anstream::stderr(), "{} {fault}", paint(BAD, label)).ok();
        status
    });
    ExitCode::from(status as u8)
}
