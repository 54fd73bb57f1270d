//! What identifies a crash, and whether another run shows the same one.

mod diagnostics;
mod facts;
mod frames;
mod group;
mod log;
mod marks;
mod pattern;
mod phrase;
mod rate;
mod readers;
mod reading;
mod reports;
mod signature;
mod stack;
#[cfg(test)]
mod tests;
mod text;

#[cfg(test)]
use crate::goal::Judge;
pub use crate::outcome::signal_name;
pub use diagnostics::{ERROR_LINE, NOT_ERROR_LINE, error_message, exception, missing_header};
pub(crate) use diagnostics::{error_kind, message_kind};
pub use facts::{Facts, Place};
pub use frames::Frame;
pub use group::Group;
pub use log::{Sighting, announces_crash, frame_in, sightings, sightings_of};
pub(crate) use pattern::compile as compile_pattern;
pub use rate::Rate;
pub use readers::gpu::reported_gpu_error;
pub use readers::mismatch::is_in as has_mismatch;
pub use reports::{
    Fault, Region, blamed_functions, blamed_places, faulting_element, has_gpu_race, has_host_report, has_report,
    is_cut_short,
};
pub use signature::{Kind, Signature};
pub use stack::Landmarks;
pub use text::plain_log;

use crate::outcome::{Limit, Outcome, Status};

/// How one run ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Observation<'a> {
    /// Without colour codes.
    pub output: &'a [u8],
    /// The signal that killed the command, or one of its processes.
    pub signal: Option<i32>,
    /// The faulting stack, one frame a line, if Pith captured it.
    pub stack: &'a [u8],
    pub was_watched: bool,
    pub succeeded: bool,
    pub timed_out: bool,
}

impl<'a> From<&'a Outcome> for Observation<'a> {
    fn from(outcome: &'a Outcome) -> Self {
        let signal = match outcome.status {
            Status::Signalled(signal) => Some(signal),
            Status::Exited(status @ 129..) => Some(status - 128),
            _ => None,
        };
        let (succeeded, timed_out) = (outcome.status.is_success(), outcome.status == Status::OverLimit(Limit::Time));
        Self {
            output: &outcome.output,
            signal,
            stack: &outcome.stack,
            was_watched: outcome.was_watched,
            succeeded,
            timed_out,
        }
    }
}
