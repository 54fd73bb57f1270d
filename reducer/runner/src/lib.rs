//! The first program in every sandbox. It splits in two: a keeper, which outlives whatever runs and
//! cleans up, and a confined half, which serves Pith's requests or becomes a given program.
//!
//! There is no separate executable. Any program that links this crate turns into the runner when it is
//! started with [`argument`], before its own `main`.

mod access;
mod calls;
mod execute;
pub mod faults;
mod filter;
mod keeper;
mod mirror;
mod processes;
pub mod protocol;
mod serve;
mod spawn;
mod start;
mod supervise;
mod trace;
mod tree;

use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

const FLAG: &str = "--pith-runner=";
/// The exit status of a runner that could not do its work. It says why on standard error.
const FAILED: i32 = 125;

/// The runner reads its [`protocol::Setup`] from `lifeline`, and ends once that pipe is closed.
pub fn argument(lifeline: RawFd) -> String {
    format!("{FLAG}{lifeline}")
}

#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = take_over;

extern "C" fn take_over() {
    let lifeline = std::env::args_os().nth(1).and_then(|word| word.to_str()?.strip_prefix(FLAG)?.parse().ok());
    if let Some(lifeline) = lifeline {
        // SAFETY: whoever passes the flag also passes this descriptor.
        finish(start::run(unsafe { OwnedFd::from_raw_fd(lifeline) }))
    }
}

fn finish(result: io::Result<i32>) -> ! {
    let status = result.unwrap_or_else(|error| {
        let _ = rustix::io::write(rustix::stdio::stderr(), format!("{error}\n").as_bytes());
        FAILED
    });
    // SAFETY: it only ends the process.
    unsafe { libc::_exit(status) }
}

/// Says what could not be done, before the reason.
fn failed<E: std::fmt::Display>(what: impl std::fmt::Display) -> impl FnOnce(E) -> io::Error {
    move |error| io::Error::other(format!("{what}: {error}"))
}

/// The result of a call to libc that gives a negative number on failure.
fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    if result < T::default() { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// `None` in the child.
fn fork() -> io::Result<Option<rustix::process::Pid>> {
    // SAFETY: the runner never has a second thread.
    checked(unsafe { libc::fork() }).map(rustix::process::Pid::from_raw)
}
