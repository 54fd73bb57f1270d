//! What the engine does differently for each kind of goal: how it tries candidates, and how it confirms a result.

use std::sync::Arc;
use std::time::Duration;

use super::lock::{Guard, Locked};
use super::session::Session;
use super::{Error, Report};
use crate::case::Case;
use crate::oracle::{Oracle, Probe};
use crate::run::{HangLimit, RunOptions, Status, Tester, Tuning};
use crate::search::{PassStats, Start};

pub trait Method: Send + Sync {
    /// For one round, which starts at `case`. One that `is_retry` follows a result that did not hold.
    fn examiner<'a>(
        &'a self,
        session: &'a Session<'a>,
        locked: &Arc<Locked>,
        case: &Case,
        is_retry: bool,
    ) -> Result<Box<dyn Examiner + 'a>, Error>;

    /// Runs `case` under bash with no shortcut. `None` if that does not show the bug.
    fn confirm(
        &self,
        session: &Session<'_>,
        locked: &Locked,
        slot: usize,
        case: &Case,
        options: RunOptions<'_>,
    ) -> Result<Option<Shown>, Error>;

    /// Adds what only this method knows of `reduced`, which it has confirmed.
    fn complete(&self, _report: &mut Report, _reduced: &Case) {}
}

/// A plain run that shows the bug.
pub struct Shown {
    pub output: Vec<u8>,
    /// `None` if it was cut short.
    pub took: Option<Duration>,
}

/// The oracle of a round.
pub trait Examiner: Oracle {
    /// Those that have been used so far, for the report.
    fn shortcuts(&self) -> Vec<String>;

    /// Tells that a search begins at `case`.
    fn start_from(&self, _case: &Case) {}

    /// A state that shows the bug and that no search from `case` would reach. It need not be smaller yet.
    fn leap(&self, _case: &Case, _passes: &mut Vec<PassStats>) -> Option<Start> {
        None
    }

    /// Whether a fresh run, in a new process if `cold`, lacks the bug.
    fn misses(&self, _slot: usize, _probe: Probe<'_>, _cold: bool) -> bool {
        false
    }

    /// Whether candidates are kept from gaining warnings about sloppy code.
    fn guards_readability(&self) -> bool {
        true
    }
}

/// The bug shows in one run of the command, which the signature describes.
pub struct OneRun;

impl Method for OneRun {
    fn examiner<'a>(
        &'a self,
        session: &'a Session<'a>,
        locked: &Arc<Locked>,
        case: &Case,
        is_retry: bool,
    ) -> Result<Box<dyn Examiner + 'a>, Error> {
        Ok(Box::new(Tester::new(
            &session.pool,
            case,
            Arc::new(Guard(locked.clone())),
            tuning(session, locked, is_retry),
        )?))
    }

    fn confirm(
        &self,
        session: &Session<'_>,
        locked: &Locked,
        slot: usize,
        case: &Case,
        options: RunOptions<'_>,
    ) -> Result<Option<Shown>, Error> {
        let outcome = session.pool.run(slot, case, options)?;
        let took = (!matches!(outcome.status, Status::OverLimit(_))).then_some(outcome.elapsed);
        Ok(locked.judge().accepts(&(&outcome).into()).then_some(Shown { output: outcome.output, took }))
    }
}

pub fn tuning(session: &Session<'_>, locked: &Locked, is_retry: bool) -> Tuning {
    Tuning {
        // A flaky crash or a hang misleads the search without any shortcut's help.
        plain: session.goal.is_opaque() || (is_retry && locked.is_settled_by_one_run()),
        hang: session.goal.time_to_hang().map(|limit| HangLimit { limit, is_strict: is_retry }),
        rate: locked.rate(),
        captures_stack: locked.needs_capture(),
        address_space: session.address_limit(),
        baseline: locked.baseline,
        crash_output: locked.output.clone(),
        cancel: session.stop.clone(),
    }
}

impl Examiner for Tester<'_> {
    fn shortcuts(&self) -> Vec<String> {
        Tester::shortcuts(self)
    }

    fn start_from(&self, case: &Case) {
        Tester::start_from(self, case);
    }

    fn misses(&self, slot: usize, probe: Probe<'_>, cold: bool) -> bool {
        matches!(Tester::misses(self, slot, probe, cold), Ok(true))
    }

    fn guards_readability(&self) -> bool {
        Tester::guards_readability(self)
    }
}
