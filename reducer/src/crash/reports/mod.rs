//! What sanitizers and Valgrind report. Unlike a compiler, they may print many faults in one run.

mod call;
mod fault;
mod sanitizer;
mod valgrind;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

pub use fault::Fault;

use super::Kind;
use super::pattern::byte_regex;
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
    on_worker_thread: bool,
    stacks: Vec<(Role, Vec<Call>)>,
}

/// What a stack did to the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// For a leak, the allocation.
    Access,
    Free,
}

/// In the order in which they were printed, for each tool.
pub(super) fn read(output: &[u8]) -> Vec<Report> {
    let mut reports = sanitizer::read(output);
    reports.extend(valgrind::read(output));
    reports
}

pub fn has_report(output: &[u8]) -> bool {
    !read(output).is_empty()
}

/// A program can exit while one of its threads is still printing a report, which then lacks stacks.
pub fn is_cut_short(output: &[u8]) -> bool {
    byte_regex!(r"(?:ERROR|WARNING): \w+Sanitizer: ").is_match(output)
        && !["SUMMARY: ", "==ABORTING"].iter().any(|end| output.contains_str(end))
}

/// The functions that the reports in `output` blame.
pub fn blamed_functions(output: &[u8]) -> Vec<String> {
    read(output).iter().flat_map(Report::functions).map(String::from).collect()
}

impl Report {
    fn new(kind: Kind, what: String) -> Self {
        Self { kind, what, details: Vec::new(), size: None, on_worker_thread: false, stacks: Vec::new() }
    }

    /// For each stack, the innermost function that is no part of the language's runtime.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.stacks.iter().filter_map(|(_, calls)| calls.iter().find(|call| !call.is_runtime())?.function.as_deref())
    }

    pub fn title(&self) -> String {
        self.functions().next().map_or_else(|| self.what.clone(), |function| format!("{} in {function}", self.what))
    }

    /// Adds `call` to the stack that `opening` announced, or else to the last one.
    fn push(&mut self, opening: Option<Role>, call: Call) {
        self.stacks.extend(opening.map(|role| (role, Vec::new())));
        if let Some((_, calls)) = self.stacks.last_mut() {
            calls.push(call);
        }
    }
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
