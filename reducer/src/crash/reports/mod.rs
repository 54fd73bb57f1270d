//! What sanitizers, Valgrind and assertions in GPU code report. Unlike a compiler, they may print many faults in one run.

mod call;
mod compute_sanitizer;
mod device_assert;
mod fault;
mod region;
mod sanitizer;
mod valgrind;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

pub use compute_sanitizer::faulting_element;
pub use fault::Fault;
pub use region::Region;

use super::frames::last_identifier;
use super::pattern::{byte_regex, literal};
use super::{Facts, Kind};
use call::Call;

/// Stands for a number in [`Report::what`].
const NUMBER: &str = "N";

pub(super) struct Report {
    pub kind: Kind,
    /// Who reports what, without numbers and the program's own types.
    pub what: String,
    /// Further texts of the report that tell faults of one kind apart.
    details: Vec<String>,
    /// The size of a faulty access.
    size: Option<String>,
    region: Option<Region>,
    /// It misses its allocation by less than a thousand bytes.
    is_near: bool,
    on_worker_thread: bool,
    on_gpu: bool,
    /// What a script can look for, where that is not `what`.
    patterns: Vec<String>,
    stacks: Vec<(Role, Vec<Call>)>,
}

/// What a stack did to the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// For a leak, the allocation.
    Access,
    Free,
    /// The second access of a race on a GPU.
    Conflict,
}

type Reader = fn(&[u8]) -> Vec<Report>;

const READERS: [Reader; 4] = [sanitizer::read, valgrind::read, device_assert::read, compute_sanitizer::read];

/// In the order in which they were printed, for each tool.
pub(super) fn read(output: &[u8]) -> Vec<Report> {
    READERS.iter().flat_map(|reader| reader(output)).collect()
}

pub fn has_report(output: &[u8]) -> bool {
    !read(output).is_empty()
}

pub fn has_gpu_race(output: &[u8]) -> bool {
    compute_sanitizer::read(output).iter().any(|report| report.what.starts_with(compute_sanitizer::RACE))
}

pub fn has_host_report(output: &[u8]) -> bool {
    read(output).iter().any(|report| !report.on_gpu)
}

/// A program can exit while one of its threads is still printing a report, which then lacks stacks.
pub fn is_cut_short(output: &[u8]) -> bool {
    byte_regex!(r"(?:ERROR|WARNING): \w+Sanitizer: ").is_match(output)
        && !["SUMMARY: ", "==ABORTING"].iter().any(|end| output.contains_str(end))
}

/// The functions that the reports in `output` blame, each once.
pub fn blamed_functions(output: &[u8]) -> Vec<String> {
    distinct(read(output).iter().flat_map(Report::blamed).filter_map(|call| call.function.clone()))
}

/// The files and lines of the frames of those functions that run on a GPU. compute-sanitizer leaves out a file's folder.
pub fn blamed_places(output: &[u8]) -> Vec<(String, usize)> {
    let place = |call: &Call| {
        let mut parts = call.source.split(':');
        Some((parts.next()?.into(), parts.next()?.parse().ok()?))
    };
    distinct(read(output).iter().filter(|report| report.on_gpu).flat_map(Report::blamed).filter_map(place))
}

fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    items.filter(|item| seen.insert(item.clone())).collect()
}

impl Report {
    fn new(kind: Kind, what: String) -> Self {
        let (details, patterns, stacks) = Default::default();
        Self {
            kind,
            what,
            details,
            size: None,
            region: None,
            is_near: false,
            on_worker_thread: false,
            on_gpu: false,
            patterns,
            stacks,
        }
    }

    fn on_gpu<const N: usize>(kind: Kind, what: String, stacks: [Vec<Call>; N]) -> Self {
        Self { on_gpu: true, stacks: stacks.map(|calls| (Role::Access, calls)).into(), ..Self::new(kind, what) }
    }

    fn blamed(&self) -> impl Iterator<Item = &Call> {
        self.stacks.iter().flat_map(|(_, calls)| blamed(calls, self.on_gpu))
    }

    pub fn facts(&self) -> Facts {
        let (tool, message) =
            self.what.split_once(": ").filter(|_| self.kind != Kind::Assertion).unwrap_or(("", &self.what));
        // On the host, one stale pointer is read here and written there.
        let region = self.region.and_then(|region| Some(serde_json::to_value(region).ok()?.as_str()?.to_owned()));
        let details = self.details.iter().cloned().chain(region).filter(|_| self.on_gpu).collect();
        Facts { tool: tool.into(), message: message.into(), details, ..Facts::default() }
    }

    pub fn title(&self) -> String {
        let mut title = self.what.clone();
        if self.on_gpu {
            title.extend(self.size.iter().map(|size| format!(" of size {size}")));
            title.extend(self.details.iter().map(|detail| format!(" ({detail})")));
            title.extend(self.region.map(|region| format!(" {}", region.words())));
        }
        title.extend(self.blamed().find_map(|call| call.function.as_ref()).map(|function| format!(" in {function}")));
        title
    }

    /// What a result's other reports must share with one of the original's. On a GPU that is more than the
    /// message, since any bad pointer and any dropped barrier give the same one.
    fn class(&self) -> String {
        if !self.on_gpu {
            return self.what.clone();
        }
        // An overrun is reported by whichever allocation is nearer.
        let region = self.region.map(|region| if region == Region::Before { Region::After } else { region });
        let functions: Vec<_> =
            self.blamed().filter_map(|call| call.function.as_deref()).map(last_identifier).collect();
        serde_json::json!([self.what.replace(' ', ""), region, functions]).to_string()
    }

    /// Adds `call` to the stack that `opening` announced, or else to the last one.
    fn push(&mut self, opening: Option<Role>, call: Call) {
        self.stacks.extend(opening.map(|role| (role, Vec::new())));
        if let Some((_, calls)) = self.stacks.last_mut() {
            calls.push(call);
        }
    }
}

/// The innermost frame that is no part of the language's runtime, and on a GPU the kernel too.
fn blamed(calls: &[Call], on_gpu: bool) -> impl Iterator<Item = &Call> {
    let innermost = calls.iter().find(|call| !call.is_runtime());
    let is_other = |kernel: &&Call| innermost.is_none_or(|call| call.function != kernel.function);
    innermost.into_iter().chain(calls.last().filter(|_| on_gpu).filter(is_other))
}

/// Matches the messages that [`generalised`] turns into `message`.
fn pattern_of(message: &str) -> String {
    let word =
        |word: &str| if word.trim_matches(['(', ')', ',', ':']) == NUMBER { "[^ ]+".into() } else { literal(word) };
    message.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// `message` without its numbers, and without the types that are not built in.
fn generalised(message: &[u8]) -> String {
    let incidental =
        byte_regex!(r" \(aka '[^']*'\)|'[^']*'|\d+-bit|-?\b(?:0x[0-9a-fA-F]+|\d[\d,]*(?:\.\d+)?(?:e[+-]\d+)?)\b");
    let built_in = byte_regex!(r"^(?:\d+-bit|'(?:(?:unsigned|signed|long|short|int|char|bool|float|double) ?)+')$");
    let general = incidental.replace_all(message.trim(), |found: &regex::bytes::Captures<'_>| match &found[0] {
        text if built_in.is_match(text) => text.to_vec(),
        [b' ', ..] => Vec::new(),
        [b'\'', ..] => "'…'".into(),
        _ => NUMBER.into(),
    });
    general.to_str_lossy().into()
}
