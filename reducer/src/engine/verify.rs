//! Runs under the user's own command, which have the last word.

use std::sync::OnceLock;
use std::time::Duration;

use super::Error;
use super::first_runs::patience;
use super::lock::Locked;
use super::parallel::on_slots;
use super::session::Session;
use crate::case::Case;
use crate::crash::Rate;
use crate::oracle::Cancel;
use crate::run::{RunOptions, rerun};

const RUNS_FOR_FINAL_RATE: usize = 20;
const RUNS_ONCE_STOPPED: usize = 4;
const SLACK: Duration = Duration::from_millis(500);

pub struct Verifier<'a> {
    session: &'a Session<'a>,
    locked: &'a Locked,
    case: &'a Case,
    /// How long the first crash took. A race may end in a deadlock too, which is not worth a long wait.
    usual: OnceLock<Duration>,
}

impl<'a> Verifier<'a> {
    pub fn new(session: &'a Session<'a>, locked: &'a Locked, case: &'a Case) -> Self {
        Self { session, locked, case, usual: OnceLock::new() }
    }

    /// What the case prints under bash with no shortcut, if that shows the crash often enough.
    pub fn confirm(&self, slot: usize) -> Result<Option<Vec<u8>>, Error> {
        let (mut seen, mut crash) = (Rate::default(), None);
        loop {
            let output = self.run(slot, false)?;
            seen.record(output.is_some());
            crash = output.or(crash);
            if let Some(is_kept) = self.locked.rate().map_or(Some(true), |wanted| wanted.is_kept_by(seen)) {
                return Ok(crash.filter(|_| is_kept));
            }
        }
    }

    /// Whether the case faults where the original did, if only Pith's own capture can tell.
    pub fn has_same_stack(&self, slot: usize) -> Result<bool, Error> {
        if !self.locked.needs_capture() {
            return Ok(true);
        }
        for _ in 0..self.locked.rate().map_or(1, Rate::tries) {
            if self.run(slot, true)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// From fresh runs, since those that a result was chosen by may have been lucky.
    pub fn measure(session: &Session<'_>, locked: &Locked, case: &Case) -> Result<Rate, Error> {
        let case = session.without_extras(case);
        let (verifier, mut rate) = (Verifier::new(session, locked, &case), Rate::default());
        let runs = if session.stop.is_requested() { RUNS_ONCE_STOPPED } else { RUNS_FOR_FINAL_RATE };
        // A wrong result takes its reference too.
        let times = if session.goal.reference().is_none() { runs } else { 0 };
        let timeout = session.goal.time_to_hang().unwrap_or(patience(locked.baseline));
        let halves = on_slots(session.pool.slots(), &[times / 2; 2], |slot, &times| {
            rerun(&session.pool, slot, &case, times, timeout, &Cancel::default())
        });
        for outcome in halves.into_iter().collect::<Result<Vec<_>, _>>()?.concat() {
            rate.record(locked.judge().accepts(&(&outcome).into()));
        }
        for output in
            on_slots(session.pool.slots(), &vec![(); runs - rate.runs as usize], |slot, ()| verifier.run(slot, false))
        {
            rate.record(output?.is_some());
        }
        Ok(rate)
    }

    fn run(&self, slot: usize, captures_stack: bool) -> Result<Option<Vec<u8>>, Error> {
        let Self { session, locked, case, usual } = self;
        let stuck = usual.get().map_or(patience(locked.baseline), |&usual| usual * 3 + SLACK);
        let timeout = session.goal.time_to_hang().or(locked.rate().map(|_| stuck));
        let options = RunOptions { timeout, captures_stack, ..RunOptions::default() };
        let shown = locked.method.confirm(session, locked, slot, case, options)?;
        if let Some(took) = shown.as_ref().and_then(|shown| shown.took) {
            usual.get_or_init(|| took);
        }
        Ok(shown.map(|shown| shown.output))
    }
}
