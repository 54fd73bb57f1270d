//! The distinct crashes in a pasted log, which may have prose around them.

use bstr::ByteSlice;
use serde::Serialize;

use super::frames::FrameLine;
use super::pattern::byte_regex;
use super::{Group, Kind, Landmarks, Observation, Signature, exception, readers, text};
use crate::case::Case;

/// At most this many are between a message and the traceback that is about it.
const BLANK_LINES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sighting {
    pub kind: Kind,
    pub title: String,
    /// The key of its [`Group`].
    pub id: String,
}

pub fn sightings(log: &[u8]) -> Vec<Sighting> {
    sightings_of(log, &no_case())
}

/// For a log that `case` printed.
pub fn sightings_of(log: &[u8], case: &Case) -> Vec<Sighting> {
    let log = text::messages(&text::plain_log(log));
    let reported = Signature::of_reports(&[Observation { output: log.as_bytes(), ..Observation::default() }], case);
    let has_report = !reported.is_empty();
    let of_tools = parts(log.as_bytes(), case).into_iter().filter_map(|part| of_tool(part, case));
    // That a program died after its report, or that the GPU had an error, says nothing new.
    let of_tools = of_tools.filter(|found| !has_report || (found.signal.is_none() && !found.is_late_gpu_error()));
    let mut found: Vec<_> = reported.into_iter().chain(of_tools).map(Sighting::of).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|sighting| seen.insert(sighting.id.clone()));
    found
}

fn of_tool(output: &[u8], case: &Case) -> Option<Signature> {
    let run = Observation { output, ..Observation::default() };
    let signature = Signature::of_tool(&[run], case)
        .filter(|signature| !signature.is_mismatch())
        .or_else(|| Signature::of_tool(&[Observation { signal: readers::reported_signal(output), ..run }], case))?;
    match signature.kind == Kind::InternalError && signature.needs_stack && signature.stack.is_none() {
        true => Some(signature.with_stack(Landmarks::printed_by_gcc(output))),
        false => Some(signature),
    }
}

/// Whether a crash's report may start with this line.
pub fn announces_crash(line: &[u8]) -> bool {
    let run = Observation { output: line, ..Observation::default() };
    super::has_report(line) || readers::read(&run, &no_case()).is_some()
}

/// The function or the pass that one line of a crash's report names, as a [`Group`]'s frames spell it.
pub fn frame_in(line: &[u8]) -> Option<String> {
    let line = text::plain_log(line);
    let line = line.trim().as_bytes();
    let frame = FrameLine::parse(line).map(|it| it.frame()).or_else(|| Landmarks::printed_by_gcc(line)?.frames.pop());
    frame.map_or_else(|| readers::pass(line), |frame| frame.function)
}

fn no_case() -> Case {
    Case { command: String::new(), workdir: "".into(), files: Vec::new() }
}

impl Sighting {
    fn of(signature: Signature) -> Self {
        Self { id: Group::of(&signature, "", "").key, kind: signature.kind, title: signature.title }
    }
}

/// Cuts `log` after each crash but the last. What leads up to a message, such as gcc's pass, stays with it.
fn parts<'a>(log: &'a [u8], case: &Case) -> Vec<&'a [u8]> {
    let sequel = byte_regex!(r"^(?:\d+\.\s|0x[0-9a-f]+ |what\(\): )|command failed|unable to execute|Condition failed");
    let (mut parts, mut start, mut end, mut at) = (Vec::new(), 0, 0, 0);
    let (mut has_stack, mut has_traceback, mut is_long) = (false, false, false);
    for line in log.lines_with_terminator() {
        // How much has come since the last line of the crash at hand.
        let gap = at - end;
        at += line.len();
        let kind = readers::read(&Observation { output: line, ..Observation::default() }, case).map(|it| it.kind);
        let (is_traceback, is_exception) = (line.starts_with(b"Traceback (most recent"), exception(line).is_some());
        // A stack dump, a driver's remark and an exception follow the message of the crash that they belong to.
        let is_new = match kind {
            Some(Kind::Signal) => readers::starts_stack_dump(line) && (has_stack || (gap > 0 && !is_long)),
            Some(_) => !is_exception && !line.starts_with(b"what(): "),
            None => is_traceback && (has_traceback || has_stack || gap > BLANK_LINES),
        };
        if is_new && end > start {
            parts.push(&log[start..end]);
            (start, has_stack, has_traceback, is_long) = (end, false, false, false);
        }
        let is_chain = line.starts_with(b"During handling of the above") || line.starts_with(b"The above exception");
        let is_frame = end > start && FrameLine::parse(line).is_some();
        has_traceback = (has_traceback || is_traceback) && !is_chain;
        has_stack |= is_frame;
        // LLVM's fatal errors go on to print nodes or code.
        is_long |= kind == Some(Kind::FatalError);
        let is_announced = gap == 0 && log[..end].ends_with(b":\n");
        // Triton catches an abort in a pass, prints the module, and goes on to raise an exception.
        let is_caught = || !has_stack && !has_traceback && line.contains_str("note: Pipeline failed while executing");
        let goes_on =
            || end > start && (is_announced || is_caught() || is_exception || is_chain || sequel.is_match(line));
        if kind.is_some() || is_traceback || is_frame || goes_on() {
            end = at;
        }
    }
    parts.push(&log[start..]);
    parts
}
