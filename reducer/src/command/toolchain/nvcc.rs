//! NVIDIA's compiler, and the sanitizer that comes with it.

use bstr::ByteSlice;

use super::driver::Listing;
use super::{Compiler, Family, Parts, role_unless, split_arguments, tool_name};
use crate::command::invocation::{Invocation, StepRole};
use crate::command::mentions::edited;
use crate::command::shell::Word;

pub const COMPILER: &str = "nvcc";
pub const SANITIZER: &str = "compute-sanitizer";
const DEVICE_COMPILER: &str = "cicc";
const HOST_SPLITTER: &str = "cudafe++";
const ASSEMBLER: &str = "ptxas";
const WRITES_MODULE_ID: &str = "--gen_module_id_file";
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
        let mut listing = Listing::default();
        for line in printed.to_str().ok()?.lines().filter_map(|line| line.strip_prefix("#$ ")) {
            match line.split_once('=').filter(|(name, _)| !name.contains(' ')) {
                Some((name, value)) => listing.variables.push((name.into(), value.into())),
                None => {
                    let expand = |line: String, (name, value): &(String, String)| {
                        line.replace(&format!("${name}/"), &format!("{value}/"))
                    };
                    listing.jobs.push(split_arguments(&listing.variables.iter().fold(line.into(), expand)));
                }
            }
        }
        // The job that would write this file is left out.
        for job in listing.jobs.iter_mut().filter(|job| job.iter().any(|word| word == "--module_id_file_name")) {
            if !job.iter().any(|word| word == WRITES_MODULE_ID) {
                job.insert(1, WRITES_MODULE_ID.into());
            }
        }
        Some(listing)
    }

    fn failing_tool(&self, crash: &[u8]) -> Option<&'static str> {
        let blames =
            |tool: &&str| [format!("{tool}' died"), format!("{tool}\"' died")].iter().any(|it| crash.contains_str(it));
        let by_message = [("(codegen)", DEVICE_COMPILER), ("ptxas fatal", ASSEMBLER)];
        let by_message = by_message.into_iter().find(|(text, _)| crash.contains_str(text)).map(|(_, tool)| tool);
        [DEVICE_COMPILER, HOST_SPLITTER, ASSEMBLER].into_iter().find(blames).or(by_message)
    }

    /// Most jobs are for the host, or for another card.
    fn jobs_before(&self, jobs: &[Vec<String>], last: usize) -> Vec<usize> {
        let writer = |&reader: &usize| {
            let is_read = |pair: &[String]| pair[0] == "-o" && jobs[reader].contains(&pair[1]);
            jobs[..reader].iter().rposition(|job| job.windows(2).any(is_read))
        };
        let mut chain = Vec::from_iter(std::iter::successors(writer(&last), writer));
        chain.reverse();
        chain
    }

    fn parts(&self) -> Parts {
        Parts::Beside(&["bin", "nvvm", "include"])
    }

    fn has_accepted_source(&self, crash: &[u8]) -> bool {
        ["'ptxas' died", "ptxas fatal"].iter().any(|text| crash.contains_str(text))
    }
}

/// One of the programs that nvcc runs.
struct Tool(&'static str);

pub(super) fn tool(name: &str) -> Option<&'static dyn Compiler> {
    const TOOLS: &[Tool] = &[Tool(DEVICE_COMPILER), Tool(HOST_SPLITTER), Tool(ASSEMBLER)];
    Some(TOOLS.iter().find(|tool| tool.0 == name)?)
}

/// Whether `job` reads preprocessed CUDA.
pub fn parses_cuda(job: &[String]) -> bool {
    job.first().is_some_and(|program| [DEVICE_COMPILER, HOST_SPLITTER].contains(&tool_name(program)))
}

impl Compiler for Tool {
    /// Releases differ in how they spell the name.
    fn drivers_remark(&self, signal: i32) -> String {
        let names = [self.0.into(), format!("\"$CICC_PATH/{}\"", self.0)];
        names.map(|name| format!("nvcc error   : '{name}' died due to signal {signal}\n")).concat()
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
