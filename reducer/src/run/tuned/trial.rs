//! Runs one candidate by the tester's route, and learns from how long it took.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Startup};
use super::checks::{Checked, Checks};
use super::plan::{self, Plan};
use super::preamble::Preamble;
use super::recipe::{Recipe, Shortcut};
use super::tally::Tally;
use super::{Tester, generous_timeout, watch};
use crate::case::Case;
use crate::oracle::{Probe, Trial, Verdict};
use crate::run::pool::lock;
use crate::run::slot::{Folder, Slot};
use crate::run::{Limit, Outcome, Result, RunOptions, Status};

/// A command gets a warm process of its own once it has come back this often.
const VISITS_BEFORE_RESIDENCE: usize = 3;
/// What loading a compiler may take on a busy machine.
pub const START_ALLOWANCE: Duration = Duration::from_secs(1);

/// The same for a small program that has just been built.
pub const PROGRAM_ALLOWANCE: Duration = Duration::from_millis(250);

/// A candidate that timed out runs again once the limit has grown by this factor.
const CLEARLY_LONGER: f32 = 1.25;

/// The share of its time that a run has a core for, if it neither sleeps nor waits for one.
const BUSY: f32 = 0.8;
const RUNS_PER_MEASURE: u32 = 8;

impl Tester<'_> {
    fn within_limit(&self, timeout: Duration) -> Duration {
        timeout.min(self.pool.limits().time)
    }

    /// Whether a case that crashed fails to in one more run. A fork server repeats one layout of
    /// memory, so a crash that may depend on that is `cold`.
    pub fn misses(&self, slot: usize, probe: Probe<'_>, cold: bool) -> Result<bool> {
        let Some(route) = self.route().filter(|_| cold) else {
            return Ok(self.test_anew(slot, probe).0.verdict == Verdict::Gone);
        };
        self.pool.with_slot(slot, |slot| {
            let (plan, _) = self.visit_plan(slot, &route.recipe, probe.case)?;
            let timeout = lock(&self.pace).timeout();
            Ok(self.attempt(slot, &plan, probe, Startup::Cold, timeout)?.1 == Verdict::Gone)
        })
    }

    /// Also returns whether the run went to its end.
    pub(super) fn test_anew(&self, slot: usize, probe: Probe<'_>) -> (Trial, bool) {
        // The candidate broke its sandbox, and the next one gets a new one.
        self.try_test(slot, probe).unwrap_or_else(|error| {
            let output = error.to_string().into_bytes().into();
            (Trial { verdict: Verdict::OverLimit, output, elapsed: Duration::ZERO }, false)
        })
    }

    fn try_test(&self, slot: usize, probe: Probe<'_>) -> Result<(Trial, bool)> {
        let (outcome, verdict) = loop {
            let (started, allowed) = (Instant::now(), lock(&self.pace).timeout());
            let (outcome, verdict) = self.run(slot, probe, false)?;
            if verdict == Verdict::SameCrash && probe.case.command == self.original.command {
                *lock(&self.yardstick) = (probe.case.clone(), started);
            }
            let has_timed_out = outcome.status == Status::OverLimit(Limit::Time) && self.tuning.hang.is_none();
            // One that had a core to itself was not kept waiting, so an older measure of the machine will do.
            let was_busy = outcome.last_cpu > outcome.last_step.mul_f32(BUSY);
            let since = started.checked_sub(allowed * RUNS_PER_MEASURE).filter(|_| was_busy).unwrap_or(started);
            if !has_timed_out || !self.has_slowed_down(slot, probe, since, allowed)? {
                break (outcome, verdict);
            }
        };
        let trial = Trial { verdict, output: outcome.output.into(), elapsed: outcome.elapsed };
        Ok((trial, outcome.status != Status::Stopped))
    }

    /// A time-out says nothing of a candidate unless a known crash is still quick. So one runs, unless one
    /// has `since`. Returns whether runs now get clearly longer than they were `allowed`.
    fn has_slowed_down(&self, slot: usize, probe: Probe<'_>, since: Instant, allowed: Duration) -> Result<bool> {
        let ((case, measured), timeout) = (lock(&self.yardstick).clone(), self.builder.timeout());
        if measured < since {
            let began = Instant::now();
            let (outcome, _) = self.run(slot, Probe { case: &case, ..probe }, true)?;
            if outcome.status != Status::Stopped {
                lock(&self.yardstick).1 = began;
                lock(&self.pace).record(outcome.last_step);
                self.builder.set_timeout(timeout.max(generous_timeout(self.pool, outcome.elapsed)));
            }
        }
        let has_grown = |now: Duration, before: Duration| self.within_limit(now) > before.mul_f32(CLEARLY_LONGER);
        Ok(has_grown(lock(&self.pace).timeout(), allowed) || has_grown(self.builder.timeout(), timeout))
    }

    /// A run that `is_patient` has the sandbox's own time limit.
    fn run(&self, slot: usize, probe: Probe<'_>, is_patient: bool) -> Result<(Outcome, Verdict)> {
        let timeout = if is_patient { self.pool.limits().time } else { lock(&self.pace).timeout() };
        loop {
            let Some(route) = self.route() else {
                return self.run_plain(slot, probe, timeout);
            };
            let checks = self.checks(slot..slot + 1);
            let ran = self.pool.with_slot(slot, |slot| self.run_tuned(slot, &checks, &route, probe, timeout))?;
            if self.stands(slot, &route, ran.1)? {
                return Ok(ran);
            }
        }
    }

    fn run_plain(&self, slot: usize, probe: Probe<'_>, timeout: Duration) -> Result<(Outcome, Verdict)> {
        let options = RunOptions {
            timeout: Some(self.tuning.hang.map_or(self.within_limit(timeout + START_ALLOWANCE), |hang| hang.limit)),
            captures_stack: self.tuning.captures_stack,
            address_space: self.tuning.address_space,
            cancel: Some(probe.cancel),
            ..RunOptions::default()
        };
        let mut tally = Tally::new(&*self.criterion, self.tuning.rate, false);
        let mut last = self.pool.run(slot, probe.case, options)?;
        while tally.wants_more(&last) {
            last = self.pool.run(slot, probe.case, options)?;
        }
        let (outcome, verdict) = tally.conclude(last);
        if verdict == Verdict::SameCrash {
            lock(&self.pace).record(outcome.elapsed);
        }
        Ok((outcome, verdict))
    }

    fn run_tuned(
        &self,
        slot: &mut Slot,
        checks: &Checks<'_>,
        route: &Checked,
        probe: Probe<'_>,
        timeout: Duration,
    ) -> io::Result<(Outcome, Verdict)> {
        let case = probe.case;
        let (plan, visits) = self.visit_plan(slot, &route.recipe, case)?;
        if case.command != self.original.command && plan.strays_from(&route.plan) {
            return Ok((Outcome::unrun(), Verdict::Invalid));
        }
        let is_resident = visits > VISITS_BEFORE_RESIDENCE || case.command == self.original.command;
        let prefix = self.prefixes.for_candidate(slot, checks, &plan, case)?;
        // A candidate that fails must not cost the others their warm process.
        let is_settled = |preamble: &Preamble| preamble.is_same_in(case, &lock(&self.yardstick).0);
        let startup = match &prefix {
            Some((held, length)) => Startup::AfterPrefix(&held.prefix, *length),
            None if is_resident && plan.preamble.as_ref().is_none_or(is_settled) => Startup::Resident,
            None => Startup::Passing,
        };
        let (mut outcome, mut verdict) = self.attempt(slot, &plan, probe, startup, timeout)?;
        if verdict == Verdict::SameCrash && plan.has(Shortcut::CheapBuild) && self.builder.needs_proof(case) {
            (outcome, verdict) = self.attempt(slot, &plan, probe, Startup::Unaided, timeout)?;
            if verdict == Verdict::SameCrash {
                self.builder.record_proof(case);
            }
        }
        if self.tuning.hang.is_some() {
            // A run that is not yet where the original sticks shows that the limit is too short.
            if matches!(verdict, Verdict::Gone | Verdict::OverLimit) {
                lock(&self.pace).record(outcome.last_step);
            }
        } else if verdict == Verdict::SameCrash && prefix.is_none() {
            lock(&self.pace).record(outcome.last_step);
            if is_resident {
                self.prefixes.observe(&plan, case, outcome.elapsed);
            }
        }
        Ok((outcome, verdict))
    }

    fn attempt(
        &self,
        slot: &mut Slot,
        plan: &Plan,
        probe: Probe<'_>,
        startup: Startup<'_>,
        timeout: Duration,
    ) -> io::Result<(Outcome, Verdict)> {
        let usual = self.within_limit(timeout);
        let hang = self.tuning.hang;
        let attempt = Attempt {
            plan,
            case: probe.case,
            startup,
            server: None,
            builder: &self.builder,
            timeout: hang.map_or(usual, |hang| if hang.is_strict { hang.limit } else { usual.min(hang.limit) }),
            samples: hang.is_some(),
            start_allowance: match () {
                () if plan.has(Shortcut::CheapBuild) => PROGRAM_ALLOWANCE,
                () if plan.serves_itself || plan.preamble.is_some() => self.builder.timeout(),
                () => START_ALLOWANCE,
            },
        };
        let mut tally = Tally::new(&*self.criterion, lock(&self.standard).rate, false);
        let last =
            attempt.run(slot, &mut watch::until_enough(&*self.criterion, probe), &mut |run| tally.wants_more(run))?;
        let (outcome, verdict) = tally.conclude(last);
        if verdict == Verdict::SameCrash {
            lock(&self.standard).learn(tally.seen);
        }
        Ok((outcome, verdict))
    }

    fn visit_plan(&self, slot: &mut Slot, recipe: &Recipe, case: &Case) -> io::Result<(Arc<Plan>, usize)> {
        let key = (recipe.clone(), case.command.clone(), plan::named_files(case));
        if let Some((plan, visits)) = lock(&self.plans).get_mut(&key) {
            *visits += 1;
            return Ok((plan.clone(), *visits));
        }
        slot.load(Folder::Tuned, case);
        let plan = Arc::new(Plan::new(slot, case, recipe, &self.jobs)?);
        lock(&self.plans).insert(key, (plan.clone(), 1));
        Ok((plan, 1))
    }
}
