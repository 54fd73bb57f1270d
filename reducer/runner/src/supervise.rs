//! The keeper's answers to the calls that are safe only within the sandbox.
//!
//! A caller could swap a path in its memory after a check, so the keeper makes such calls itself.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use libc::{AT_FDCWD, seccomp_notif};
use rustix::fs::{CWD, FileType, Mode, OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::{Errno, Result};
use rustix::net::SocketAddrUnix;
use rustix::process::{self, Pid, PidfdFlags, PidfdGetfdFlags};

use crate::calls::KEEPER_PROBE;
use crate::filter;
use crate::processes::{self, descriptor_path, read_memory, read_path};
use crate::tree::Scratch;

pub struct Supervisor {
    pub listener: OwnedFd,
    /// Whether every abstract socket that the keeper can reach is the sandbox's own.
    pub has_own_names: bool,
}

enum Answer {
    Done(i32),
    /// The kernel carries out the call, under all other rules.
    GoAhead,
}

impl Supervisor {
    pub fn answer(&self, scratch: &Scratch) {
        // SAFETY: all zeros is a valid notification, which the kernel fills in.
        let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
        if self.request(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) != 0 {
            return;
        }
        let mut response = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        match self.decide(&call, scratch) {
            Ok(Answer::Done(value)) => response.val = value.into(),
            Ok(Answer::GoAhead) => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Err(error) => response.error = -error.raw_os_error(),
        }
        self.request(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response);
    }

    fn request<T>(&self, request: libc::Ioctl, argument: &mut T) -> i32 {
        // SAFETY: each caller passes the structure that goes with its request.
        unsafe { libc::ioctl(self.listener.as_raw_fd(), request, std::ptr::from_mut(argument)) }
    }

    fn decide(&self, call: &seccomp_notif, scratch: &Scratch) -> Result<Answer> {
        let caller = Pid::from_raw(call.pid as i32).ok_or(Errno::SRCH)?;
        let [first, second, third, ..] = call.data.args;
        let at = |folder, address| open_as(caller, folder, &read_path(caller, address).ok_or(Errno::FAULT)?);
        match filter::name_of(&call.data).unwrap_or_default() {
            "chmod" => change_mode(&at(AT_FDCWD, first)?, second, scratch),
            "fchmodat" => change_mode(&at(first as i32, second)?, third, scratch),
            "fchmod" => change_mode(&open_handle(&descriptor_path(caller, first as i32))?, second, scratch),
            "connect" => self.connect(caller, first as i32, &read_memory(caller, second, third as usize), scratch),
            "openat" if read_path(caller, second).is_some_and(|path| is_threads_name(&path)) => self.open_nothing(call),
            "openat" => Ok(Answer::GoAhead),
            "kill" if second == KEEPER_PROBE => Ok(Answer::Done(0)),
            _ if may_signal(first as i32) => Ok(Answer::GoAhead),
            _ => Err(Errno::SRCH),
        }
    }

    fn connect(&self, caller: Pid, socket: i32, address: &[u8], scratch: &Scratch) -> Result<Answer> {
        let name = address.get(size_of::<libc::sa_family_t>()..).unwrap_or_default();
        let file;
        let address = match name {
            [0, name @ ..] if self.has_own_names => SocketAddrUnix::new_abstract_name(name)?,
            [] | [0, ..] => return Err(Errno::PERM),
            _ => {
                let path = name.split(|&byte| byte == 0).next().unwrap_or_default();
                file = open_as(caller, AT_FDCWD, OsStr::from_bytes(path).as_ref())?;
                SocketAddrUnix::new(inside(&file, scratch)?)?
            }
        };
        let owner = process::pidfd_open(processes::of_thread(caller).ok_or(Errno::SRCH)?, PidfdFlags::empty())?;
        let socket = process::pidfd_getfd(owner, socket, PidfdGetfdFlags::empty())?;
        // A listener that never accepts must not hold up the keeper.
        let flags = fcntl_getfl(&socket)?;
        fcntl_setfl(&socket, flags | OFlags::NONBLOCK)?;
        let connected = rustix::net::connect(&socket, &address);
        fcntl_setfl(&socket, flags).and(connected).map(|()| Answer::Done(0))
    }

    /// Gives the caller /dev/null for the file that it asked for.
    fn open_nothing(&self, call: &seccomp_notif) -> Result<Answer> {
        let nothing = File::options().write(true).open("/dev/null").map_err(|_| Errno::ACCESS)?;
        let srcfd = nothing.as_raw_fd() as u32;
        let mut gift = libc::seccomp_notif_addfd { id: call.id, flags: 0, srcfd, newfd: 0, newfd_flags: 0 };
        match self.request(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut gift) {
            ..0 => Err(Errno::MFILE),
            fd => Ok(Answer::Done(fd)),
        }
    }
}

/// Landlock cannot open these for writing without opening all of /proc.
fn is_threads_name(path: &Path) -> bool {
    path.starts_with("/proc/self/task") && path.ends_with("comm")
}

fn open_handle(path: &Path) -> Result<OwnedFd> {
    rustix::fs::open(path, OFlags::PATH, Mode::empty()).map_err(|_| Errno::NOENT)
}

/// What `caller` means by `path` in its descriptor `folder`.
fn open_as(caller: Pid, folder: i32, path: &Path) -> Result<OwnedFd> {
    open_handle(&descriptor_path(caller, folder).join(path))
}

/// A path that leads to `file` and cannot be swapped, if the file is in scratch space.
fn inside(file: &OwnedFd, scratch: &Scratch) -> Result<String> {
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    let is_inside =
        fs::read_link(&handle).is_ok_and(|real| real.parent().is_some_and(|it| it.starts_with(&scratch.writable)));
    if is_inside { Ok(handle) } else { Err(Errno::PERM) }
}

fn change_mode(file: &OwnedFd, mode: u64, scratch: &Scratch) -> Result<Answer> {
    let mut mode = Mode::from_raw_mode(mode as u32);
    // A closed folder would hide its files from the count.
    if FileType::from_raw_mode(rustix::fs::fstat(file)?.st_mode).is_dir() {
        mode |= Mode::RUSR | Mode::XUSR;
    }
    rustix::fs::chmodat(CWD, inside(file, scratch)?, mode, rustix::fs::AtFlags::empty()).map(|()| Answer::Done(0))
}

/// A negative target is a process group, which is ours if its founder is.
fn may_signal(target: i32) -> bool {
    target == 0 || (target != -1 && target.checked_abs().and_then(Pid::from_raw).is_some_and(processes::is_descendant))
}
