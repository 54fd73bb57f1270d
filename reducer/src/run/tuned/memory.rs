//! What earlier runs have taught: their verdicts, and how long the crash takes.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::case::Case;
use crate::oracle::{Trial, Verdict};

const MOST_CACHED_BYTES: usize = 32 << 20;

const RECENT_RUNS: usize = 6;
/// A candidate this much slower than the usual crash is not a step forward.
const SLOWDOWN: u32 = 2;
/// One slow run must not make every endless loop wait twice as long.
const OVER_SLOWEST: f32 = 1.5;
/// Room for a busy machine.
const SLACK: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Cache {
    /// With the number of errors that each can answer for.
    trials: FxHashMap<u64, (Trial, usize)>,
    bytes: usize,
}

impl Cache {
    pub fn key(case: &Case) -> u64 {
        let mut hasher = DefaultHasher::new();
        case.hash(&mut hasher);
        hasher.finish()
    }

    pub fn get(&self, key: u64, errors_wanted: usize) -> Option<Trial> {
        let (trial, errors) = self.trials.get(&key)?;
        (*errors >= errors_wanted).then(|| Trial { elapsed: Duration::ZERO, ..trial.clone() })
    }

    pub fn insert(&mut self, key: u64, trial: &Trial, errors: usize) {
        // Neither is a fact about the case.
        if matches!(trial.verdict, Verdict::Cancelled | Verdict::OverLimit) {
            return;
        }
        self.bytes += trial.output.len();
        if self.bytes > MOST_CACHED_BYTES {
            *self = Self::default();
        }
        self.trials.insert(key, (trial.clone(), errors));
    }
}

#[derive(Clone)]
pub struct Pace(VecDeque<Duration>);

impl Pace {
    pub fn starting_at(elapsed: Duration) -> Self {
        Self([elapsed].into())
    }

    pub fn record(&mut self, elapsed: Duration) {
        self.0.truncate(RECENT_RUNS - 1);
        self.0.push_front(elapsed);
    }

    pub fn timeout(&self) -> Duration {
        let mut recent = Vec::from(self.0.clone());
        recent.sort_unstable();
        (recent[recent.len() / 2] * SLOWDOWN).max(recent[recent.len() - 1].mul_f32(OVER_SLOWEST)) + SLACK
    }
}
