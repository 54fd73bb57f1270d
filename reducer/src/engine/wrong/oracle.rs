//! Runs a candidate under the reference, the command and the guards, and stops at the first that rules it out.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::Expectation;
use crate::case::Case;
use crate::crash::message_kind;
use crate::engine::Error;
use crate::engine::checks::errors_in;
use crate::engine::method::Examiner;
use crate::engine::session::Session;
use crate::oracle::{Oracle, Probe, Trial, Verdict, WRONG_ANSWER};
use crate::outcome::Answer;
use crate::run::{self, Cache, Outcome, Pool, Server, Status, WarmCheck, WarmRun};

pub struct Comparer<'a> {
    expectation: &'a Expectation,
    pool: &'a Pool,
    warnings: Option<WarmCheck<'a>>,
    reference: WarmRun<'a>,
    command: WarmRun<'a>,
    /// As in the expectation.
    guards: Vec<WarmRun<'a>>,
    cache: Mutex<Cache>,
}

impl<'a> Comparer<'a> {
    /// Takes shortcuts if it `may`, and if `case` shows the bug with them.
    pub fn new(session: &'a Session<'a>, expectation: &'a Expectation, case: &Case, may: bool) -> Result<Self, Error> {
        let Expectation { reference, expected, actual, guards, .. } = expectation;
        let pool = &session.pool;
        let warm = |line: &str, usual: Duration, server| {
            WarmRun::new(pool, &case.with_command(line), usual, may.then_some(server))
        };
        let usual = if session.goal.time_to_hang().is_some() { expected.elapsed } else { actual.elapsed };
        let comparer = Self {
            expectation,
            pool,
            warnings: guards
                .warnings
                .as_ref()
                .map(|(line, _)| WarmCheck::new(pool, &case.with_command(line)))
                .transpose()?,
            reference: warm(reference, expected.elapsed, Server::Check)?,
            command: warm(&case.command, usual, Server::Crash)?,
            guards: (guards.runs.iter())
                .map(|guard| warm(&guard.line, if guard.is_wrong { usual } else { guard.usual }, Server::Prefix))
                .collect::<Result<_, _>>()?,
            cache: Mutex::default(),
        };
        let probe = Probe { case, errors_wanted: 1, cancel: &session.stop };
        match !may || matches!(comparer.test(0, probe).verdict, Verdict::SameCrash | Verdict::Cancelled) {
            true => Ok(comparer),
            false => Self::new(session, expectation, case, false),
        }
    }

    /// With the run that settled it.
    fn verdict(&self, slot: usize, Probe { case, cancel, .. }: Probe<'_>) -> run::Result<(Verdict, Outcome)> {
        let (rules, give_up) = (self.expectation, &|| cancel.is_requested());
        let failure = |run: Outcome, is_invalid: bool| match run.status {
            Status::Stopped => Ok((Verdict::Cancelled, run)),
            _ if is_invalid => Ok((Verdict::Invalid, run)),
            Status::OverLimit(_) => Ok((Verdict::OverLimit, run)),
            _ => Ok((Verdict::Gone, run)),
        };
        // This costs a fraction of a build, and finds the compile errors too.
        if let Some((check, (_, tolerated))) = self.warnings.as_ref().zip(rules.guards.warnings.as_ref()) {
            let run = check.run(slot, case, give_up)?;
            if errors_in(&run).is_none_or(|errors| errors.iter().any(|it| !tolerated.contains(&message_kind(it)))) {
                return failure(run, true);
            }
        }
        // The candidate counts as one run.
        let also = |warm: &WarmRun<'_>| warm.run(slot, case, give_up).inspect(|_| self.pool.discount(1));
        let expected =
            if self.warnings.is_some() { also(&self.reference) } else { self.reference.run(slot, case, give_up) }?;
        if !rules.is_sound(&expected) {
            let is_invalid = rules.has_new_error(&expected);
            return failure(expected, is_invalid);
        }
        let mut actual = also(&self.command)?;
        if !rules.is_wrong(case, &expected, &actual) {
            let is_invalid = actual.output.lines().any(|line| rules.judge.is_new_error(line));
            return failure(actual, is_invalid);
        }
        let mut passed = Vec::new();
        for (guard, warm) in rules.guards.runs.iter().zip(&self.guards) {
            let run = also(warm)?;
            if !(if guard.is_wrong { rules.is_wrong(case, &expected, &run) } else { rules.agrees(&expected, &run) }) {
                return failure(run, false);
            }
            passed.push((warm, run));
        }
        for (warm, run) in passed
            .iter()
            .map(|(warm, run)| (*warm, run))
            .chain([(&self.reference, &expected), (&self.command, &actual)])
        {
            // A run that hangs would have ended as soon as the reference did.
            warm.learn(case, if matches!(run.status, Status::OverLimit(_)) { &expected } else { run });
        }
        if Answer::of(&actual).is_normal() {
            actual.output.extend(WRONG_ANSWER);
        }
        Ok((Verdict::SameCrash, actual))
    }
}

impl Examiner for Comparer<'_> {
    fn shortcuts(&self) -> Vec<String> {
        self.command.shortcuts()
    }
}

impl Oracle for Comparer<'_> {
    fn slots(&self) -> usize {
        self.pool.slots()
    }

    fn compares_values(&self) -> bool {
        true
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let (key, started) = (Cache::key(probe.case), Instant::now());
        let cache = || self.cache.lock().expect("no holder panics");
        if let Some(known) = cache().get(key, probe.errors_wanted) {
            return known;
        }
        // An error means that the candidate broke its sandbox.
        let (verdict, output) =
            self.verdict(slot, probe).map_or((Verdict::OverLimit, Vec::new()), |(verdict, run)| (verdict, run.output));
        let trial = Trial { verdict, output: output.into(), elapsed: started.elapsed() };
        cache().insert(key, &trial, usize::MAX);
        trial
    }
}
