//! Reduces a crashing case to a minimal one that shows the same crash.

pub mod case;
pub mod command;
pub mod crash;
pub mod engine;
mod error;
pub mod export;
pub mod extras;
pub mod goal;
pub mod intake;
pub mod oracle;
pub mod outcome;
mod passes;
#[cfg(any(test, feature = "fuzzing"))]
pub mod properties;
pub mod run;
pub mod search;
pub mod syntax;

pub use engine::{Checkpoint, Event, Options, Reduction, Report, reduce, resume};
pub use error::{Error, ErrorKind};
