//! AMD's wrapper around clang.

use super::clang::ClangDriver;
use super::{Family, driver, role_unless};
use crate::command::invocation::StepRole;
use crate::command::shell::Word;

pub const COMPILER: &str = "hipcc";

pub struct Hipcc;

impl Family for Hipcc {
    fn claims(&self, name: &str) -> bool {
        name == COMPILER
    }

    fn role(&self, arguments: &[Word]) -> StepRole {
        role_unless(&[driver::STOPS_EARLY, &["--genco"]].concat(), arguments)
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        ClangDriver.has_accepted_source(crash)
    }
}
