//! One Pith at a time in an output folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use pith_reducer::Error;

/// The lock is on the folder itself, so a process that is killed leaves nothing to clean up.
pub struct FolderLock {
    _folder: File,
    /// The folders that were made for it, innermost first. They go again if they stay empty.
    made: Vec<PathBuf>,
}

impl FolderLock {
    pub fn take(path: &Path) -> Result<Self, Error> {
        let refuse = |problem: String, remedy| {
            Error::bad_input(format!("The output folder {} {problem}.", path.display()), remedy)
        };
        loop {
            match Self::try_once(path) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    let remedy = "Wait for that one to end, or name another folder.";
                    return Err(refuse("is in use by another Pith".into(), remedy));
                }
                Err(error) => return Err(refuse(format!("cannot be used: {error}"), "Name another with --out.")),
            }
        }
    }

    /// None if its last holder removed the folder meanwhile.
    fn try_once(path: &Path) -> io::Result<Option<Self>> {
        let path = std::path::absolute(path)?;
        let made = path.ancestors().take_while(|folder| !folder.exists()).map(Into::into).collect();
        fs::create_dir_all(&path)?;
        let folder = File::open(&path)?;
        // A file system that has no locks still gets its result.
        if let Err(TryLockError::WouldBlock) = folder.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        let locked = folder.metadata()?.ino();
        Ok(path.metadata().is_ok_and(|now| now.ino() == locked).then(|| Self { _folder: folder, made }))
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}
