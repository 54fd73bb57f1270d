//! Further commands that a candidate must pass, once it has shown the crash.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::spot_checks::SpotChecks;
use super::validity::Errors;
use crate::case::Case;
use crate::crash::{error_message, has_report};
use crate::goal::Judge;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};
use crate::run::{Outcome, Status, WarmCheck};

pub struct Check<'a> {
    pub command: Arc<WarmCheck<'a>>,
    pub demand: Demand,
    /// A run that takes longer is stuck, and fails the candidate.
    pub patience: Duration,
}

pub enum Demand {
    NoErrorsBut(Errors),
    Crash(Box<Judge>),
    /// From a sanitizer.
    NoReport,
}

impl Check<'_> {
    pub fn accepts(&self, case: &Case) -> bool {
        let shown = Trial { verdict: Verdict::SameCrash, output: [].into(), elapsed: Duration::ZERO };
        self.after(0, Probe { case, errors_wanted: 1, cancel: &Cancel::default() }, shown).verdict == Verdict::SameCrash
    }

    /// What becomes of `trial`, a run of the same case, once this has run too.
    pub fn after(&self, slot: usize, probe: Probe<'_>, mut trial: Trial) -> Trial {
        if trial.verdict != Verdict::SameCrash {
            return trial;
        }
        let started = Instant::now();
        let give_up = || probe.cancel.is_requested() || started.elapsed() > self.patience;
        // An error means that the candidate broke its sandbox.
        let Ok(outcome) = self.command.run(slot, probe.case, &give_up) else {
            return Trial { verdict: Verdict::OverLimit, ..trial };
        };
        (trial.verdict, trial.elapsed) = (self.verdict(probe, &outcome), trial.elapsed + outcome.elapsed);
        if trial.verdict == Verdict::Invalid {
            trial.output = outcome.output.into();
        }
        trial
    }

    fn verdict(&self, probe: Probe<'_>, outcome: &Outcome) -> Verdict {
        match &self.demand {
            _ if outcome.status == Status::Stopped && probe.cancel.is_requested() => Verdict::Cancelled,
            _ if outcome.status == Status::Stopped => Verdict::OverLimit,
            Demand::Crash(judge) if judge.accepts(&outcome.into()) => Verdict::SameCrash,
            Demand::NoReport if !has_report(&outcome.output) => Verdict::SameCrash,
            Demand::Crash(_) | Demand::NoReport => Verdict::Gone,
            Demand::NoErrorsBut(tolerated) => match errors_in(outcome) {
                Some(errors) if errors.is_subset(tolerated) => Verdict::SameCrash,
                _ => Verdict::Invalid,
            },
        }
    }
}

/// `None` for a compiler that neither accepted its input nor said what is wrong with it.
pub fn errors_in(outcome: &Outcome) -> Option<Errors> {
    if outcome.status.is_success() {
        return Some(Errors::new());
    }
    let errors: Errors = outcome.output.lines().filter_map(error_message).map(Vec::from).collect();
    Some(errors).filter(|errors| !errors.is_empty() && outcome.status != Status::Stopped)
}

pub struct WithChecks<'a> {
    pub tester: &'a dyn Oracle,
    pub checks: Vec<Arc<Check<'a>>>,
    pub spot_checks: &'a SpotChecks<'a>,
}

impl Oracle for WithChecks<'_> {
    fn slots(&self) -> usize {
        self.tester.slots()
    }

    fn compares_values(&self) -> bool {
        self.tester.compares_values()
    }

    fn prepare(&self, slot: usize, cancel: &Cancel) {
        self.tester.prepare(slot, cancel);
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let trial = self.checks.iter().fold(self.tester.test(slot, probe), |trial, it| it.after(slot, probe, trial));
        self.spot_checks.after(slot, probe, trial)
    }
}
