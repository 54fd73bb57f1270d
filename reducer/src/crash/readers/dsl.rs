//! Internal errors of Halide and Taichi. The check that failed identifies them, whatever reports it.

use super::{Reading, groups};
use crate::case::Case;
use crate::crash::pattern::{WORD_END, byte_regex, general, literal};
use crate::crash::{Kind, Observation};

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    halide(run.output).or_else(|| taichi(run.output, case))
}

/// What follows the condition prints the offending expression, which changes with the input.
fn halide(output: &[u8]) -> Option<Reading> {
    let found =
        byte_regex!(r"Internal [Ee]rror at (?:\S*/)?([^/\s]+:\d+)(?:.*\n?.*?Condition failed: (.*?)(?:: |:?\r?$))?");
    let [place, condition] = groups(found, output)?;
    let pattern = format!("Internal [Ee]rror at .*{}{WORD_END}", literal(&place));
    let title = format!("Halide internal error at {place}: {condition}");
    Some(Reading::new(Kind::InternalError, title.trim_end_matches([':', ' ']), pattern))
}

/// Warnings have the same form, after `[W time]`.
fn taichi(output: &[u8], case: &Case) -> Option<Reading> {
    let found = byte_regex!(r"(?:RuntimeError: |\[E [^\]\n]*\] )(\[\w+\.(?:cpp|h):[^@\n]*@\d+\]) (.*)");
    let [place, message] = groups(found, output)?;
    let message = message.trim_end();
    let (kind, pattern) = match message.starts_with("Assertion failure") {
        true => (Kind::Assertion, literal(message)),
        false => (Kind::InternalError, general(message, case)),
    };
    Some(Reading::new(kind, format!("Taichi {place} {message}"), format!("{} {pattern}", literal(&place))))
}
