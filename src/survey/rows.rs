//! A survey's CSV file. It is streamed, takes its real name only when it is whole, and can survive a crash.

use crate::error::{Result, refuse};
use crate::files::{self, Sink, at};
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// How much has been written, for a checkpoint to come back to and for a merge to check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    bytes: u64,
    crc32: u32,
}

/// Writing moves the mark past the bytes.
impl Write for Mark {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(rows);
        *self = Self { bytes: self.bytes + rows.len() as u64, crc32: hasher.finalize() };
        Ok(rows.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Mark {
    /// Whether the file starts with the bytes that were marked.
    fn starts(self, path: &Path) -> bool {
        let mut seen = Self::default();
        File::open(path).and_then(|file| io::copy(&mut file.take(self.bytes), &mut seen)).is_ok() && seen == self
    }

    /// Whether the file holds those bytes and no more.
    pub fn ends(self, path: &Path) -> bool {
        length(path) == self.bytes && self.starts(path)
    }
}

fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |found| found.len())
}

/// Where the rows for `path` gather while a checkpoint counts them. A stream has no such place.
pub fn partial(path: &Path) -> Option<PathBuf> {
    files::replaceable(path).map(|target| target.with_added_extension("partial"))
}

fn lock(file: &File, path: &Path) -> Result<()> {
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        refuse!("another run is writing {}", path.display());
    }
    Ok(())
}

enum Destination {
    /// For a run that cannot be resumed.
    Draft(Sink),
    Partial {
        file: File,
        target: PathBuf,
    },
}

pub struct Rows {
    destination: Destination,
    path: PathBuf,
    mark: Mark,
}

impl Rows {
    /// For a run with no checkpoint. It leaves any `.partial` file to the run that made it.
    pub fn once(path: &Path, header: &str) -> Result<Self> {
        partial(path).and_then(|partial| File::open(partial).ok()).map_or(Ok(()), |file| lock(&file, path))?;
        let destination = Destination::Draft(Sink::create(path)?);
        Self { destination, path: path.to_owned(), mark: Mark::default() }.headed(header)
    }

    /// Opens `FILE.partial` and cuts it back to `mark`, where the checkpoint left it. A new checkpoint has no mark.
    pub fn resumable(path: &Path, header: &str, mark: Option<Mark>) -> Result<Self> {
        let Some((target, partial)) = files::replaceable(path).zip(partial(path)) else {
            refuse!("{} is not a plain file, so its rows could not be resumed from a checkpoint", path.display());
        };
        files::probe(path)?;
        let is_own = mark.is_some_and(|mark| mark.starts(&partial));
        // A run that finished has renamed its rows already.
        if !is_own && mark.is_some_and(|mark| !mark.starts(&target)) {
            refuse!(
                "neither {0} nor {0}.partial has the rows that the checkpoint counts; restore one, or remove the \
                 checkpoint",
                path.display()
            );
        }
        files::make_folder(&target).map_err(at(path))?;
        // Windows can neither lock nor shorten a file that is open only for appending.
        let mut file = File::options().create(true).write(true).truncate(false).open(&partial).map_err(at(&partial))?;
        lock(&file, path)?;
        if !is_own && length(&partial) > header.len() as u64 {
            refuse!(
                "{}.partial holds the rows of another run, which was interrupted; resume that run, delete the file, \
                 or choose another --csv",
                path.display()
            );
        }
        let mark = mark.unwrap_or_default();
        let mut rewind = || {
            if !is_own && mark.bytes > 0 {
                io::copy(&mut File::open(&target)?.take(mark.bytes), &mut file)?;
            }
            if fs::metadata(&target).is_ok_and(|old| !old.permissions().readonly()) {
                files::keep_mode(&target, &file)?;
            }
            file.set_len(mark.bytes).and_then(|()| file.seek(io::SeekFrom::End(0)))
        };
        rewind().map_err(at(&partial))?;
        Self { destination: Destination::Partial { file, target }, path: partial, mark }.headed(header)
    }

    fn headed(mut self, header: &str) -> Result<Self> {
        if self.mark.bytes == 0 {
            self.append(header.as_bytes())?;
        }
        Ok(self)
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        let out: &mut dyn Write = match &mut self.destination {
            Destination::Draft(sink) => sink,
            Destination::Partial { file, .. } => file,
        };
        out.write_all(rows).and_then(|()| self.mark.write_all(rows)).map_err(at(&self.path))
    }

    /// Puts the rows on disk, so that a checkpoint may count on them.
    pub fn secure(&self) -> Result<Mark> {
        if let Destination::Partial { file, .. } = &self.destination {
            file.sync_data().map_err(at(&self.path))?;
        }
        Ok(self.mark)
    }

    pub fn finish(self) -> Result<Mark> {
        let mark = self.secure()?;
        match self.destination {
            Destination::Draft(sink) => sink.finish()?,
            Destination::Partial { file, target } => {
                files::keep_mode(&target, &file).and_then(|()| fs::rename(&self.path, &target)).map_err(at(&target))?;
            }
        }
        Ok(mark)
    }
}
