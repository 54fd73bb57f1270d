//! The bug is that the command is still running after some time.

use std::time::Duration;

use super::{Goal, output_checks};
use crate::case::Case;
use crate::crash::{Observation, Signature};
use crate::outcome::Outcome;

/// `timeout` exits with the second status if it had to kill the command.
pub const TIMED_OUT: &str = "{ [ $status -eq 124 ] || [ $status -eq 137 ]; }";

pub struct Hang(pub Duration);

impl Goal for Hang {
    fn read(&self, runs: &[Observation<'_>], case: &Case) -> Vec<Signature> {
        vec![Signature::hanging(self.0, runs, case)]
    }

    fn ends_like_the_bug(&self, run: &Observation<'_>) -> bool {
        run.timed_out
    }

    fn why_absent(&self, outcome: &Outcome) -> Option<(String, &'static str)> {
        let cause = format!("The command does not hang: it ended after {:.1} s.", outcome.elapsed.as_secs_f64());
        Some((cause, "Leave out --hang if it crashes. If it is only slow, give a shorter time."))
    }

    fn script_checks(&self, signature: &Signature) -> Vec<String> {
        [TIMED_OUT.into()].into_iter().chain(output_checks(signature)).collect()
    }

    fn time_to_hang(&self) -> Option<Duration> {
        Some(self.0)
    }
}
