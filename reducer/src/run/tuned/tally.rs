//! The repeated runs of one candidate, where the crash is flaky.

use super::watch::verdict;
use crate::crash::Rate;
use crate::oracle::Verdict;
use crate::run::{Criterion, Outcome};

/// Once this many crashes come from so few runs of accepted candidates, the crash has become frequent,
/// and is kept so. A few misses then reject a candidate, where a rare crash takes dozens.
const FREQUENT: Rate = Rate { crashes: 16, runs: 20 };

/// What candidates are held to.
#[derive(Clone, Copy, Default)]
pub struct Standard {
    /// `None` if one run settles it.
    pub rate: Option<Rate>,
    recent: Rate,
}

impl Standard {
    pub fn new(rate: Option<Rate>) -> Self {
        Self { rate, recent: Rate::default() }
    }

    pub fn learn(&mut self, accepted: Rate) {
        let recent = Rate { crashes: self.recent.crashes + accepted.crashes, runs: self.recent.runs + accepted.runs };
        self.recent = if recent.runs < FREQUENT.runs { recent } else { Rate::default() };
        let is_as_high_as = |other: Rate| recent.crashes * other.runs >= other.crashes * recent.runs;
        if recent.runs >= FREQUENT.runs && is_as_high_as(FREQUENT) && self.rate.is_some_and(is_as_high_as) {
            self.rate = Some(recent);
        }
    }
}

pub struct Tally<'a> {
    criterion: &'a dyn Criterion,
    wanted: Option<Rate>,
    /// One crash will do, since the case is known to have the rate.
    is_lenient: bool,
    pub seen: Rate,
    crash: Option<Outcome>,
}

impl<'a> Tally<'a> {
    pub fn new(criterion: &'a dyn Criterion, wanted: Option<Rate>, is_lenient: bool) -> Self {
        Self { criterion, wanted, is_lenient, seen: Rate::default(), crash: None }
    }

    /// Counts `outcome`, and returns whether it takes another run.
    pub fn wants_more(&mut self, outcome: &Outcome) -> bool {
        if self.wanted.is_none() {
            return false;
        }
        let verdict = verdict(self.criterion, outcome);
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
                let verdict = verdict(self.criterion, &last);
                (last, verdict)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_rises_only_to_a_frequent_crash_and_never_falls() {
        let rate = |crashes, runs| Rate { crashes, runs };
        let mut standard = Standard::new(Some(rate(4, 16)));
        let mut after_five = |accepted| {
            (0..5).for_each(|_| standard.learn(accepted));
            standard.rate.unwrap()
        };
        assert_eq!(after_five(rate(3, 4)), rate(4, 16));
        assert_eq!(after_five(rate(4, 4)), rate(20, 20));
        assert_eq!(after_five(rate(4, 5)), rate(20, 20));
    }
}
