//! The one question that the search asks: does this case still show the crash?

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::case::Case;

/// Ends the output of a trial in which the command ran to its end, and gave another answer than its reference.
pub const WRONG_ANSWER: &[u8] = b"\nThe answer is wrong.\n";

pub trait Oracle: Sync {
    /// How many cases can be tested at once.
    fn slots(&self) -> usize;

    /// Blocks until the verdict is in. Each slot is used by one thread at a time.
    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial;

    /// Does any long work that makes later tests in `slot` cheaper. The slot holds no case
    /// meanwhile, so the others go on with the most promising ones.
    fn prepare(&self, _slot: usize, _cancel: &Cancel) {}

    /// Whether the bug is that values differ from the right ones.
    fn compares_values(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub case: &'a Case,
    /// The run may be cut short once it has reported this many new errors.
    pub errors_wanted: usize,
    pub cancel: &'a Cancel,
}

#[derive(Clone, Debug)]
pub struct Trial {
    pub verdict: Verdict,
    /// What the command printed, without colour codes.
    pub output: Arc<[u8]>,
    /// Zero for a verdict from the cache.
    pub elapsed: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    SameCrash,
    /// A compile error that the original did not have.
    Invalid,
    /// No crash, or another one.
    Gone,
    /// Past a limit of time, memory or output.
    OverLimit,
    Cancelled,
}

/// A request to stop, shared between threads.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    own: Arc<AtomicBool>,
    wider: Option<Arc<Self>>,
}

impl Cancel {
    /// One that is requested along with this one, or by itself.
    pub fn or_own(&self) -> Self {
        Self { own: Arc::default(), wider: Some(Arc::new(self.clone())) }
    }

    pub fn request(&self) {
        self.own.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.own.load(Ordering::Relaxed) || self.wider.as_ref().is_some_and(|wider| wider.is_requested())
    }
}

/// A file in a candidate's folder that only its program reads, so that a change of it needs no new build.
pub const RUN_TIME_INPUT: &str = ".pith-switches";
