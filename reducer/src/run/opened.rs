//! What a traced run did with the files that were there before it.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use pith_runner::protocol::Use;

/// Paths into the case are relative to its root, and all others are absolute. They may hold `..`.
#[derive(Debug, Default)]
pub struct Opened {
    pub read: Vec<PathBuf>,
    /// Files of the case of which it asked no more than whether they exist.
    pub seen: Vec<PathBuf>,
    /// Folders of the case in which it made a file.
    pub written_in: Vec<PathBuf>,
}

impl Opened {
    /// `root` is that of the case, somewhere in `scratch`.
    pub(super) fn from_log(log: &[u8], scratch: &Path, root: &Path) -> Self {
        let mut opened = Self::default();
        for (&usage, path) in log.split(|&byte| byte == 0).filter_map(<[u8]>::split_first) {
            let path = Path::new(OsStr::from_bytes(path));
            let list = match usage {
                _ if usage == Use::Look as u8 => &mut opened.seen,
                _ if usage == Use::Replace as u8 => &mut opened.written_in,
                _ => &mut opened.read,
            };
            list.extend(
                if path.starts_with(scratch) { path.strip_prefix(root).ok() } else { Some(path) }.map(PathBuf::from),
            );
        }
        opened
    }

    pub fn extend(&mut self, other: Self) {
        self.read.extend(other.read);
        self.seen.extend(other.seen);
        self.written_in.extend(other.written_in);
    }
}
