//! The bug is that the command gives another answer than a reference command does.

use std::time::Duration;

use super::{Goal, output_checks};
use crate::case::Case;
use crate::command::shell::quote;
use crate::crash::{Observation, Signature};
use crate::outcome::Answer;

/// A signature tells only how the command itself ends. `engine::wrong` compares the answers.
pub struct Wrong {
    pub reference: String,
    /// The wrong answer is that the command is still running after this long.
    pub hang: Option<Duration>,
}

impl Goal for Wrong {
    fn read(&self, runs: &[Observation<'_>], case: &Case) -> Vec<Signature> {
        vec![Signature::differing(&self.reference, runs, case)]
    }

    fn ends_like_the_bug(&self, run: &Observation<'_>) -> bool {
        run.timed_out == self.hang.is_some()
    }

    fn script_checks(&self, signature: &Signature) -> Vec<String> {
        let abnormal = Answer::TIMED_OUT;
        let ending = match (self.hang, signature.signal) {
            (Some(_), _) => super::hang::TIMED_OUT.into(),
            (None, Some(signal)) => format!("[ $status -eq {} ]", 128 + signal),
            (None, None) => format!("[ $status -lt {abnormal} ]"),
        };
        let run = |line: &str| format!(r#"TMPDIR=$scratch bash -c {line} </dev/null 2>/dev/null"#);
        let reference = run(&quote(&self.reference));
        let comparisons = [
            format!(r#"{{ afresh; {reference} >"$scratch/expected"; right=$?; [ $right -lt {abnormal} ]; }}"#),
            format!(
                r#"{{ afresh; [ $status -ne $right ] || ! {} | cmp -s - "$scratch/expected"; }}"#,
                run(r#""$command""#)
            ),
        ];
        [ending].into_iter().chain(output_checks(signature)).chain(comparisons).collect()
    }

    fn time_to_hang(&self) -> Option<Duration> {
        self.hang
    }

    fn reference(&self) -> Option<&str> {
        Some(&self.reference)
    }

    fn is_opaque(&self) -> bool {
        true
    }
}
