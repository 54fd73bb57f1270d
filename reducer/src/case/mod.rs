//! A command and the files that it reads, as a value.

pub mod limits;
pub mod paths;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use paths::normalize;

/// Everything that it takes to show a crash. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Case {
    /// A bash line whose paths into the case are relative.
    pub command: String,
    /// Where the command runs, relative to the case's root.
    pub workdir: PathBuf,
    pub files: Vec<File>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct File {
    /// Relative to the case's root, and never outside it.
    pub path: PathBuf,
    pub bytes: Arc<[u8]>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    Reduce,
    /// Travels along unchanged: a plugin, a script, data.
    Support {
        executable: bool,
    },
}

/// An empty file of this name makes its folder part of a case. No result has one.
const PLACEHOLDER: &str = ".keep";

impl File {
    pub fn placeholder(folder: &Path) -> Self {
        Self { path: folder.join(PLACEHOLDER), bytes: [].into(), role: Role::Support { executable: false } }
    }

    pub fn is_placeholder(&self) -> bool {
        self.bytes.is_empty() && self.path.ends_with(PLACEHOLDER)
    }
}

impl Case {
    pub fn file(&self, path: &Path) -> Option<&File> {
        self.files.iter().find(|file| file.path == path)
    }

    pub fn reducible(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.role == Role::Reduce)
    }

    /// With nothing in the files to reduce.
    pub fn emptied(&self) -> Self {
        self.filled_with(b"")
    }

    pub(crate) fn filled_with(&self, bytes: &[u8]) -> Self {
        let mut filled = self.clone();
        for file in filled.files.iter_mut().filter(|file| file.role == Role::Reduce) {
            file.bytes = bytes.into();
        }
        filled
    }

    pub fn with_command(&self, command: impl Into<String>) -> Self {
        Self { command: command.into(), ..self.clone() }
    }
}

/// Rust's `#![attribute]` is none.
pub fn has_shebang(text: &[u8]) -> bool {
    text.starts_with(b"#!") && !text.starts_with(b"#![")
}
