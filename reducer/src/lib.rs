//! Reduces a crashing case to a minimal one that shows the same crash.

pub mod case;
pub mod crash;
pub mod engine;
pub mod export;
pub mod extras;
pub mod oracle;
mod passes;
#[cfg(any(test, feature = "fuzzing"))]
pub mod properties;
pub mod search;

pub use engine::{Checkpoint, Error, ErrorKind, Event, Options, Reduction, Report, reduce, resume};
pub mod run;
pub mod shell;
pub mod syntax;
pub mod toolchain;
