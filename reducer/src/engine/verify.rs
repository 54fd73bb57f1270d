//! Runs under the user's own command, which have the last word.

use super::Error;
use super::first_runs::patience;
use super::lock::Locked;
use super::parallel::on_slots;
use super::session::Session;
use crate::case::Case;
use crate::crash::Rate;
use crate::run::RunOptions;

const RUNS_FOR_FINAL_RATE: usize = 20;

/// What `case` prints under bash with no shortcut, if that shows the crash often enough.
pub fn confirm(session: &Session<'_>, locked: &Locked, slot: usize, case: &Case) -> Result<Option<Vec<u8>>, Error> {
    let (mut seen, mut crash) = (Rate::default(), None);
    loop {
        let output = run(session, locked, slot, case, false)?;
        seen.record(output.is_some());
        crash = output.or(crash);
        match locked.rate.map_or(Some(true), |wanted| wanted.is_kept_by(seen)) {
            Some(is_kept) => return Ok(crash.filter(|_| is_kept)),
            None => continue,
        }
    }
}

/// Whether `case` faults where the original did, if only Pith's own capture can tell.
pub fn has_same_stack(session: &Session<'_>, locked: &Locked, slot: usize, case: &Case) -> Result<bool, Error> {
    if !locked.needs_capture() {
        return Ok(true);
    }
    for _ in 0..locked.rate.map_or(1, Rate::tries) {
        if run(session, locked, slot, case, true)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// From fresh runs, since those that a result was chosen by may have been lucky.
pub fn measure(session: &Session<'_>, locked: &Locked, case: &Case) -> Result<Rate, Error> {
    let mut rate = Rate::default();
    for output in
        on_slots(session.pool.slots(), &[(); RUNS_FOR_FINAL_RATE], |slot, ()| run(session, locked, slot, case, false))
    {
        rate.record(output?.is_some());
    }
    Ok(rate)
}

fn run(
    session: &Session<'_>,
    locked: &Locked,
    slot: usize,
    case: &Case,
    captures_stack: bool,
) -> Result<Option<Vec<u8>>, Error> {
    let timeout = session.options.hang.or(locked.rate.map(|_| patience(locked.baseline)));
    let outcome = session.pool.run(slot, case, RunOptions { timeout, captures_stack, ..RunOptions::default() })?;
    Ok(locked.judge().accepts(&(&outcome).into()).then_some(outcome.output))
}
