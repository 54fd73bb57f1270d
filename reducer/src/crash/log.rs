//! The distinct crashes in a pasted log, which may have prose around them.

use bstr::ByteSlice;
use serde::Serialize;

use super::frames::FrameLine;
use super::pattern::byte_regex;
use super::{Group, Kind, Observation, Signature, readers};
use crate::case::Case;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sighting {
    pub kind: Kind,
    pub title: String,
    /// The key of its [`Group`].
    pub id: String,
}

pub fn sightings(log: &[u8]) -> Vec<Sighting> {
    let log = crate::run::without_colour(log).replace("\r\n", "\n");
    // Mail and commit messages put a whole stack on one line, and GitHub writes `project#12` for `#12`.
    let log = byte_regex!(r"(\S) +[\w/-]*(#\d+ 0x)").replace_all(&log, &b"$1\n$2"[..]);
    let no_case = no_case();
    let run = |output| [Observation { output, ..Observation::default() }];
    let reported = Signature::read_all(&run(&log), &no_case).into_iter().filter(|found| found.fault.is_some());
    let of_tools = parts(&log, &no_case).into_iter().filter_map(|part| Signature::of_tool(&run(part), &no_case));
    let mut found: Vec<_> = reported.chain(of_tools).map(Sighting::of).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|sighting| seen.insert(sighting.id.clone()));
    found
}

/// Whether a crash's report may start with this line.
pub fn announces_crash(line: &[u8]) -> bool {
    let run = Observation { output: line, ..Observation::default() };
    super::has_report(line) || readers::read(&run, &no_case()).is_some()
}

fn no_case() -> Case {
    Case { command: String::new(), workdir: "".into(), files: Vec::new() }
}

impl Sighting {
    fn of(signature: Signature) -> Self {
        Self { id: Group::of(&signature, "", "").key, kind: signature.kind, title: signature.title }
    }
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
