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
    /// The most bytes of addresses that each of its processes may reserve.
    pub address_space: Option<u64>,
}

impl Program {
    pub fn bash(line: &str, folder: &Path) -> Self {
        Self { arguments: ["bash", "-c", line].map(String::from).into(), folder: folder.into(), ..Self::default() }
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
    /// From the fork point of this warm process, which is started if need be.
    Warm(Server),
    /// From the start of `main` in a warm copy of this executable, whatever the arguments are.
    AtMain(String),
}

/// The warm processes of a slot, by what each is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Server {
    Crash,
    Prefix,
    AtMain,
    Check,
    /// A step before the one that crashes.
    Earlier,
}

impl Start {
    pub fn has_shim(&self) -> bool {
        !matches!(self, Self::Fresh | Self::Traced { .. })
    }

    pub fn server(&self) -> Option<Server> {
        match self {
            Self::Fresh | Self::Traced { .. } | Self::Shimmed => None,
            Self::Warm(server) => Some(*server),
            Self::AtMain(_) => Some(Server::AtMain),
        }
    }
}
