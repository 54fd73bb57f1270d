//! Watches one run of a program, and makes at once the edits that the search would find one by one.

use std::collections::VecDeque;

use super::Size;
use super::first_runs::patience;
use super::lock::Locked;
use super::parallel::on_slots;
use super::session::Session;
use super::switches::{Switched, Switching};
use crate::case::Case;
use crate::command::toolchain::driver::may_have_failed;
use crate::command::toolchain::guards::with_flag;
use crate::oracle::{Oracle, Probe, Verdict};
use crate::passes::{Change, Watched};
use crate::run::RunOptions;
use crate::search::{PassStats, Start};

/// For each kind of finding.
const MOST_RUNS: u64 = 24;
/// A run is worth it for this share of the tokens. The search does the rest.
const LEAST_SHARE: usize = 40;
/// A smaller program has too few statements to make up for the further build.
const LEAST_TOKENS_TO_SWITCH: usize = 100;

struct Jump<'a> {
    session: &'a Session<'a>,
    oracle: &'a dyn Oracle,
    watched: Watched,
    start: &'a Case,
    taken: Vec<Change>,
    /// With all that is taken.
    best: Option<Start>,
    stats: PassStats,
}

/// A later state than `start` that shows the bug. It need not be smaller yet.
pub fn jump(
    session: &Session<'_>,
    locked: &Locked,
    oracle: &dyn Oracle,
    start: &Case,
    passes: &mut Vec<PassStats>,
) -> Option<Start> {
    // A hang has no end to wait for.
    let own = session.goal.time_to_hang().is_none().then_some(&*start.command);
    let line = with_flag(session.goal.reference().or(own)?, "-w")?;
    let watched = (!may_have_failed(&locked.output)).then(|| Watched::of(start))??;
    let mut stats = PassStats { name: "seen".into(), ..PassStats::default() };
    // The probes disturb a miscompile, and may disturb any bug.
    let probe = Probe { case: &watched.case, errors_wanted: 1, cancel: &session.stop };
    let may_switch = session.goal.reference().is_none() && Size::of(start).tokens >= LEAST_TOKENS_TO_SWITCH;
    let shown = may_switch.then(|| oracle.test(0, probe));
    let (switched, output) = match shown.filter(|trial| trial.verdict == Verdict::SameCrash) {
        Some(mut trial) => {
            let mut switching = Switching { watched: &watched, oracle, stop: &session.stop, stats: &mut stats };
            (switching.search(&mut trial), trial.output.to_vec())
        }
        None if locked.rate().is_some() => return None,
        None => {
            let timeout = Some(patience(locked.baseline));
            let options = RunOptions { timeout, cancel: Some(&session.stop), ..RunOptions::default() };
            (None, session.pool.run(0, &watched.case.with_command(line), options).ok()?.output)
        }
    };
    let findings = watched.findings(&output);
    let Switched { taken: switches, refused } =
        switched.unwrap_or(Switched { taken: findings.unused, refused: Vec::new() });
    let mut unused = Vec::from_iter(switches.into_iter().map(|switch| watched.change(switch).clone()));
    unused.sort_by_key(|change| change[0].range.start);
    let mut jump = Jump { session, oracle, watched, start, taken: Vec::new(), best: None, stats };
    jump.take_most(&unused);
    // What led up to the call goes only in the search, so a later jump would not look smaller.
    let may_call = session.goal.reference().is_some() && passes.iter().all(|pass| pass.name != jump.stats.name);
    if !(may_call && jump.take_one_of_each(&[findings.calls])) {
        jump.take_one_of_each(&findings.variables);
        jump.take_most(&findings.constants);
    }
    let tokens = |case| Size::of(case).tokens as i64;
    jump.stats.tokens_removed = jump.best.as_ref().map_or(0, |best| tokens(start) - tokens(&best.case));
    passes.push(jump.stats);
    Some(Start { needed: jump.watched.statements(&refused, &jump.taken), ..jump.best? })
}

impl Jump<'_> {
    /// Tries all `changes` together, then the halves of each part that fails.
    fn take_most(&mut self, changes: &[Change]) {
        let (mut parts, limit) = (VecDeque::from([changes]), self.stats.runs + MOST_RUNS);
        let least = (Size::of(self.start).tokens / LEAST_SHARE).max(1) as isize;
        while let Some(part) = parts.pop_front().filter(|_| self.stats.runs < limit) {
            let gain: isize = part.iter().map(|change| self.watched.gain(change)).sum();
            if gain >= least && !self.take_first(&[part]) && part.len() > 1 {
                parts.extend(<[_; 2]>::from(part.split_at(part.len() / 2)));
            }
        }
    }

    /// Returns whether any was taken.
    fn take_one_of_each(&mut self, choices: &[Vec<Change>]) -> bool {
        let (limit, before) = (self.stats.runs + MOST_RUNS, self.stats.successes);
        for changes in choices {
            let singles = Vec::from_iter(changes.chunks(1));
            singles.chunks(self.oracle.slots()).any(|some| self.stats.runs >= limit || self.take_first(some));
        }
        self.stats.successes > before
    }

    /// Tries `parts` side by side. Returns whether one was taken.
    fn take_first(&mut self, parts: &[&[Change]]) -> bool {
        let Self { session, oracle, watched, start, taken, best, .. } = &*self;
        let trials = on_slots(oracle.slots(), parts, |slot, part| {
            let case = watched.changed(start, taken.iter().chain(*part))?;
            let is_new = case != *best.as_ref().map_or(*start, |best| &best.case) && !session.stop.is_requested();
            is_new.then(|| (oracle.test(slot, Probe { case: &case, errors_wanted: 1, cancel: &session.stop }), case))
        });
        for (trial, _) in trials.iter().flatten() {
            self.stats.runs += 1;
            self.stats.seconds += trial.elapsed.as_secs_f64();
        }
        let mut tried = parts.iter().zip(trials).filter_map(|(part, tried)| Some((part, tried?)));
        let Some((part, (trial, case))) = tried.find(|(_, (trial, _))| trial.verdict == Verdict::SameCrash) else {
            return false;
        };
        self.taken.extend_from_slice(part);
        self.stats.successes += 1;
        self.best = Some(Start::new(&case, &trial.output));
        true
    }
}
