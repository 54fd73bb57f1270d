//! Says where a traced program died of a fault. The shim does that better, but cannot enter a static or 32-bit one.

use std::fs;
use std::os::unix::fs::FileExt;

use rustix::process::Pid;

use crate::protocol::FRAME_MARK;

pub const SIGNALS: [i32; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];

/// A stack of one frame in the shim's form, for a thread that is stopped at `address`.
pub fn stack(thread: Pid, address: u64) -> Option<String> {
    let maps = fs::read_to_string(format!("/proc/{thread}/maps")).ok()?;
    let mut mappings = maps.lines().filter_map(mapping);
    let (.., module) = mappings.clone().find(|(start, end, _)| (*start..*end).contains(&address))?;
    let (base, ..) = mappings.find(|(.., other)| *other == module)?;
    // `e_type` in the ELF header. A program of the kind `ET_EXEC` has its addresses as they were linked.
    let mut kind = [0; 2];
    fs::File::open(module).ok()?.read_exact_at(&mut kind, 16).ok()?;
    let offset = if u16::from_ne_bytes(kind) == libc::ET_EXEC { address } else { address - base };
    Some(format!("{FRAME_MARK}fault\n{FRAME_MARK}{module}(+{offset:#x})[{offset:#x}]\n"))
}

/// The start, the end and the file of a line of proc_pid_maps(5).
fn mapping(line: &str) -> Option<(u64, u64, &str)> {
    let (start, end) = line.split(' ').next()?.split_once('-')?;
    Some((u64::from_str_radix(start, 16).ok()?, u64::from_str_radix(end, 16).ok()?, &line[line.find('/')?..]))
}
