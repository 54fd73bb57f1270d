//! Why a search may have to go on in a second round, with more care.

use super::lock::Locked;
use super::parallel::on_slots;
use super::round::{Finish, Round};
use super::session::Session;
use super::verify::Verifier;
use super::{Ending, Error, Size};
use crate::case::Case;
use crate::crash::Rate;
use crate::oracle::{Oracle, Probe};

/// With the tries of `repro.sh`, this many runs make it unlikely that a flaky result misleads anyone.
const REPEATS: usize = 4;
/// A smaller result is not worth a round without shortcuts.
const MOST_TOKENS_OF_A_GOOD_RESULT: usize = 200;

#[derive(Clone, Copy)]
pub enum Retry {
    /// The plain command rejected what the search ended on.
    Misled,
    /// The result crashes far less often than the first runs did. This is the rate to go on with.
    Flaky(Rate),
    /// The crash comes and goes with white space. Such a crash reads stray memory, and a fork
    /// server's one layout of that can rule out every edit.
    Layout,
}

impl Retry {
    pub fn announce(self, session: &Session<'_>, locked: &Locked) {
        session.note(match self {
            Self::Flaky(rate) => return locked.learn_rate(session, rate),
            Self::Layout => "The crash depends on the layout of memory, so Pith went on without shortcuts.",
            Self::Misled if session.options.hang.is_some() => {
                "A result was slow but did not hang, so Pith went back to a confirmed state and on with the full limit."
            }
            Self::Misled if locked.rate().is_some() => {
                "A result crashed too rarely, so Pith went back to a confirmed state and on from there."
            }
            Self::Misled => {
                "A shortcut disagreed with the plain command, so Pith went back to a confirmed state and on without \
                 shortcuts."
            }
        });
    }
}

impl Round<'_> {
    /// May take `result` back to an earlier state.
    pub fn reason_to_retry(&self, result: &mut Finish) -> Result<Option<Retry>, Error> {
        let is_stuck = result.has_lost_layout
            && self.locked.may_depend_on_memory()
            && result.ending == Ending::Finished
            && Size::of(&result.case).tokens > MOST_TOKENS_OF_A_GOOD_RESULT;
        let flaky = self.hidden_rate(result)?.map(Retry::Flaky);
        Ok(flaky.or(result.was_misled.then_some(Retry::Misled)).or(is_stuck.then_some(Retry::Layout)))
    }

    /// Either the first runs were lucky, or the search has drifted, and then `result` goes back to the last
    /// state that always crashes.
    fn hidden_rate(&self, result: &mut Finish) -> Result<Option<Rate>, Error> {
        let Self { session, locked, .. } = self;
        if !locked.is_settled_by_one_run() || session.stop.is_requested() || self.is_steady(&result.case) {
            return Ok(None);
        }
        let rate = Verifier::measure(session, locked, &result.case)?;
        if !rate.is_flaky() {
            return Ok(None);
        }
        if let Some(steady) = result.earlier.drain(..).find(|case| self.is_steady(case)) {
            let rate = Verifier::measure(session, locked, &steady)?;
            if let Some(output) = self.confirm(0, &steady)?.filter(|_| !rate.is_flaky()) {
                (result.command, result.case, result.output) = (steady.command.clone(), steady, output);
                return Ok(Some(rate));
            }
        }
        Ok(Some(rate))
    }

    fn is_steady(&self, case: &Case) -> bool {
        let Self { session, tester, locked, .. } = self;
        let cold = locked.may_depend_on_memory();
        let probe = Probe { case, errors_wanted: 1, cancel: &session.stop };
        let misses = || {
            let runs = on_slots(tester.slots(), &[(); REPEATS], |slot, ()| tester.misses(slot, probe, cold));
            runs.into_iter().filter(|missed| matches!(missed, Ok(true))).count()
        };
        match misses() {
            0 => true,
            1 => misses() == 0,
            _ => false,
        }
    }
}
