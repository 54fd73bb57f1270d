//! Finds the recipe with the most shortcuts under which the original still shows its crash.

use std::ops::Range;
use std::time::{Duration, Instant};
use std::{io, thread};

use bstr::ByteSlice;

use super::Tuning;
use super::attempt::{Attempt, Startup};
use super::builder::Builder;
use super::jobs::Jobs;
use super::plan::Plan;
use super::recipe::{Recipe, Shortcut};
use super::tally::Tally;
use super::watch::verdict;
use crate::case::Case;
use crate::command::toolchain::{self, driver, nvcc};
use crate::crash::{Landmarks, Observation};
use crate::oracle::Verdict;
use crate::run::program::Server;
use crate::run::slot::{Folder, Slot};
use crate::run::{Criterion, Outcome, Pool, Result};

/// Two runs tell which frames of a stack are stable. Further slots warm up on first use.
const SAMPLES: usize = 2;
const TIME_FOR_STACKS: Duration = Duration::from_secs(1);

pub struct Checks<'a> {
    pub pool: &'a Pool,
    pub criterion: &'a dyn Criterion,
    pub jobs: &'a Jobs,
    pub builder: &'a Builder,
    pub tuning: &'a Tuning,
    pub timeout: Duration,
    /// The slots that it may use.
    pub slots: Range<usize>,
}

#[derive(Clone)]
pub struct Checked {
    pub recipe: Recipe,
    pub plan: Plan,
    pub runs: Vec<Outcome>,
    agrees: bool,
}

impl Checks<'_> {
    /// The recipe with every shortcut that could apply.
    pub fn boldest_recipe(&self, original: &Case) -> Result<Recipe> {
        let mut recipe = Recipe { shortcuts: self.suitable_shortcuts(), ..Recipe::default() };
        recipe.imports = super::python::installed_imports(original);
        recipe.address_space = self.tuning.address_space;
        self.locate_crash(original, &mut recipe)?;
        let tool = self.plan(original, &recipe)?.tool;
        recipe.last_phase = tool.and_then(|tool| tool.last_phase(&self.tuning.crash_output));
        Ok(recipe)
    }

    /// Warms up for `recipe` without running the original, where a candidate's crash would prove as much.
    pub fn warm_up_for(&self, original: &Case, recipe: &Recipe) -> Result<Option<Checked>> {
        let recipe = Recipe { tolerated: Some(Vec::new()), ..recipe.clone() };
        let plan = self.plan(original, &recipe)?;
        let is_cheap = plan.has(Shortcut::WarmStart) || plan.has(Shortcut::LeanCuda);
        let is_enough = is_cheap && !self.criterion.lacks_stack() && self.tuning.rate.is_none();
        // A framework takes seconds to load, so all slots do that now. The last one is busy watching the script.
        let slots = match plan.serves_itself {
            true => (self.slots.len() - 1).max(1),
            false => SAMPLES * usize::from(is_enough),
        };
        let agrees = !self.on_some_slots(slots, |slot| self.warm_up(slot, &plan, original))?.contains(&false);
        Ok((agrees && is_enough).then_some(Checked { recipe, plan, runs: Vec::new(), agrees }))
    }

    /// As much of the boldest `recipe` as the original shows its crash under. `None` if that is nothing.
    pub fn best_recipe(&self, original: &Case, mut recipe: Recipe) -> Result<Option<Checked>> {
        // Nearly always everything works, and one check is all.
        for last_phase in recipe.last_phase.take().map(Some).into_iter().chain([None]) {
            let checked = self.check_strictly(original, Recipe { last_phase, ..recipe.clone() })?;
            if checked.agrees {
                return Ok(Some(checked));
            }
        }
        recipe.shortcuts.clear();
        let mut best = self.check(original, recipe)?;
        for shortcut in self.suitable_shortcuts() {
            best = self.add_shortcut(original, best, shortcut)?;
        }
        if best.plan.front_end().is_some() || best.plan.has(Shortcut::CheapBuild) {
            best = best.or_better(|recipe| self.check_strictly(original, recipe))?;
        }
        Ok(best.agrees.then_some(best))
    }

    /// Adds runs of the original until they tell which frames of its stack to lock on.
    pub fn settle_stack(&self, original: &Case, checked: &mut Checked) -> Result<()> {
        let (started, Checked { plan, runs, .. }) = (Instant::now(), checked);
        while self.criterion.lacks_stack() && self.tuning.hang.is_none() {
            // The copies of a warm process have one layout of memory.
            let is_time = started.elapsed() < TIME_FOR_STACKS && !plan.has(Shortcut::WarmStart);
            if Landmarks::are_settled_by(&Vec::from_iter(runs.iter().map(Observation::from)), is_time) {
                break;
            }
            let again = |slot: &mut Slot| self.attempt(slot, plan, original, Startup::Resident);
            let outcome = self.pool.with_slot(self.slots.start, again)?;
            if !self.shows_crash(&outcome) {
                break;
            }
            runs.push(outcome);
        }
        Ok(())
    }

    pub fn shows_crash(&self, outcome: &Outcome) -> bool {
        verdict(self.criterion, outcome) == Verdict::SameCrash
    }

    pub fn attempt(&self, slot: &mut Slot, plan: &Plan, case: &Case, startup: Startup<'_>) -> io::Result<Outcome> {
        let Tuning { hang, rate, cancel, .. } = self.tuning;
        let (timeout, samples) = (hang.map_or(self.timeout, |hang| hang.limit), hang.is_some());
        let attempt = Attempt {
            plan,
            case,
            startup,
            server: None,
            builder: self.builder,
            timeout,
            samples,
            start_allowance: Duration::ZERO,
        };
        let mut tally = Tally::new(self.criterion, *rate, true);
        let last = attempt.run(slot, &mut |_| cancel.is_requested(), &mut |outcome| tally.wants_more(outcome))?;
        Ok(tally.conclude(last).0)
    }

    fn suitable_shortcuts(&self) -> Vec<Shortcut> {
        let has_report = crate::crash::has_report(&self.tuning.crash_output);
        let suits = |shortcut: &Shortcut| match shortcut {
            // Sanitizers and Valgrind want to handle faults, and to be loaded first.
            Shortcut::Shim => !crate::crash::has_host_report(&self.tuning.crash_output),
            Shortcut::OneGpuQueue => self.pool.has_gpu(),
            Shortcut::StrictCuda => !nvcc::warns_of_meaningless(&self.tuning.crash_output),
            // Whether a thread finishes its report before the program exits depends on the symbolizer's delay.
            Shortcut::LeanReports => {
                has_report && (self.tuning.rate.is_none() || self.tuning.crash_output.contains_str("data race"))
            }
            // A hang needs a timer for each run, and a flaky compiler a new layout of memory.
            Shortcut::WarmStart => self.tuning.hang.is_none() && self.tuning.rate.is_none(),
            _ => true,
        };
        Shortcut::ALL.into_iter().filter(suits).collect()
    }

    /// A build takes long, and what it prints when it crashes is unmistakable.
    fn ends_in_crash(&self, original: &Case, probe: &Recipe) -> Result<bool> {
        let step = self.plan(original, probe)?.last.program.arguments;
        let is_sound_build = (driver::is_driver(&step) || nvcc::is_compiler(&step))
            && self.tuning.hang.is_none()
            && !driver::may_have_failed(&self.tuning.crash_output);
        Ok(!is_sound_build && self.check(original, probe.clone())?.agrees)
    }

    fn add_shortcut(&self, original: &Case, best: Checked, shortcut: Shortcut) -> Result<Checked> {
        let mut recipe = best.recipe.clone();
        recipe.shortcuts.push(shortcut);
        if !self.plan(original, &recipe)?.has(shortcut) {
            return Ok(best);
        }
        best.or_better(|_| self.check(original, recipe))
    }

    /// Picks the first command, and the first of its compiler jobs, after which the crash shows.
    fn locate_crash(&self, original: &Case, recipe: &mut Recipe) -> Result<()> {
        let mut probe = Recipe { shortcuts: vec![Shortcut::NoShell], ..Recipe::default() };
        let commands = self.plan(original, &probe)?.commands;
        while probe.command + 1 < commands && !self.ends_in_crash(original, &probe)? {
            probe.command += 1;
        }
        let step = self.plan(original, &probe)?.last.program.arguments;
        let family = step.first().and_then(|program| toolchain::family(program));
        probe.failing_tool = family.and_then(|family| family.failing_tool(&self.tuning.crash_output));
        probe.shortcuts.extend([Shortcut::NoSymbolizer, Shortcut::Shim, Shortcut::NoDriver]);
        let jobs = self.plan(original, &probe)?.jobs;
        while probe.job + 1 < jobs && !self.check(original, probe.clone())?.agrees {
            probe.job += 1;
        }
        (recipe.command, recipe.job, recipe.failing_tool) = (probe.command, probe.job, probe.failing_tool);
        Ok(())
    }

    /// Checks `recipe` with every kind of sloppiness forbidden that the original is free of.
    fn check_strictly(&self, original: &Case, mut recipe: Recipe) -> Result<Checked> {
        let mut tolerated = Vec::new();
        loop {
            recipe.tolerated = Some(tolerated.clone());
            let checked = self.check(original, recipe.clone())?;
            let mut found = checked.plan.forbidden.clone();
            found.retain(|warning| toolchain::reports(&checked.runs[0].output, warning));
            if found.is_empty() {
                return Ok(checked);
            }
            tolerated.extend(found);
        }
    }

    fn plan(&self, original: &Case, recipe: &Recipe) -> Result<Plan> {
        self.pool.with_slot(self.slots.start, |slot| {
            slot.load(Folder::Tuned, original);
            Plan::new(slot, original, recipe, self.jobs)
        })
    }

    fn check(&self, original: &Case, recipe: Recipe) -> Result<Checked> {
        let plan = self.plan(original, &recipe)?;
        let samples = self.on_some_slots(SAMPLES, |slot| self.sample(slot, &plan, original))?;
        let (runs, verdicts): (Vec<_>, Vec<_>) = samples.into_iter().unzip();
        Ok(Checked { recipe, plan, runs, agrees: !verdicts.contains(&false) })
    }

    fn on_some_slots<T: Send>(&self, most: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        thread::scope(|scope| {
            let work = &work;
            let threads: Vec<_> = self.slots.clone().take(most).map(|slot| scope.spawn(move || work(slot))).collect();
            threads.into_iter().map(|thread| thread.join().expect("a check does not panic")).collect()
        })
    }

    fn sample(&self, slot: usize, plan: &Plan, original: &Case) -> Result<(Outcome, bool)> {
        let is_sound = !plan.has(Shortcut::WarmStart) || self.warm_up(slot, plan, original)?;
        let outcome = self.pool.with_slot(slot, |slot| self.attempt(slot, plan, original, Startup::Resident))?;
        let agrees = is_sound && self.shows_crash(&outcome);
        Ok((outcome, agrees))
    }

    /// A process that warms up on empty files, and crashes only later, reads each candidate anew.
    pub fn warm_up(&self, slot: usize, plan: &Plan, original: &Case) -> Result<bool> {
        self.pool.with_slot(slot, |slot| {
            let outcome = self.attempt(slot, plan, &original.emptied(), Startup::Resident)?;
            Ok((slot.is_serving(Server::Crash) || !plan.has(Shortcut::WarmStart)) && !self.shows_crash(&outcome))
        })
    }
}

impl Checked {
    fn or_better(self, check: impl FnOnce(Recipe) -> Result<Self>) -> Result<Self> {
        let other = check(self.recipe.clone())?;
        Ok(if other.agrees { other } else { self })
    }
}
