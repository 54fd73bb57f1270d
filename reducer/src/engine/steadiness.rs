//! Whether a result crashes every time, as the first runs did.

use super::Error;
use super::parallel::on_slots;
use super::round::{Finish, Round};
use super::verify::Verifier;
use crate::case::Case;
use crate::crash::Rate;
use crate::oracle::Probe;

/// With the tries of `repro.sh`, this many runs make it unlikely that a flaky result misleads anyone.
/// Those that have verified the result count too.
const REPEATS: usize = 4;

impl Round<'_> {
    /// Either the first runs were lucky, or the search has drifted, and then `result` goes back to the last
    /// state that always crashes.
    pub fn hidden_rate(&self, result: &mut Finish, earlier: &[Case]) -> Result<Option<Rate>, Error> {
        let Self { session, locked, .. } = self;
        let commands = 1 + usize::from(result.command != result.case.command);
        let more = REPEATS - commands * (1 + usize::from(locked.needs_capture()));
        if !locked.is_settled_by_one_run() || session.stop.is_requested() || self.is_steady(&result.case, more) {
            return Ok(None);
        }
        let rate = Verifier::measure(session, locked, &result.case)?;
        if !rate.is_flaky() {
            return Ok(None);
        }
        if let Some(steady) = earlier.iter().find(|case| self.is_steady(case, REPEATS)).cloned() {
            let rate = Verifier::measure(session, locked, &steady)?;
            if let Some(output) = self.confirm(0, &steady)?.filter(|_| !rate.is_flaky()) {
                (result.command, result.case, result.output) = (steady.command.clone(), steady, output);
                return Ok(Some(rate));
            }
        }
        Ok(Some(rate))
    }

    fn is_steady(&self, case: &Case, repeats: usize) -> bool {
        let Self { session, examiner, locked, .. } = self;
        let cold = locked.may_depend_on_memory();
        let probe = Probe { case, errors_wanted: 1, cancel: &session.stop };
        let misses = |repeats: usize| {
            let runs =
                on_slots(examiner.slots(), &[(); REPEATS][..repeats], |slot, ()| examiner.misses(slot, probe, cold));
            runs.into_iter().filter(|missed| *missed).count()
        };
        match misses(repeats) {
            0 => true,
            1 => misses(REPEATS) == 0,
            _ => false,
        }
    }
}
