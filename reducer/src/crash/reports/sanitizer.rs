//! The reports of AddressSanitizer, LeakSanitizer, MemorySanitizer, ThreadSanitizer and UBSan.

use bstr::ByteSlice;

use super::{Call, Report, Role, generalised};
use crate::crash::Kind;
use crate::crash::pattern::byte_regex;

pub fn read(output: &[u8]) -> Vec<Report> {
    let mut reports: Vec<Report> = Vec::new();
    if !output.contains_str("Sanitizer: ") && !output.contains_str(": runtime error: ") {
        return reports;
    }
    // The role of the stack that comes next, and whether the frames at hand are wanted.
    let (mut opening, mut is_wanted) = (None, false);
    // Blocks that only point at each other have no direct leak to blame.
    let leak = if output.contains_str("Direct leak of ") { "Direct leak" } else { "Indirect leak" };
    for line in output.lines() {
        if let Some(report) = headline(line, leak) {
            reports.push(report);
            (opening, is_wanted) = (Some(Role::Access), false);
        } else if let Some(report) = reports.last_mut() {
            if line.trim_start().starts_with(b"#") {
                is_wanted |= opening.is_some();
                if let Some(call) = is_wanted.then(|| Call::of_sanitizer(line)).flatten() {
                    report.push(opening.take(), call);
                }
            } else {
                is_wanted = false;
                opening = announced(line.trim(), report).or(opening);
            }
        }
    }
    reports
}

fn headline(line: &[u8], leak: &str) -> Option<Report> {
    if line.starts_with(leak.as_bytes()) {
        return Some(Report::new(Kind::Sanitizer, format!("LeakSanitizer: {leak}")));
    }
    if let Some((_, message)) = line.split_once_str(": runtime error: ") {
        return Some(Report::new(Kind::Sanitizer, format!("UndefinedBehaviorSanitizer: {}", generalised(message))));
    }
    let (_, rest) = line.split_once_str("ERROR: ").or_else(|| line.split_once_str("WARNING: "))?;
    let what = byte_regex!(r"^(\w+Sanitizer: .*?)(?: on | at | \(|:|\s*$)").captures(rest)?.get(1)?.as_bytes();
    // Each of the leaks that follow is a report of its own.
    (!what.ends_with(b"detected memory leaks")).then(|| Report::new(Kind::Sanitizer, generalised(what)))
}

/// Takes what `line` says about the fault, and returns the role of the stack that it announces.
fn announced(line: &[u8], report: &mut Report) -> Option<Role> {
    if let Some(access) = byte_regex!(r"^(READ|WRITE) of size (\d+) at \S+ thread T(\d+)").captures(line) {
        report.details.push(access[1].to_str_lossy().into());
        report.size = Some(access[2].to_str_lossy().into());
        report.on_worker_thread = &access[3] != b"0";
    } else if let Some(access) = byte_regex!(r"The signal is caused by a (READ|WRITE)").captures(line) {
        report.details.push(access[1].to_str_lossy().into());
    } else if line.starts_with(b"freed by thread") {
        return Some(Role::Free);
    } else if line.starts_with(b"Previous ") && line.contains_str(" of size ") {
        // Either side of a race may come first.
        report.on_worker_thread = true;
        return Some(Role::Access);
    }
    None
}
