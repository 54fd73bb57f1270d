//! The first runs, which settle what "the same crash" means.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::diagnose::diagnose;
use super::parallel::on_slots;
use super::session::Session;
use super::{Error, ErrorKind};
use crate::case::Case;
use crate::crash::{Judge, Landmarks, Observation, Signature};
use crate::run::{self, Outcome, Status};

/// Enough to see which details of a crash are chance, and they run side by side.
const FIRST_RUNS: usize = 2;

pub struct Locked {
    first: Judge,
    /// With a stack that only the tuned path can capture.
    sharpened: OnceLock<Judge>,
    /// What the command printed on the original.
    pub output: Vec<u8>,
    pub baseline: Duration,
}

impl Locked {
    pub fn new(session: &Session<'_>, case: &Case) -> Result<Self, Error> {
        let quick = session.without_extras(case);
        let outcomes =
            on_slots(session.pool.slots(), &[(); FIRST_RUNS], |slot, ()| session.run_until_cancelled(slot, &quick));
        let mut outcomes = outcomes.into_iter().collect::<Result<Vec<_>, _>>()?;
        if outcomes.iter().any(|outcome| outcome.status == Status::Stopped) {
            let cause = "Stopped before the crash was confirmed.";
            return Err(Error::new(ErrorKind::Cancelled, cause, "Let the command run to its end once."));
        }
        let runs: Vec<Observation<'_>> = outcomes.iter().map(Observation::from).collect();
        let signature = match &session.options.match_regex {
            Some(regex) => Signature::matching(regex, &runs),
            None => match Signature::read(&runs, case) {
                Some(signature) => signature,
                None if Signature::read(&runs[1..], case).is_some() => {
                    return Err(unstable(&outcomes[1].output));
                }
                None => return Err(diagnose(&session.pool, case, &outcomes[0])),
            },
        };
        let first = compile(signature)?;
        match runs.iter().filter(|run| first.accepts(run)).count() {
            FIRST_RUNS => {}
            0 if session.options.match_regex.is_some() => {
                return Err(unmatched(session, case, &outcomes[0]));
            }
            _ => return Err(unstable(&outcomes[0].output)),
        }
        let Outcome { output, elapsed, .. } = outcomes.swap_remove(0);
        Ok(Self { first, sharpened: OnceLock::new(), output, baseline: elapsed })
    }

    pub fn judge(&self) -> &Judge {
        self.sharpened.get().unwrap_or(&self.first)
    }
}

/// The lock as the tester sees it.
pub struct Guard(pub Arc<Locked>);

impl run::Judge for Guard {
    fn is_same_crash(&self, outcome: &Outcome) -> bool {
        self.0.judge().shows_crash(&outcome.into())
    }

    fn is_new_error(&self, line: &[u8]) -> bool {
        self.0.judge().is_new_error(line)
    }

    fn with_stack_of(&self, runs: &[Outcome]) -> Option<Arc<dyn run::Judge>> {
        let signature = Some(self.0.first.signature()).filter(|first| first.needs_stack && first.stack.is_none())?;
        let runs: Vec<_> = runs.iter().map(Observation::from).collect();
        let stack = Landmarks::shared_by(&runs, true)?;
        let judge = Judge::new(signature.clone().with_stack(Some(stack))).ok()?;
        self.0.sharpened.get_or_init(|| judge);
        Some(Arc::new(Self(self.0.clone())))
    }
}

pub fn compile(signature: Signature) -> Result<Judge, Error> {
    Judge::new(signature).map_err(|error| {
        Error::bad_input(
            format!("The regular expression cannot be used: {error}"),
            "Put a backslash before each of ()[]{}*+?.| that stands for itself.",
        )
    })
}

pub fn unstable(output: &[u8]) -> Error {
    let cause = "The command does not crash in the same way on every run.";
    let remedy = "If every run prints some part of the crash, keep that with `pith reduce --match REGEX`.";
    Error::new(ErrorKind::Unstable, cause, remedy).with_output(output)
}

fn unmatched(session: &Session<'_>, case: &Case, outcome: &Outcome) -> Error {
    let error = diagnose(&session.pool, case, outcome);
    if !matches!(error.kind, ErrorKind::NoCrash | ErrorKind::CompileError) {
        return error;
    }
    let cause = "The command's output does not match the regular expression.";
    Error::new(ErrorKind::NoCrash, cause, "Correct it, or leave it out.").with_output(&outcome.output)
}
