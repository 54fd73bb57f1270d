//! The figures of a report.

use bstr::ByteSlice;

use super::{Size, Stats};
use crate::case::Case;
use crate::run::Usage;
use crate::search::PassStats;
use crate::syntax::count_tokens;

impl Size {
    pub fn of(case: &Case) -> Self {
        case.reducible().fold(Self::default(), |sum, file| Self {
            files: sum.files + 1,
            lines: sum.lines + file.bytes.lines().count(),
            tokens: sum.tokens + count_tokens(&file.bytes),
            bytes: sum.bytes + file.bytes.len(),
        })
    }
}

impl Stats {
    pub(super) fn new(passes: Vec<PassStats>, usage: Usage) -> Self {
        // SAFETY: all zeros is a valid `rusage`, and `getrusage` only writes to it.
        let own = unsafe {
            let mut own: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &raw mut own);
            own
        };
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        Self {
            passes,
            pith_seconds: seconds(own.ru_utime) + seconds(own.ru_stime) + usage.runner_cpu.as_secs_f64(),
            command_seconds: usage.command_cpu.as_secs_f64(),
            peak_memory_bytes: own.ru_maxrss as u64 * 1024,
        }
    }
}
