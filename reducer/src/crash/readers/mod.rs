//! One reader for each family of tools. A reader finds the facts of a crash in a run's output.

mod checks;
mod dsl;
mod gcc;
pub(super) mod gpu;
mod lfortran;
mod llvm;
pub(super) mod mismatch;
mod nvcc;
mod python;
mod shaders;
mod signal;

use bstr::ByteSlice;
use regex::bytes::{Captures, Regex};

use super::Observation;
use super::phrase::Phrase;
use super::reading::Reading;
use crate::case::Case;
pub(super) use llvm::starts_stack_dump;
pub(super) use signal::reported_signal;

type Reader = fn(&Observation<'_>, &Case) -> Option<Reading>;

/// The first that finds a crash wins. A GPU's error may show as a failed check, any crash as an exception,
/// and each of them may end in a signal.
const READERS: &[Reader] = &[
    gpu::read,
    dsl::read,
    gcc::read,
    llvm::read,
    shaders::read,
    lfortran::read,
    nvcc::read,
    python::read,
    mismatch::read,
    signal::read,
];

pub(super) fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    READERS.iter().find_map(|reader| reader(run, case))
}

/// The pass that gcc or LLVM says was running.
pub(super) fn pass(output: &[u8]) -> Option<String> {
    gcc::stage_and_pass(output).map(|[_, pass]| pass).or_else(|| llvm::innermost_pass(output))
}

/// The groups of the first match as text. One that took no part is empty.
fn groups<const N: usize>(regex: &Regex, output: &[u8]) -> Option<[String; N]> {
    regex.captures(output).map(|found| texts(&found))
}

fn texts<const N: usize>(found: &Captures<'_>) -> [String; N] {
    std::array::from_fn(|i| found.get(i + 1).map(|group| group.as_bytes().to_str_lossy().into()).unwrap_or_default())
}
