//! Reads a run's output: while it grows, to stop early, and at the end, for the verdict.

use bstr::ByteSlice;

use crate::oracle::{Probe, Verdict};
use crate::outcome::without_colour;
use crate::run::{Criterion, Limit, Outcome, Status};

pub fn verdict(criterion: &dyn Criterion, outcome: &Outcome) -> Verdict {
    match outcome.status {
        _ if outcome.output.lines().any(|line| criterion.is_new_error(line)) => Verdict::Invalid,
        Status::Stopped => Verdict::Cancelled,
        Status::OverLimit(limit) if limit != Limit::Time => Verdict::OverLimit,
        _ if criterion.is_same_crash(outcome) => Verdict::SameCrash,
        Status::OverLimit(_) => Verdict::OverLimit,
        _ => Verdict::Gone,
    }
}

/// Says stop once the probe is cancelled or has the errors that it wants, with their notes.
pub fn until_enough<'a>(criterion: &'a dyn Criterion, probe: Probe<'a>) -> impl FnMut(&[u8]) -> bool + 'a {
    let wanted = probe.errors_wanted.max(1);
    let (mut read, mut errors) = (0, 0);
    move |output| {
        // Each step of a command starts its output anew.
        let unread = output.get(read..).unwrap_or(output);
        let lines = &unread[..unread.rfind_byte(b'\n').map_or(0, |end| end + 1)];
        read = output.len() - unread.len() + lines.len();
        errors += without_colour(lines).lines().filter(|line| criterion.is_new_error(line)).count();
        probe.cancel.is_requested() || errors > wanted || (errors == wanted && unread.is_empty())
    }
}
