//! Deaths of the tools that nvcc drives.

use super::{Phrase, Reading, groups};
use crate::case::Case;
use crate::crash::pattern::byte_regex;
use crate::crash::{Kind, Observation};

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    internal_error(run.output, case).or_else(|| death(run.output))
}

fn internal_error(output: &[u8], case: &Case) -> Option<Reading> {
    let found = byte_regex!(
        r"^(?:\S.*?)??((?:Internal Compiler Error|^Internal compiler error|^ptxas fatal *: .*[Ii]nternal|: internal error ?: ).*)"
    );
    let [message] = groups(found, output)?;
    let message = message.trim_start_matches([':', ' ']).trim_end();
    // The front end's assertions give a place in its own source, whose line number matters.
    let message =
        if message.contains("assertion failed") { Phrase::exact(message) } else { Phrase::general(message, case) };
    Some(Reading::new(Kind::InternalError, "nvcc", message).with_line("{message}"))
}

/// Not of a signal from outside, such as the kernel's when memory runs out.
fn death(output: &[u8]) -> Option<Reading> {
    let died = byte_regex!(r"^nvcc error *: ('[^']+' died (?:due to signal (?:[4-8]|11)\b|with status \w+))(.*)");
    let [death, explanation] = groups(died, output)?;
    let reading = Reading::new(Kind::Signal, "nvcc", Phrase::exact(&death)).remarking(&explanation);
    Some(reading.with_line("{message}").generic(true).with_stack())
}
