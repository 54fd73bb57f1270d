//! NVIDIA's compiler, and the sanitizer that comes with it.

mod jobs;

use bstr::ByteSlice;

pub use self::jobs::{parses_cuda, tool};
use super::driver::Listing;
use super::{Family, Parts, role_unless, tool_name};
use crate::command::invocation::{Invocation, StepRole};
use crate::command::mentions::edited;
use crate::command::shell::Word;

pub const COMPILER: &str = "nvcc";
pub const SANITIZER: &str = "compute-sanitizer";
/// The host's stack takes seconds to name.
pub const NO_HOST_STACK: &str = "--show-backtrace=device";
const LINE_NUMBERS: [&str; 4] = ["-lineinfo", "--generate-line-info", "-G", "--device-debug"];

#[rustfmt::skip]
const STOPS_EARLY: &[&str] = &[
    "-c", "--compile", "-dc", "--device-c", "-E", "--preprocess", "-ptx", "--ptx", "-cubin", "--cubin", "-fatbin",
    "--fatbin", "-cuda", "--cuda", "-optix-ir", "--optix-ir", "-lib", "--lib",
];

/// A context with one queue for its streams, in place of eight, starts in half the time.
pub const ONE_QUEUE: (&str, &str) = ("CUDA_DEVICE_MAX_CONNECTIONS", "1");

/// The include guards of what nvcc puts before every source, and that few kernels use: mathematics, textures,
/// and the intrinsics of later cards. With them defined, a small program builds in a third of the time.
#[rustfmt::skip]
const RARELY_USED: [&str; 15] = [
    "__COMMON_FUNCTIONS_H__", "__DEVICE_FUNCTIONS_HPP__", "__DEVICE_DOUBLE_FUNCTIONS_H__",
    "__TEXTURE_INDIRECT_FUNCTIONS_H__", "__SURFACE_INDIRECT_FUNCTIONS_H__", "__SM_32_INTRINSICS_H__",
    "__SM_32_ATOMIC_FUNCTIONS_H__", "__SM_60_ATOMIC_FUNCTIONS_H__", "__SM_61_INTRINSICS_H__", "__SM_80_RT_H__",
    "__SM_90_RT_H__", "__SM_100_RT_H__", "_GLIBCXX_UTILITY_H", "_STL_PAIR_H", "_STL_RELOPS_H",
];
/// The headers that need none of those.
#[rustfmt::skip]
pub const PLAIN_HEADERS: [&str; 11] = [
    "cuda_runtime.h", "cfloat", "climits", "cstddef", "cstdint", "cstdio", "float.h", "limits.h", "stddef.h",
    "stdint.h", "stdio.h",
];
/// The numbers of its warnings about a variable that has no value, and about a missing `return`.
const MEANINGLESS: [&str; 2] = ["549", "940"];

pub fn is_compiler(arguments: &[String]) -> bool {
    arguments.first().is_some_and(|program| tool_name(program) == COMPILER)
}

pub fn is_sanitizer(arguments: &[String]) -> bool {
    arguments.first().is_some_and(|program| tool_name(program) == SANITIZER)
}

/// `line`, such that the sanitizer's reports have line numbers. `None` if nvcc builds nothing without them.
pub fn with_line_numbers(line: &str) -> Option<String> {
    let invocation = Invocation::of(line);
    let builds = invocation.steps.iter().filter(|step| step.compiles() && tool_name(&step.program().text) == COMPILER);
    let lacking = builds.filter(|step| !step.words().iter().any(|word| LINE_NUMBERS.contains(&&*word.text)));
    let ends = Vec::from_iter(lacking.map(|step| step.program().span.end));
    (!ends.is_empty()).then(|| edited(line, ends.into_iter().map(|end| (end..end, format!(" {}", LINE_NUMBERS[0])))))
}

/// `line`, with memcheck in the place of another of the sanitizer's tools.
pub fn under_memcheck(line: &str) -> Option<String> {
    let tool = regex::regex!(r"--tool[ =]+(?:race|init|sync)check\b");
    (line.contains(SANITIZER) && tool.is_match(line)).then(|| tool.replace_all(line, "--tool memcheck").into())
}

/// Leaves out the Bessel functions and their relatives, which are half of `<cmath>`, and an idle link step.
pub fn lighten(arguments: &mut Vec<String>) {
    let is_relocatable =
        |word: &String| ["-rdc", "-dc", "-dlto", "-dlink", "device-"].iter().any(|it| word.contains(it));
    if !arguments.iter().any(|word| is_relocatable(word) || STOPS_EARLY.contains(&&**word)) {
        arguments.push("--no-device-link".into());
    }
    arguments.push("-Xcompiler=-D_GLIBCXX_BITS_SPECFUN_H".into());
}

/// A source that needs one of the headers then has errors.
pub fn leave_out_headers(arguments: &mut Vec<String>) {
    arguments.push(format!("-Xcompiler=-D{}", RARELY_USED.join(",-D")));
}

pub fn forbid_meaningless(arguments: &mut Vec<String>) {
    arguments.push(format!("--diag-error={}", MEANINGLESS.join(",")));
}

pub fn warns_of_meaningless(output: &[u8]) -> bool {
    MEANINGLESS.iter().any(|number| output.contains_str(format!("warning #{number}-D")))
}

/// A sanitizer that `serves` many runs would stop at its hundredth report.
pub fn trim_reports(arguments: &mut Vec<String>, serves: bool) {
    for option in [NO_HOST_STACK].into_iter().chain(serves.then_some("--print-limit=0")) {
        let name = option.split('=').next().unwrap_or(option);
        if !arguments.iter().any(|word| word.starts_with(name)) {
            arguments.insert(1, option.into());
        }
    }
}

pub struct Nvcc;

impl Family for Nvcc {
    fn claims(&self, name: &str) -> bool {
        name == COMPILER
    }

    fn role(&self, arguments: &[Word]) -> StepRole {
        role_unless(STOPS_EARLY, arguments)
    }

    fn lists_jobs(&self) -> bool {
        true
    }

    fn listing_flag(&self) -> &'static str {
        "--dryrun"
    }

    fn read_listing(&self, printed: &[u8]) -> Option<Listing> {
        jobs::read_listing(printed)
    }

    fn failing_tool(&self, crash: &[u8]) -> Option<&'static str> {
        jobs::failing_tool(crash)
    }

    fn jobs_before(&self, all: &[Vec<String>], last: usize) -> Vec<usize> {
        jobs::leading_to(all, last)
    }

    fn parts(&self) -> Parts {
        Parts::Beside(&["bin", "nvvm", "include"])
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        ["'ptxas' died", "ptxas fatal"].iter().any(|text| crash.contains_str(text))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_build_without_line_numbers_gets_them() {
        let with = super::with_line_numbers;
        assert_eq!(with("nvcc -O2 a.cu && ./a.out").as_deref(), Some("nvcc -lineinfo -O2 a.cu && ./a.out"));
        assert_eq!([with("nvcc -G a.cu && ./a.out"), with("python nvcc.py")], [None, None]);
    }
}
