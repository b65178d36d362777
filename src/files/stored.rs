//! The versioned JSON that every stored file uses.

use super::input::{name, read};
use super::paths::replaceable;
use crate::error::{Error, Result, refuse};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::{fs::File, io::Read, path::Path};

/// The version of every format that this release writes. Readers must go on accepting all earlier ones.
const VERSION: u64 = 1;
/// A file names its format within this many bytes.
const OPENING_BYTES: u64 = 64;

/// A JSON object as the text of a file, led by its format's name and version.
pub fn versioned(format: &str, body: Value) -> String {
    let mut file = json!({ "format": format!("sleightless-{format}"), "version": VERSION });
    for (key, value) in body.as_object().into_iter().flatten() {
        file[key] = value.clone();
    }
    format!("{file:#}\n")
}

/// Opens a file that [`versioned`] wrote.
pub fn open<T: DeserializeOwned>(path: &Path, format: &str) -> Result<T> {
    let name = name(path);
    let damaged = |cause| Error::Input(format!("{name} is damaged, or is not a {format}: {cause}"));
    let file: Value = serde_json::from_str(read(path)?.trim_start_matches('\u{feff}')).map_err(damaged)?;
    if file["format"] != format!("sleightless-{format}") {
        refuse!("{name} is not a {format}: its format is {}", crate::words::excerpt(&file["format"].to_string()));
    }
    admit_version(&file, path)?;
    if file["version"] != VERSION {
        refuse!("{name} is damaged: it has no valid format version");
    }
    serde_json::from_value(file).map_err(damaged)
}

/// Fails if a later release wrote the file, and only then.
pub fn refuse_newer(path: &Path) -> Result<()> {
    let file = read(path).ok().and_then(|text| serde_json::from_str(&text).ok());
    file.map_or(Ok(()), |file| admit_version(&file, path))
}

/// Fails if writing to `path` would replace a claim file, or what a long run has saved.
pub fn refuse_needed(path: &Path) -> Result<()> {
    let Some(target) = replaceable(path) else { return Ok(()) };
    let mut opening = Vec::new();
    File::open(&target).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut opening)).ok();
    let is_format = |format: &str| String::from_utf8_lossy(&opening).contains(&format!("\"sleightless-{format}\""));
    let has_ending = |wanted: &str| {
        let endings = [path.extension(), target.extension()];
        !opening.is_empty() && endings.into_iter().flatten().any(|ending| ending.eq_ignore_ascii_case(wanted))
    };
    let saved = if has_ending("claim") {
        return Err(would_replace_claims(path));
    } else if is_format("checkpoint") {
        "a checkpoint"
    } else if is_format("shard") {
        "a finished shard"
    } else if has_ending("partial") {
        "the rows of an interrupted run"
    } else {
        return Ok(());
    };
    refuse!("{} holds {saved}, which this run would replace; choose another name, or delete it", path.display())
}

/// The usual cause is `check --csv *.claim`, where the shell makes the first claim file the flag's value.
pub fn would_replace_claims(path: &Path) -> Error {
    Error::Input(format!(
        "{} is a claim file, and would be replaced; the word after the flag names the file to write, as in \
         `--csv rows.csv`",
        path.display()
    ))
}

fn admit_version(file: &Value, path: &Path) -> Result<()> {
    match file["version"].as_u64() {
        Some(newer) if newer > VERSION => refuse!(
            "{} has the newer format version {newer}; this release reads up to version {VERSION}",
            path.display()
        ),
        _ => Ok(()),
    }
}
