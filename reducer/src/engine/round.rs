//! One search, from a verified case to a smaller verified case.

use std::sync::{Arc, Mutex};

use bstr::ByteSlice;

use super::command::Shrinker;
use super::history::History;
use super::lock::{Guard, Locked};
use super::parallel::on_slots;
use super::session::Session;
use super::{Ending, Error, Phase, Size};
use crate::case::{Case, Role};
use crate::oracle::{Oracle, Probe, Verdict};
use crate::run::{RunOptions, Tester, Tuning};
use crate::search::{PassStats, search};

/// Files that showed the crash under the user's command and under `command`, with no shortcut.
pub struct Verified {
    pub case: Case,
    pub command: String,
    pub output: Vec<u8>,
}

pub struct Finish {
    pub verified: Verified,
    pub ending: Ending,
    /// The plain command rejected what the search ended on.
    pub was_misled: bool,
}

pub struct Round<'a> {
    session: &'a Session<'a>,
    locked: &'a Locked,
    tester: Tester<'a>,
}

impl<'a> Round<'a> {
    pub fn new(
        session: &'a Session<'a>,
        locked: &'a Arc<Locked>,
        case: &Case,
        plain: bool,
    ) -> Result<Self, Error> {
        let valid_with = session.options.valid_with.clone();
        let tuning = Tuning {
            plain,
            valid_with,
            baseline: locked.baseline,
            crash_output: locked.output.clone(),
            cancel: session.stop.clone(),
        };
        Ok(Self {
            session,
            locked,
            tester: Tester::new(&session.pool, case, Arc::new(Guard(locked.clone())), tuning)?,
        })
    }

    pub fn shortcuts(&self) -> Vec<String> {
        self.tester.shortcuts()
    }

    pub fn run(&self, start: Verified, passes: &mut Vec<PassStats>) -> Result<Finish, Error> {
        let session = self.session;
        let tokens = Size::of(&start.case).tokens;
        session.advance(Phase::Reducing, tokens);
        let history = Mutex::new(History::new(tokens));
        let empty = self.crashing_without_input(&start.case);
        let needs_no_input = empty.is_some();
        let best = empty.unwrap_or_else(|| {
            let outcome = search(
                &start.case,
                &start.output,
                &self.tester,
                &session.stop,
                &|case, tokens| {
                    history
                        .lock()
                        .expect("no holder panics")
                        .record(case, tokens);
                    session.advance(Phase::Reducing, tokens);
                },
            );
            passes.extend(outcome.passes);
            outcome.best
        });

        let tokens = Size::of(&best).tokens;
        session.advance(Phase::ShrinkingCommand, tokens);
        let (command, stats) = Shrinker::shrink(&best, &self.tester, &session.stop);
        passes.push(stats);
        let ending = session.ending();
        session.advance(Phase::Verifying, tokens);
        if best == start.case && command == start.command {
            return Ok(Finish {
                verified: start,
                ending,
                was_misled: false,
            });
        }
        if let Some(verified) = self.verify(best, command)? {
            if needs_no_input {
                session.note("It crashes on an empty file too: the command is the repro.");
            }
            let ending = if needs_no_input {
                Ending::CrashesWithoutInput
            } else {
                ending
            };
            return Ok(Finish {
                verified,
                ending,
                was_misled: false,
            });
        }
        let mut earlier = history
            .into_inner()
            .expect("no holder panics")
            .newest_first();
        let verified =
            earlier.find_map(|case| self.verify(case, start.case.command.clone()).transpose());
        Ok(Finish {
            verified: verified.transpose()?.unwrap_or(start),
            ending,
            was_misled: true,
        })
    }

    fn crashing_without_input(&self, case: &Case) -> Option<Case> {
        if case
            .reducible()
            .any(|file| file.bytes.contains_str("pith:keep"))
        {
            return None;
        }
        let mut empty = case.clone();
        for file in empty
            .files
            .iter_mut()
            .filter(|file| file.role == Role::Reduce)
        {
            file.bytes = [].into();
        }
        let trial = self.tester.test(
            0,
            Probe {
                case: &empty,
                errors_wanted: 1,
                cancel: &self.session.stop,
            },
        );
        (trial.verdict == Verdict::SameCrash).then_some(empty)
    }

    /// Runs both commands plainly. If only the short one fails, the user's own is kept.
    fn verify(&self, case: Case, command: String) -> Result<Option<Verified>, Error> {
        let pool = &self.session.pool;
        let mut lines = vec![case.command.as_str(), &command];
        lines.dedup();
        let outcomes = on_slots(pool.slots(), &lines, |slot, line| {
            pool.run(slot, &case.with_command(*line), RunOptions::default())
        });
        let mut outcomes = outcomes.into_iter().collect::<Result<Vec<_>, _>>()?;
        let held: Vec<_> = outcomes
            .iter()
            .map(|outcome| self.locked.judge().accepts(&outcome.into()))
            .collect();
        let command = if held.contains(&false) {
            case.command.clone()
        } else {
            command
        };
        Ok(held[0].then(|| Verified {
            case,
            command,
            output: outcomes.swap_remove(0).output,
        }))
    }

    /// A second compiler that rejects the original would reject every candidate.
    pub fn check_validity(&self, case: &Case) -> Result<(), Error> {
        let Some(line) = &self.session.options.valid_with else {
            return Ok(());
        };
        let outcome = self
            .session
            .run_until_cancelled(0, &case.with_command(line))?;
        if outcome.status.is_success() || self.session.stop.is_requested() {
            return Ok(());
        }
        let remedy = "Give a command that accepts the original, with the file's name and the flags that it needs.";
        Err(
            Error::bad_input("The --valid-with command fails on the original.", remedy)
                .with_output(&outcome.output),
        )
    }
}
