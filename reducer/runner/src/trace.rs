//! Watches which files a run opens. A seccomp filter stops its processes for `ptrace` at each call that takes a path.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::process::{self, Pid, Signal, WaitOptions};

use crate::calls::X32;
use crate::filter::{self, Action, Rule};
use crate::mirror::Mirror;
use crate::processes::{descriptor_path, read_path};
use crate::protocol::{Tracing, Use};
use crate::tree::{OWN, Scratch};
use crate::{checked, failed, faults, finish, fork};

/// Calls, whether a folder's descriptor comes before their path, and their use. Without one, the flags after
/// the path tell it.
const CALLS: [(&str, bool, Option<Use>); 6] = [
    ("open", false, None),
    ("openat", true, None),
    ("execve", false, Some(Use::Read)),
    ("execveat openat2", true, Some(Use::Read)),
    ("stat lstat stat64 lstat64 access readlink chdir mkdir unlink rename creat", false, Some(Use::Look)),
    (
        "newfstatat fstatat64 statx faccessat faccessat2 readlinkat mkdirat unlinkat renameat renameat2",
        true,
        Some(Use::Look),
    ),
];

pub fn rules() -> impl Iterator<Item = Rule> {
    CALLS.iter().zip(0..).map(|((calls, ..), row)| Action::Trace(row).on(calls))
}

/// Runs `program` in a child, and ends as that does. The log exists only if the child could be traced.
pub fn run(tracing: Tracing, scratch: &Scratch, program: impl FnOnce() -> i32) -> io::Result<i32> {
    let Some(first) = fork()? else {
        let traced = request(libc::PTRACE_TRACEME, 0, 0, 0).and_then(|_| {
            process::kill_process(process::getpid(), Signal::STOP)?;
            filter::install(&Vec::from_iter(rules()), X32)
        });
        finish(traced.map(|_| program()).map_err(failed("cannot watch which files the command opens")))
    };
    let mut mirror = tracing.mirror.map(|root| Mirror::new(scratch.path.join(root)));
    let (mut log, mut logged, mut replaced) = (None, HashSet::new(), HashSet::new());
    let mut last_faults = HashMap::new();
    loop {
        let (pid, status) = process::wait(WaitOptions::from_bits_retain(libc::__WALL as u32))?.expect("it blocks");
        if status.stopping_signal().is_some_and(|signal| faults::SIGNALS.contains(&signal)) {
            last_faults.insert(pid, stop_of(pid).and_then(|stop| faults::stack(pid, stop.instruction_pointer)));
        } else if let Some(stack) = status.terminating_signal().and_then(|_| last_faults.remove(&pid)?) {
            io::stderr().write_all(stack.as_bytes())?;
        }
        let signal = match (status.stopping_signal(), status.as_raw() >> 16) {
            (None, _) if pid == first => return end_like(status),
            (None, _) => continue,
            (Some(_), _) if log.is_none() => {
                follow_descendants(pid)?;
                log = Some(File::create(&tracing.log)?);
                0
            }
            (Some(_), libc::PTRACE_EVENT_SECCOMP) => {
                if let (Some((path, usage)), Some(log)) = (call_of(pid), &mut log) {
                    mirror.iter_mut().for_each(|mirror| mirror.provide(&path, usage));
                    if let Some(input) = input(&path, usage, scratch, &mut replaced)
                        && logged.insert((input.to_owned(), usage))
                    {
                        log.write_all(&[&[usage as u8], input.as_os_str().as_bytes(), b"\0"].concat())?;
                    }
                }
                0
            }
            // Each new process starts with this signal.
            (Some(signal), 0) if signal != libc::SIGSTOP => signal,
            _ => 0,
        };
        // It may have been killed meanwhile.
        let _ = request(libc::PTRACE_CONT, pid.as_raw_pid(), 0, signal as usize);
    }
}

fn request(request: libc::c_uint, pid: i32, address: usize, data: usize) -> io::Result<i64> {
    // SAFETY: only `stop_of` passes a pointer, with its size.
    checked(unsafe { libc::ptrace(request, pid, address, data) })
}

fn follow_descendants(pid: Pid) -> io::Result<i64> {
    let births = libc::PTRACE_O_TRACEFORK | libc::PTRACE_O_TRACEVFORK | libc::PTRACE_O_TRACECLONE;
    let options = births | libc::PTRACE_O_TRACEEXEC | libc::PTRACE_O_TRACESECCOMP | libc::PTRACE_O_EXITKILL;
    request(libc::PTRACE_SETOPTIONS, pid.as_raw_pid(), 0, options as usize)
}

fn end_like(status: process::WaitStatus) -> io::Result<i32> {
    if let Some(signal) = status.terminating_signal() {
        // SAFETY: the runner has no handlers, so this only ends the process.
        unsafe { libc::raise(signal) };
    }
    Ok(status.exit_status().unwrap_or(1))
}

fn stop_of(pid: Pid) -> Option<libc::ptrace_syscall_info> {
    // SAFETY: all zeros is a valid value.
    let mut info: libc::ptrace_syscall_info = unsafe { std::mem::zeroed() };
    request(libc::PTRACE_GET_SYSCALL_INFO, pid.as_raw_pid(), size_of_val(&info), &raw mut info as usize).ok()?;
    Some(info)
}

/// The absolute path that a stopped process is about to use.
fn call_of(pid: Pid) -> Option<(PathBuf, Use)> {
    // SAFETY: at this stop the kernel fills in the `seccomp` variant.
    let call = unsafe { stop_of(pid)?.u.seccomp };
    let &(_, has_folder, usage) = CALLS.get(call.ret_data as usize)?;
    let (folder, rest) =
        if has_folder { (call.args[0] as i32, &call.args[1..]) } else { (libc::AT_FDCWD, &call.args[..]) };
    let usage = usage.unwrap_or(match rest[1] as i32 {
        flags if flags & (libc::O_TRUNC | libc::O_EXCL) != 0 => Use::Replace,
        flags if flags & libc::O_PATH != 0 || flags & libc::O_ACCMODE == libc::O_WRONLY => Use::Look,
        _ => Use::Read,
    });
    let path = read_path(pid, rest[0]).filter(|path| path != Path::new(""))?;
    Some((if path.is_absolute() { path } else { fs::read_link(descriptor_path(pid, folder)).ok()?.join(path) }, usage))
}

/// What a call relies on, if that was there before the run.
fn input<'a>(path: &'a Path, usage: Use, scratch: &Scratch, replaced: &mut HashSet<PathBuf>) -> Option<&'a Path> {
    let is_own = |entry: &fs::Metadata| entry.permissions().mode() & OWN.bits() != 0;
    match usage {
        // Only scratch space can be written.
        _ if !path.starts_with(&scratch.writable) => (usage == Use::Read && path.is_file()).then_some(path),
        Use::Replace => {
            replaced.insert(path.into());
            path.parent().filter(|folder| folder.metadata().is_ok_and(|folder| is_own(&folder)))
        }
        // A link leads to a large file of the mirror.
        _ => path
            .metadata()
            .is_ok_and(|file| file.is_file() && (is_own(&file) || path.is_symlink()) && !replaced.contains(path))
            .then_some(path),
    }
}
