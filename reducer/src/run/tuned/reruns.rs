//! Runs a built program many times after one build, to learn how often it crashes.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Startup};
use super::builder::Builder;
use super::jobs::Jobs;
use super::plan::Plan;
use super::recipe::{Recipe, Shortcut};
use crate::case::Case;
use crate::command::invocation::Invocation;
use crate::oracle::Cancel;
use crate::run::slot::Folder;
use crate::run::{Outcome, Pool, Result, Status};

/// A race may end in a deadlock too. Room for a report, which takes longer than a run without one.
const SLACK: Duration = Duration::from_secs(2);

/// Up to so many `times`, each as if it had had a build of its own. Nothing where that cannot be done, or if the
/// build fails.
pub fn rerun(
    pool: &Pool,
    slot: usize,
    case: &Case,
    times: usize,
    timeout: Duration,
    stop: &Cancel,
) -> Result<Vec<Outcome>> {
    if times == 0 || !Invocation::of(&case.command).runs_built_program() {
        return Ok(Vec::new());
    }
    pool.with_slot(slot, |slot| {
        slot.load(Folder::Tuned, case);
        let plan = Plan::new(slot, case, &Recipe::for_whole_line(&[Shortcut::NoShell], case), &Jobs::default())?;
        let mut outcomes = Vec::new();
        // Any other step might be the one that matters, or leave something behind that does.
        if !plan.before.is_empty() && plan.before.iter().all(|step| step.compiles()) {
            let (builder, startup) = (&Builder::new(case, timeout), Startup::Cold);
            let (server, samples, start_allowance) = (None, false, Duration::ZERO);
            let attempt = Attempt { plan: &plan, case, startup, server, builder, timeout, samples, start_allowance };
            let (mut slowest, stuck_at) = (Duration::ZERO, Cell::new(None));
            let is_stuck = || stuck_at.get().is_some_and(|then| Instant::now() > then);
            attempt.run(slot, &mut |_| stop.is_requested() || is_stuck(), &mut |outcome| {
                if outcome.status != Status::Stopped {
                    slowest = slowest.max(outcome.last_step);
                }
                stuck_at.set(Some(Instant::now() + slowest * 4 + SLACK));
                outcomes.extend((!stop.is_requested()).then(|| outcome.clone()));
                outcomes.len() < times && !stop.is_requested()
            })?;
        }
        Ok(outcomes)
    })
}
