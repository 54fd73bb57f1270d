//! One search, from a crashing case to a smaller, verified one.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::checks::WithChecks;
use super::command::Shrinker;
use super::history::History;
use super::jump::jump;
use super::leftovers::without_needless_files;
use super::lock::{Locked, unstable};
use super::method::Examiner;
use super::parallel::finish;
use super::repair::first_accepted;
use super::replay::first_that_fails;
use super::rounds::Rounds;
use super::session::Session;
use super::validity::Review;
use super::verify::Verifier;
use super::{Ending, Error, Phase, Size, Validity};
use crate::case::Case;
use crate::command::toolchain::python;
use crate::crash::Rate;
use crate::oracle::{Oracle, Probe, Trial, Verdict};
use crate::search::{PassStats, Start, search};

const MOST_CONFIRMATIONS: usize = 3;
const LEAST_TOKENS_FOR_ANOTHER_JUMP: usize = 100;
/// A new search tries again all that has failed, so a jump must be worth that.
const MOST_PERCENT_AFTER_JUMP: usize = 92;

pub struct Finish {
    /// Showed the crash under the user's own command.
    pub case: Case,
    pub output: Vec<u8>,
    /// The short command.
    pub command: String,
    pub ending: Ending,
    pub validity: Option<Validity>,
    /// Why `case` is an earlier state than the one that the search ended on, or is not to be trusted.
    pub doubt: Option<Doubt>,
    /// The crash was lost to edits that change no meaning.
    pub is_brittle: bool,
    /// Candidates ran several times only so that a steady crash would not drift into a flaky one.
    pub kept_steady: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// The plain command rejected what the search ended on.
    Misled,
    /// That crashes far less often than the first runs did. This is the rate to go on with.
    Flaky(Rate),
}

impl Doubt {
    pub fn announce(self, session: &Session<'_>, locked: &Locked) {
        session.note(match self {
            Self::Flaky(rate) => return locked.learn_rate(session, rate),
            Self::Misled if session.goal.time_to_hang().is_some() => {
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

/// What a search ended on, before the plain command has seen it.
struct Searched {
    best: Case,
    /// The states before it, the newest first.
    earlier: Vec<Case>,
    is_brittle: bool,
}

pub struct Round<'a> {
    pub session: &'a Session<'a>,
    pub locked: &'a Locked,
    pub examiner: Box<dyn Examiner + 'a>,
    /// The size of an earlier result. The user hears only of smaller states.
    pub to_beat: usize,
    /// See `search`.
    pub order: u64,
}

impl<'a> Round<'a> {
    pub fn new(session: &'a Session<'a>, locked: &'a Arc<Locked>, case: &Case, is_retry: bool) -> Result<Self, Error> {
        let examiner = locked.method.examiner(session, locked, case, is_retry)?;
        Ok(Self { session, locked, examiner, to_beat: usize::MAX, order: 0 })
    }

    fn oracle(&self) -> &dyn Oracle {
        &*self.examiner
    }

    /// `output` is what `start` printed when it crashed.
    pub fn run(&self, rounds: &mut Rounds<'a>, start: &Case, output: &[u8]) -> Result<Finish, Error> {
        let (session, began) = (self.session, Instant::now());
        let empty = self.crashing_without_input(start);
        let needs_no_input = empty.is_some();
        if needs_no_input && !start.names_reducible_file() {
            return Err(start.not_read());
        }
        let mut searched = match empty {
            Some(best) => Searched { best, earlier: vec![start.clone()], is_brittle: false },
            None => self.search(rounds, start, output),
        };
        let spot_checks = rounds.spot_checks;
        if !spot_checks.accept(&searched.best) {
            session.note("A result had another fault than the original, so Pith went back to a state that does not.");
            let earlier = searched.earlier.iter().find(|case| spot_checks.accept(case));
            searched = self.search_again(rounds, earlier.unwrap_or(start));
        }
        let validity = loop {
            let repair = |check| {
                spot_checks.see_all();
                let oracle = WithChecks { tester: self.oracle(), checks: vec![check], spot_checks };
                first_accepted(&searched.best, &oracle, began.elapsed() / 4)
            };
            match rounds.validator.review(&searched.best, &searched.earlier, &repair)? {
                Review::Stands(validity) => break validity,
                Review::GoBack(case) => searched = self.search_again(rounds, &case),
            }
        };
        let Searched { best, earlier, is_brittle } = searched;
        let best = without_needless_files(best, |case| !session.stop.is_requested() && self.crashes_plainly(0, case));

        // The plain run is slow, so it has the last slot while the others shrink the command.
        let slots = session.pool.slots();
        let (plain, command, ending) = std::thread::scope(|scope| {
            let plain = scope.spawn(|| self.confirm(slots - 1, &best));
            let free_slots = || if plain.is_finished() { slots } else { slots - 1 };
            let Rounds { validator, passes, .. } = &mut *rounds;
            let holds = |slot, case: &Case| {
                self.crashes_plainly(slot, case) && validator.still_accepts(slot, case, validity.as_ref())
            };
            let command = self.short_command(&best, &free_slots, &holds, passes);
            let ending = session.ending();
            (finish(plain), command, ending)
        });
        let mut result = Finish {
            case: best,
            output: Vec::new(),
            command,
            ending,
            validity,
            doubt: None,
            is_brittle,
            kept_steady: false,
        };
        let mut earlier = &earlier[..];
        if let Some(output) = plain? {
            result.output = output;
            if needs_no_input {
                session.note("It crashes on an empty file too: the command is the repro.");
                result.ending = Ending::CrashesWithoutInput;
            }
        } else {
            (result.case, result.output) = self.newest_confirmed(&mut earlier, start, output)?;
            (result.command, result.doubt) = (result.case.command.clone(), Some(Doubt::Misled));
        }
        result.doubt = self.hidden_rate(&mut result, earlier)?.map(Doubt::Flaky).or(result.doubt);
        if result.doubt.is_some() && !rounds.validator.still_accepts(0, &result.case, result.validity.as_ref()) {
            result.validity = Some(Validity::NotChecked { remedy: "reduce the result once more".into() });
        }
        Ok(result)
    }

    fn search_again(&self, rounds: &mut Rounds<'a>, case: &Case) -> Searched {
        self.examiner.start_from(case);
        let printed = self.oracle().test(0, Probe { case, errors_wanted: 1, cancel: &self.session.stop });
        self.search(rounds, case, &printed.output)
    }

    fn search(&self, rounds: &mut Rounds<'a>, start: &Case, output: &[u8]) -> Searched {
        let (session, tokens) = (self.session, Size::of(start).tokens);
        self.advance(Phase::Reducing, tokens);
        self.examiner.start_from(start);
        let history = Mutex::new(History::new(start, tokens));
        let checks = rounds.validator.check.iter().cloned().collect();
        let oracle = WithChecks { tester: self.oracle(), checks, spot_checks: rounds.spot_checks };
        let improved = |case: &Case, tokens| {
            history.lock().expect("no holder panics").record(case, tokens);
            if tokens < self.to_beat {
                session.checkpoints.offer(case, tokens);
            }
            self.advance(Phase::Reducing, tokens);
        };
        let search_from = |start: Start, passes: &mut Vec<PassStats>| {
            let mut outcome = search(&start, self.order, &oracle, &session.stop, &improved);
            passes.append(&mut outcome.passes);
            outcome
        };
        let (passes, size) = (&mut rounds.passes, |case: &Case| Size::of(case).tokens);
        let replays = std::mem::take(&mut rounds.replays);
        let first = first_that_fails(&replays, (start, output), &oracle, &session.stop, passes)
            .inspect(|replay| improved(&replay.case, size(&replay.case)))
            .inspect(|_| oracle.spot_checks.see_few())
            .or_else(|| self.examiner.leap(start, passes))
            .or_else(|| jump(session, self.locked, &oracle, start, passes));
        let mut outcome = search_from(first.unwrap_or_else(|| Start::new(start, output)), passes);
        while size(&outcome.best) > LEAST_TOKENS_FOR_ANOTHER_JUMP
            && let Some(next) = jump(session, self.locked, &oracle, &outcome.best, passes)
            && size(&next.case) * 100 <= size(&outcome.best) * MOST_PERCENT_AFTER_JUMP
        {
            outcome = search_from(next, passes);
        }
        while let Some(next) = self.examiner.leap(&outcome.best, passes)
            && let other = search_from(next, passes)
            && size(&other.best) < size(&outcome.best)
        {
            outcome = other;
        }
        let earlier = history.into_inner().expect("no holder panics").newest_first().collect();
        Searched { best: outcome.best, earlier, is_brittle: outcome.is_brittle }
    }

    /// Takes it, and those that are newer, out of `states`. The oldest is `start`, which printed `output`.
    fn newest_confirmed(&self, states: &mut &[Case], start: &Case, output: &[u8]) -> Result<(Case, Vec<u8>), Error> {
        while let Some(case) = states.split_off_first() {
            if let Some(output) = self.confirm(0, case)? {
                return Ok((case.clone(), output));
            }
        }
        Err(if self.locked.rate().is_some() {
            unstable(output)
        } else {
            super::diagnose::vanished(&self.session.pool, start)
        })
    }

    fn advance(&self, phase: Phase, tokens: usize) {
        self.session.advance(phase, tokens.min(self.to_beat));
    }

    /// `holds` has the last word on a command.
    fn short_command(
        &self,
        case: &Case,
        free_slots: &dyn Fn() -> usize,
        holds: Holds<'_>,
        passes: &mut Vec<PassStats>,
    ) -> String {
        let (session, tokens) = (self.session, Size::of(case).tokens);
        if session.goal.is_opaque() || session.stop.is_requested() {
            return case.command.clone();
        }
        self.advance(Phase::ShrinkingCommand, tokens);
        while free_slots() == 0 {
            std::thread::sleep(Duration::from_millis(1));
        }
        let mut shrink = |oracle: &dyn Oracle| {
            let (command, stats) = Shrinker::shrink(case, oracle, free_slots, &session.stop);
            passes.push(stats);
            self.advance(Phase::Verifying, tokens);
            command
        };
        // Python starts anew for each command, so shortcuts would save nothing. They can also hide what a flag does
        // for a driver.
        let quick = python::script_step(&case.command).is_none().then(|| shrink(self.oracle()));
        let is_sound = |command: &String| {
            *command == case.command || (!session.stop.is_requested() && holds(0, &case.with_command(command)))
        };
        quick.filter(is_sound).unwrap_or_else(|| shrink(&Plainly(session.pool.slots(), holds)))
    }

    /// Under bash with no shortcut. A command that cannot be run does not crash.
    pub fn crashes_plainly(&self, slot: usize, case: &Case) -> bool {
        let case = self.session.without_extras(case);
        let verifier = Verifier::new(self.session, self.locked, &case);
        matches!(verifier.confirm(slot), Ok(Some(_))) && verifier.has_same_stack(slot) == Ok(true)
    }

    fn crashing_without_input(&self, case: &Case) -> Option<Case> {
        if case.has_kept_lines() {
            return None;
        }
        let empty = case.emptied();
        let trial = self.oracle().test(0, Probe { case: &empty, errors_wanted: 1, cancel: &self.session.stop });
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
}

type Holds<'a> = &'a (dyn Fn(usize, &Case) -> bool + Sync);

/// Tests commands with no shortcut, on so many slots.
struct Plainly<'a>(usize, Holds<'a>);

impl Oracle for Plainly<'_> {
    fn slots(&self) -> usize {
        self.0
    }

    fn test(&self, slot: usize, probe: Probe<'_>) -> Trial {
        let started = Instant::now();
        let verdict = if self.1(slot, probe.case) { Verdict::SameCrash } else { Verdict::Gone };
        Trial { verdict, output: [].into(), elapsed: started.elapsed() }
    }
}
