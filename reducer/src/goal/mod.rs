//! What counts as the bug. Each kind of goal says how the engine knows it and how `repro.sh` does, side by side.

mod crash;
mod hang;
mod judge;
mod matching;
mod test;
mod wrong;

use std::time::Duration;

use regex::bytes::Regex;

pub use judge::Judge;

use crate::case::Case;
use crate::command::shell::quote;
use crate::crash::{Kind, Observation, Signature};
use crate::outcome::Outcome;

/// What the user says about the bug. At most one is set, but a hang may have a reference.
#[derive(Clone, Copy, Default)]
pub struct Wish<'a> {
    pub match_regex: Option<&'a str>,
    pub hang: Option<Duration>,
    pub test: bool,
    pub reference: Option<&'a str>,
}

pub fn of(wish: Wish<'_>) -> Box<dyn Goal> {
    match wish {
        Wish { test: true, .. } => Box::new(test::Test),
        Wish { reference: Some(line), hang, .. } => Box::new(wrong::Wrong { reference: line.into(), hang }),
        Wish { hang: Some(limit), .. } => Box::new(hang::Hang(limit)),
        Wish { match_regex: Some(regex), .. } => Box::new(matching::Matching(regex.into())),
        _ => Box::new(crash::Crash),
    }
}

/// The goal that `signature` was read for. `hang` is the limit of a hang, which its signature does not hold.
pub fn of_signature(signature: &Signature, hang: Option<Duration>) -> Box<dyn Goal> {
    let Signature { kind, patterns, reference, .. } = signature;
    of(Wish {
        match_regex: patterns.first().filter(|_| *kind == Kind::Match).map(String::as_str),
        hang: (*kind == Kind::Hang).then(|| hang.unwrap_or(Duration::MAX)),
        test: *kind == Kind::Test,
        reference: reference.as_deref(),
    })
}

pub trait Goal: Send + Sync {
    /// The distinct bugs of the first of `runs`, which all show one, less what the others do not repeat.
    fn read(&self, runs: &[Observation<'_>], case: &Case) -> Vec<Signature>;

    fn is_shown_by(&self, run: &Observation<'_>, case: &Case) -> bool {
        let judge = self.read(&[*run], case).pop().and_then(|signature| Judge::new(signature).ok());
        judge.is_some_and(|judge| judge.shows_crash(run))
    }

    /// Whatever it printed.
    fn ends_like_the_bug(&self, run: &Observation<'_>) -> bool {
        !run.timed_out
    }

    /// One of a signature's patterns.
    fn compile(&self, pattern: &str) -> Result<Regex, regex::Error> {
        crate::crash::compile_pattern(pattern)
    }

    /// The cause and the remedy, for a command that ran well enough and did not show the bug.
    fn why_absent(&self, _outcome: &Outcome) -> Option<(String, &'static str)> {
        None
    }

    /// Shell conditions that hold after a run which shows the bug. It has left `$status`, and `$log` with its output.
    /// With a reference, `afresh` restores the files.
    fn script_checks(&self, signature: &Signature) -> Vec<String>;

    /// How long a run must last to show the bug, if the bug is that it does not end.
    fn time_to_hang(&self) -> Option<Duration> {
        None
    }

    /// The command that gives the right answer, if one run of the user's own cannot show the bug.
    fn reference(&self) -> Option<&str> {
        None
    }

    /// The user's own check reads the output, so none of it may be left out to save time.
    fn needs_whole_output(&self) -> bool {
        false
    }

    /// The bug is not in one step that Pith could single out, so the command stays as it is.
    fn is_opaque(&self) -> bool {
        false
    }

    /// Whether an error that the original lacked rules a candidate out.
    fn minds_errors(&self) -> bool {
        true
    }
}

/// That the output matches each of the signature's patterns, and has no error that the original lacked.
fn output_checks(signature: &Signature) -> Vec<String> {
    let patterns = signature.all_patterns().into_iter();
    patterns.map(|pattern| format!(r#"grep -aqE -e {} "$log""#, quote(&pattern))).chain(no_error(signature)).collect()
}

fn no_error(signature: &Signature) -> Option<String> {
    let (error, other) = (quote(crate::crash::ERROR_LINE), quote(crate::crash::NOT_ERROR_LINE));
    signature.errors.is_empty().then(|| format!("! {{ grep -aE {error} \"$log\" |\n      grep -aqvE {other}; }}"))
}
