//! Checks that few candidates fail, and that are slow because they build the program again. Until one fails, they only see a
//! success each time that the size has halved, and the result.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::Size;
use super::checks::Check;
use crate::case::Case;
use crate::oracle::{Probe, Trial, Verdict};

pub struct SpotChecks<'a> {
    checks: Vec<Check<'a>>,
    sees_all: AtomicBool,
    /// In tokens.
    smallest_seen: AtomicUsize,
}

impl<'a> SpotChecks<'a> {
    pub fn new(checks: Vec<Check<'a>>) -> Self {
        Self { checks, sees_all: false.into(), smallest_seen: usize::MAX.into() }
    }

    pub fn see_all(&self) {
        self.sees_all.store(true, Relaxed);
    }

    /// For a new start, of which earlier failures say nothing.
    pub fn see_few(&self) {
        self.sees_all.store(false, Relaxed);
    }

    pub fn accept(&self, case: &Case) -> bool {
        let passes = self.checks.iter().all(|check| check.accepts(case));
        self.sees_all.fetch_or(!passes, Relaxed);
        passes
    }

    /// As [`Check::after`], if it is time for a look.
    pub fn after(&self, slot: usize, probe: Probe<'_>, trial: Trial) -> Trial {
        if self.checks.is_empty() || trial.verdict != Verdict::SameCrash {
            return trial;
        }
        let tokens = Size::of(probe.case).tokens;
        // The successes of other slots meanwhile go without.
        let claim = |smallest: usize| (tokens <= smallest / 2).then_some(tokens);
        if self.smallest_seen.fetch_update(Relaxed, Relaxed, claim).is_err() && !self.sees_all.load(Relaxed) {
            return trial;
        }
        let trial = self.checks.iter().fold(trial, |trial, check| check.after(slot, probe, trial));
        if !matches!(trial.verdict, Verdict::SameCrash | Verdict::Cancelled) {
            self.see_all();
        }
        trial
    }
}
