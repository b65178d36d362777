//! Keeping two runs from writing one folder at once.

use crate::error::at;
use crate::error::{Result, refuse};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

/// A lock on the folder itself, so that no file marks it and it ends with the process, however that ends. Where the
/// system cannot lock a folder, as on Windows and some network disks, the run goes ahead without one.
#[must_use]
pub struct FolderLock {
    _handle: Option<File>,
    /// The folders that had to be made, the deepest first. Those still empty at the end are removed.
    made: Vec<PathBuf>,
}

impl FolderLock {
    /// For a run that writes anywhere in the folder.
    pub fn take(folder: &Path) -> Result<Self> {
        Self::with(folder, File::try_lock)
    }

    /// For a run that keeps to a part of the folder. Others of that kind may be there too.
    pub fn share(folder: &Path) -> Result<Self> {
        Self::with(folder, File::try_lock_shared)
    }

    fn with(folder: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<Self> {
        let made = folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        fs::create_dir_all(folder).map_err(at(folder))?;
        let handle = File::open(folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = handle.as_ref().map(try_lock) {
            refuse!("another run is writing {}; wait for it, or choose another --out", folder.display());
        }
        Ok(Self { _handle: handle, made })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        for folder in &self.made {
            fs::remove_dir(folder).ok();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_lock_keeps_others_out_and_leaves_nothing() {
        let desk = tempfile::tempdir().unwrap();
        let out = desk.path().join("new/out");
        let whole = FolderLock::take(&out).unwrap();
        assert!(FolderLock::take(&out).is_err() && FolderLock::share(&out).is_err() && out.is_dir());
        drop(whole);
        let part = FolderLock::share(&out).unwrap();
        assert!(FolderLock::share(&out).is_ok() && FolderLock::take(&out).is_err());
        drop(part);
        assert_eq!(fs::read_dir(desk.path()).unwrap().count(), 0);
    }
}
