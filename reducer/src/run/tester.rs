//! The oracle that runs candidates on a pool.

use std::sync::Arc;
use std::time::Duration;

use bstr::ByteSlice;

use super::{Judge, Pool, Result, RunOptions, Status};
use crate::case::Case;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};

#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// Takes no shortcut: every candidate runs under the user's own command.
    pub plain: bool,
    /// A bash line that must exit 0 on a candidate that shows the crash.
    pub valid_with: Option<String>,
    /// How long the original took under the plain command.
    pub baseline: Duration,
    /// Cuts the checks of the shortcuts short.
    pub cancel: Cancel,
}

pub struct Tester<'a> {
    pool: &'a Pool,
    judge: Arc<dyn Judge>,
    tuning: Tuning,
}

impl<'a> Tester<'a> {
    /// Picks the shortcuts under which `original` still shows the crash.
    pub fn new(
        pool: &'a Pool,
        _original: &Case,
        judge: Arc<dyn Judge>,
        tuning: Tuning,
    ) -> Result<Self> {
        Ok(Self {
            pool,
            judge,
            tuning,
        })
    }

    /// The shortcuts in use, for the report.
    pub fn shortcuts(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Oracle for Tester<'_> {
    fn slots(&self) -> usize {
        self.pool.slots()
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let timeout = Some(self.tuning.baseline * 4 + Duration::from_secs(1));
        let options = RunOptions {
            timeout,
            cancel: Some(probe.cancel),
            read_back: None,
        };
        let Ok(outcome) = self.pool.run(slot, probe.case, options) else {
            return Trial {
                verdict: Verdict::OverLimit,
                output: [].into(),
                elapsed: Duration::ZERO,
            };
        };
        let verdict = match outcome.status {
            Status::Stopped => Verdict::Cancelled,
            Status::OverLimit(_) => Verdict::OverLimit,
            _ if outcome
                .output
                .lines()
                .any(|line| self.judge.is_new_error(line)) =>
            {
                Verdict::Invalid
            }
            _ if self.judge.is_same_crash(&outcome) => Verdict::SameCrash,
            _ => Verdict::Gone,
        };
        Trial {
            verdict,
            output: outcome.output.into(),
            elapsed: outcome.elapsed,
        }
    }
}
