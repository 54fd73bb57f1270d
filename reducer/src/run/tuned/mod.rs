//! The oracle that runs candidates on a pool, by the cheapest route that gives the same answers.

mod attempt;
mod build;
mod builder;
mod checks;
mod expansion;
mod header;
mod jobs;
mod memory;
mod plan;
mod preamble;
mod prefix;
mod prefixes;
mod python;
mod recipe;
mod reruns;
mod steps;
mod tally;
mod trial;
mod warm_check;
mod warm_run;
mod watch;

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use self::builder::Builder;
use self::checks::{Checked, Checks};
use self::jobs::Jobs;
pub use self::memory::Cache;
use self::memory::Pace;
use self::plan::Plan;
use self::prefixes::Prefixes;
use self::recipe::{Recipe, Shortcut};
pub use self::reruns::rerun;
use self::tally::Standard;
use self::trial::START_ALLOWANCE;
pub use self::warm_check::WarmCheck;
pub use self::warm_run::WarmRun;
use super::pool::lock;
use super::program::Server;
use super::{Criterion, Pool, Result};
use crate::case::Case;
use crate::crash::Rate;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};

/// The crash is that the command does not end.
#[derive(Clone, Copy, Debug)]
pub struct HangLimit {
    pub limit: Duration,
    /// Candidates get the whole limit, instead of a few times what the runs that end take.
    pub is_strict: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Tuning {
    pub hang: Option<HangLimit>,
    /// How often the original crashes, if one run is not enough to tell.
    pub rate: Option<Rate>,
    /// Takes no shortcut: every candidate runs under the user's own command.
    pub plain: bool,
    /// Even so, the shim reports where the command faults.
    pub captures_stack: bool,
    /// Keeps a candidate to the GPU memory that the original took.
    pub address_space: Option<u64>,
    /// How long the original took under the plain command.
    pub baseline: Duration,
    /// What it printed, which tells in which phase it crashed.
    pub crash_output: Vec<u8>,
    /// Cuts the checks of the shortcuts short.
    pub cancel: Cancel,
}

pub struct Tester<'a> {
    pool: &'a Pool,
    criterion: Arc<dyn Criterion>,
    tuning: Tuning,
    original: Case,
    route: Mutex<Route>,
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
    /// The latest case that showed the crash, and when it began to. It tells how fast the machine is now.
    yardstick: Mutex<(Case, Instant)>,
}

/// How candidates run.
#[derive(Clone)]
enum Route {
    /// Under the user's own command.
    Plain,
    /// With shortcuts that the original has not been run under. If the first candidate crashes with them, they are
    /// safe. Otherwise the original has to show that.
    Untried(Arc<Checked>),
    Tuned(Arc<Checked>),
}

impl Route {
    fn of(checked: Option<Checked>) -> Self {
        checked.map_or(Self::Plain, |checked| Self::Tuned(Arc::new(checked)))
    }

    fn shortcuts(self) -> Option<Arc<Checked>> {
        match self {
            Self::Plain => None,
            Self::Untried(checked) | Self::Tuned(checked) => Some(checked),
        }
    }
}

type PlanKey = (Recipe, String, u64);

impl<'a> Tester<'a> {
    /// Picks the shortcuts under which `original` still shows the crash.
    pub fn new(pool: &'a Pool, original: &Case, criterion: Arc<dyn Criterion>, tuning: Tuning) -> Result<Self> {
        let mut tester = Self {
            pool,
            criterion,
            original: original.clone(),
            route: Mutex::new(Route::Plain),
            yardstick: Mutex::new((original.clone(), Instant::now())),
            checking: Mutex::default(),
            jobs: Jobs::default(),
            plans: Mutex::default(),
            prefixes: Prefixes::default(),
            builder: Builder::new(original, generous_timeout(pool, tuning.baseline)),
            standard: Mutex::new(Standard::new(tuning.rate)),
            cache: Mutex::default(),
            pace: Mutex::new(Pace::starting_at(tuning.baseline)),
            tuning,
        };
        let mut checked = None;
        if !tester.tuning.plain {
            let checks = tester.checks(0..pool.slots());
            let boldest = checks.boldest_recipe(original)?;
            if let Some(untried) = checks.warm_up_for(original, &boldest)? {
                tester.prefixes.observe(&untried.plan, original, tester.tuning.baseline);
                let harmless = Trial { verdict: Verdict::Gone, output: [].into(), elapsed: Duration::ZERO };
                lock(&tester.cache).insert(Cache::key(&original.emptied()), &harmless, usize::MAX);
                return Ok(Self { route: Mutex::new(Route::Untried(Arc::new(untried))), ..tester });
            }
            checked = checks.best_recipe(original, boldest)?;
            checked.iter_mut().try_for_each(|checked| checks.settle_stack(original, checked))?;
        }
        if let Some(Checked { plan, runs, .. }) = &checked {
            tester.criterion = tester.criterion.with_stack_of(runs).unwrap_or(tester.criterion);
            let usual = tester.tuning.hang.map_or(runs[0].last_step, |hang| hang.limit / 10);
            tester.pace = Mutex::new(Pace::starting_at(usual));
            tester.prefixes.observe(plan, original, runs[0].elapsed);
        }
        Ok(Self { route: Mutex::new(Route::of(checked)), ..tester })
    }

    /// `None` on the plain path.
    fn route(&self) -> Option<Arc<Checked>> {
        lock(&self.route).clone().shortcuts()
    }

    /// Whether a `verdict` under the recipe `used` stands.
    fn stands(&self, slot: usize, used: &Arc<Checked>, verdict: Verdict) -> Result<bool> {
        let is_untried = || matches!(*lock(&self.route), Route::Untried(_));
        let settle = |route| {
            let mut current = lock(&self.route);
            if matches!(*current, Route::Untried(_)) {
                *current = route;
            }
        };
        match verdict {
            _ if !is_untried() => {}
            Verdict::Cancelled => return Ok(true),
            Verdict::SameCrash => settle(Route::Tuned(used.clone())),
            _ => {
                let _alone = lock(&self.checking);
                if is_untried() {
                    settle(Route::of(self.checks(slot..slot + 1).best_recipe(&self.original, used.recipe.clone())?));
                }
            }
        }
        Ok(self.route().is_some_and(|route| route.recipe == used.recipe))
    }

    /// Tells that a search begins at `case`. After an earlier search, what was learnt on smaller cases no longer holds.
    pub fn start_from(&self, case: &Case) {
        let (known, _) = std::mem::replace(&mut *lock(&self.yardstick), (case.clone(), Instant::now()));
        if known != *case {
            *lock(&self.pace) =
                Pace::starting_at(self.tuning.hang.map_or(self.tuning.baseline, |hang| hang.limit / 10));
            self.prefixes.return_to_compiled();
        }
    }

    /// The shortcuts that have been used so far, for the report.
    pub fn shortcuts(&self) -> Vec<String> {
        let route = self.route();
        let Some(Checked { plan, recipe, .. }) = route.as_deref() else {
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
        self.route().as_deref().is_some_and(|Checked { plan, recipe, .. }| {
            recipe.tolerated.is_some() && (plan.front_end().is_some() || plan.has(Shortcut::CheapBuild))
        })
    }

    fn checks(&self, slots: Range<usize>) -> Checks<'_> {
        Checks {
            slots,
            pool: self.pool,
            criterion: &*self.criterion,
            jobs: &self.jobs,
            builder: &self.builder,
            tuning: &self.tuning,
            timeout: self.builder.timeout(),
        }
    }
}

fn generous_timeout(pool: &Pool, usual: Duration) -> Duration {
    (Pace::starting_at(usual).timeout() + START_ALLOWANCE * 5).min(pool.limits().time)
}

impl Oracle for Tester<'_> {
    fn slots(&self) -> usize {
        self.pool.slots()
    }

    fn prepare(&self, slot: usize, cancel: &Cancel) {
        if let Some(route) = self.route() {
            // A broken sandbox is replaced, and candidates do without the prefix.
            let checks = self.checks(slot..slot + 1);
            let _ = self.prefixes.precompile(&checks, &route.plan, cancel);
            // A candidate's time limit, or a better one's success, would cut the loading of a framework short.
            let is_cold = || self.pool.with_slot(slot, |slot| Ok(!slot.is_serving(Server::Crash))).unwrap_or(false);
            if route.plan.serves_itself && is_cold() {
                let _ = checks.warm_up(slot, &route.plan, &self.original);
            }
        }
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let key = Cache::key(probe.case);
        if let Some(known) = lock(&self.cache).get(key, probe.errors_wanted) {
            return known;
        }
        let (trial, is_complete) = self.test_anew(slot, probe);
        // A cancelled run may have stopped short of the errors that were wanted.
        let partial = if probe.cancel.is_requested() { 1 } else { probe.errors_wanted };
        lock(&self.cache).insert(key, &trial, if is_complete { usize::MAX } else { partial });
        trial
    }
}
