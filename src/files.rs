//! Reading and atomic writing, and the versioned JSON that every stored file uses.

use crate::error::{Error, Result, refuse};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::io::{self, Read, Write};
use std::{fs, path::Path, path::PathBuf};

const MAX_BYTES: u64 = 64 << 20;
/// The version of every format that this release writes. Readers must go on accepting all earlier ones.
const VERSION: u64 = 1;

/// Names the file in an I/O error.
pub fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::File(path.to_owned(), cause)
}

pub fn read(path: &Path) -> Result<String> {
    let mut text = String::new();
    fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_string(&mut text)).map_err(at(path))?;
    if text.len() as u64 > MAX_BYTES {
        refuse!("{} is larger than the limit of {} MiB", path.display(), MAX_BYTES >> 20);
    }
    Ok(text)
}

/// The file that writing to `path` replaces, through any links. None for a device or pipe, which is written in place.
pub fn replaceable(path: &Path) -> Option<PathBuf> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => None,
        _ => Some(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())),
    }
}

/// Replaces a file in one step, so that it holds either all of its old contents or all of the new.
pub fn write(path: &Path, contents: &str) -> Result<()> {
    let Some(target) = replaceable(path) else { return fs::write(path, contents).map_err(at(path)) };
    let replace = || -> io::Result<()> {
        let mut draft = draft_in(make_folder(&target)?)?;
        draft.as_file_mut().write_all(contents.as_bytes())?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(&target).map(drop)?)
    };
    replace().map_err(at(path))
}

/// Fails now, not after the work, if the file could not be written. It leaves nothing behind.
pub fn probe(path: &Path) -> Result<()> {
    match replaceable(path) {
        Some(target) => {
            let nearest = target.ancestors().skip(1).find(|folder| folder.exists());
            draft_in(nearest.unwrap_or(Path::new("."))).map(drop).map_err(at(path))
        }
        None if path.is_dir() => Err(at(path)(io::ErrorKind::IsADirectory.into())),
        None => Ok(()),
    }
}

/// The folder that holds a file, made if need be.
pub fn make_folder(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map(|()| folder)
}

fn draft_in(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))
}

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
    let name = path.display();
    let damaged = |cause| Error::Input(format!("{name} is damaged, or is not a {format}: {cause}"));
    let file: Value = serde_json::from_str(read(path)?.trim_start_matches('\u{feff}')).map_err(damaged)?;
    if file["format"] != format!("sleightless-{format}") {
        refuse!("{name} is not a {format}: its format is {}", crate::words::excerpt(&file["format"].to_string()));
    }
    match file["version"].as_u64() {
        Some(VERSION) => serde_json::from_value(file).map_err(damaged),
        Some(newer) if newer > VERSION => {
            refuse!("{name} has the newer format version {newer}; this release reads up to version {VERSION}")
        }
        _ => refuse!("{name} is damaged: it has no valid format version"),
    }
}

/// A big number stored as a decimal string, because JSON readers round large numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Decimal(pub BigUint);

impl TryFrom<String> for Decimal {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        const MAX_DIGITS: usize = 100_000;
        let number = (text.len() <= MAX_DIGITS).then(|| text.parse().ok()).flatten();
        number.map(Self).ok_or_else(|| format!("expected a whole number of at most {MAX_DIGITS} digits"))
    }
}

impl From<Decimal> for String {
    fn from(number: Decimal) -> Self {
        number.0.to_string()
    }
}
