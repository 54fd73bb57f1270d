//! NVIDIA's compiler, and the sanitizer that comes with it.

use bstr::ByteSlice;

use super::{Family, role_unless};
use crate::command::invocation::Role;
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

    fn role(&self, arguments: &[Word]) -> Role {
        role_unless(STOPS_EARLY, arguments)
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        ["'ptxas' died", "ptxas fatal"].iter().any(|text| crash.contains_str(text))
    }
}
