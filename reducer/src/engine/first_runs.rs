//! Runs the original as often as it takes to see its crash, and to learn how often that shows.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::parallel::on_slots;
use super::session::Session;
use super::{Error, ErrorKind};
use crate::case::Case;
use crate::crash::Observation;
use crate::run::{Outcome, RunOptions, Status};

/// Enough to see which details of a crash are chance, and they run side by side.
const AT_ONCE: usize = 2;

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
        runs.add()?;
        Ok(runs)
    }

    /// Adds runs while `is_wanting`, up to `most` in all and for about `budget`.
    pub fn extend(&mut self, most: usize, budget: Duration, is_wanting: impl Fn(&Self) -> bool) -> Result<(), Error> {
        let started = Instant::now();
        while self.outcomes.len() < most && started.elapsed() < budget && is_wanting(self) {
            self.add()?;
        }
        Ok(())
    }

    pub fn observations(&self) -> impl Iterator<Item = Observation<'_>> {
        self.outcomes.iter().map(Observation::from)
    }

    fn add(&mut self) -> Result<(), Error> {
        let session = self.session;
        let outcomes = on_slots(session.pool.slots(), &[(); AT_ONCE], |slot, ()| self.run(slot));
        self.outcomes.extend(outcomes.into_iter().collect::<Result<Vec<_>, _>>()?);
        if session.is_cancelled() && self.outcomes.iter().any(|outcome| outcome.status == Status::Stopped) {
            let remedy = "Let the command run to its end once. If it never ends, give --hang SECONDS.";
            return Err(Error::new(ErrorKind::Cancelled, "Stopped before the crash was confirmed.", remedy));
        }
        Ok(())
    }

    /// The time limit does not cut this short: without the first runs there is nothing to deliver.
    fn run(&self, slot: usize) -> Result<Outcome, Error> {
        let (session, started) = (self.session, Instant::now());
        let is_stuck = || self.pace.get().is_some_and(|&usual| started.elapsed() > patience(usual));
        let give_up = || session.is_cancelled() || (session.options.hang.is_none() && is_stuck());
        let options = RunOptions { timeout: session.options.hang, give_up: Some(&give_up), ..RunOptions::default() };
        let outcome = session.pool.run(slot, &self.case, options)?;
        self.pace.get_or_init(|| outcome.elapsed);
        Ok(outcome)
    }
}
