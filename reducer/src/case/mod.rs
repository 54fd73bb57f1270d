//! A command and the files that it reads, as a value.

pub(crate) mod arguments;
mod check;
mod compdb;
mod discover;
mod expand;
mod failures;
mod gather;
mod imports;
mod includes;
mod inputs;
pub mod limits;
mod lit;
mod logged;
pub(crate) mod mentions;
mod outside;
mod paste;
pub mod paths;
mod portable;
mod programs;
mod pytest;
mod relocate;
mod response;
mod script;
#[cfg(test)]
mod tests;
mod upload;
mod variables;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use compdb::compile_commands;
pub use discover::{Located, discover, from_crash_script};
pub use failures::{Failure, failures};
pub(crate) use imports::imports;
pub use inputs::is_installed;
pub use lit::from_test;
pub use logged::{Pasted, pasted};
pub use mentions::is_search_path;
pub use paste::line_of;
pub use paths::normalize;
pub use portable::with_programs;
pub use programs::programs;
pub use pytest::pytest_line;
pub use script::from_test_script;
pub use upload::{Invocation, by_path, inside_path};
pub(crate) use variables::set_throughout;
pub use variables::{leads_to_framework, with_variables};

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
