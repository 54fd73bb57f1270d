//! Runs cases: in a sandbox, within limits, and as cheaply as gives the same answer.

mod bubblewrap;
mod confined;
mod criterion;
mod environment;
pub mod gpu;
mod names;
mod opened;
mod output;
mod pool;
mod program;
mod sandbox;
mod slot;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
mod tree;
mod tuned;
mod wire;

use crate::outcome::SAMPLE;
pub use crate::outcome::{Limit, Outcome, Status, Usage};
pub use confined::Confined;
pub use criterion::Criterion;
pub use opened::Opened;
pub use pith_runner::protocol::Limits;
pub use pool::{Pool, RunOptions};
pub use program::Server;
pub use sandbox::{Backend, Sandbox, View};
pub use tuned::{Cache, HangLimit, Tester, Tuning, WarmCheck, WarmRun, rerun};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "no sandbox works here, and Pith runs no command without one\n{0}\n\
         Install bubblewrap and allow user namespaces, or use Linux 6.2 or later with Landlock."
    )]
    NoSandbox(String),
    #[error("PITH_SANDBOX is {0:?}; set it to bubblewrap or landlock, or unset it")]
    UnknownBackend(String),
    #[error("the toolchain folder {} cannot be used: {reason}", path.display())]
    Toolchain { path: std::path::PathBuf, reason: String },
    #[error("the device {} cannot be used: {reason}", path.display())]
    Device { path: std::path::PathBuf, reason: String },
    #[error("the sandbox stopped: {0}")]
    Stopped(String),
    #[error("cannot talk to the sandbox: {0}")]
    Io(#[from] std::io::Error),
}

pub type Result<T> = std::result::Result<T, Error>;
