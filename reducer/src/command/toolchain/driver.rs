//! Drivers in the style of gcc, which list the jobs that they would run.

use bstr::ByteSlice;

use super::{identify, split_arguments, tool_name};
use crate::command::shell;

pub const LIST_JOBS: &str = "-###";

pub(super) const NAMES: &[&str] = &["cc", "c++", "gcc", "g++", "clang", "clang++", "amdclang", "amdclang++"];
const STOPS_EARLY: &[&str] = &["-c", "-S", "-E", "-fsyntax-only"];

pub fn is_driver(arguments: &[String]) -> bool {
    // A cross compiler's name starts with its target.
    let name = arguments.first().and_then(|program| tool_name(program).rsplit('-').next());
    name.is_some_and(|name| NAMES.contains(&name)) && identify(arguments).is_none()
}

/// Whether the line links a program and then runs one. A later step may also just filter the output.
pub fn runs_built_program(line: &str) -> bool {
    let links = |words: &[String]| is_driver(words) && !words.iter().any(|word| STOPS_EARLY.contains(&word.as_str()));
    let steps = shell::skim(line).into_iter().map(|step| step.words.into_iter().map(|word| word.text).collect());
    let mut later = steps.skip_while(|words: &Vec<_>| !links(words));
    later.any(|words| !is_driver(&words) && words.iter().any(|word| word.contains('/')))
}

/// Whether `output` may be that of a driver whose job crashed.
pub fn may_have_failed(output: &[u8]) -> bool {
    output.lines().any(|line| line.contains_str(" error: ") && !line.contains_str("runtime error: "))
        || ["Stack dump", "confused by earlier errors"].iter().any(|text| output.contains_str(text))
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
