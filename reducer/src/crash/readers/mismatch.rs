//! Two arrays that a script compares and that differ: PyTorch's `assert_close` and NumPy's `assert_allclose`.
//! Any two different arrays would fail alike, so the signature has every figure of the message. Where
//! `engine::arrays` can see the arrays, it goes by those, and puts the result's figures here in the end.

use bstr::ByteSlice;

use super::{Phrase, Reading, groups};
use crate::case::Case;
use crate::crash::pattern::{byte_regex, literal};
use crate::crash::{Kind, Observation};

pub const TOOL: &str = "arrays";

pub fn read(run: &Observation<'_>, _: &Case) -> Option<Reading> {
    let headline =
        byte_regex!(r"AssertionError: \s*(?:E +)?((?:Tensor-likes|Scalars) are not close|Not equal to tolerance)");
    let (before, report) = run.output.split_at(headline.find(run.output)?.start());
    let [message] = groups(headline, report)?;
    // NumPy stops at a NaN or an infinity that only one array has, and then gives no figures but the arrays.
    let difference = byte_regex!(r"(?:(?:Greatest|Max) a|A)bsolute difference.*");
    let others = match difference.is_match(report) {
        true => byte_regex!(r"(?:Mismatched elements|(?:(?:Greatest|Max) r|R)elative difference|Not equal to tol).*"),
        false => byte_regex!(r"(?:(?:ACTUAL|DESIRED|x|y): array|Not equal to tol).*"),
    };
    let difference =
        difference.find(report).or(byte_regex!(r"(?:nan|inf) (?:location|values) mismatch.*").find(report))?;
    let mut reading = Reading::new(Kind::Assertion, TOOL, Phrase::exact(&message)).titled("Arrays differ");
    let frames = before.lines().rev().filter(|line| !line.contains_str("-packages/"));
    let mut own = frames.filter_map(|line| groups(byte_regex!(r#"File "(?:.*/)?(.*)", line (\d+), in (\S+)"#), line));
    if let Some([file, line, function]) = own.next() {
        reading = reading.at(&file, &line, &function).titled("Arrays differ in {function} ({file}:{line})");
    }
    let figures = [difference].into_iter().chain(others.find_iter(report).take(3));
    Some(figures.fold(reading, |reading, line| reading.with_line(&(literal(&line.as_bytes().to_str_lossy()) + "$"))))
}

pub fn is_in(output: &[u8]) -> bool {
    byte_regex!(r"are not close!|Not equal to tolerance").is_match(output)
}
