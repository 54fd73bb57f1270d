//! What a run did.

use std::borrow::Cow;
use std::time::Duration;

pub use pith_runner::protocol::{Limit, Status};

#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: Status,
    /// Standard output and error as they interleaved, without colour codes. Paths into the
    /// case are relative to its root.
    pub output: Vec<u8>,
    /// What the shim printed: a heading, then frames such as `module(+0x10)[0x10]`, innermost first.
    pub stack: Vec<u8>,
    /// The shim was there, so a fault would have left a stack.
    pub was_watched: bool,
    pub elapsed: Duration,
    /// The part of `elapsed` that the last program took.
    pub last_step: Duration,
    /// The processor time of that program.
    pub last_cpu: Duration,
    /// The most bytes of addresses that one of its processes was seen to have reserved.
    pub address_space: u64,
    /// The file that `RunOptions::read_back` named, if the command wrote it.
    pub read_back: Option<Vec<u8>>,
}

impl Outcome {
    /// Of a command that is known to fail.
    pub(crate) fn unrun() -> Self {
        let (output, stack, elapsed) = (Vec::new(), Vec::new(), Duration::ZERO);
        Self {
            status: Status::Exited(1),
            output,
            stack,
            was_watched: false,
            elapsed,
            last_step: elapsed,
            last_cpu: elapsed,
            address_space: 0,
            read_back: None,
        }
    }

    /// This run together with the steps that came before it.
    pub(crate) fn after(mut self, earlier: Option<Self>) -> Self {
        if let Some(earlier) = earlier {
            self.output.splice(..0, earlier.output);
            self.elapsed += earlier.elapsed;
        }
        self
    }
}

/// What a command and its reference are compared by.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Answer {
    /// As a shell gives it.
    pub status: i32,
    /// Standard output.
    pub output: String,
}

impl Answer {
    /// As `timeout` has it. Higher statuses tell of a program that could not start, or of a signal.
    pub const TIMED_OUT: i32 = 124;
    const OTHER_LIMIT: i32 = 125;

    /// Of a run whose standard output was read back.
    pub fn of(run: &Outcome) -> Self {
        let status = match run.status {
            Status::Exited(status) => status,
            Status::Signalled(signal) => 128 + signal,
            Status::OverLimit(Limit::Time) => Self::TIMED_OUT,
            _ => Self::OTHER_LIMIT,
        };
        // Escapes keep bytes that are not text apart.
        let chunks = run.read_back.iter().flat_map(|bytes| bytes.utf8_chunks());
        Self { status, output: chunks.map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii())).collect() }
    }

    pub fn is_normal(&self) -> bool {
        self.status < Self::TIMED_OUT
    }

    pub fn ending(&self) -> String {
        match signal_name(self.status - 128) {
            Some(name) => name.into(),
            None if self.status == Self::TIMED_OUT => "still running".into(),
            None => format!("exit status {}", self.status),
        }
    }
}

/// Totals over a pool's life.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Every execution of a command, by any route.
    pub runs: u64,
    pub command_cpu: Duration,
    /// Pith's own time inside the sandboxes.
    pub runner_cpu: Duration,
}

/// The line that heads each stack that the shim takes of a program that hangs.
pub const SAMPLE: &str = "sample\n";

pub fn without_colour(output: &[u8]) -> Cow<'_, [u8]> {
    regex::bytes::regex!(r"\x1b\[[0-9;]*[mK]").replace_all(output, b"")
}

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
