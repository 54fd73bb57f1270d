//! A process that dies of a signal with little or nothing to say.

use super::{Phrase, Reading, groups};
use crate::case::Case;
use crate::crash::pattern::byte_regex;
use crate::crash::{Kind, Observation};
use crate::outcome::signal_name;

/// The signal that a shell, make or Python's fault handler reports in a log.
pub fn reported_signal(log: &[u8]) -> Option<i32> {
    let report = byte_regex!(
        r"(?:Fatal Python error: |^(?:\S+: line \d+: +\d+ |make.*\] )?)([A-Z][a-z/ -]+?)(?: *\(core dumped\)|  |$)"
    );
    let named =
        |name: &[u8]| (1..=libc::SIGSEGV).find(|&signal| signal_name(signal).is_some_and(|own| own.as_bytes() == name));
    report.captures_iter(log).find_map(|found| named(&found[1]))
}

pub fn read(run: &Observation<'_>, case: &Case) -> Option<Reading> {
    // The last words of the C and C++ runtimes, and what a driver says of a tool that died.
    let last_words = byte_regex!(concat!(
        r"(^terminate called .*|^libc\+\+abi: terminating .*|died with <Signals\.SIG(?:SEGV|ABRT|ILL|BUS|FPE|TRAP)|^\*\*\* .* \*\*\*: terminated|^(?:free|malloc|realloc|munmap_chunk)\(\): .*",
        r"|^double free .*|^corrupted .*|terminated with signal \d+ \[(?:Seg|Abort|Ill|Bus|Float).*\]",
        r"|unable to execute command: (?:Segmentation fault|Aborted|Illegal instruction|Bus error|Floating point exception)",
        r"|FATAL ERROR: Unhandled signal sent to process)"
    ));
    let reading = match groups(last_words, run.output) {
        Some([words]) => Reading::new(Kind::Signal, "", Phrase::general(&words, case)).with_line("{message}"),
        None => {
            Reading::new(Kind::Signal, "", Phrase { printed: signal_name(run.signal?)?.into(), ..Phrase::default() })
        }
    };
    Some(reading.generic(true).with_stack())
}
