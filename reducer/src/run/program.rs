//! A program to run, and the ways to start it.

use std::path::{Path, PathBuf};

/// Stands for the path of scratch space, which differs from slot to slot, in a [`Program`].
pub const SCRATCH: &str = "/<scratch>";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    pub arguments: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// Relative to the case's root.
    pub folder: PathBuf,
}

impl Program {
    pub fn bash(line: &str, folder: &Path) -> Self {
        Self { arguments: ["bash", "-c", line].map(String::from).into(), variables: Vec::new(), folder: folder.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Fresh,
    /// Afresh, while the runner lists the files that it opens. If it `mirrors`, the case's root stands for `/`.
    Traced {
        mirrors: bool,
    },
    /// Afresh, with the shim there to report a fault.
    Shimmed,
    /// From the checkpoint of the process in this berth, which is started if need be.
    Warm(Berth),
    /// From the start of `main` in a warm copy of this executable, whatever the arguments are.
    AtMain(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Berth {
    Crash,
    Prefix,
    AtMain,
    Check,
}

impl Start {
    pub fn has_shim(&self) -> bool {
        !matches!(self, Self::Fresh | Self::Traced { .. })
    }

    pub fn berth(&self) -> Option<Berth> {
        match self {
            Self::Fresh | Self::Traced { .. } | Self::Shimmed => None,
            Self::Warm(berth) => Some(*berth),
            Self::AtMain(_) => Some(Berth::AtMain),
        }
    }
}
