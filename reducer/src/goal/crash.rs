//! The bug is a crash that Pith recognises by itself.

use super::{Goal, output_checks};
use crate::case::Case;
use crate::crash::{Observation, Signature};

pub struct Crash;

impl Goal for Crash {
    fn read(&self, runs: &[Observation<'_>], case: &Case) -> Vec<Signature> {
        Signature::read_all(runs, case)
    }

    fn is_shown_by(&self, run: &Observation<'_>, case: &Case) -> bool {
        self.ends_like_the_bug(run) && !self.read(&[*run], case).is_empty()
    }

    fn script_checks(&self, signature: &Signature) -> Vec<String> {
        let status = signature.signal.map(|signal| format!("[ $status -eq {} ]", 128 + signal));
        status.into_iter().chain(output_checks(signature)).collect()
    }
}
