//! A command and the files that it reads, as a value.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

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
