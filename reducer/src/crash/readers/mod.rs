//! One reader for each family of tools. A reader finds the lines that identify a crash.

mod checks;
mod dsl;
mod gcc;
mod gpu;
mod llvm;
mod nvcc;
mod python;
mod signal;

use bstr::ByteSlice;
use regex::bytes::{Captures, Regex};

use super::{Kind, Observation};
use crate::case::Case;
pub(super) use llvm::starts_stack_dump;
pub(super) use signal::reported_signal;

pub(super) struct Reading {
    pub kind: Kind,
    pub title: String,
    /// The first says what happened. The others say where, and are dropped if runs disagree on them.
    pub patterns: Vec<String>,
    /// The message alone could come from many bugs.
    pub needs_stack: bool,
}

impl Reading {
    fn new(kind: Kind, title: impl Into<String>, pattern: String) -> Self {
        Self { kind, title: title.into(), patterns: vec![pattern], needs_stack: false }
    }

    fn with_stack(self) -> Self {
        Self { needs_stack: true, ..self }
    }
}

type Reader = fn(&Observation<'_>, &Case) -> Option<Reading>;

/// Most specific first: every one of these crashes may end in a signal.
const READERS: [Reader; 7] = [gpu::read, dsl::read, gcc::read, llvm::read, nvcc::read, python::read, signal::read];

pub(super) fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    READERS.iter().find_map(|reader| reader(run, case))
}

/// The groups of the first match as text. One that took no part is empty.
fn groups<const N: usize>(regex: &Regex, output: &[u8]) -> Option<[String; N]> {
    regex.captures(output).map(|found| texts(&found))
}

fn texts<const N: usize>(found: &Captures<'_>) -> [String; N] {
    std::array::from_fn(|i| found.get(i + 1).map(|group| group.as_bytes().to_str_lossy().into()).unwrap_or_default())
}
