//! How long recent runs took. A compiler rejects most candidates long before it would crash, and
//! the cheaper a failure is, the more a bold edit pays.

use std::time::Duration;

use crate::oracle::{Trial, Verdict};

const WEIGHT_OF_LATEST: f32 = 0.15;
/// A lower cost would make batches so risky that the extra runs took longer than they save.
const CHEAPEST_FAILURE: f32 = 0.15;
/// The same where a success takes a noticeable time, next to which Pith's own work is nothing.
const CHEAPEST_BESIDE_SLOW_SUCCESS: f32 = 0.03;

const NOTICEABLE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Costs {
    success: Option<Duration>,
    failure: Option<Duration>,
}

impl Costs {
    pub fn note(&mut self, trial: &Trial) {
        let mean = if trial.verdict == Verdict::SameCrash { &mut self.success } else { &mut self.failure };
        if trial.verdict != Verdict::Cancelled && !trial.elapsed.is_zero() {
            let earlier = mean.unwrap_or(trial.elapsed);
            *mean = Some(earlier.mul_f32(1.0 - WEIGHT_OF_LATEST) + trial.elapsed.mul_f32(WEIGHT_OF_LATEST));
        }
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
