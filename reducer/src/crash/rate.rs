//! How often a flaky crash shows, and how many runs it takes to tell whether it still does.

use serde::{Deserialize, Serialize};

/// A candidate must be this many times likelier to have the wanted rate than the low one. So at
/// most one in twenty with the low rate passes.
const ODDS_TO_ACCEPT: f64 = 20.0;
/// Losing a good candidate costs less: at most one in eight.
const ODDS_TO_REJECT: f64 = 8.0;
/// The low rate, as a share of the wanted one.
const LOW_SHARE: f64 = 0.4;
const MOST_RUNS: u32 = 200;
/// The chance that `repro.sh` may miss the crash.
const MISS: f64 = 0.001;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    pub crashes: u32,
    pub runs: u32,
}

impl Rate {
    pub fn record(&mut self, crashed: bool) {
        self.runs += 1;
        self.crashes += u32::from(crashed);
    }

    pub fn is_flaky(self) -> bool {
        self.crashes < self.runs
    }

    /// Few runs may have been lucky, so this errs on the low side.
    fn cautious(self) -> f64 {
        f64::from(self.crashes.max(1)) / f64::from(self.runs + 3)
    }

    /// Whether a case whose runs went as `seen` crashes often enough. `None` asks for another run.
    /// This is Wald's sequential probability ratio test.
    pub fn is_kept_by(self, seen: Self) -> Option<bool> {
        let wanted = self.cautious();
        let misses = f64::from(seen.runs - seen.crashes);
        let evidence =
            misses * ((1.0 - wanted) / (1.0 - wanted * LOW_SHARE)).ln() - f64::from(seen.crashes) * LOW_SHARE.ln();
        if evidence >= ODDS_TO_ACCEPT.ln() {
            return Some(true);
        }
        (evidence <= -ODDS_TO_REJECT.ln() || seen.runs >= MOST_RUNS).then_some(false)
    }

    /// How many runs it takes to be all but sure of seeing the crash once.
    pub fn tries(self) -> u32 {
        (MISS.ln() / (1.0 - self.cautious()).ln()).ceil() as u32
    }
}
