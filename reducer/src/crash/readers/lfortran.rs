//! LFortran, which starts every internal error with the same line.

use super::{Phrase, Reading, groups};
use crate::case::Case;
use crate::crash::pattern::byte_regex;
use crate::crash::{Kind, Observation};

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    byte_regex!("^Internal Compiler Error: Unhandled exception").find(run.output)?;
    // The verifier's complaint comes before that line, and the exception after a traceback.
    let [cause] =
        groups(byte_regex!(r"^((?:ASR verify pass error|LCompilersException|AssertFailed): .*\S)"), run.output)?;
    let reading = Reading::new(Kind::InternalError, "lfortran", Phrase::up_to_values(&cause, case));
    Some(reading.titled("Internal Compiler Error: {message}").with_line("{message}"))
}
