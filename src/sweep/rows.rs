//! A CSV file that is streamed, survives a crash, and takes its real name only when it is whole.

use crate::error::{Result, refuse};
use crate::files::{self, at};
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

/// How much has been written, for a checkpoint to come back to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    bytes: u64,
    crc32: u32,
}

impl Mark {
    fn pass(&mut self, rows: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(rows);
        *self = Self { bytes: self.bytes + rows.len() as u64, crc32: hasher.finalize() };
    }

    /// Whether the file starts with the bytes that were marked.
    fn starts(self, path: &Path) -> io::Result<bool> {
        let mut reader = BufReader::with_capacity(1 << 20, File::open(path)?.take(self.bytes));
        let mut seen = Self::default();
        while let block @ [_, ..] = reader.fill_buf()? {
            seen.pass(block);
            let length = block.len();
            reader.consume(length);
        }
        Ok(seen == self)
    }
}

pub struct Rows {
    file: File,
    path: PathBuf,
    /// The name to take when whole. A device or pipe has none.
    target: Option<PathBuf>,
    mark: Mark,
}

impl Rows {
    /// Opens `FILE.partial` and cuts it back to `mark`, where the checkpoint left it.
    pub fn open(path: &Path, mark: Mark) -> Result<Self> {
        files::make_folder(path).map_err(at(path))?;
        let Some(target) = files::replaceable(path) else {
            return Ok(Self { file: File::create(path).map_err(at(path))?, path: path.to_owned(), target: None, mark });
        };
        let path = target.with_added_extension("partial");
        if mark.bytes > 0 && !mark.starts(&path).unwrap_or(false) {
            // A run that finished has renamed its rows already.
            if !mark.starts(&target).unwrap_or(false) {
                refuse!(
                    "neither {} nor {} has the rows that the checkpoint counts; restore one, or remove the checkpoint",
                    target.display(),
                    path.display()
                );
            }
            fs::copy(&target, &path).map_err(at(&path))?;
        }
        let file = File::options().create(true).append(true).open(&path).map_err(at(&path))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            refuse!("another run is writing {}", path.display());
        }
        file.set_len(mark.bytes).map_err(at(&path))?;
        Ok(Self { file, path, target: Some(target), mark })
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        self.mark.pass(rows);
        self.file.write_all(rows).map_err(at(&self.path))
    }

    /// Puts the rows on disk, so that a checkpoint may count on them.
    pub fn secure(&self) -> Result<Mark> {
        self.file.sync_data().map_err(at(&self.path))?;
        Ok(self.mark)
    }

    pub fn finish(self) -> Result<()> {
        let Some(target) = &self.target else { return Ok(()) };
        self.secure()?;
        fs::rename(&self.path, target).map_err(at(target))
    }
}
