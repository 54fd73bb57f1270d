//! Drivers in the style of gcc, which list the jobs that they would run.

use bstr::ByteSlice;

use super::{family, identify, split_arguments};

pub const LIST_JOBS: &str = "-###";

/// Without one of these, a driver goes on to link.
pub const STOPS_EARLY: &[&str] = &["-c", "-S", "-E", "-fsyntax-only", "-cc1"];

pub fn is_driver(arguments: &[String]) -> bool {
    lists_jobs(arguments) && family(&arguments[0]).is_some_and(|family| family.is_driver())
}

pub fn lists_jobs(arguments: &[String]) -> bool {
    let family = arguments.first().and_then(|program| family(program));
    family.is_some_and(|family| family.lists_jobs()) && identify(arguments).is_none()
}

/// A cross compiler's name starts with its target.
pub(super) fn is_one_of(names: &[&str], name: &str) -> bool {
    name.rsplit('-').next().is_some_and(|name| names.contains(&name))
}

/// Whether `output` may be that of a driver whose job crashed.
pub fn may_have_failed(output: &[u8]) -> bool {
    output.lines().any(|line| line.contains_str(" error: ") && !line.contains_str("runtime error: "))
        || ["Stack dump", "confused by earlier errors", "nvcc error", "ptxas fatal"]
            .iter()
            .any(|text| output.contains_str(text))
}

/// What a driver would run.
#[derive(Debug, Default)]
pub struct Listing {
    pub jobs: Vec<Vec<String>>,
    /// It sets these for all of them.
    pub variables: Vec<(String, String)>,
}

/// The commands in what a driver printed for [`LIST_JOBS`]. `None` if it also found fault.
pub fn jobs(listing: &[u8]) -> Option<Vec<Vec<String>>> {
    let mut jobs = Vec::new();
    for line in listing.lines() {
        if !line.starts_with(b" ") {
            if line.contains_str(" error: ") {
                return None;
            }
        } else if line != b" (in-process)" {
            jobs.push(split_arguments(line.to_str().ok()?.trim_end_matches('|')));
        }
    }
    Some(jobs)
}
