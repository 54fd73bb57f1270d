//! A whole reduction: first runs, signature, search, a shorter command, final verification.

mod error;
mod interface;

pub use error::{Error, ErrorKind};
pub use interface::{Ending, Event, Options, Phase, Progress, Reduction, Report, Size, Stats};

use crate::case::Case;
use crate::oracle::Cancel;

/// Reduces `case`. Once the crash is confirmed, `cancel` delivers the best verified result so far.
pub fn reduce(
    _case: Case,
    _options: &Options,
    _cancel: &Cancel,
    _on_event: &(dyn Fn(Event) + Sync),
) -> Result<Reduction, Error> {
    Err(Error::new(
        ErrorKind::Sandbox,
        "This build has no sandbox to run commands in.",
        "Use a later build.",
    ))
}
