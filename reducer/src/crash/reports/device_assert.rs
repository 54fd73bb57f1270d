//! Failed assertions in GPU code. Each failing thread prints one, and under CUDA the program goes on.

use bstr::ByteSlice;

use super::{Call, Report};
use crate::crash::Kind;
use crate::crash::pattern::{byte_regex, in_any_layout};

pub fn read(output: &[u8]) -> Vec<Report> {
    if !output.contains_str("] Assertion `") && !output.contains_str("Device-side assertion `") {
        return Vec::new();
    }
    let form = byte_regex!(concat!(
        r"(?<source>\S+:\d+): (?<function>.*?): ",
        r"(?:block: \[[\d,]+\], thread: \[[\d,]+\] Assertion|Device-side assertion) `(?<condition>.*)[`'] failed"
    ));
    let report = |found: regex::bytes::Captures<'_>| {
        // In Triton this is a message, into which Inductor writes sizes and numbered names.
        let is_message = found["source"].contains_str(".py:");
        let numbers = byte_regex!(r"\d+");
        let parts: Vec<_> =
            if is_message { numbers.split(&found["condition"]).collect() } else { vec![&found["condition"]] };
        let parts: Vec<_> = parts.iter().map(|part| part.to_str_lossy()).collect();
        let what = format!("Device assertion `{}' failed", parts.join(super::NUMBER));
        let call = Call::named(&found["function"], &found["source"]);
        let condition = parts.iter().map(|part| in_any_layout(part)).collect::<Vec<_>>().join(" ?[0-9]+ ?");
        Report {
            patterns: vec![format!("ssertion .{condition}. failed")],
            ..Report::on_gpu(Kind::Assertion, what, [vec![call]])
        }
    };
    // Thousands of threads may fail, and only the numbers of block and thread differ.
    let mut seen = rustc_hash::FxHashSet::default();
    let is_first =
        |line: &&[u8]| seen.insert(byte_regex!(r"block: \[.*?\], thread: \[.*?\]").replace(line, b"").into_owned());
    output
        .lines()
        .filter(|line| line.contains_str("ssertion `"))
        .filter(is_first)
        .filter_map(|line| form.captures(line))
        .map(report)
        .collect()
}
