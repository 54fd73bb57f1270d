//! A process that dies of a signal with little or nothing to say.

use super::{Reading, groups};
use crate::case::Case;
use crate::crash::pattern::{byte_regex, general};
use crate::crash::{Kind, Observation};

/// The signals that a fault raises. The others come from outside.
pub fn signal_name(signal: i32) -> Option<&'static str> {
    Some(match signal {
        libc::SIGSEGV => "Segmentation fault",
        libc::SIGABRT => "Aborted",
        libc::SIGILL => "Illegal instruction",
        libc::SIGBUS => "Bus error",
        libc::SIGFPE => "Floating point exception",
        libc::SIGTRAP => "Trace/breakpoint trap",
        _ => return None,
    })
}

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    // The last words of the C and C++ runtimes, and what a driver says of a tool that died.
    let last_words = byte_regex!(concat!(
        r"(^terminate called .*|^\*\*\* .* \*\*\*: terminated|^(?:free|malloc|realloc|munmap_chunk)\(\): .*",
        r"|^double free .*|^corrupted .*|terminated with signal \d+ \[(?:Seg|Abort|Ill|Bus|Float).*\]",
        r"|unable to execute command: (?:Segmentation fault|Aborted|Illegal instruction|Bus error))"
    ));
    let reading = match groups(last_words, run.output) {
        Some([words]) => Reading::new(Kind::Signal, &words, general(&words, case)),
        None => {
            let title = signal_name(run.signal?)?.into();
            Reading { kind: Kind::Signal, title, patterns: Vec::new(), needs_stack: false }
        }
    };
    Some(reading.with_stack())
}
