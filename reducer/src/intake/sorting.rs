//! One run of each of many commands, to learn which bug each shows.

use std::path::PathBuf;
use std::time::Duration;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::discover::Located;
use crate::case::Case;
use crate::crash::{Facts, Group, Kind, Landmarks, Observation, Signature, error_message};
use crate::engine::parallel::on_slots;
use crate::engine::session::{Session, stopped_early};
use crate::oracle::Cancel;
use crate::outcome::Answer;
use crate::run::{Outcome, RunOptions, Status};
use crate::{Error, Options};

const REFUSES_TRACER: &str = "LeakSanitizer does not work under ptrace";
const REASON_CHARS: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Crash(Box<Crash>),
    Fine,
    TimedOut,
    /// With the first error.
    Failed(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crash {
    /// That of its [`Group`].
    pub key: String,
    pub kind: Kind,
    pub title: String,
    pub facts: Facts,
    /// The tool found fault with the input before it crashed.
    pub follows_errors: bool,
}

pub struct Look {
    pub finding: Finding,
    /// Every file that the run read, the compiler too. `None` where the kernel does not let Pith watch.
    pub read: Option<Vec<PathBuf>>,
}

pub struct Sorter<'a> {
    session: Session<'a>,
    run_options: RunOptions<'a>,
}

impl<'a> Sorter<'a> {
    /// Of `options`, `jobs`, `devices` and `no_gpu` count.
    pub fn start(options: &'a Options, timeout: Duration, cancel: &'a Cancel) -> Result<Self, Error> {
        let no_case = Case { command: String::new(), workdir: PathBuf::new(), files: Vec::new() };
        let run_options = RunOptions { timeout: Some(timeout), cancel: Some(cancel), ..RunOptions::default() };
        Ok(Self { session: Session::start(&no_case, None, options, cancel, &|_| {})?, run_options })
    }

    /// `work(slot, item)` for each item, side by side. The results keep the items' order.
    pub fn each<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(usize, &T) -> R + Sync) -> Vec<R> {
        on_slots(self.session.pool.slots(), items, work)
    }

    /// Runs a case that is not settled, among the files around it.
    pub fn look(&self, slot: usize, located: &Located) -> Result<Look, Error> {
        let (case, pool) = (&located.case, &self.session.pool);
        let (outcome, opened) = pool.run_traced(slot, &self.lean(case), Some(&located.root), self.run_options)?;
        let Some(opened) = opened else {
            return Ok(Look {
                finding: self.run(slot, &located.with_inputs(&located.guessed_inputs())?.case)?,
                read: None,
            });
        };
        let inputs = located.inputs(Some(&opened));
        let whole = || Ok(located.with_inputs(&inputs)?.case);
        let finding = match outcome.output.contains_str(REFUSES_TRACER) {
            true => self.run(slot, &whole()?)?,
            false => self.read(slot, &outcome, case, &whole)?,
        };
        Ok(Look { finding, read: Some(inputs.into_iter().map(|input| input.path).collect()) })
    }

    /// Runs a case that holds all its files.
    pub fn run(&self, slot: usize, case: &Case) -> Result<Finding, Error> {
        let outcome = self.session.pool.run(slot, &self.lean(case), self.run_options)?;
        self.read(slot, &outcome, case, &|| Ok(case.clone()))
    }

    fn lean(&self, case: &Case) -> Case {
        self.session.without_extras(&case.with_stack_of_undefined_behaviour())
    }

    /// `whole` gives `case` with all its files.
    fn read(
        &self,
        slot: usize,
        outcome: &Outcome,
        case: &Case,
        whole: &dyn Fn() -> Result<Case, Error>,
    ) -> Result<Finding, Error> {
        let run = Observation::from(finished(outcome)?);
        if run.timed_out {
            return Ok(Finding::TimedOut);
        }
        let Some(mut signature) = Signature::read_all(&[run], case).into_iter().next() else {
            return Ok(if run.succeeded { Finding::Fine } else { Finding::Failed(reason(outcome)) });
        };
        // All bare segmentation faults look alike, so such a crash takes a second run that captures its stack.
        if signature.needs_stack && signature.stack.is_none() {
            let options = RunOptions { captures_stack: true, ..self.run_options };
            let again = self.session.pool.run(slot, &self.lean(&whole()?), options)?;
            signature = signature.with_stack(Landmarks::shared_by(&[finished(&again)?.into()], true));
        }
        let key = Group::of(&signature, &case.command, &case.command).key;
        let Signature { kind, title, facts, errors, .. } = signature;
        let facts = *facts.unwrap_or_default();
        Ok(Finding::Crash(Box::new(Crash { key, kind, title, facts, follows_errors: !errors.is_empty() })))
    }
}

fn finished(outcome: &Outcome) -> Result<&Outcome, Error> {
    if outcome.status == Status::Stopped { Err(stopped_early()) } else { Ok(outcome) }
}

fn reason(outcome: &Outcome) -> String {
    if let Status::OverLimit(limit) = outcome.status {
        return format!("ran past the limit on {limit}");
    }
    let lines = || outcome.output.trim().lines();
    let said = lines().find_map(error_message).or(lines().next_back());
    said.map_or_else(|| Answer::of(outcome).ending(), |line| line.chars().take(REASON_CHARS).collect())
}
