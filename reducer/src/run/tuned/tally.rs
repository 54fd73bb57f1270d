//! The repeated runs of one candidate, where the crash is flaky.

use super::watch::verdict;
use crate::crash::Rate;
use crate::oracle::Verdict;
use crate::run::{Judge, Outcome};

/// After this many crashes in a row the crash has become reliable, and is kept so.
const RELIABLE_STREAK: u32 = 20;

/// What candidates are held to.
#[derive(Clone, Copy, Default)]
pub struct Standard {
    /// `None` if one run settles it.
    pub rate: Option<Rate>,
    streak: u32,
}

impl Standard {
    pub fn new(rate: Option<Rate>) -> Self {
        Self { rate, streak: 0 }
    }

    pub fn learn(&mut self, accepted: Rate) {
        self.streak = if accepted.is_flaky() { 0 } else { self.streak + accepted.runs };
        if self.streak >= RELIABLE_STREAK && self.rate.is_some() {
            self.rate = Some(Rate { crashes: RELIABLE_STREAK, runs: RELIABLE_STREAK });
        }
    }
}

pub struct Tally<'a> {
    judge: &'a dyn Judge,
    wanted: Option<Rate>,
    /// One crash will do, since the case is known to have the rate.
    is_lenient: bool,
    pub seen: Rate,
    crash: Option<Outcome>,
}

impl<'a> Tally<'a> {
    pub fn new(judge: &'a dyn Judge, wanted: Option<Rate>, is_lenient: bool) -> Self {
        Self { judge, wanted, is_lenient, seen: Rate::default(), crash: None }
    }

    /// Counts `outcome`, and returns whether it takes another run.
    pub fn wants_more(&mut self, outcome: &Outcome) -> bool {
        if self.wanted.is_none() {
            return false;
        }
        let verdict = verdict(self.judge, outcome);
        self.seen.record(verdict == Verdict::SameCrash);
        match verdict {
            Verdict::SameCrash => self.crash = Some(outcome.clone()),
            Verdict::Gone => {}
            // The original may deadlock now and then. A candidate must not drift towards that.
            Verdict::OverLimit if self.is_lenient => {}
            Verdict::OverLimit | Verdict::Invalid | Verdict::Cancelled => return false,
        }
        self.decision().is_none()
    }

    fn decision(&self) -> Option<bool> {
        let wanted = self.wanted?;
        match self.is_lenient {
            true => (self.crash.is_some() || self.seen.runs >= wanted.tries()).then_some(self.crash.is_some()),
            false => wanted.is_kept_by(self.seen),
        }
    }

    pub fn conclude(&mut self, last: Outcome) -> (Outcome, Verdict) {
        match (self.decision(), self.crash.take()) {
            (Some(true), Some(crash)) => (crash, Verdict::SameCrash),
            (Some(false), Some(_)) => (last, Verdict::Gone),
            _ => {
                let verdict = verdict(self.judge, &last);
                (last, verdict)
            }
        }
    }
}
