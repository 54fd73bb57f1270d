//! The oracle that runs candidates on a pool, by the cheapest route that gives the same answers.

mod attempt;
mod checks;
mod jobs;
mod memory;
mod plan;
mod prefix;
mod prefixes;
mod python;
mod recipe;
mod steps;
mod watch;

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashMap;

use self::attempt::{Attempt, Lane};
use self::checks::{Checked, Checks};
use self::jobs::Jobs;
use self::memory::{Cache, Pace};
use self::plan::Plan;
use self::prefixes::Prefixes;
use self::recipe::Recipe;
use super::pool::lock;
use super::slot::{Route, Slot};
use super::{Judge, Outcome, Pool, Result, RunOptions, Status};
use crate::case::Case;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};

/// A command gets a warm process of its own once it has come back this often.
const VISITS_BEFORE_RESIDENCE: usize = 3;
/// What loading a compiler may take on a busy machine.
const START_ALLOWANCE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// Takes no shortcut: every candidate runs under the user's own command.
    pub plain: bool,
    /// A bash line that must exit 0 on a candidate that shows the crash.
    pub valid_with: Option<String>,
    /// How long the original took under the plain command.
    pub baseline: Duration,
    /// What it printed, which tells in which phase it crashed.
    pub crash_output: Vec<u8>,
    /// Cuts the checks of the shortcuts short.
    pub cancel: Cancel,
}

pub struct Tester<'a> {
    pool: &'a Pool,
    judge: Arc<dyn Judge>,
    tuning: Tuning,
    original_command: String,
    /// `None` on the plain path.
    checked: Option<Checked>,
    jobs: Jobs,
    /// By command and the files that it names, with the number of visits.
    plans: Mutex<FxHashMap<PlanKey, (Arc<Plan>, usize)>>,
    prefixes: Prefixes,
    cache: Mutex<Cache>,
    /// Of the runs that compile the whole candidate, which are the slower ones.
    pace: Mutex<Pace>,
}

type PlanKey = (String, u64);

impl<'a> Tester<'a> {
    /// Picks the shortcuts under which `original` still shows the crash.
    pub fn new(pool: &'a Pool, original: &Case, judge: Arc<dyn Judge>, tuning: Tuning) -> Result<Self> {
        let mut tester = Self {
            pool,
            judge,
            original_command: original.command.clone(),
            checked: None,
            jobs: Jobs::default(),
            plans: Mutex::default(),
            prefixes: Prefixes::default(),
            cache: Mutex::default(),
            pace: Mutex::new(Pace::starting_at(tuning.baseline)),
            tuning,
        };
        if !tester.tuning.plain {
            tester.checked = tester.checks().best_recipe(original, &tester.tuning.crash_output)?;
        }
        if let Some(Checked { plan, runs, .. }) = &tester.checked {
            tester.judge = tester.judge.with_stack_of(runs).unwrap_or(tester.judge);
            tester.pace = Mutex::new(Pace::starting_at(runs[0].elapsed));
            tester.prefixes.observe(plan, original, runs[0].elapsed);
        }
        Ok(tester)
    }

    /// The shortcuts that have been used so far, for the report.
    pub fn shortcuts(&self) -> Vec<String> {
        let Some(Checked { plan, recipe, .. }) = &self.checked else {
            return Vec::new();
        };
        let others = [
            (recipe.last_phase.is_some(), "no phase after the crash"),
            (self.prefixes.were_used(), "precompiled prefix"),
            (true, "stop at the first errors"),
        ];
        let others = others.into_iter().filter(|(used, _)| *used).map(|(_, name)| name.into());
        plan.taken.iter().map(ToString::to_string).chain(others).collect()
    }

    fn checks(&self) -> Checks<'_> {
        Checks {
            pool: self.pool,
            judge: &*self.judge,
            jobs: &self.jobs,
            cancel: &self.tuning.cancel,
            timeout: self.within_limit(Pace::starting_at(self.tuning.baseline).timeout() + START_ALLOWANCE * 5),
        }
    }

    fn within_limit(&self, timeout: Duration) -> Duration {
        timeout.min(self.pool.limits().time)
    }

    /// Also returns whether the run went to its end.
    fn try_test(&self, slot: usize, probe: Probe<'_>) -> Result<(Trial, bool)> {
        let options = RunOptions { cancel: Some(probe.cancel), ..RunOptions::default() };
        let timeout = self.within_limit(lock(&self.pace).timeout());
        let (mut outcome, mut verdict) = match &self.checked {
            Some(checked) => self.pool.with_slot(slot, |slot| self.run_tuned(slot, &checked.recipe, probe, timeout))?,
            None => {
                let timeout = Some(self.within_limit(timeout + START_ALLOWANCE));
                let outcome = self.pool.run(slot, probe.case, RunOptions { timeout, ..options })?;
                let verdict = watch::verdict(&*self.judge, &outcome);
                if verdict == Verdict::SameCrash {
                    lock(&self.pace).record(outcome.elapsed);
                }
                (outcome, verdict)
            }
        };
        if let (Verdict::SameCrash, Some(command)) = (verdict, &self.tuning.valid_with) {
            let case = Case { command: command.clone(), ..probe.case.clone() };
            let timeout = Some(self.checks().timeout * 4);
            let second = self.pool.run(slot, &case, RunOptions { timeout, ..options })?;
            outcome.elapsed += second.elapsed;
            verdict = match second.status {
                Status::Exited(0) => Verdict::SameCrash,
                Status::Stopped => Verdict::Cancelled,
                Status::OverLimit(_) => Verdict::OverLimit,
                _ => Verdict::Invalid,
            };
            if verdict == Verdict::Invalid {
                outcome.output = second.output;
            }
        }
        let trial = Trial { verdict, output: outcome.output.into(), elapsed: outcome.elapsed };
        Ok((trial, outcome.status != Status::Stopped))
    }

    fn run_tuned(
        &self,
        slot: &mut Slot,
        recipe: &Recipe,
        probe: Probe<'_>,
        timeout: Duration,
    ) -> io::Result<(Outcome, Verdict)> {
        let case = probe.case;
        let (plan, visits) = self.visit_plan(slot, recipe, case)?;
        let is_resident = visits > VISITS_BEFORE_RESIDENCE || case.command == self.original_command;
        let prefix = self.prefixes.prepare(slot, &self.checks(), &plan, case)?;
        let lane = match &prefix {
            Some((held, length)) => Lane::AfterPrefix(&held.prefix, *length),
            None if is_resident => Lane::Resident,
            None => Lane::Passing,
        };
        let attempt = Attempt { plan: &plan, case, lane, timeout, start_allowance: START_ALLOWANCE };
        let outcome = attempt.run(slot, &mut watch::until_enough(&*self.judge, probe))?;
        let verdict = watch::verdict(&*self.judge, &outcome);
        if verdict == Verdict::SameCrash && prefix.is_none() {
            lock(&self.pace).record(outcome.elapsed);
            if is_resident {
                self.prefixes.observe(&plan, case, outcome.elapsed);
            }
        }
        Ok((outcome, verdict))
    }

    fn visit_plan(&self, slot: &mut Slot, recipe: &Recipe, case: &Case) -> io::Result<(Arc<Plan>, usize)> {
        let key = (case.command.clone(), plan::named_files(case));
        if let Some((plan, visits)) = lock(&self.plans).get_mut(&key) {
            *visits += 1;
            return Ok((plan.clone(), *visits));
        }
        slot.load(Route::Tuned, case);
        let plan = Arc::new(Plan::new(slot, case, recipe, &self.jobs)?);
        lock(&self.plans).insert(key, (plan.clone(), 1));
        Ok((plan, 1))
    }
}

impl Oracle for Tester<'_> {
    fn slots(&self) -> usize {
        self.pool.slots()
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let key = Cache::key(probe.case);
        if let Some(trial) = lock(&self.cache).get(key, probe.errors_wanted) {
            return trial;
        }
        match self.try_test(slot, probe) {
            Ok((trial, is_complete)) => {
                // A cancelled run may have stopped short of the errors that were wanted.
                let partial = if probe.cancel.is_requested() { 1 } else { probe.errors_wanted };
                lock(&self.cache).insert(key, &trial, if is_complete { usize::MAX } else { partial });
                trial
            }
            // The candidate broke its sandbox, and the next one gets a new one.
            Err(error) => Trial {
                verdict: Verdict::OverLimit,
                output: error.to_string().into_bytes().into(),
                elapsed: Duration::ZERO,
            },
        }
    }
}
