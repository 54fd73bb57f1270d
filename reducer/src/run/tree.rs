//! A copy of a case in scratch space, kept up to date with as few writes as possible.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pith_runner::protocol::Request;
use rustc_hash::{FxHashMap, FxHashSet};

use super::wire::Wire;
use crate::case::{Case, File, Role};

pub struct Tree {
    /// Relative to scratch space.
    pub root: &'static Path,
    /// Whether a folder goes when its last file does. A warm process holds on to its folders.
    exact: bool,
    workdir: Option<PathBuf>,
    written: FxHashMap<PathBuf, File>,
}

impl Tree {
    pub fn new(root: &'static str, exact: bool) -> Self {
        Self { root: Path::new(root), exact, workdir: None, written: FxHashMap::default() }
    }

    pub fn update(&mut self, wire: &mut Wire, case: &Case) {
        let wanted: FxHashSet<&Path> = case.files.iter().map(|file| &*file.path).collect();
        let gone: Vec<_> = (self.written).extract_if(|path, _| !wanted.contains(&**path)).collect();
        let moved = self.workdir.as_ref() != Some(&case.workdir);
        if self.exact && (moved || !gone.is_empty()) {
            wire.queue(Request::Remove(self.root.into()));
            self.written.clear();
            self.workdir = None;
        }
        for (path, _) in gone {
            wire.queue(Request::Remove(self.root.join(path).into()));
        }
        if self.workdir.as_ref() != Some(&case.workdir) {
            make_folder(wire, &self.root.join(&case.workdir));
            self.workdir = Some(case.workdir.clone());
        }
        for file in &case.files {
            if !self.written.get(&file.path).is_some_and(|old| is_same(old, file)) {
                let executable = file.role == Role::Support { executable: true };
                write(wire, &self.root.join(&file.path), &file.bytes, executable);
                self.written.insert(file.path.clone(), file.clone());
            }
        }
    }
}

fn is_same(old: &File, new: &File) -> bool {
    old.role == new.role && (Arc::ptr_eq(&old.bytes, &new.bytes) || old.bytes == new.bytes)
}

pub fn write(wire: &mut Wire, path: &Path, content: &[u8], executable: bool) {
    wire.queue(Request::Write { path: path.into(), content, executable });
}

pub fn make_folder(wire: &mut Wire, path: &Path) {
    wire.queue(Request::MakeFolder(path.into()));
}

pub fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_bytes()
}
