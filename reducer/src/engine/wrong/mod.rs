//! Wrong results: the first runs of a command and its reference, and the plain runs that verify a result.

mod difference;
mod guards;
mod oracle;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bstr::ByteSlice;

use super::diagnose::diagnose;
use super::first_runs::patience;
use super::lock::Locked;
use super::method::{Examiner, Method, Shown};
use super::parallel::on_slots;
use super::session::{Session, stopped_early};
use super::{Comparison, Error, ErrorKind, Report};
use crate::case::{Case, File};
use crate::command::toolchain::guards::unoptimized;
use crate::crash::{Kind, Observation, Signature, error_kind};
use crate::goal::Judge;
use crate::outcome::Answer;
use crate::run::{Limit, Outcome, RunOptions, Status};
use difference::Difference;
use guards::Adopted;
pub use guards::SLOWDOWN;
use oracle::Comparer;

/// What it takes to be the user's wrong result.
struct Expectation {
    reference: String,
    /// For how the command itself ends.
    judge: Judge,
    difference: Difference,
    /// The kinds of error that the reference prints on the original.
    tolerated: Vec<String>,
    /// The first runs.
    expected: Outcome,
    actual: Outcome,
    guards: Adopted,
    confirmed: Mutex<Vec<(Vec<File>, Comparison)>>,
}

pub fn lock(session: &Session<'_>, case: &Case, reference: &str) -> Result<Locked, Error> {
    let expectation = Expectation::new(session, case, reference)?;
    Ok(Locked::on(expectation.judge.clone(), &expectation.actual.clone(), Box::new(expectation)))
}

impl Method for Expectation {
    fn examiner<'a>(
        &'a self,
        session: &'a Session<'a>,
        _: &Arc<Locked>,
        case: &Case,
        is_retry: bool,
    ) -> Result<Box<dyn Examiner + 'a>, Error> {
        Ok(Box::new(Comparer::new(session, self, case, !is_retry)?))
    }

    fn confirm(
        &self,
        session: &Session<'_>,
        _: &Locked,
        slot: usize,
        case: &Case,
        _: RunOptions<'_>,
    ) -> Result<Option<Shown>, Error> {
        let run = |case: &Case, timeout| {
            let options = RunOptions { timeout: Some(timeout), splits_stdout: true, ..RunOptions::default() };
            session.pool.run(slot, case, options)
        };
        let expected = run(&case.with_command(&self.reference), patience(self.expected.elapsed))?;
        let actual = run(case, self.time_for_command(session))?;
        if !self.is_sound(&expected) || !self.is_wrong(case, &expected, &actual) {
            return Ok(None);
        }
        let comparison = Comparison {
            reference: self.reference.clone(),
            expected: Answer::of(&expected),
            actual: Answer::of(&actual),
        };
        self.confirmed.lock().expect("no holder panics").push((case.files.clone(), comparison));
        Ok(Some(Shown { output: [actual.read_back.unwrap_or_default(), actual.output].concat(), took: None }))
    }

    fn complete(&self, report: &mut Report, reduced: &Case) {
        let confirmed = self.confirmed.lock().expect("no holder panics");
        let last = confirmed.iter().rfind(|(files, _)| *files == reduced.files);
        report.comparison = last.map(|(_, comparison)| comparison.clone());
        report.validity = self.guards.validity.clone().or(report.validity.take());
    }
}

impl Expectation {
    fn new(session: &Session<'_>, case: &Case, reference: &str) -> Result<Self, Error> {
        let right = case.with_command(reference);
        let runs = [(&right, None), (case, session.goal.time_to_hang()), (&right, None)];
        let runs = on_slots(session.pool.slots(), &runs, |slot, (case, limit)| run(session, slot, case, *limit));
        let [expected, actual, again]: [Outcome; 3] =
            runs.into_iter().collect::<Result<Vec<_>, _>>()?.try_into().expect("there is a run for each");
        if !has_answered(&right, &expected) {
            return Err(failed_reference(session, &right, &expected));
        }
        if Answer::of(&expected) != Answer::of(&again) {
            let remedy = "Give its random numbers a seed, and print no times or addresses to standard output.";
            let error = Error::new(ErrorKind::Unstable, "The reference differs from itself between runs.", remedy);
            return Err(error.with_output(first_difference(&expected, &again).as_bytes()));
        }
        check_command(session, case, &expected, &actual)?;
        let judge = super::lock::compile(Signature::differing(reference, &[Observation::from(&actual)], case))?;
        let difference = Difference::between(&Answer::of(&expected), &Answer::of(&actual));
        if let Some(gap) = difference.as_rounding() {
            session.note(format!("The results differ by only {gap:.0e}. That may be rounding, and no bug."));
        }
        let tolerated = expected.output.lines().filter_map(error_kind).collect();
        let (reference, (guards, confirmed)) = (reference.to_owned(), Default::default());
        let unguarded = Self { reference, judge, difference, tolerated, expected, actual, guards, confirmed };
        Ok(Self { guards: guards::adopt(session, case, &unguarded)?, ..unguarded })
    }

    fn time_for_command(&self, session: &Session<'_>) -> Duration {
        session.goal.time_to_hang().unwrap_or(patience(self.actual.elapsed))
    }

    /// Whether a run that should give the right answer has got to give one.
    fn is_sound(&self, run: &Outcome) -> bool {
        Answer::of(run).is_normal() && !self.has_new_error(run) && !crate::crash::has_report(&run.output)
    }

    fn has_new_error(&self, run: &Outcome) -> bool {
        run.output.lines().filter_map(error_kind).any(|kind| !self.tolerated.contains(&kind))
    }

    fn is_wrong(&self, case: &Case, expected: &Outcome, actual: &Outcome) -> bool {
        let (run, original) = (Observation::from(actual), Observation::from(&self.actual));
        // A compiler that crashes gives another answer too, but that is another bug.
        let crashes = |run| !Signature::read_all(&[run], case).is_empty();
        let answer = Answer::of(actual);
        self.judge.accepts(&run)
            && (run.timed_out || answer.is_normal() == Answer::of(&self.actual).is_normal())
            && (!crashes(run) || crashes(original))
            && self.difference.shows_in(&Answer::of(expected), &answer)
    }
}

/// The command without optimization, if it succeeds that way. With optimization it failed after `usual`.
pub fn reference_for(session: &Session<'_>, case: &Case, usual: Duration) -> Option<String> {
    let line = unoptimized(&case.command)?;
    let unoptimized = run(session, 0, &case.with_command(&line), Some(patience(usual))).ok()?;
    unoptimized.status.is_success().then_some(line)
}

/// A run on the original, which the time limit does not cut short.
fn run(session: &Session<'_>, slot: usize, case: &Case, timeout: Option<Duration>) -> Result<Outcome, Error> {
    let give_up = || session.is_cancelled();
    let options = RunOptions { timeout, give_up: Some(&give_up), splits_stdout: true, ..RunOptions::default() };
    let outcome = session.pool.run(slot, case, options)?;
    if outcome.status == Status::Stopped { Err(stopped_early()) } else { Ok(outcome) }
}

/// A program may answer with its exit status, so only an error beside that tells of a failure.
fn has_answered(case: &Case, run: &Outcome) -> bool {
    let has_error = run.output.lines().any(|line| error_kind(line).is_some());
    let has_crashed = !Signature::read_all(&[run.into()], case).is_empty();
    run.status.is_success() || (Answer::of(run).is_normal() && !has_error && !has_crashed)
}

fn failed_reference(session: &Session<'_>, reference: &Case, run: &Outcome) -> Error {
    let error = diagnose(session, reference, run);
    let cause = "The reference fails, so it gives no answer to compare with.";
    match error.kind {
        ErrorKind::NoCrash | ErrorKind::CompileError => {
            let remedy =
                "Give one that runs to its end. To reduce this failure, give it as the command, with no reference.";
            Error::bad_input(cause, remedy).with_output(&run.output).about("reference")
        }
        _ => Error { cause: format!("{cause} {}", error.cause), ..error },
    }
}

fn check_command(session: &Session<'_>, case: &Case, expected: &Outcome, actual: &Outcome) -> Result<(), Error> {
    let is_about_source = |line: &[u8]| {
        let names = case.files.iter().filter_map(|file| file.path.file_name());
        error_kind(line).is_some() && names.into_iter().any(|name| line.contains_str(format!("{}:", name.display())))
    };
    let crash = Signature::read_all(&[actual.into()], case).pop();
    let (hangs, status) = (actual.status == Status::OverLimit(Limit::Time), Answer::of(actual).status);
    if let Some(crash) = crash.filter(|crash| !matches!(crash.kind, Kind::Signal | Kind::Assertion) && !hangs) {
        let cause = format!("The command crashes, and needs no reference for that: {}", crash.title);
        Err(Error::bad_input(cause, "Leave out --reference.").about("reference"))
    } else if session.goal.time_to_hang().is_some() && !hangs {
        let cause = format!("The command does not hang: it ended after {:.1} s.", actual.elapsed.as_secs_f64());
        Err(Error::new(ErrorKind::NoCrash, cause, "Leave out --hang."))
    } else if session.goal.time_to_hang().is_none() && (Answer::TIMED_OUT..128).contains(&status)
        || (status != 0 && actual.output.lines().any(is_about_source))
    {
        Err(diagnose(session, case, actual))
    } else if Answer::of(expected) == Answer::of(actual) {
        let cause = "The command agrees with the reference: its exit status and its standard output are the same.";
        let remedy = "Check that both build and run the program: make does so only after a clean, or with -B. \
 If the difference is on standard error, add 2>&1 to both.";
        Err(Error::new(ErrorKind::NoCrash, cause, remedy))
    } else {
        Ok(())
    }
}

fn first_difference(one: &Outcome, other: &Outcome) -> String {
    let (one, other) = (Answer::of(one), Answer::of(other));
    match one.output.lines().zip(other.output.lines()).find(|(a, b)| a != b) {
        Some((a, b)) => format!("once: {a}\nthen: {b}"),
        None => format!("once: {}\nthen: {}", one.ending(), other.ending()),
    }
}
