//! The bug is that the user's script exits 0, as for C-Reduce and C-Vise.

use super::Goal;
use crate::case::Case;
use crate::crash::{Observation, Signature};
use crate::outcome::Outcome;

pub struct Test;

impl Goal for Test {
    fn read(&self, _: &[Observation<'_>], _: &Case) -> Vec<Signature> {
        vec![Signature::testing()]
    }

    fn ends_like_the_bug(&self, run: &Observation<'_>) -> bool {
        run.succeeded
    }

    fn why_absent(&self, _: &Outcome) -> Option<(String, &'static str)> {
        Some((
            "The test does not exit 0 on the original files.".into(),
            "It runs in a folder that holds only copies of those files. Use absolute paths in it for anything else.",
        ))
    }

    fn script_checks(&self, _: &Signature) -> Vec<String> {
        vec!["[ $status -eq 0 ]".into()]
    }

    fn needs_whole_output(&self) -> bool {
        true
    }

    fn is_opaque(&self) -> bool {
        true
    }

    fn minds_errors(&self) -> bool {
        false
    }
}
