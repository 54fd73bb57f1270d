//! How long recent runs took. A compiler rejects most candidates long before it would crash, and
//! the cheaper a failure is, the more a bold edit pays.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::oracle::{Trial, Verdict};
use crate::passes::chances::between;

const WEIGHT_OF_LATEST: f32 = 0.15;
const WEIGHT_WITHIN_PASS: f32 = 0.3;
/// A lower cost would make batches so risky that the extra runs took longer than they save.
const CHEAPEST_FAILURE: f32 = 0.15;
/// The same where a success takes a noticeable time, next to which Pith's own work is nothing.
const CHEAPEST_BESIDE_SLOW_SUCCESS: f32 = 0.03;

const HIGH: Duration = Duration::from_millis(100);
const NOTICEABLE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Costs {
    success: Option<Duration>,
    failure: Option<Duration>,
    /// As shares of a success. Some passes mostly fail with an error, and others only at the end of a run.
    failure_by_pass: FxHashMap<&'static str, f32>,
}

impl Costs {
    pub fn note(&mut self, pass: &'static str, trial: &Trial) {
        if trial.verdict == Verdict::Cancelled || trial.elapsed.is_zero() {
            return;
        }
        let mean = if trial.verdict == Verdict::SameCrash { &mut self.success } else { &mut self.failure };
        let earlier = mean.unwrap_or(trial.elapsed);
        *mean = Some(earlier.mul_f32(1.0 - WEIGHT_OF_LATEST) + trial.elapsed.mul_f32(WEIGHT_OF_LATEST));
        if trial.verdict != Verdict::SameCrash {
            let share = between(self.of_failure_in(pass), self.share_of_success(trial), WEIGHT_WITHIN_PASS);
            self.failure_by_pass.insert(pass, share.max(CHEAPEST_BESIDE_SLOW_SUCCESS));
        }
    }

    /// Whether a run takes so long that Pith's own work is nothing beside it.
    pub fn are_high(&self) -> bool {
        self.success.is_some_and(|run| run > HIGH)
    }

    /// As `of_failure`, for an edit of `pass` alone.
    pub fn of_failure_in(&self, pass: &str) -> f32 {
        self.failure_by_pass.get(pass).copied().filter(|_| self.are_high()).unwrap_or_else(|| self.of_failure())
    }

    pub fn is_slow(&self, trial: &Trial) -> bool {
        trial.elapsed > NOTICEABLE && self.success.is_some_and(|usual| trial.elapsed > 2 * usual)
    }

    pub fn of_success(&self) -> Option<Duration> {
        self.success
    }

    /// The time of `trial` next to that of a success, at most 1.
    pub fn share_of_success(&self, trial: &Trial) -> f32 {
        self.success.map_or(1.0, |usual| trial.elapsed.div_duration_f32(usual).min(1.0))
    }

    /// As a share of the cost of a success.
    pub fn of_failure(&self) -> f32 {
        let ratio = self.failure.zip(self.success).map(|(failure, success)| failure.div_duration_f32(success));
        let is_slow = self.success.is_some_and(|success| success > NOTICEABLE);
        ratio.map_or(1.0, |ratio| {
            ratio.clamp(if is_slow { CHEAPEST_BESIDE_SLOW_SUCCESS } else { CHEAPEST_FAILURE }, 1.0)
        })
    }
}
