//! Runs the original as often as it takes to see its crash, and to learn how often that shows.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::Error;
use super::parallel::on_slots;
use super::session::{Session, stopped_early};
use crate::case::Case;
use crate::crash::Observation;
use crate::goal::Judge;
use crate::run::{Outcome, RunOptions, Status, rerun};

/// Enough to see which details of a crash are chance, and they run side by side.
const AT_ONCE: usize = 2;
/// Of a program that is built, so many runs share those two builds.
const RERUNS: usize = 16;

pub struct FirstRuns<'a> {
    session: &'a Session<'a>,
    case: Case,
    pub outcomes: Vec<Outcome>,
    /// How long the first run to end took.
    pace: OnceLock<Duration>,
}

/// A run that is still going after this long is stuck, given that another took `usual`.
pub fn patience(usual: Duration) -> Duration {
    usual * 4 + Duration::from_secs(5)
}

impl<'a> FirstRuns<'a> {
    pub fn new(session: &'a Session<'a>, case: &Case) -> Result<Self, Error> {
        let mut runs =
            Self { session, case: session.without_extras(case), outcomes: Vec::new(), pace: OnceLock::new() };
        // A tracer can change how a run ends, as it does for LeakSanitizer. Then its run does not count.
        let head_start =
            session.options.head_start.as_ref().filter(|start| start.case.with_stack_of_undefined_behaviour() == *case);
        let agree = |outcomes: &[Outcome]| {
            let both = Vec::from_iter(outcomes.iter().map(Observation::from));
            let judge = session.goal.read(&both, case).into_iter().next().and_then(|it| Judge::new(it).ok());
            outcomes[0].status == outcomes[1].status
                && judge.is_none_or(|judge| both.iter().all(|run| judge.accepts(run)))
        };
        match head_start.map(|start| &start.outcomes).filter(|outcomes| outcomes.len() == AT_ONCE && agree(outcomes)) {
            Some(outcomes) => (runs.outcomes, runs.pace) = (outcomes.clone(), outcomes[0].elapsed.into()),
            None => runs.add()?,
        }
        runs.outcomes.iter().for_each(|outcome| session.learn_from_first_run(outcome));
        Ok(runs)
    }

    /// Adds runs while `is_wanting`, up to `most` in all and for about `budget`.
    pub fn extend(&mut self, most: usize, budget: Duration, is_wanting: impl Fn(&Self) -> bool) -> Result<(), Error> {
        let started = Instant::now();
        while self.outcomes.len() < most && started.elapsed() < budget && is_wanting(self) {
            let Self { session, case, pace, .. } = &*self;
            let (timeout, times) =
                (pace.get().copied().map_or(budget, patience), (most - self.outcomes.len()).min(RERUNS));
            let timeout = session.goal.time_to_hang().unwrap_or(timeout);
            let reruns = on_slots(session.pool.slots(), &[(); AT_ONCE], |slot, ()| {
                rerun(&session.pool, slot, case, times.div_ceil(AT_ONCE), timeout, &session.stop)
            });
            match reruns.into_iter().collect::<Result<Vec<_>, _>>()?.concat() {
                none if none.is_empty() => self.add()?,
                some => self.outcomes.extend(some),
            }
        }
        Ok(())
    }

    pub fn observations(&self) -> impl Iterator<Item = Observation<'_>> {
        self.outcomes.iter().map(Observation::from)
    }

    fn add(&mut self) -> Result<(), Error> {
        let Self { session, case, pace, .. } = &*self;
        let outcomes = on_slots(session.pool.slots(), &[(); AT_ONCE], |slot, ()| {
            while_not_stuck(session, pace, |options| Ok((session.pool.run(slot, case, options)?, ())))
        });
        outcomes.into_iter().try_for_each(|ran| ran.map(|(outcome, ())| self.outcomes.push(outcome)))
    }
}

/// The time limit does not cut `run` short: without the first runs there is nothing to deliver. The first of
/// several runs to end sets their `pace`.
pub fn while_not_stuck<T>(
    session: &Session<'_>,
    pace: &OnceLock<Duration>,
    run: impl FnOnce(RunOptions<'_>) -> crate::run::Result<(Outcome, T)>,
) -> Result<(Outcome, T), Error> {
    let (started, timeout) = (Instant::now(), session.goal.time_to_hang());
    let is_stuck = || pace.get().is_some_and(|&usual| started.elapsed() > patience(usual));
    let give_up = || session.is_cancelled() || (timeout.is_none() && is_stuck());
    let ran = run(RunOptions { timeout, give_up: Some(&give_up), ..RunOptions::default() })?;
    pace.get_or_init(|| ran.0.elapsed);
    if session.is_cancelled() && ran.0.status == Status::Stopped { Err(stopped_early()) } else { Ok(ran) }
}
