//! Which system calls are refused or vetted: the ways out that rules on files do not cover.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{AF_UNIX, ENOSYS, ENOTSUP, ENOTTY, EPERM, SOCK_SEQPACKET, SOCK_STREAM};

use crate::filter::Action::{Allow, AskKeeper, Fail};
use crate::filter::{self, Action, Rule};
use crate::protocol::Setup;

const DENY: Action = Fail(EPERM);
const PRETEND: Action = Fail(0);
/// x32 programs make the calls of x86-64 with this bit set.
pub const X32: u32 = 0x4000_0000;
/// The first call after Linux 6.17. The lists below do not know what later ones can do.
const FIRST_UNKNOWN: u32 = 470;
/// Not a signal: a `kill` with this number succeeds only where a keeper answers.
pub const KEEPER_PROBE: u64 = 0x7069_7468;

// From Linux's headers. The libc crate lacks them.
const SOCKET_TYPE: i32 = 0xf;
const SOCKETCALL_SOCKET: i32 = 1;
const SOCKETCALL_CONNECT: i32 = 3;
const SOCKETCALL_SOCKETPAIR: i32 = 8;
const F_SETOWN_EX: i32 = 15;
const FIOSETOWN: i32 = 0x8901;
const SIOCSPGRP: i32 = 0x8902;
const IOCTL_TYPE: i32 = 0xff00;

/// Returns the descriptor on which the keeper is asked, if it has anything to answer.
pub fn restrict(setup: &Setup) -> io::Result<Option<OwnedFd>> {
    let (rules, first_unknown) = match setup {
        Setup { landlock: Some(_), has_gpu, .. } => {
            (sockets(*has_gpu).into_iter().chain(what_landlock_misses(*has_gpu)).collect(), FIRST_UNKNOWN)
        }
        // A program under bubblewrap has no socket in view, and needs netlink to nest a sandbox.
        Setup { program: Some(_), .. } => return Ok(None),
        Setup { has_gpu, .. } => (sockets(*has_gpu), X32),
    };
    // SAFETY: the call changes nothing, whoever answers it.
    let has_keeper = || unsafe { libc::syscall(libc::SYS_kill, 0, KEEPER_PROBE) } == 0;
    match filter::install(&rules, first_unknown) {
        // A process has one listener at most. Only that of an outer sandbox of Pith's stands in for this one.
        Err(error) if error.raw_os_error() == Some(libc::EBUSY) && has_keeper() => Ok(None),
        // Another program's, as under WSL. A GPU works without `connect`, though its sanitizer does not.
        Err(error) if error.raw_os_error() == Some(libc::EBUSY) && setup.landlock.is_none() => {
            let rules = rules.into_iter().map(|rule| if rule.calls == "connect" { DENY.on("connect") } else { rule });
            filter::install(&Vec::from_iter(rules), first_unknown).map(|_| None)
        }
        // SAFETY: a positive result is a new descriptor.
        installed => installed.map(|fd| (fd > 0).then(|| unsafe { OwnedFd::from_raw_fd(fd) })),
    }
}

/// A read-only mount does not stop a connection to a Unix socket on it.
fn sockets(has_gpu: bool) -> Vec<Rule> {
    let allowed = if has_gpu { "socket socketpair" } else { "socketpair" };
    // Even one of a pair of datagram sockets can send to any address.
    let connected =
        [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| Allow.on(allowed).with(0, AF_UNIX).with_bits(1, SOCKET_TYPE, kind));
    let mut rules = Vec::from(connected);
    rules.push(DENY.on("socket socketpair io_uring_setup open_by_handle_at keyctl add_key request_key"));
    // 32-bit programs have one call for all of these, whose arguments a filter cannot see.
    rules.extend(
        [SOCKETCALL_SOCKET, SOCKETCALL_CONNECT, SOCKETCALL_SOCKETPAIR].map(|call| DENY.on("socketcall").with(0, call)),
    );
    rules.extend(has_gpu.then(|| AskKeeper.on("connect")));
    rules
}

/// Landlock leaves file metadata, other processes and System V objects open.
fn what_landlock_misses(has_gpu: bool) -> Vec<Rule> {
    let mut rules = vec![AskKeeper.on("kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo chmod fchmod fchmodat")];
    // This is how `fopen` opens a file to write, which CUDA does to name its threads.
    rules.extend(has_gpu.then(|| {
        AskKeeper.on("openat").with_bits(2, !libc::O_CLOEXEC, libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC)
    }));
    rules.extend([
        PRETEND.on("chown lchown fchown fchownat chown32 lchown32 fchown32 utime utimes futimesat"),
        PRETEND.on("setpriority ioprio_set sched_setaffinity sched_setscheduler sched_setparam sched_setattr"),
        // By path it fails below, which is how `touch` learns that it could not create a file.
        PRETEND.on("utimensat utimensat_time64").with(1, 0),
        Allow.on("prlimit64").with(0, 0),
        Fail(ENOSYS).on("fchmodat2 pidfd_send_signal"),
        Fail(ENOTSUP).on("setxattr lsetxattr fsetxattr"),
        DENY.on("utimensat utimensat_time64 prlimit64"),
        // A watch reports the names of files in folders that cannot be listed.
        DENY.on("inotify_add_watch fanotify_mark"),
        DENY.on("setxattrat removexattr lremovexattr fremovexattr removexattrat file_setattr"),
        DENY.on("ipc shmget shmat shmctl semget semop semtimedop semtimedop_time64 semctl"),
        DENY.on("msgget msgsnd msgrcv msgctl mq_open mq_unlink"),
    ]);
    // A descriptor's owner is sent SIGIO.
    rules.extend([libc::F_SETOWN, F_SETOWN_EX].map(|order| DENY.on("fcntl fcntl64").with(1, order)));
    rules.extend([FIOSETOWN, SIOCSPGRP].map(|order| DENY.on("ioctl").with(1, order)));
    // Those of file systems change a file that is open only for reading: ext4's, XFS's, Btrfs's.
    let of_file_systems = [b'f', b'v', b'X', 0x94].map(|kind| i32::from(kind) << 8);
    rules.extend(of_file_systems.map(|kind| Fail(ENOTTY).on("ioctl").with_bits(1, IOCTL_TYPE, kind)));
    rules
}

#[cfg(target_arch = "x86_64")]
#[test]
fn every_rule_names_calls_that_exist() {
    let rules = sockets(true).into_iter().chain(what_landlock_misses(true)).chain(crate::trace::rules());
    for name in rules.flat_map(|rule| rule.calls.split_whitespace()) {
        assert!(filter::ARCHITECTURES.iter().any(|known| (known.number)(name).is_some()), "{name}");
    }
}
