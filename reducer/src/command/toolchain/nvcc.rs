//! NVIDIA's compiler, and the sanitizer that comes with it.

use bstr::ByteSlice;

use super::{Family, Parts, role_unless};
use crate::command::invocation::StepRole;
use crate::command::shell::Word;

pub const COMPILER: &str = "nvcc";
pub const SANITIZER: &str = "compute-sanitizer";

#[rustfmt::skip]
const STOPS_EARLY: &[&str] = &[
    "-c", "--compile", "-dc", "--device-c", "-E", "--preprocess", "-ptx", "--ptx", "-cubin", "--cubin", "-fatbin",
    "--fatbin", "-cuda", "--cuda", "-optix-ir", "--optix-ir", "-lib", "--lib",
];

pub struct Nvcc;

impl Family for Nvcc {
    fn claims(&self, name: &str) -> bool {
        name == COMPILER
    }

    fn role(&self, arguments: &[Word]) -> StepRole {
        role_unless(STOPS_EARLY, arguments)
    }

    fn parts(&self) -> Parts {
        Parts::Beside(&["bin", "nvvm", "include"])
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        ["'ptxas' died", "ptxas fatal"].iter().any(|text| crash.contains_str(text))
    }
}
