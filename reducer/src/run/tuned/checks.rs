//! Finds the recipe with the most shortcuts under which the original still shows its crash.

use std::time::Duration;
use std::{io, thread};

use super::attempt::{Attempt, Lane};
use super::jobs::Jobs;
use super::plan::Plan;
use super::recipe::{Recipe, Shortcut};
use super::watch::verdict;
use crate::case::{Case, Role};
use crate::oracle::{Cancel, Verdict};
use crate::run::program::Berth;
use crate::run::slot::{Route, Slot};
use crate::run::{Judge, Outcome, Pool, Result};
use crate::toolchain;

/// Two runs tell which frames of a stack are stable. Further slots warm up on first use.
const SAMPLES: usize = 2;

pub struct Checks<'a> {
    pub pool: &'a Pool,
    pub judge: &'a dyn Judge,
    pub jobs: &'a Jobs,
    pub cancel: &'a Cancel,
    pub timeout: Duration,
}

pub struct Checked {
    pub recipe: Recipe,
    pub plan: Plan,
    pub runs: Vec<Outcome>,
    agrees: bool,
}

impl Checks<'_> {
    /// `None` if the original shows its crash under no recipe. `crash` is its plain output.
    pub fn best_recipe(&self, original: &Case, crash: &[u8]) -> Result<Option<Checked>> {
        let mut recipe = Recipe { shortcuts: Shortcut::ALL.into(), ..Recipe::default() };
        recipe.imports = super::python::installed_imports(original);
        self.locate_crash(original, &mut recipe)?;
        let last_phase = self.plan(original, &recipe)?.tool.and_then(|tool| tool.last_phase(crash));
        // Nearly always everything works, and one check is all.
        for last_phase in last_phase.map(Some).into_iter().chain([None]) {
            let hopeful = self.check_strictly(original, Recipe { last_phase, ..recipe.clone() })?;
            if hopeful.agrees {
                return Ok(Some(hopeful));
            }
        }
        recipe.shortcuts.clear();
        let mut best = self.check(original, recipe)?;
        for shortcut in Shortcut::ALL {
            best = self.add_shortcut(original, best, shortcut)?;
        }
        if best.plan.front_end().is_some() {
            best = best.or_better(|recipe| self.check_strictly(original, recipe))?;
        }
        Ok(best.agrees.then_some(best))
    }

    pub fn shows_crash(&self, outcome: &Outcome) -> bool {
        verdict(self.judge, outcome) == Verdict::SameCrash
    }

    pub fn attempt(&self, slot: &mut Slot, plan: &Plan, case: &Case, lane: Lane<'_>) -> io::Result<Outcome> {
        let attempt = Attempt { plan, case, lane, timeout: self.timeout, start_allowance: Duration::ZERO };
        attempt.run(slot, &mut |_| self.cancel.is_requested())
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
        while probe.command + 1 < commands && !self.check(original, probe.clone())?.agrees {
            probe.command += 1;
        }
        probe.shortcuts.extend([Shortcut::NoSymbolizer, Shortcut::Shim, Shortcut::NoDriver]);
        let jobs = self.plan(original, &probe)?.jobs;
        while probe.job + 1 < jobs && !self.check(original, probe.clone())?.agrees {
            probe.job += 1;
        }
        (recipe.command, recipe.job) = (probe.command, probe.job);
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
        self.pool.with_slot(0, |slot| {
            slot.load(Route::Tuned, original);
            Plan::new(slot, original, recipe, self.jobs)
        })
    }

    fn check(&self, original: &Case, recipe: Recipe) -> Result<Checked> {
        let plan = self.plan(original, &recipe)?;
        let samples: Vec<_> = thread::scope(|scope| {
            let plan = &plan;
            let sample = |slot| scope.spawn(move || self.sample(slot, plan, original));
            let threads: Vec<_> = (0..self.pool.slots().min(SAMPLES)).map(sample).collect();
            threads.into_iter().map(|thread| thread.join().expect("a check does not panic")).collect::<Result<_>>()
        })?;
        let (runs, verdicts): (Vec<_>, Vec<_>) = samples.into_iter().unzip();
        Ok(Checked { recipe, plan, runs, agrees: !verdicts.contains(&false) })
    }

    fn sample(&self, slot: usize, plan: &Plan, original: &Case) -> Result<(Outcome, bool)> {
        let run = |case| self.pool.with_slot(slot, |slot| self.attempt(slot, plan, case, Lane::Resident));
        // Warming up on empty files proves that the process reads each candidate anew.
        let mut empty = original.clone();
        for file in empty.files.iter_mut().filter(|file| file.role == Role::Reduce) {
            file.bytes = [].into();
        }
        let always_crashes = plan.has(Shortcut::WarmStart) && self.shows_crash(&run(&empty)?);
        let outcome = run(original)?;
        let is_warm = self.pool.with_slot(slot, |slot| Ok(slot.is_occupied(Berth::Crash)))?;
        let is_sound = !plan.has(Shortcut::WarmStart) || (is_warm && !always_crashes);
        let agrees = is_sound && self.shows_crash(&outcome);
        Ok((outcome, agrees))
    }
}

impl Checked {
    fn or_better(self, check: impl FnOnce(Recipe) -> Result<Self>) -> Result<Self> {
        let other = check(self.recipe.clone())?;
        Ok(if other.agrees { other } else { self })
    }
}
