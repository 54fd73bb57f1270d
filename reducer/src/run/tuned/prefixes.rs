//! Decides when a prefix has lasted long enough to be worth compiling.

use std::io;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::attempt::Startup;
use super::checks::Checks;
use super::plan::Plan;
use super::prefix::{FOLDER, Prefix};
use crate::case::Case;
use crate::oracle::Cancel;
use crate::run::Result;
use crate::run::pool::lock;
use crate::run::slot::{Slot, Watch};

/// A prefix is compiled once the runs that repeated it have cost about as much as that will.
const RUNS_BEFORE_CHECKPOINT: usize = 2;
const RUNS_BEFORE_PRECOMPILING: usize = 4;
/// Below this, starting another process gains nothing.
const SLOW_RUN: Duration = Duration::from_millis(10);
const VERY_SLOW_RUN: Duration = Duration::from_millis(200);
const MOST_REJECTIONS: usize = 2;

pub struct Held {
    pub prefix: Prefix,
    /// A case that starts with it and shows the crash.
    example: Case,
    agrees: OnceLock<bool>,
}

#[derive(Default)]
struct State {
    held: Option<Arc<Held>>,
    /// The latest that was compiled, and that slots may still have.
    compiled: Option<Arc<Held>>,
    /// It is the original's, and makes runs very slow.
    is_first: bool,
    repeats: usize,
    /// The slots that have begun to precompile it.
    tried_in: Vec<usize>,
    is_precompiling: bool,
    rejections: usize,
    was_used: bool,
}

#[derive(Default)]
pub struct Prefixes(Mutex<State>);

impl Prefixes {
    pub fn were_used(&self) -> bool {
        lock(&self.0).was_used
    }

    pub fn return_to_compiled(&self) {
        let mut state = lock(&self.0);
        state.held = state.compiled.clone();
        state.tried_in.clear();
    }

    /// Takes note of a case that showed the crash without the help of a prefix.
    pub fn observe(&self, plan: &Plan, case: &Case, elapsed: Duration) {
        let mut state = lock(&self.0);
        if state.held.as_ref().is_some_and(|held| held.length_in(plan, case).is_some()) {
            return;
        }
        let is_worthwhile = elapsed >= SLOW_RUN && state.rejections < MOST_REJECTIONS;
        let prefix = source(plan, case).filter(|_| is_worthwhile).and_then(|source| Prefix::of(source, case, FOLDER));
        state.is_first = state.held.is_none() && elapsed >= VERY_SLOW_RUN;
        state.tried_in.clear();
        state.held = prefix.map(|prefix| Arc::new(Held { prefix, example: case.clone(), agrees: OnceLock::new() }));
        state.repeats = 0;
    }

    /// Precompiles the prefix in the first slot of `checks`, if that is due. Slots take turns, so
    /// that the search never stands still for it unless there is only one.
    pub fn precompile(&self, checks: &Checks<'_>, plan: &Plan, cancel: &Cancel) -> Result<()> {
        let index = checks.slots.start;
        let held = {
            let mut state = lock(&self.0);
            let wait = match checks.pool.slots() {
                1 => RUNS_BEFORE_PRECOMPILING,
                _ if state.is_first && state.held.as_ref().is_some_and(|held| held.prefix.is_directives()) => 0,
                _ => RUNS_BEFORE_PRECOMPILING / 2,
            };
            let is_due = needs_precompiling(plan) && state.repeats >= wait && !state.is_precompiling;
            let Some(held) = state.usable().filter(|_| is_due && !state.tried_in.contains(&index)) else {
                return Ok(());
            };
            state.tried_in.push(index);
            state.is_precompiling = true;
            held
        };
        let is_outdated = || !lock(&self.0).held.as_ref().is_some_and(|now| Arc::ptr_eq(now, &held));
        let watch = &mut |_: &[u8]| cancel.is_requested() || is_outdated();
        let installed = checks.pool.with_slot(index, |slot| self.install(slot, checks, plan, &held, watch));
        lock(&self.0).is_precompiling = false;
        installed
    }

    /// The prefix that `case` can start from in `slot`, and its length.
    pub fn for_candidate(
        &self,
        slot: &mut Slot,
        checks: &Checks<'_>,
        plan: &Plan,
        case: &Case,
    ) -> io::Result<Option<(Arc<Held>, usize)>> {
        let mut state = lock(&self.0);
        let Some((length, held)) = state.usable().and_then(|held| Some((held.length_in(plan, case)?, held))) else {
            return Ok(None);
        };
        state.repeats += 1;
        let is_due = state.repeats > RUNS_BEFORE_CHECKPOINT && !needs_precompiling(plan);
        drop(state);
        if is_due {
            self.install(slot, checks, plan, &held, &mut |_| checks.tuning.cancel.is_requested())?;
        }
        Ok((held.prefix.is_in(slot) && held.agrees.get() == Some(&true)).then_some((held, length)))
    }

    fn install(
        &self,
        slot: &mut Slot,
        checks: &Checks<'_>,
        plan: &Plan,
        held: &Arc<Held>,
        watch: Watch<'_>,
    ) -> io::Result<()> {
        held.prefix.install(slot, plan, &held.example, checks.timeout * 4, watch)?;
        if held.agrees.get().is_some() || watch(b"") {
            return Ok(());
        }
        let agrees = match held.length_in(plan, &held.example).filter(|_| held.prefix.is_in(slot)) {
            Some(length) => checks.shows_crash(&checks.attempt(
                slot,
                plan,
                &held.example,
                Startup::AfterPrefix(&held.prefix, length),
            )?),
            None => false,
        };
        if held.agrees.set(agrees).is_ok() {
            let mut state = lock(&self.0);
            state.compiled = agrees.then(|| held.clone());
            state.was_used |= agrees;
            state.rejections += usize::from(!agrees);
        }
        Ok(())
    }
}

impl State {
    fn usable(&self) -> Option<Arc<Held>> {
        self.held.clone().filter(|held| held.agrees.get() != Some(&false))
    }
}

fn needs_precompiling(plan: &Plan) -> bool {
    plan.front_end().is_some_and(|front_end| !front_end.precompile_flags().is_empty())
}

impl Held {
    /// Other flags would need another precompiled header.
    fn length_in(&self, plan: &Plan, case: &Case) -> Option<usize> {
        let source = source(plan, case).filter(|_| case.command == self.example.command)?;
        self.prefix.length_in(source, case)
    }
}

fn source<'a>(plan: &Plan, case: &'a Case) -> Option<&'a [u8]> {
    let main = plan.main.as_ref()?;
    Some(&case.files.iter().find(|file| file.path == main.path)?.bytes)
}
