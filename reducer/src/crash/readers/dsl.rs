//! Internal errors of Halide and Taichi. The check that failed identifies them, whatever reports it.

use super::{Phrase, Reading, groups};
use crate::case::Case;
use crate::crash::pattern::byte_regex;
use crate::crash::{Kind, Observation};

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    halide(run.output).or_else(|| taichi(run.output, case))
}

/// What follows the condition prints the offending expression, which changes with the input.
fn halide(output: &[u8]) -> Option<Reading> {
    let found =
        byte_regex!(r"Internal [Ee]rror at (?:\S*/)?([^/\s]+):(\d+)(?:.*\n?.*?Condition failed: (.*?)(?:: |:?\r?$))?");
    let [file, line, condition] = groups(found, output)?;
    let reading = Reading::new(Kind::InternalError, "halide", Phrase::exact(&condition)).at(&file, &line, "");
    Some(
        reading
            .titled("Halide internal error at {file}:{line}: {message}")
            .with_line("Internal [Ee]rror at .*{file}:{line}{end}"),
    )
}

/// Warnings have the same form, after `[W time]`.
fn taichi(output: &[u8], case: &Case) -> Option<Reading> {
    let found = byte_regex!(r"(?:RuntimeError: |\[E [^\]\n]*\] )\[(\w+\.(?:cpp|h)):([^@\n]*)@(\d+)\] (.*)");
    let [file, function, line, message] = groups(found, output)?;
    let (kind, message) = match message.trim_end() {
        message if message.starts_with("Assertion failure") => (Kind::Assertion, Phrase::exact(message)),
        message => (Kind::InternalError, Phrase::general(message, case)),
    };
    let reading = Reading::new(kind, "taichi", message).at(&file, &line, &function);
    Some(
        reading
            .titled("Taichi [{file}:{function}@{line}] {message}")
            .with_line(r"\[{file}:{function}@{line}] {message}"),
    )
}
