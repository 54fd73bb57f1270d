//! A script whose two arrays differ. Any two different arrays would fail its check, so the search has to keep their
//! values, and only a leap gives it others.

mod leap;
mod values;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::first_runs::patience;
use super::lock::Locked;
use super::method::{Examiner, Method, Shown, tuning};
use super::session::Session;
use super::{Error, Report};
use crate::case::{Case, File};
use crate::crash::{Observation, Signature, has_mismatch};
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};
use crate::passes::replay::arrays::{Order, Values, record, watched};
use crate::run::{Criterion, Outcome, RunOptions, Server, Tester, WarmRun};
use crate::search::{PassStats, Start};
use leap::Leap;
use values::{are_kept, is_telling};

struct Mismatch {
    /// Those of the original, and then those after each leap.
    known: Mutex<Vec<Values>>,
    /// The figures that each confirmed case prints, as patterns.
    confirmed: Mutex<Vec<(Vec<File>, Vec<String>)>>,
}

/// The method for `case`, if `locked` is a mismatch whose arrays Pith can see. Otherwise its figures have to stay.
pub fn method(session: &Session<'_>, locked: &Locked, case: &Case) -> Option<Box<dyn Method>> {
    if !locked.judge().signature().is_mismatch() || !locked.is_settled_by_one_run() {
        return None;
    }
    let values_of = |case: &Case| {
        let outcome = session.run_until_cancelled(&watched(case, Order::Values)?).ok()?;
        Some(record(&outcome.output)?.values)
    };
    let original = values_of(case)?;
    if !is_telling(&original) {
        session.note("One array has only round numbers, so the result may get them in another way than the original.");
    }
    // An earlier reduction may have leapt.
    let earlier = session.earlier.as_ref().and_then(|earlier| values_of(&earlier.case(case)));
    let earlier = earlier.filter(|earlier| earlier.rules == original.rules);
    let known = Mutex::new([original].into_iter().chain(earlier).collect());
    Some(Box::new(Mismatch { known, confirmed: Mutex::default() }))
}

impl Mismatch {
    fn known(&self) -> std::sync::MutexGuard<'_, Vec<Values>> {
        self.known.lock().expect("no holder panics")
    }

    /// Each of the known values shows the bug, so a case may have any.
    fn is_shown_in(&self, output: &[u8]) -> bool {
        record(output).is_some_and(|record| self.known().iter().any(|known| are_kept(known, &record.values)))
    }
}

impl Method for Mismatch {
    fn examiner<'a>(
        &'a self,
        session: &'a Session<'a>,
        locked: &Arc<Locked>,
        case: &Case,
        is_retry: bool,
    ) -> Result<Box<dyn Examiner + 'a>, Error> {
        let (pool, case) = (&session.pool, watched(case, Order::Values).expect("the command runs a script"));
        let tester =
            Tester::new(pool, &case, Arc::new(AnyMismatch(locked.clone())), tuning(session, locked, is_retry))?;
        let time = patience(locked.baseline);
        let warm = WarmRun::new(pool, &case, time, (!is_retry).then_some(Server::Check))?;
        let is_sound = warm.run(0, &case, &|| session.stop.is_requested()).is_ok_and(|it| self.is_shown_in(&it.output));
        let runner = if is_sound { warm } else { WarmRun::new(pool, &case, time, None)? };
        Ok(Box::new(Watcher { mismatch: self, session, tester, runner, time, has_leapt: false.into() }))
    }

    fn confirm(
        &self,
        session: &Session<'_>,
        _: &Locked,
        slot: usize,
        case: &Case,
        options: RunOptions<'_>,
    ) -> Result<Option<Shown>, Error> {
        let Some(watched) = watched(case, Order::Values) else { return Ok(None) };
        let seen = session.pool.run(slot, &watched, options)?;
        if !self.is_shown_in(&seen.output) {
            return Ok(None);
        }
        let plain = session.pool.run(slot, case, options)?;
        // A signature has only the figures that all its runs share.
        let patterns = |runs: &[Observation<'_>]| {
            Signature::read_all(runs, case).pop().filter(Signature::is_mismatch).map(|it| it.patterns)
        };
        let Some(figures) = patterns(&[(&plain).into()]) else { return Ok(None) };
        if patterns(&[(&seen).into()]).as_ref() != Some(&figures) {
            return Ok(None);
        }
        self.confirmed.lock().expect("no holder panics").push((case.files.clone(), figures));
        Ok(Some(Shown { output: plain.output, took: Some(plain.elapsed) }))
    }

    fn complete(&self, report: &mut Report, reduced: &Case) {
        let confirmed = self.confirmed.lock().expect("no holder panics");
        if let Some((_, figures)) = confirmed.iter().rfind(|(files, _)| *files == reduced.files) {
            report.signature.patterns.clone_from(figures);
        }
    }
}

/// What the tester looks for. The values are looked at later, since a leap changes them.
struct AnyMismatch(Arc<Locked>);

impl Criterion for AnyMismatch {
    fn is_same_crash(&self, outcome: &Outcome) -> bool {
        has_mismatch(&outcome.output) && record(&outcome.output).is_some()
    }

    fn is_new_error(&self, line: &[u8]) -> bool {
        self.0.judge().is_new_error(line)
    }

    fn lacks_stack(&self) -> bool {
        false
    }

    fn with_stack_of(&self, _: &[Outcome]) -> Option<Arc<dyn Criterion>> {
        None
    }
}

struct Watcher<'a> {
    mismatch: &'a Mismatch,
    session: &'a Session<'a>,
    tester: Tester<'a>,
    /// For the runs of a leap, which take longer than the tester would wait.
    runner: WarmRun<'a>,
    time: std::time::Duration,
    has_leapt: AtomicBool,
}

impl Oracle for Watcher<'_> {
    fn slots(&self) -> usize {
        self.tester.slots()
    }

    fn prepare(&self, slot: usize, cancel: &Cancel) {
        self.tester.prepare(slot, cancel);
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let case = watched(probe.case, Order::Values);
        let trial = self.tester.test(slot, Probe { case: case.as_ref().unwrap_or(probe.case), ..probe });
        let has_other_values = trial.verdict == Verdict::SameCrash && !self.mismatch.is_shown_in(&trial.output);
        if has_other_values { Trial { verdict: Verdict::Gone, ..trial } } else { trial }
    }

    fn compares_values(&self) -> bool {
        true
    }
}

impl Examiner for Watcher<'_> {
    fn shortcuts(&self) -> Vec<String> {
        self.tester.shortcuts()
    }

    fn start_from(&self, case: &Case) {
        watched(case, Order::Values).iter().for_each(|case| self.tester.start_from(case));
    }

    fn leap(&self, start: &Case, passes: &mut Vec<PassStats>) -> Option<Start> {
        let (session, original) = (self.session, &self.mismatch.known()[0].clone());
        let leap = Leap { session, runner: &self.runner, original, time_for_ends: self.time, runs: 0.into() };
        let (case, values) = leap.from(start, !self.has_leapt.swap(true, Ordering::Relaxed), passes)?;
        // Watching each expression can change what a compiler makes of it.
        let output = self.runner.run(0, &watched(&case, Order::Values)?, &|| session.stop.is_requested()).ok()?.output;
        are_kept(&values, &record(&output)?.values).then(|| {
            self.mismatch.known().push(values);
            self.start_from(&case);
            Start::new(&case, &output)
        })
    }
}
