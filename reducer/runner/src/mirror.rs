//! A writable copy of the machine's files that fills as a run asks for them.
//!
//! A command writes beside its sources, so it cannot run in the user's own folder. And a project can be far too
//! large to copy whole.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use crate::protocol::Use;
use crate::tree::{OWN, make_folders};

/// A larger file is linked, and so cannot be changed.
const MOST_COPIED_BYTES: u64 = 32 << 20;

/// Its sets hold the machine's own paths.
pub struct Mirror {
    /// Stands for `/`.
    root: PathBuf,
    /// Each is provided once: after that, the run may have changed or removed it.
    provided: HashSet<PathBuf>,
    /// Files that are still empty, because the run has only seen their names.
    hollow: HashSet<PathBuf>,
    listed: HashSet<PathBuf>,
}

impl Mirror {
    pub fn new(root: PathBuf) -> Self {
        Self { root, provided: HashSet::new(), hollow: HashSet::new(), listed: HashSet::new() }
    }

    /// Makes `path` ready for its use, if it is in the mirror. Where that fails, the run finds no such file.
    pub fn provide(&mut self, path: &Path, usage: Use) {
        let Ok(inside) = path.strip_prefix(&self.root) else { return };
        let mut real = PathBuf::from("/");
        for part in inside.components() {
            match part {
                Component::ParentDir => drop(real.pop()),
                _ => real.push(part),
            }
            let _ = self.provide_name(&real);
        }
        if usage != Use::Look && self.hollow.remove(&real) {
            let _ = self.fill(&real, usage);
        } else if usage == Use::Read && self.listed.insert(real.clone()) {
            for entry in fs::read_dir(&real).into_iter().flatten().flatten() {
                let _ = self.provide_name(&entry.path());
            }
        }
    }

    fn copy_of(&self, real: &Path) -> PathBuf {
        self.root.join(real.strip_prefix("/").unwrap_or(real))
    }

    fn provide_name(&mut self, real: &Path) -> io::Result<()> {
        if !self.provided.insert(real.into()) {
            return Ok(());
        }
        let (original, copy) = (real.metadata()?, self.copy_of(real));
        if original.is_dir() {
            make_folders(&copy)?;
        } else if original.is_file() {
            let mode = OWN.bits() | 0o644 | original.permissions().mode() & 0o111;
            let file = File::options().write(true).create_new(true).mode(mode).open(copy)?;
            self.hollow.insert(real.into());
            // A hole takes no space, and some tools ask for the size before they open a file.
            file.set_len(original.len().min(MOST_COPIED_BYTES))?;
        }
        Ok(())
    }

    fn fill(&self, real: &Path, usage: Use) -> io::Result<()> {
        let copy = self.copy_of(real);
        // The run may have put a file of its own in its place.
        if copy.metadata()?.permissions().mode() & OWN.bits() == 0 {
            return Ok(());
        }
        if usage == Use::Replace {
            return fs::remove_file(copy);
        }
        if real.metadata()?.len() > MOST_COPIED_BYTES {
            return fs::remove_file(&copy).and_then(|()| symlink(real, copy));
        }
        io::copy(&mut File::open(real)?, &mut File::options().write(true).open(copy)?).map(drop)
    }
}
