//! The one scheduler: ranks the passes' edits, batches them, runs them and merges the successes.

mod background;
mod blame;
mod costs;
mod essential;
mod job;
mod learning;
mod memory;
mod queue;
mod state;
#[cfg(test)]
mod tests;
mod timeline;
pub(crate) mod trace;

use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::case::Case;
use crate::oracle::{Cancel, Oracle, Probe, Verdict};
use job::Job;
use state::State;

/// How soon a request to stop is noticed.
const STOP_POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PassStats {
    pub name: String,
    pub runs: u64,
    pub successes: u64,
    pub tokens_removed: i64,
    /// Time in the command, summed over all slots.
    pub seconds: f64,
    /// Why the pass was switched off, if it panicked.
    pub fault: Option<String>,
}

pub struct SearchResult {
    /// The smallest case that the oracle confirmed.
    pub best: Case,
    pub passes: Vec<PassStats>,
    /// The crash was lost to edits that change no meaning, such as a new layout of the text.
    pub is_brittle: bool,
}

/// A case that shows the bug.
pub struct Start {
    pub case: Case,
    pub output: Vec<u8>,
    /// The ranges of its sources that the bug is known to need.
    pub needed: Vec<Range<usize>>,
}

impl Start {
    pub fn new(case: &Case, output: &[u8]) -> Self {
        Self { case: case.clone(), output: output.into(), needed: Vec::new() }
    }
}

/// Shrinks the files of `start`. The command stays as it is.
/// `improved` hears of each smaller confirmed case and its size in tokens.
/// Each `order` but 0 tries the edits in an order of its own.
pub fn search(
    start: &Start,
    order: u64,
    oracle: &dyn Oracle,
    stop: &Cancel,
    improved: &(dyn Fn(&Case, usize) + Sync),
) -> SearchResult {
    let shared = Shared {
        state: Mutex::new(State::new(start, order, oracle, stop)),
        changed: Condvar::new(),
        ended: Condvar::new(),
        is_over: Cancel::default(),
    };
    std::thread::scope(|scope| {
        for slot in 0..oracle.slots() {
            let shared = &shared;
            scope.spawn(move || shared.work(slot, &start.case, oracle, improved));
        }
        let mut state = shared.lock();
        while !state.is_finished {
            if stop.is_requested() {
                shared.is_over.request();
                state.heed_stop();
                shared.changed.notify_all();
            }
            state = shared.ended.wait_timeout(state, STOP_POLL).expect(POISONED).0;
        }
    });
    shared.state.into_inner().expect(POISONED).into_result()
}

const POISONED: &str = "another search thread panicked";

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    ended: Condvar,
    /// Cuts the oracle's preparations short.
    is_over: Cancel,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(POISONED)
    }

    fn work(&self, slot: usize, start: &Case, oracle: &dyn Oracle, improved: &(dyn Fn(&Case, usize) + Sync)) {
        let _end = EndOnDrop(self);
        loop {
            oracle.prepare(slot, &self.is_over);
            let Some(job) = self.next_job() else { return };
            let case = job.result.to_case(start);
            let mut trial =
                oracle.test(slot, Probe { case: &case, errors_wanted: job.errors_wanted(), cancel: &job.cancel });
            if trial.verdict == Verdict::SameCrash && job.has_moved_fault(&trial.output) {
                trial.verdict = Verdict::Gone;
            }
            let mut state = self.lock();
            if let Some(size) = state.finish(&job, &trial, &case) {
                improved(&case, size);
            }
            self.changed.notify_one();
        }
    }

    /// Waits for one, unless the search is finished.
    fn next_job(&self) -> Option<Arc<Job>> {
        let mut state = self.lock();
        loop {
            let job = state.next_job();
            if job.is_some() || state.is_finished {
                self.changed.notify_one();
                return job;
            }
            state = self.changed.wait(state).expect(POISONED);
        }
    }
}

/// Ends the search for all threads when one leaves, even by a panic.
struct EndOnDrop<'a>(&'a Shared);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        if let Ok(mut state) = self.0.state.lock() {
            state.is_finished = true;
            state.cancel_runs();
        }
        self.0.is_over.request();
        self.0.changed.notify_all();
        self.0.ended.notify_all();
    }
}
