//! The oracle that runs candidates on a pool, by the cheapest route that gives the same answers.

mod attempt;
mod build;
mod builder;
mod checks;
mod jobs;
mod memory;
mod plan;
mod prefix;
mod prefixes;
mod python;
mod recipe;
mod steps;
mod tally;
mod watch;

use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rustc_hash::FxHashMap;

use self::attempt::{Attempt, Lane};
use self::builder::Builder;
use self::checks::{Checked, Checks};
use self::jobs::Jobs;
use self::memory::{Cache, Pace};
use self::plan::Plan;
use self::prefixes::Prefixes;
use self::recipe::{Recipe, Shortcut};
use self::tally::{Standard, Tally};
use super::pool::lock;
use super::slot::{Route, Slot};
use super::{Judge, Outcome, Pool, Result, RunOptions, Status};
use crate::case::Case;
use crate::crash::Rate;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};

/// A command gets a warm process of its own once it has come back this often.
const VISITS_BEFORE_RESIDENCE: usize = 3;
/// What loading a compiler may take on a busy machine.
const START_ALLOWANCE: Duration = Duration::from_secs(1);

/// The same for a small program that has just been built.
const PROGRAM_ALLOWANCE: Duration = Duration::from_millis(250);

/// The crash is that the command does not end.
#[derive(Clone, Copy, Debug)]
pub struct Hang {
    pub limit: Duration,
    /// Candidates get the whole limit, instead of a few times what the runs that end take.
    pub is_strict: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tuning {
    pub hang: Option<Hang>,
    /// How often the original crashes, if one run is not enough to tell.
    pub rate: Option<Rate>,
    /// Takes no shortcut: every candidate runs under the user's own command.
    pub plain: bool,
    /// Even so, the shim reports where the command faults.
    pub captures_stack: bool,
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
    original: Case,
    /// What candidates run under until the first of them tells whether it needs a check.
    hope: Option<Checked>,
    /// `None` on the plain path.
    checked: OnceLock<Option<Checked>>,
    checking: Mutex<()>,
    jobs: Jobs,
    /// By recipe, command and the files that it names, with the number of visits.
    plans: Mutex<FxHashMap<PlanKey, (Arc<Plan>, usize)>>,
    prefixes: Prefixes,
    builder: Builder,
    standard: Mutex<Standard>,
    cache: Mutex<Cache>,
    /// Of the runs that compile the whole candidate, which are the slower ones.
    pace: Mutex<Pace>,
}

type PlanKey = (Recipe, String, u64);

impl<'a> Tester<'a> {
    /// Picks the shortcuts under which `original` still shows the crash.
    pub fn new(pool: &'a Pool, original: &Case, judge: Arc<dyn Judge>, tuning: Tuning) -> Result<Self> {
        let mut tester = Self {
            pool,
            judge,
            original: original.clone(),
            hope: None,
            checked: OnceLock::new(),
            checking: Mutex::default(),
            jobs: Jobs::default(),
            plans: Mutex::default(),
            prefixes: Prefixes::default(),
            builder: Builder::new(original, generous_timeout(pool, &tuning)),
            standard: Mutex::new(Standard::new(tuning.rate)),
            cache: Mutex::default(),
            pace: Mutex::new(Pace::starting_at(tuning.baseline)),
            tuning,
        };
        let mut checked = None;
        if !tester.tuning.plain {
            let checks = tester.checks(0..pool.slots());
            let boldest = checks.boldest_recipe(original)?;
            if let Some(hope) = checks.hope_for(original, &boldest)? {
                tester.prefixes.observe(&hope.plan, original, tester.tuning.baseline);
                let harmless = Trial { verdict: Verdict::Gone, output: [].into(), elapsed: Duration::ZERO };
                lock(&tester.cache).insert(Cache::key(&original.emptied()), &harmless, usize::MAX);
                return Ok(Self { hope: Some(hope), ..tester });
            }
            checked = checks.best_recipe(original, boldest)?;
        }
        if let Some(Checked { plan, runs, .. }) = &checked {
            tester.judge = tester.judge.with_stack_of(runs).unwrap_or(tester.judge);
            let usual = tester.tuning.hang.map_or(runs[0].last_step, |hang| hang.limit / 10);
            tester.pace = Mutex::new(Pace::starting_at(usual));
            tester.prefixes.observe(plan, original, runs[0].elapsed);
        }
        Ok(Self { checked: checked.into(), ..tester })
    }

    /// `None` on the plain path.
    fn route(&self) -> Option<&Checked> {
        self.checked.get().unwrap_or(&self.hope).as_ref()
    }

    /// Whether a `verdict` under the recipe `used` stands. A crash vouches for a hope, and anything
    /// else calls for a run of the original.
    fn stands(&self, slot: usize, used: &Checked, verdict: Verdict) -> Result<bool> {
        match verdict {
            _ if self.checked.get().is_some() => {}
            Verdict::Cancelled => return Ok(true),
            Verdict::SameCrash => drop(self.checked.set(self.hope.clone())),
            _ => {
                let _alone = lock(&self.checking);
                if self.checked.get().is_none() {
                    let best = self.checks(slot..slot + 1).best_recipe(&self.original, used.recipe.clone())?;
                    drop(self.checked.set(best));
                }
            }
        }
        Ok(self.route().is_some_and(|route| route.recipe == used.recipe))
    }

    /// The shortcuts that have been used so far, for the report.
    pub fn shortcuts(&self) -> Vec<String> {
        let Some(Checked { plan, recipe, .. }) = self.route() else {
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

    /// Whether candidates are kept from gaining warnings about sloppy code.
    pub fn guards_readability(&self) -> bool {
        self.route().is_some_and(|Checked { plan, recipe, .. }| {
            recipe.tolerated.is_some() && (plan.front_end().is_some() || plan.has(Shortcut::CheapBuild))
        })
    }

    fn checks(&self, slots: Range<usize>) -> Checks<'_> {
        Checks {
            slots,
            pool: self.pool,
            judge: &*self.judge,
            jobs: &self.jobs,
            builder: &self.builder,
            tuning: &self.tuning,
            timeout: self.builder.timeout,
        }
    }

    fn within_limit(&self, timeout: Duration) -> Duration {
        timeout.min(self.pool.limits().time)
    }

    /// Whether a case that crashed fails to in one more run. A fork server repeats one layout of
    /// memory, so a crash that may depend on that is `cold`.
    pub fn misses(&self, slot: usize, probe: Probe<'_>, cold: bool) -> Result<bool> {
        let Some(route) = self.route().filter(|_| cold) else {
            return Ok(self.test_anew(slot, probe).verdict == Verdict::Gone);
        };
        self.pool.with_slot(slot, |slot| {
            let (plan, _) = self.visit_plan(slot, &route.recipe, probe.case)?;
            Ok(self.attempt(slot, &plan, probe, Lane::Cold)?.1 == Verdict::Gone)
        })
    }

    fn test_anew(&self, slot: usize, probe: Probe<'_>) -> Trial {
        match self.try_test(slot, probe) {
            Ok((trial, is_complete)) => {
                // A cancelled run may have stopped short of the errors that were wanted.
                let partial = if probe.cancel.is_requested() { 1 } else { probe.errors_wanted };
                lock(&self.cache).insert(
                    Cache::key(probe.case),
                    &trial,
                    if is_complete { usize::MAX } else { partial },
                );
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

    /// Also returns whether the run went to its end.
    fn try_test(&self, slot: usize, probe: Probe<'_>) -> Result<(Trial, bool)> {
        let options = RunOptions { cancel: Some(probe.cancel), ..RunOptions::default() };
        let (mut outcome, mut verdict) = loop {
            let Some(route) = self.route() else {
                break self.run_plain(slot, probe.case, options)?;
            };
            let checks = self.checks(slot..slot + 1);
            let (outcome, verdict) = self.pool.with_slot(slot, |slot| self.run_tuned(slot, &checks, route, probe))?;
            if self.stands(slot, route, verdict)? {
                break (outcome, verdict);
            }
        };
        if let (Verdict::SameCrash, Some(command)) = (verdict, &self.tuning.valid_with) {
            let case = Case { command: command.clone(), ..probe.case.clone() };
            let timeout = Some(self.builder.timeout * 4);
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

    fn run_plain(&self, slot: usize, case: &Case, options: RunOptions<'_>) -> Result<(Outcome, Verdict)> {
        let usual = self.within_limit(lock(&self.pace).timeout() + START_ALLOWANCE);
        let options = RunOptions {
            timeout: Some(self.tuning.hang.map_or(usual, |hang| hang.limit)),
            captures_stack: self.tuning.captures_stack,
            ..options
        };
        let mut tally = Tally::new(&*self.judge, self.tuning.rate, false);
        let mut last = self.pool.run(slot, case, options)?;
        while tally.wants_more(&last) {
            last = self.pool.run(slot, case, options)?;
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
    ) -> io::Result<(Outcome, Verdict)> {
        let case = probe.case;
        let (plan, visits) = self.visit_plan(slot, &route.recipe, case)?;
        if case.command != self.original.command && plan.strays_from(&route.plan) {
            return Ok((Outcome::unrun(), Verdict::Invalid));
        }
        let is_resident = visits > VISITS_BEFORE_RESIDENCE || case.command == self.original.command;
        let prefix = self.prefixes.for_candidate(slot, checks, &plan, case)?;
        let lane = match &prefix {
            Some((held, length)) => Lane::AfterPrefix(&held.prefix, *length),
            None if is_resident => Lane::Resident,
            None => Lane::Passing,
        };
        let (mut outcome, mut verdict) = self.attempt(slot, &plan, probe, lane)?;
        if verdict == Verdict::SameCrash && plan.has(Shortcut::CheapBuild) && self.builder.needs_proof(case) {
            (outcome, verdict) = self.attempt(slot, &plan, probe, Lane::Unaided)?;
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
        lane: Lane<'_>,
    ) -> io::Result<(Outcome, Verdict)> {
        let usual = self.within_limit(lock(&self.pace).timeout());
        let hang = self.tuning.hang;
        let attempt = Attempt {
            plan,
            case: probe.case,
            lane,
            builder: &self.builder,
            timeout: hang.map_or(usual, |hang| if hang.is_strict { hang.limit } else { usual.min(hang.limit) }),
            samples: hang.is_some(),
            start_allowance: if plan.has(Shortcut::CheapBuild) { PROGRAM_ALLOWANCE } else { START_ALLOWANCE },
        };
        let mut tally = Tally::new(&*self.judge, lock(&self.standard).rate, false);
        let last =
            attempt.run(slot, &mut watch::until_enough(&*self.judge, probe), &mut |run| tally.wants_more(run))?;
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
        slot.load(Route::Tuned, case);
        let plan = Arc::new(Plan::new(slot, case, recipe, &self.jobs)?);
        lock(&self.plans).insert(key, (plan.clone(), 1));
        Ok((plan, 1))
    }
}

fn generous_timeout(pool: &Pool, tuning: &Tuning) -> Duration {
    (Pace::starting_at(tuning.baseline).timeout() + START_ALLOWANCE * 5).min(pool.limits().time)
}

impl Oracle for Tester<'_> {
    fn slots(&self) -> usize {
        self.pool.slots()
    }

    fn prepare(&self, slot: usize, cancel: &Cancel) {
        if let Some(route) = self.route() {
            // A broken sandbox is replaced, and candidates do without the prefix.
            let _ = self.prefixes.precompile(&self.checks(slot..slot + 1), &route.plan, cancel);
        }
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let known = lock(&self.cache).get(Cache::key(probe.case), probe.errors_wanted);
        known.unwrap_or_else(|| self.test_anew(slot, probe))
    }
}
