//! Finds the statements that a bug does without, by switching them off in a program that is built only once.

use std::collections::VecDeque;
use std::slice;
use std::time::Instant;

use rustc_hash::FxHashSet;

use super::parallel::on_slots;
use crate::oracle::{Cancel, Oracle, Probe, Trial, Verdict};
use crate::passes::{Switch, Watched};
use crate::search::{PassStats, trace};

/// All runs together get the time of this many builds.
const BUILDS: u32 = 5;
/// A run must be this many times faster than a build. Otherwise the search, with its many kinds of edit, does better.
const LEAST_SPEED_UP: u32 = 3;
/// What was needed may no longer be, once its users are gone.
const ROUNDS: usize = 2;

pub struct Switching<'a> {
    pub watched: &'a Watched,
    pub oracle: &'a dyn Oracle,
    pub stop: &'a Cancel,
    pub stats: &'a mut PassStats,
}

pub struct Switched {
    /// The bug shows with all of these together.
    pub taken: Vec<Switch>,
    /// Each of these loses it.
    pub refused: Vec<Switch>,
}

impl Switching<'_> {
    /// `first` is the run that built the watched program and showed the bug, and becomes the last one that did.
    /// `None` if runs are not much cheaper than builds.
    pub fn search(&mut self, first: &mut Trial) -> Option<Switched> {
        let (began, slots, stop) = (Instant::now(), self.oracle.slots(), self.stop);
        let has_time = || began.elapsed() < first.elapsed * BUILDS && !stop.is_requested();
        let (mut taken, mut refused, mut best) = (Vec::new(), Vec::new(), first.clone());
        for _ in 0..ROUNDS {
            let mut pending = VecDeque::from(self.watched.findings(&best.output).used);
            while !pending.is_empty() && has_time() {
                let some = Vec::from_iter(pending.drain(..slots.min(pending.len())).map(|switch| vec![switch]));
                let trials = self.test(&taken, &some);
                // Each slot links once.
                let is_settled = self.stats.runs > slots as u64 && taken.len() <= slots;
                if is_settled && trials.iter().all(|trial| trial.elapsed * LEAST_SPEED_UP > first.elapsed) {
                    return None;
                }
                let (mut held, lost): (Vec<_>, Vec<_>) =
                    some.concat().into_iter().zip(trials).partition(|(_, it)| shows_bug(it));
                refused.extend(lost.into_iter().map(|(switch, _)| switch));
                // A condition can only give one truth.
                held.dedup_by_key(|(switch, _)| switch.probe);
                let (held, trials): (Vec<_>, Vec<_>) = held.into_iter().unzip();
                let Some(alone) = trials.into_iter().next() else { continue };
                let together = (held.len() > 1).then(|| self.test(&taken, slice::from_ref(&held)).remove(0));
                let count;
                (count, best) = together.filter(shows_bug).map_or((1, alone), |trial| (held.len(), trial));
                taken.extend(&held[..count]);
                held[count..].iter().rev().for_each(|switch| pending.push_front(*switch));
                let reached = FxHashSet::from_iter(self.watched.findings(&best.output).used);
                pending.retain(|switch| reached.contains(switch));
            }
        }
        // Even a condition that always went one way may be the access that faults.
        let mut unused = self.watched.findings(&best.output).unused;
        unused.retain(|switch| taken.iter().all(|other| other.probe != switch.probe));
        let mut parts = vec![&unused[..]];
        while let Some(part) = parts.pop().filter(|_| !stop.is_requested()) {
            if shows_bug(&self.test(&taken, &[part.into()])[0]) {
                taken.extend(part);
            } else if part.len() > 1 {
                parts.extend(<[_; 2]>::from(part.split_at(part.len() / 2)));
            }
        }
        *first = best;
        Some(Switched { taken, refused })
    }

    fn test(&mut self, taken: &[Switch], choices: &[Vec<Switch>]) -> Vec<Trial> {
        let Self { watched, oracle, stop, .. } = *self;
        let trials = on_slots(oracle.slots(), choices, |slot, more| {
            let case = &watched.with_switches(taken.iter().chain(more).copied());
            oracle.test(slot, Probe { case, errors_wanted: 1, cancel: stop })
        });
        for (trial, more) in trials.iter().zip(choices) {
            trace::note_other("switches", format!("{more:?}").as_bytes(), &Trial { output: [].into(), ..*trial });
            self.stats.runs += 1;
            self.stats.seconds += trial.elapsed.as_secs_f64();
        }
        trials
    }
}

fn shows_bug(trial: &Trial) -> bool {
    trial.verdict == Verdict::SameCrash
}
