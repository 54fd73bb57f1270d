//! One search, from a crashing case to a smaller, verified one.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::command::Shrinker;
use super::history::History;
use super::lock::{Guard, Locked, unstable};
use super::parallel::finish;
use super::session::Session;
use super::verify::Verifier;
use super::{Ending, Error, Phase, Size};
use crate::case::Case;
use crate::oracle::{Oracle, Probe, Trial, Verdict};
use crate::run::{Hang, Tester, Tuning};
use crate::search::{PassStats, search};

const MOST_CONFIRMATIONS: usize = 3;

pub struct Finish {
    /// Showed the crash under the user's own command.
    pub case: Case,
    pub output: Vec<u8>,
    /// The short command.
    pub command: String,
    pub ending: Ending,
    /// The plain command rejected what the search ended on.
    pub was_misled: bool,
    /// The crash was lost to edits that change no meaning.
    pub is_brittle: bool,
    /// States that the search went through before, the newest first.
    pub earlier: Vec<Case>,
}

pub struct Round<'a> {
    pub session: &'a Session<'a>,
    pub locked: &'a Locked,
    pub tester: Tester<'a>,
    /// The size of an earlier result. The user hears only of smaller states.
    pub to_beat: usize,
    /// See `search`.
    pub order: u64,
}

impl<'a> Round<'a> {
    pub fn new(session: &'a Session<'a>, locked: &'a Arc<Locked>, case: &Case, is_retry: bool) -> Result<Self, Error> {
        let valid_with = session.options.valid_with.clone();
        let tuning = Tuning {
            // A flaky crash or a hang misleads the search without any shortcut's help.
            plain: session.options.test || (is_retry && locked.is_settled_by_one_run()),
            hang: session.options.hang.map(|limit| Hang { limit, is_strict: is_retry }),
            rate: locked.rate(),
            captures_stack: locked.needs_capture(),
            valid_with,
            baseline: locked.baseline,
            crash_output: locked.output.clone(),
            cancel: session.stop.clone(),
        };
        let tester = Tester::new(&session.pool, case, Arc::new(Guard(locked.clone())), tuning)?;
        Ok(Self { session, locked, tester, to_beat: usize::MAX, order: 0 })
    }

    /// `output` is what `start` printed when it crashed.
    pub fn run(&self, start: &Case, output: &[u8], passes: &mut Vec<PassStats>) -> Result<Finish, Error> {
        let session = self.session;
        let tokens = Size::of(start).tokens;
        self.advance(Phase::Reducing, tokens);
        let history = Mutex::new(History::new(start, tokens));
        let empty = self.crashing_without_input(start);
        let needs_no_input = empty.is_some();
        if needs_no_input && !start.names_reducible_file() {
            return Err(start.not_read());
        }
        let mut is_brittle = false;
        let best = empty.unwrap_or_else(|| {
            let outcome = search(start, output, self.order, &self.tester, &session.stop, &|case, tokens| {
                history.lock().expect("no holder panics").record(case, tokens);
                if tokens < self.to_beat {
                    session.checkpoints.offer(case, tokens);
                }
                self.advance(Phase::Reducing, tokens);
            });
            is_brittle = outcome.is_brittle;
            passes.extend(outcome.passes);
            outcome.best
        });

        // The plain run is slow, so it has the last slot while the others shrink the command.
        let slots = session.pool.slots();
        let (plain, command, ending) = std::thread::scope(|scope| {
            let plain = scope.spawn(|| self.confirm(slots - 1, &best));
            let free_slots = || {
                if plain.is_finished() { slots } else { slots - 1 }
            };
            let command = self.short_command(&best, &free_slots, passes);
            let ending = session.ending();
            (finish(plain), command, ending)
        });
        let mut earlier = history.into_inner().expect("no holder panics").newest_first();
        if let Some(output) = plain? {
            if needs_no_input {
                session.note("It crashes on an empty file too: the command is the repro.");
            }
            let ending = if needs_no_input { Ending::CrashesWithoutInput } else { ending };
            let earlier = earlier.collect();
            return Ok(Finish { case: best, command, output, ending, was_misled: false, is_brittle, earlier });
        }
        while let Some(case) = earlier.next() {
            if let Some(output) = self.confirm(0, &case)? {
                let (command, earlier) = (case.command.clone(), earlier.collect());
                return Ok(Finish { case, command, output, ending, was_misled: true, is_brittle, earlier });
            }
        }
        Err(if self.locked.rate().is_some() {
            unstable(output)
        } else {
            super::diagnose::vanished(&session.pool, start)
        })
    }

    fn advance(&self, phase: Phase, tokens: usize) {
        self.session.advance(phase, tokens.min(self.to_beat));
    }

    fn short_command(&self, case: &Case, free_slots: &dyn Fn() -> usize, passes: &mut Vec<PassStats>) -> String {
        let (session, tokens) = (self.session, Size::of(case).tokens);
        if session.options.test {
            return case.command.clone();
        }
        self.advance(Phase::ShrinkingCommand, tokens);
        while free_slots() == 0 {
            std::thread::sleep(Duration::from_millis(1));
        }
        let (command, stats) = Shrinker::shrink(case, &self.tester, free_slots, &session.stop);
        passes.push(stats);
        self.advance(Phase::Verifying, tokens);
        let plain = Plainly(self);
        if command == case.command || plain.holds(0, &case.with_command(&command)) {
            return command;
        }
        // Shortcuts can hide what a flag does for the driver.
        let (command, stats) = Shrinker::shrink(case, &plain, free_slots, &session.stop);
        passes.push(stats);
        command
    }

    fn crashing_without_input(&self, case: &Case) -> Option<Case> {
        if case.has_kept_lines() {
            return None;
        }
        let empty = case.emptied();
        let trial = self.tester.test(0, Probe { case: &empty, errors_wanted: 1, cancel: &self.session.stop });
        (trial.verdict == Verdict::SameCrash).then_some(empty)
    }

    /// What `case` prints under bash with no shortcut, if that shows the crash.
    pub fn confirm(&self, slot: usize, case: &Case) -> Result<Option<Vec<u8>>, Error> {
        let verifier = Verifier::new(self.session, self.locked, case);
        // After a stray write, a crash now and then shows in a neighbouring function.
        for _ in 0..if self.locked.is_settled_by_one_run() { MOST_CONFIRMATIONS } else { 1 } {
            if let Some(output) = verifier.confirm(slot)?
                && verifier.has_same_stack(slot)?
            {
                return Ok(Some(output));
            }
        }
        Ok(None)
    }

    /// A second compiler that rejects the original would reject every candidate. A script that reads the user's
    /// own files, and not their copies, would accept every one.
    pub fn check_validity(&self, case: &Case) -> Result<(), Error> {
        let Some(line) = &self.session.options.valid_with else {
            return Ok(());
        };
        let (session, case) = (self.session, case.with_command(line));
        let outcome = session.run_until_cancelled(0, &case)?;
        if !(outcome.status.is_success() || session.stop.is_requested()) {
            let remedy = "Give a command that accepts the original, with the file's name and the flags that it needs.";
            return Err(Error::bad_input("The --valid-with command fails on the original.", remedy)
                .with_output(&outcome.output));
        }
        let nonsense = case.filled_with(b"#error nonsense\n)\n");
        if !case.names_reducible_file() && session.run_until_cancelled(0, &nonsense)?.status.is_success() {
            return Err(Error::bad_input(
                "The --valid-with command accepts nonsense too, so it does not check the files to reduce.",
                "It runs on copies of them. Have it read them by relative paths, or give them to it as arguments.",
            ));
        }
        Ok(())
    }
}

/// Tests commands under bash with no shortcut.
struct Plainly<'a>(&'a Round<'a>);

impl Plainly<'_> {
    /// A command that cannot be run does not hold.
    fn holds(&self, slot: usize, case: &Case) -> bool {
        let Round { session, locked, .. } = self.0;
        matches!(Verifier::new(session, locked, &session.without_extras(case)).confirm(slot), Ok(Some(_)))
    }
}

impl Oracle for Plainly<'_> {
    fn slots(&self) -> usize {
        self.0.session.pool.slots()
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let started = Instant::now();
        let verdict = if self.holds(slot, probe.case) { Verdict::SameCrash } else { Verdict::Gone };
        Trial { verdict, output: [].into(), elapsed: started.elapsed() }
    }
}
