//! Writing a file so that it holds either all of its old contents or all of the new.

use super::paths::{is_stdout, make_folder, replaceable};
use super::stored::refuse_needed;
use crate::error::{Result, at};
use std::fs::{self, File};
use std::io::{self, BufWriter, IntoInnerError, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use tempfile::NamedTempFile;

const BUFFER_BYTES: usize = 1 << 16;

/// The drafts that may still be open.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// An output of any length. A file is replaced by [`Sink::finish`], and until then stays as it was. Standard output
/// (`-`), a device or a pipe is written as the bytes come, after whatever it already holds.
pub struct Sink {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write + Send>>,
    /// The draft, and the file that it is to replace.
    replacement: Option<(NamedTempFile, PathBuf)>,
}

impl Sink {
    pub fn create(path: &Path) -> Result<Self> {
        refuse_needed(path)?;
        Self::open(path).map_err(at(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let mut replacement = None;
        let stream: Box<dyn Write + Send> = match replaceable(path) {
            Some(target) => {
                let draft = draft_in(make_folder(&target)?)?;
                keep_mode(&target, draft.as_file())?;
                let file = draft.as_file().try_clone()?;
                replacement = Some((draft, target));
                Box::new(file)
            }
            None if is_stdout(path) => Box::new(io::stdout()),
            None => Box::new(File::options().append(true).open(path)?),
        };
        Ok(Self { path: path.to_owned(), writer: BufWriter::with_capacity(BUFFER_BYTES, stream), replacement })
    }

    pub fn finish(self) -> Result<()> {
        let Self { path, writer, replacement } = self;
        writer.into_inner().map_err(IntoInnerError::into_error).and_then(|mut rest| rest.flush()).map_err(at(&path))?;
        let Some((draft, target)) = replacement else { return Ok(()) };
        draft.as_file().sync_all().and_then(|()| Ok(draft.persist(target).map(drop)?)).map_err(at(&path))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Writes a whole text through a [`Sink`], over anything. A path that a user chose goes to [`probe`] first.
pub fn write(path: &Path, contents: &str) -> Result<()> {
    let mut sink = Sink::open(path).map_err(at(path))?;
    sink.write_all(contents.as_bytes()).map_err(at(path))?;
    sink.finish()
}

/// Fails now, not after the work, if the file could not be written. It leaves nothing behind.
pub fn probe(path: &Path) -> Result<()> {
    refuse_needed(path)?;
    match replaceable(path) {
        Some(target) => {
            let nearest = target.ancestors().skip(1).find(|folder| folder.exists());
            draft_in(nearest.unwrap_or(Path::new("."))).map(drop).map_err(at(path))
        }
        None if path.is_dir() => Err(at(path)(io::ErrorKind::IsADirectory.into())),
        None => Ok(()),
    }
}

/// Gives a draft the permissions of the file that it will replace, if there is one.
pub fn keep_mode(target: &Path, draft: &File) -> io::Result<()> {
    fs::metadata(target).map_or(Ok(()), |old| draft.set_permissions(old.permissions()))
}

/// A draft has the mode of any new file, where tempfile's own would be private.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    drafts.retain(|earlier| earlier.exists());
    drafts.push(draft.path().to_owned());
    Ok(draft)
}

/// For a process that a signal is about to end, which runs no destructors. No draft can be started after it.
pub fn discard_drafts() {
    let drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    for draft in drafts.iter() {
        fs::remove_file(draft).ok();
    }
    std::mem::forget(drafts);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_when_the_sink_is_finished() {
        let desk = tempfile::tempdir().unwrap();
        let path = desk.path().join("rows");
        write(&path, "old").unwrap();
        for (is_finished, expected) in [(false, "old"), (true, "new")] {
            let mut sink = Sink::create(&path).unwrap();
            sink.write_all(b"new").and_then(|()| sink.flush()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            if is_finished {
                sink.finish().unwrap();
            } else {
                drop(sink);
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
            assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 1);
        }
    }

    #[test]
    #[cfg(unix)]
    fn rewriting_keeps_the_mode_and_the_link() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let desk = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| desk.path().join(name));
        symlink(&file, &link).unwrap();
        write(&link, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        write(&link, "new").unwrap();
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == "new");
    }
}
