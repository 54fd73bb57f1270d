//! gfortran: its driver, and the compiler proper, `f951`.

use super::{Compiler, Family, Project, driver, gcc};

pub const NAME: &str = "gfortran";

/// Even with `-fsyntax-only`, gfortran translates a source, and many of its crashes are in that. It does not once there
/// has been an error. So these flags cause one that stops nothing else, and the filter fails on any other.
pub const ONLY_CHECKS: &str = concat!(
    "-fsyntax-only -Werror=missing-include-dirs -I/nonexistent 2>&1 | grep -v missing-include-dirs",
    " | (! grep -B4 -E '^([^ ].*: )?(internal compiler e|[Ff]atal [Ee]|[Ee])rror: ')"
);

/// It is no [`Family::is_driver`], since Pith adds flags of C to those, and asks clang about their sources.
pub struct Gfortran;

impl Family for Gfortran {
    fn claims(&self, name: &str) -> bool {
        driver::is_one_of(&[NAME], name)
    }

    fn lists_jobs(&self) -> bool {
        true
    }

    fn project(&self, _: &str) -> Option<Project> {
        Some(Project::Gcc)
    }

    fn archiver(&self) -> Option<&'static str> {
        gcc::GccDriver.archiver()
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        gcc::names_pass(crash)
    }
}

pub struct F951;

impl Compiler for F951 {
    fn drivers_remark(&self, signal: i32) -> String {
        gcc::remark_on_signal(NAME, "f951", signal)
    }
}
