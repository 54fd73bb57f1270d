//! The reports of NVIDIA's compute-sanitizer: a line at the margin, then indented lines, all after `========= `.

use bstr::ByteSlice;

use super::{Call, Region, Report, Role, generalised};
use crate::crash::Kind;
use crate::crash::frames::hex;
use crate::crash::pattern::{byte_regex, literal};

const PREFIX: &str = "========= ";
pub const RACE: &str = "compute-sanitizer: Race";

pub fn read(output: &[u8]) -> Vec<Report> {
    if !output.contains_str(PREFIX) {
        return Vec::new();
    }
    // The program's own output may come before the prefix, and between the lines of a report.
    let lines: Vec<_> = output.lines().filter_map(|line| Some(line.split_once_str(PREFIX)?.1.trim_end())).collect();
    let records = lines.chunk_by(|_, next| next.starts_with(b"  "));
    records.flat_map(|record| races(record).unwrap_or_else(|| Vec::from_iter(fault(record)))).collect()
}

/// A record of memcheck, initcheck or synccheck. Failed API calls and summaries name no code, and are left out.
fn fault(record: &[&[u8]]) -> Option<Report> {
    let (headline, body) = record.split_first()?;
    // A deadlock has its frame on the first line.
    let (headline, own_frame) = match byte_regex!(r"^(Deadlock .*?) called by .*\).*? at (.*)").captures(headline) {
        Some(found) => (found.get(1)?.as_bytes(), Some(found.get(2)?.as_bytes())),
        None => (*headline, None),
    };
    let frames = body.iter().filter_map(|line| byte_regex!(r"^ +(?:at |Device Frame: ?)(.*)").captures(line)?.get(1));
    let calls: Vec<_> = own_frame.into_iter().chain(frames.map(|it| it.as_bytes())).map(Call::on_gpu).collect();
    if calls.is_empty() && !headline.starts_with(b"Host API ") {
        return None;
    }
    let (what, size) = match byte_regex!(r"^(.*) of size (\d+)(?: bytes?)?$").captures(headline) {
        Some(found) => (generalised(&found[1]), Some(found[2].to_str_lossy().into_owned())),
        None => (generalised(headline), None),
    };
    // Triton joins accesses into vectors, so their size goes with the shape of a block.
    let size = size.filter(|_| !calls.iter().any(|call| call.source.contains(".py:")));
    let mut report = Report::on_gpu(Kind::Sanitizer, format!("compute-sanitizer: {what}"), [calls]);
    report.patterns.push(match &size {
        Some(size) => format!("{} of size {size}( |$)", super::pattern_of(&what)),
        None => super::pattern_of(&what),
    });
    if body.iter().any(|line| line.ends_with(b" is misaligned")) {
        report.details.push("misaligned".into());
    }
    // Addresses in shared and local memory are small offsets, and belong to no allocation.
    report.region = what.starts_with("Invalid __global__").then(|| Region::of(body)).flatten();
    report.is_near = body.iter().any(|line| byte_regex!(r" is \d{1,3} bytes? (after|before) ").is_match(line));
    report.patterns.extend(report.region.map(|region| region.pattern().into()));
    Some(Report { size, ..report })
}

/// A record of racecheck: one report for each pair of accesses. Their order tells a read that comes too
/// early from a write that does.
fn races(record: &[&[u8]]) -> Option<Vec<Report>> {
    byte_regex!(r": (?:Race reported between |.*Potential \w+ hazard detected)").find(record[0])?;
    let access = byte_regex!(r"(Read|Write) (?:access|Thread \(.*?\).*?) at (.*?)(?: \[\d+ hazards?\])?$");
    let accesses: Vec<_> = record.iter().filter_map(|line| access.captures(line)).collect();
    let (first, others) = accesses.split_first()?;
    let race = |second: &regex::bytes::Captures<'_>| {
        let [one, other] = [first, second].map(|access| access[1].to_str_lossy());
        let what = format!("{RACE} between {one} and {other}");
        let mut report = Report::on_gpu(Kind::Sanitizer, what, [first, second].map(|it| vec![Call::on_gpu(&it[2])]));
        report.stacks[1].0 = Role::Conflict;
        report.patterns = vec![
            format!("between {0} access|{0} Thread", literal(&one)),
            format!("and {0} access|{0} Thread", literal(&other)),
        ];
        report
    };
    Some(others.iter().map(race).collect())
}

/// Which element of its allocation the first bad access went to. Far from it, the nearest allocation may be any.
pub fn faulting_element(output: &[u8]) -> Option<i64> {
    read(output).first().filter(|report| matches!(report.region, Some(Region::After | Region::Before)))?;
    let report =
        byte_regex!(r"Invalid __global__ \w+ of size (\d+)(?s:.*?) to (0x\w+) is out of bounds\n.* at (0x\w+)");
    let found = report.captures(output)?;
    let offset = hex(&found[2])?.wrapping_sub(hex(&found[3])?) as i64;
    offset.checked_div(found[1].to_str().ok()?.parse().ok()?)
}

/// Whether the program gave the runtime a bad argument, such as a null pointer.
pub fn has_invalid_call(output: &[u8]) -> bool {
    byte_regex!(r"Program hit (?:cudaErrorInvalidValue|CUDA_ERROR_INVALID_VALUE)\b").is_match(output)
}
