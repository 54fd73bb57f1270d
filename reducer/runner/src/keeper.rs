//! Waits until the confined half ends or Pith lets go, then leaves nothing behind.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, FromRawFd};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, WaitOptions};

use crate::supervise::Supervisor;
use crate::tree::Scratch;
use crate::{checked, processes};

const KILLED: i32 = 128 + libc::SIGKILL;

pub fn keep(
    confined: io::Result<Pid>,
    lifeline: &File,
    supervisor: Option<Supervisor>,
    scratch: &Scratch,
) -> io::Result<i32> {
    let status = confined.and_then(|confined| wait(confined, lifeline, supervisor, scratch));
    // The end of process 1 takes the namespace's processes and file systems with it.
    if !process::getpid().is_init() {
        processes::kill_descendants(None);
        scratch.remove(&scratch.path);
    }
    status
}

fn wait(confined: Pid, lifeline: &File, mut supervisor: Option<Supervisor>, scratch: &Scratch) -> io::Result<i32> {
    let mut signals = take_signals_and_leave_pipes()?;
    loop {
        if let Some(status) = reap(confined) {
            return Ok(status);
        }
        let listener = supervisor.as_ref().map(|supervisor| supervisor.listener.as_fd());
        let sources = [lifeline.as_fd(), signals.as_fd()].into_iter().chain(listener);
        let mut sources: Vec<_> = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        let _ = poll(&mut sources, None);
        let [let_go, signalled, asked] =
            [0, 1, 2].map(|at| sources.get(at).map_or(PollFlags::empty(), PollFd::revents));
        if !let_go.is_empty() || (!signalled.is_empty() && next_signal(&mut signals)? == libc::SIGTERM) {
            return Ok(KILLED);
        }
        match &supervisor {
            Some(supervisor) if asked.contains(PollFlags::IN) => supervisor.answer(scratch),
            _ if !asked.is_empty() => supervisor = None,
            _ => {}
        }
    }
}

/// Signals come as a file to read. Pith sees the confined half end by its pipes, so the keeper must not hold them.
fn take_signals_and_leave_pipes() -> io::Result<File> {
    let nothing = File::open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nothing)?;
    rustix::stdio::dup2_stdout(&nothing)?;
    // SAFETY: the set is filled before it is used, and the descriptor is new.
    unsafe {
        let mut all = std::mem::zeroed();
        libc::sigfillset(&raw mut all);
        libc::sigprocmask(libc::SIG_BLOCK, &raw const all, std::ptr::null_mut());
        Ok(File::from_raw_fd(checked(libc::signalfd(-1, &raw const all, 0))?))
    }
}

fn next_signal(signals: &mut File) -> io::Result<i32> {
    let mut record = [0; size_of::<libc::signalfd_siginfo>()];
    signals.read_exact(&mut record)?;
    Ok(i32::from_ne_bytes(*record.first_chunk().expect("the number comes first")))
}

/// The exit status of `confined`, if it is among the children that have ended. One that a command has
/// stopped would no longer hold it to the limits, so that is its end too.
fn reap(confined: Pid) -> Option<i32> {
    let mut changed = std::iter::from_fn(|| process::wait(WaitOptions::NOHANG | WaitOptions::UNTRACED).ok()?);
    let (_, status) = changed.find(|(pid, _)| *pid == confined)?;
    Some(status.exit_status().or(status.terminating_signal().map(|signal| 128 + signal)).unwrap_or(KILLED))
}
