//! The programs that nvcc runs.

use bstr::ByteSlice;

use crate::command::toolchain::driver::Listing;
use crate::command::toolchain::{Compiler, split_arguments, tool_name};

const DEVICE_COMPILER: &str = "cicc";
const HOST_SPLITTER: &str = "cudafe++";
const ASSEMBLER: &str = "ptxas";
const WRITES_MODULE_ID: &str = "--gen_module_id_file";

/// From what `--dryrun` prints.
pub fn read_listing(printed: &[u8]) -> Option<Listing> {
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

pub fn failing_tool(crash: &[u8]) -> Option<&'static str> {
    let blames =
        |tool: &&str| [format!("{tool}' died"), format!("{tool}\"' died")].iter().any(|it| crash.contains_str(it));
    let by_message = [("(codegen)", DEVICE_COMPILER), ("ptxas fatal", ASSEMBLER)];
    let by_message = by_message.into_iter().find(|(text, _)| crash.contains_str(text)).map(|(_, tool)| tool);
    [DEVICE_COMPILER, HOST_SPLITTER, ASSEMBLER].into_iter().find(blames).or(by_message)
}

/// Most jobs are for the host, or for another card.
pub fn leading_to(jobs: &[Vec<String>], last: usize) -> Vec<usize> {
    let writer = |&reader: &usize| {
        let is_read = |pair: &[String]| pair[0] == "-o" && jobs[reader].contains(&pair[1]);
        jobs[..reader].iter().rposition(|job| job.windows(2).any(is_read))
    };
    let mut chain = Vec::from_iter(std::iter::successors(writer(&last), writer));
    chain.reverse();
    chain
}

/// One of the programs that nvcc runs.
struct Inner(&'static str);

pub fn tool(name: &str) -> Option<&'static dyn Compiler> {
    const TOOLS: &[Inner] = &[Inner(DEVICE_COMPILER), Inner(HOST_SPLITTER), Inner(ASSEMBLER)];
    Some(TOOLS.iter().find(|tool| tool.0 == name)?)
}

/// Whether `job` reads preprocessed CUDA.
pub fn parses_cuda(job: &[String]) -> bool {
    job.first().is_some_and(|program| [DEVICE_COMPILER, HOST_SPLITTER].contains(&tool_name(program)))
}

impl Compiler for Inner {
    /// Releases differ in how they spell the name.
    fn drivers_remark(&self, signal: i32) -> String {
        let names = [self.0.into(), format!("\"$CICC_PATH/{}\"", self.0)];
        names.map(|name| format!("nvcc error   : '{name}' died due to signal {signal}\n")).concat()
    }
}
