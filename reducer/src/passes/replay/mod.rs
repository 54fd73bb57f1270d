//! Replays: short programs that make one call of the original, with the arguments that a run gave it.
//! The drivers, models and data loaders around a kernel then go at once.

pub mod arrays;
mod calls;
mod launch_record;
mod launches;

use std::time::Duration;

use bstr::ByteSlice;

use crate::case::Case;
use crate::syntax::sources::Sources;

/// A watched program starts each line of its record with this.
const MARK: &[u8] = b"pith-replay ";

/// What the original did, and what a replay has to do too.
#[derive(Clone, Copy)]
pub struct Failure<'a> {
    pub output: &'a [u8],
    /// The bug shows only if the program asks the GPU for its errors.
    pub asks_for_errors: bool,
}

pub trait Recorder {
    /// The case that prints a record while it runs.
    fn watched(&self) -> Case;

    /// What the watched case may take beyond the time of two plain runs.
    fn slack(&self) -> Duration;

    /// `output` is what the watched case printed.
    fn replays(&self, output: &[u8]) -> Vec<Case>;
}

/// `run` gives what a case prints, with so much slack. The most promising replay comes first.
pub fn replays(
    case: &Case,
    failure: Failure<'_>,
    run: impl FnOnce(&Case, Duration) -> Option<Vec<u8>>,
) -> Option<Vec<Case>> {
    let sources = Some(Sources::of(case)).filter(|_| !case.has_kept_lines())?;
    let recorder: Box<dyn Recorder> = match calls::Calls::of(case, &sources, failure) {
        Some(calls) => Box::new(calls),
        None => Box::new(launches::Launches::of(case, &sources, failure)?),
    };
    Some(recorder.replays(&run(&recorder.watched(), recorder.slack())?))
}

fn record_in(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.lines().filter_map(|line| Some(line.split_once_str(MARK)?.1))
}
