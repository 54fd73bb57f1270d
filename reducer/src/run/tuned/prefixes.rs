//! Decides when a prefix has lasted long enough to be worth compiling.

use std::io;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::attempt::Lane;
use super::checks::Checks;
use super::plan::Plan;
use super::prefix::Prefix;
use crate::case::Case;
use crate::run::pool::lock;
use crate::run::slot::Slot;

/// A prefix is compiled once the runs that repeated it have cost about as much as that will.
const RUNS_BEFORE_CHECKPOINT: usize = 2;
const RUNS_BEFORE_PRECOMPILING: usize = 4;
/// Below this, starting another process gains nothing.
const SLOW_RUN: Duration = Duration::from_millis(10);
const MOST_REJECTIONS: usize = 2;

pub struct Held {
    pub prefix: Prefix,
    /// A case that starts with it and shows the crash.
    witness: Case,
    agrees: OnceLock<bool>,
}

#[derive(Default)]
struct State {
    held: Option<Arc<Held>>,
    repeats: usize,
    rejections: usize,
    was_used: bool,
}

#[derive(Default)]
pub struct Prefixes(Mutex<State>);

impl Prefixes {
    pub fn were_used(&self) -> bool {
        lock(&self.0).was_used
    }

    /// Takes note of a case that showed the crash without the help of a prefix.
    pub fn observe(&self, plan: &Plan, case: &Case, elapsed: Duration) {
        let mut state = lock(&self.0);
        if state.held.as_ref().is_some_and(|held| held.length_in(plan, case).is_some()) {
            return;
        }
        let is_worthwhile = elapsed >= SLOW_RUN && state.rejections < MOST_REJECTIONS;
        let prefix = source(plan, case).filter(|_| is_worthwhile).and_then(|source| Prefix::of(source, case));
        state.held = prefix.map(|prefix| Arc::new(Held { prefix, witness: case.clone(), agrees: OnceLock::new() }));
        state.repeats = 0;
    }

    /// The prefix that `case` can start from in `slot`, and its length.
    pub fn prepare(
        &self,
        slot: &mut Slot,
        checks: &Checks<'_>,
        plan: &Plan,
        case: &Case,
    ) -> io::Result<Option<(Arc<Held>, usize)>> {
        let Some((held, length)) = self.due(plan, case) else {
            return Ok(None);
        };
        let is_installed =
            held.prefix.install(slot, plan, case, checks.timeout * 4, &mut |_| checks.tuning.cancel.is_requested())?;
        if held.agrees.get().is_none() {
            let lane = held.length_in(plan, &held.witness).map(|length| Lane::AfterPrefix(&held.prefix, length));
            let agrees = match lane {
                Some(lane) if is_installed => checks.shows_crash(&checks.attempt(slot, plan, &held.witness, lane)?),
                _ => false,
            };
            if held.agrees.set(agrees).is_ok() {
                let mut state = lock(&self.0);
                state.was_used |= agrees;
                state.rejections += usize::from(!agrees);
            }
        }
        Ok((is_installed && held.agrees.get() == Some(&true)).then_some((held, length)))
    }

    fn due(&self, plan: &Plan, case: &Case) -> Option<(Arc<Held>, usize)> {
        let mut state = lock(&self.0);
        let held = state.held.clone().filter(|held| held.agrees.get() != Some(&false))?;
        let length = held.length_in(plan, case)?;
        state.repeats += 1;
        let wait = match plan.front_end()?.precompile_flags() {
            [] => RUNS_BEFORE_CHECKPOINT,
            _ => RUNS_BEFORE_PRECOMPILING,
        };
        (state.repeats > wait).then_some((held, length))
    }
}

impl Held {
    /// Other flags would need another precompiled header.
    fn length_in(&self, plan: &Plan, case: &Case) -> Option<usize> {
        let source = source(plan, case).filter(|_| case.command == self.witness.command)?;
        self.prefix.length_in(source, case)
    }
}

fn source<'a>(plan: &Plan, case: &'a Case) -> Option<&'a [u8]> {
    let main = plan.main.as_ref()?;
    Some(&case.files.iter().find(|file| file.path == main.path)?.bytes)
}
