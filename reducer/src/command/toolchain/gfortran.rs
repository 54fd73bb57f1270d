//! gfortran: its driver, and the compiler proper, `f951`.

use super::{Compiler, Family, driver, gcc};

/// It is no [`Family::is_driver`], since Pith adds flags of C to those, and asks clang about their sources.
pub struct Gfortran;

impl Family for Gfortran {
    fn claims(&self, name: &str) -> bool {
        driver::is_one_of(&["gfortran"], name)
    }

    fn lists_jobs(&self) -> bool {
        true
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        gcc::names_pass(crash)
    }
}

pub struct F951;

impl Compiler for F951 {
    fn drivers_remark(&self, signal: i32) -> String {
        gcc::remark_on_signal("gfortran", "f951", signal)
    }
}
