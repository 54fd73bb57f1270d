//! Valgrind's errors: a line at the margin, then indented stacks, all after `==PID== `.

use bstr::ByteSlice;

use super::{Call, Report, Role, generalised};
use crate::crash::Kind;
use crate::crash::pattern::byte_regex;

pub const RACE: &str = "Valgrind: data race";
/// Where a bad address lies.
const WHEREABOUTS: [&str; 4] = ["after a block", "before a block", "inside a block", "not stack'd"];
/// These have a stack, and are no errors: lesser leaks, and what Helgrind and DRD tell of threads and locks.
const HARMLESS: [&str; 7] = [
    "still reachable",
    "possibly lost",
    "indirectly lost",
    " was created",
    "Other segment ",
    "first observed",
    "Block was ",
];

pub fn read(output: &[u8]) -> Vec<Report> {
    let mut reports: Vec<Report> = Vec::new();
    if !output.contains_str("==    at 0x") {
        return reports;
    }
    let (mut headline, mut opening, mut is_wanted, mut is_open) = (None, None, false, false);
    for line in output.lines().filter_map(without_process_id).filter(|line| !line.starts_with(b"Locks held: ")) {
        if let Some(call) = Call::of_valgrind(line) {
            if let Some(line) = headline.take() {
                reports.push(report(line));
                (opening, is_open) = (Some(Role::Access), true);
            }
            is_wanted |= opening.is_some();
            if let Some(report) = reports.last_mut().filter(|_| is_wanted) {
                report.push(opening.take(), call);
            }
            continue;
        }
        is_wanted = false;
        if line.starts_with(b"This conflicts with a previous ") {
            opening = Some(Role::Access);
        } else if !line.starts_with(b" ") {
            headline =
                Some(line).filter(|line| !line.is_empty() && !HARMLESS.iter().any(|text| line.contains_str(text)));
            (opening, is_open) = (None, false);
        } else if let Some(report) = reports.last_mut().filter(|_| is_open && line.starts_with(b" Address ")) {
            report.details.extend(WHEREABOUTS.iter().find(|text| line.contains_str(text)).map(|&text| text.into()));
            opening = line.contains_str("block of size").then_some(Role::Free).filter(|_| line.contains_str("free'd"));
        }
    }
    reports
}

fn without_process_id(line: &[u8]) -> Option<&[u8]> {
    Some(&line[byte_regex!(r"^\s*==(?:[\d:.]+ )?\d+== ?").find(line)?.end()..])
}

fn report(headline: &[u8]) -> Report {
    // Either side of a race may come first.
    if headline.starts_with(b"Possible data race") || headline.starts_with(b"Conflicting ") {
        return Report { on_worker_thread: true, ..Report::new(Kind::Valgrind, RACE.into()) };
    }
    let (what, size) = match headline.split_once_str(" of size ") {
        _ if headline.contains_str("definitely lost") => (&b"definitely lost"[..], None),
        Some((what, size)) => (what, size.fields().next().map(|digits| digits.to_str_lossy().into())),
        None => (headline, None),
    };
    Report { size, ..Report::new(Kind::Valgrind, format!("Valgrind: {}", generalised(what))) }
}
