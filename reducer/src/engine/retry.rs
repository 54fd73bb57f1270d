//! Why a search may have to start again, or go on in a second round with more care.

use std::time::{Duration, Instant};

use super::lock::Locked;
use super::parallel::on_slots;
use super::round::{Finish, Round};
use super::session::Session;
use super::verify::Verifier;
use super::{Error, Size};
use crate::case::Case;
use crate::command::toolchain::driver::runs_built_program;
use crate::crash::Rate;
use crate::oracle::{Oracle, Probe};
use crate::search::PassStats;

/// With the tries of `repro.sh`, this many runs make it unlikely that a flaky result misleads anyone.
const REPEATS: usize = 4;
/// A smaller result is not worth another start.
const MOST_TOKENS_OF_A_GOOD_RESULT: usize = 100;
const MOST_STARTS: u64 = 5;
const TIME_FOR_STARTS: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub enum Retry {
    /// The plain command rejected what the search ended on.
    Misled,
    /// The result crashes far less often than the first runs did. This is the rate to go on with.
    Flaky(Rate),
}

impl Retry {
    pub fn announce(self, session: &Session<'_>, locked: &Locked) {
        session.note(match self {
            Self::Flaky(rate) => return locked.learn_rate(session, rate),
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
    /// A crash that reads stray memory can outlive the removal of its cause, and is then lost to nearly every
    /// edit. Where a search ends like that, another order of edits from the same `start` mostly does not.
    pub fn best_of_several_starts(
        &mut self,
        start: &Case,
        output: &[u8],
        passes: &mut Vec<PassStats>,
    ) -> Result<(Finish, Option<Retry>), Error> {
        let began = Instant::now();
        let mut best = self.run(start, output, passes)?;
        let mut retry = self.reason_to_retry(&mut best)?;
        while self.was_unlucky(&best, retry) && self.order + 1 < MOST_STARTS && began.elapsed() < TIME_FOR_STARTS {
            if self.order == 0 {
                self.session
                    .note("The crash depends on the layout of memory, so Pith searched again in another order.");
            }
            (self.order, self.to_beat) = (self.order + 1, Size::of(&best.case).tokens);
            let mut other = self.run(start, output, passes)?;
            let is_better = |other: &Finish| Size::of(&other.case).tokens < self.to_beat;
            if is_better(&other) {
                let reason = self.reason_to_retry(&mut other)?;
                if is_better(&other) {
                    (best, retry) = (other, reason);
                }
            }
        }
        Ok((best, retry))
    }

    fn was_unlucky(&self, result: &Finish, retry: Option<Retry>) -> bool {
        (result.is_brittle || retry.is_some())
            && self.locked.may_depend_on_memory()
            && self.locked.is_settled_by_one_run()
            && !(self.session.stop.is_requested() || runs_built_program(&result.case.command))
            && Size::of(&result.case).tokens > MOST_TOKENS_OF_A_GOOD_RESULT
    }

    /// May take `result` back to an earlier state.
    pub fn reason_to_retry(&self, result: &mut Finish) -> Result<Option<Retry>, Error> {
        let flaky = self.hidden_rate(result)?.map(Retry::Flaky);
        Ok(flaky.or(result.was_misled.then_some(Retry::Misled)))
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
