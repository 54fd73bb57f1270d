//! The distinct crashes in a pasted log, which may have prose around them.

use bstr::ByteSlice;
use serde::Serialize;

use super::frames::FrameLine;
use super::pattern::byte_regex;
use super::{Kind, Observation, Signature, readers, reports};
use crate::case::Case;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sighting {
    pub kind: Kind,
    pub title: String,
    /// The same for one bug in every build and on every input.
    pub id: String,
}

pub fn sightings(log: &[u8]) -> Vec<Sighting> {
    let log = crate::run::without_colour(log).replace("\r\n", "\n");
    // Mail and commit messages put a whole stack on one line, and GitHub writes `project#12` for `#12`.
    let log = byte_regex!(r"(\S) +[\w/-]*(#\d+ 0x)").replace_all(&log, &b"$1\n$2"[..]);
    let no_case = Case { command: String::new(), workdir: "".into(), files: Vec::new() };
    let reports = reports::read(&log);
    let mut found: Vec<_> =
        reports.iter().map(|report| Sighting::new(report.kind, report.title(), report.functions())).collect();
    for part in parts(&log, &no_case) {
        let signature = Signature::of_tool(&[Observation { output: part, ..Observation::default() }], &no_case);
        found.extend(signature.map(|Signature { kind, title, .. }| Sighting::new(kind, title, [])));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|sighting| seen.insert(sighting.id.clone()));
    found
}

impl Sighting {
    fn new<'a>(kind: Kind, title: String, functions: impl IntoIterator<Item = &'a str>) -> Self {
        // Line numbers, addresses and mangled names differ between builds or inputs. Whether a
        // log names the signal depends on how much of it was pasted.
        let incidental = byte_regex!(r"\b(?:0x[0-9a-fA-F]+|\d+|_Z\w+)\b|^(?:Crash|Segmentation fault)");
        let mut essence = incidental.replace_all(title.as_bytes(), &b""[..]).into_owned();
        essence.extend(functions.into_iter().flat_map(str::bytes));
        Self { kind, id: format!("{:016x}", fnv1a(&essence)), title }
    }
}

/// Unlike the standard library's hashes, this one is fixed for good.
fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Cuts `log` before each line that announces a further crash.
fn parts<'a>(log: &'a [u8], no_case: &Case) -> Vec<&'a [u8]> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    let (mut has_crash, mut has_stack) = (false, false);
    for line in log.lines_with_terminator() {
        if let Some(reading) = readers::read(&Observation { output: line, ..Observation::default() }, no_case) {
            // A stack dump and a driver's remark follow the message of the crash that they belong to.
            let is_new = reading.kind != Kind::Signal || (has_stack && readers::starts_stack_dump(line));
            if has_crash && is_new {
                parts.push(&log[start..at]);
                (start, has_stack) = (at, false);
            }
            has_crash = true;
        }
        has_stack |= has_crash && FrameLine::parse(line).is_some();
        at += line.len();
    }
    parts.push(&log[start..]);
    parts
}
