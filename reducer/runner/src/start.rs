//! Gives up privileges, makes scratch space, and splits into the keeper and the confined half.

use std::ffi::{CString, OsString};
use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use rustix::fs::{Mode, StatVfsMountFlags, statvfs};
use rustix::mount::MountFlags;
use rustix::net::{self, AddressFamily, SocketFlags, SocketType};
use rustix::process::{self, DumpableBehavior, Gid, Resource, Rlimit, Uid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

use crate::protocol::{self, Limits, Setup};
use crate::supervise::Supervisor;
use crate::tree::{OWN, Scratch};
use crate::{access, calls, checked, failed, fork, keeper, serve, spawn};

/// Returns the exit status, in each of the two halves.
pub fn run(lifeline: OwnedFd) -> io::Result<i32> {
    // Without a session of its own, a signal to Pith's process group would end the keeper too.
    let _ = process::setsid();
    close_inherited_descriptors_on_exec();
    let mut lifeline = File::from(lifeline);
    let setup: Setup = protocol::read(&mut lifeline, &mut Vec::new())?;
    let program = setup.program.as_ref().map(|(fd, _)| *fd);
    let rules = setup.landlock.as_ref().map(|view| access::rules(view, program)).transpose()?;
    drop_privileges(&setup)?;
    process::umask(Mode::from_raw_mode(0o022));
    let (keepers_end, confined_end) =
        net::socketpair(AddressFamily::UNIX, SocketType::STREAM, SocketFlags::CLOEXEC, None)?;
    process::set_child_subreaper(Some(process::getpid()))?;
    // Under bubblewrap, the sandbox has a network namespace of its own.
    let has_own_names = setup.has_gpu && setup.landlock.as_ref().is_none_or(access::hide_abstract_sockets);
    let scratch = make_scratch(&setup)?;
    if let Some(confined) = fork().transpose() {
        drop(confined_end);
        let supervisor = receive_descriptor(&keepers_end).map(|listener| Supervisor { listener, has_own_names });
        return keeper::keep(confined, &lifeline, supervisor, &scratch);
    }
    drop((keepers_end, lifeline));
    process::setsid()?;
    rules.map_or(Ok(()), |rules| access::enter(rules, &scratch.path))?;
    if let Some(listener) = calls::restrict(&setup).map_err(failed("cannot install a seccomp filter"))? {
        send_descriptor(&confined_end, &listener).map_err(failed("cannot reach the keeper"))?;
    }
    drop(confined_end);
    lower_limits(&setup.limits)?;
    env::set_current_dir(&scratch.path)?;
    match setup.program {
        Some((executable, arguments)) => become_program(executable, arguments, &scratch.path),
        None => serve::serve(&scratch, setup.limits),
    }
}

/// A descriptor that Pith's own parent left open would be a way out.
fn close_inherited_descriptors_on_exec() {
    // SAFETY: both calls only set a flag on descriptors.
    unsafe {
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) != 0 {
            (3..1024).for_each(|fd| _ = libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC));
        }
    }
}

fn drop_privileges(setup: &Setup) -> io::Result<()> {
    const SEARCH: CapabilitySet = CapabilitySet::DAC_READ_SEARCH;
    let keeps_search = match &setup.landlock {
        Some(view) if view.keeps_search => {
            let _ = thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP);
            true
        }
        // A job's own sandboxes need it too.
        Some(_) => !process::getuid().is_root() && thread::capability_is_in_ambient_set(SEARCH) == Ok(true),
        None => false,
    };
    if let Some(user) = setup.user {
        if setup.landlock.is_none() {
            // Bubblewrap covers parts of root's /proc, and the kernel then refuses a nested sandbox its own.
            let flags = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
            let _ = rustix::mount::mount("proc", "/proc", "proc", flags, None);
        }
        (thread::set_thread_groups(&[]))
            .and_then(|()| thread::set_thread_gid(Gid::from_raw(user)))
            .and_then(|()| thread::set_thread_uid(Uid::from_raw(user)))
            .map_err(failed("cannot give up root"))?;
    }
    let (kept, problem) = match keeps_search {
        true => (SEARCH, "a toolchain is in a folder that only root can enter; move it or open the folder"),
        false => (CapabilitySet::empty(), "cannot give up privileges"),
    };
    thread::set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable: kept })
        .and_then(|()| thread::set_no_new_privs(true))
        .and_then(|()| if keeps_search { thread::configure_capability_in_ambient_set(SEARCH, true) } else { Ok(()) })
        .map_err(failed(problem))?;
    // Commands run as the same user, and must not reach Pith's pipes through /proc.
    Ok(process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}

fn make_scratch(setup: &Setup) -> io::Result<Scratch> {
    let limit = setup.limits.disk;
    if setup.landlock.is_none() {
        // The file system is this sandbox's alone, and a fixed path makes runs repeatable.
        let path = PathBuf::from("/dev/shm/pith");
        rustix::fs::mkdir(&path, OWN | Mode::RWXU).map_err(failed("cannot make scratch space"))?;
        return Ok(Scratch { path, writable: "/dev/shm".into(), limit });
    }
    let make_in = |parent: OsString| {
        statvfs(&parent).ok().filter(|system| !system.f_flag.contains(StatVfsMountFlags::NOEXEC))?;
        let mut name = [parent.into_vec(), b"/pith-XXXXXX\0".into()].concat();
        // SAFETY: `name` ends in a NUL, and only the Xs change.
        let is_made = !unsafe { libc::mkdtemp(name.as_mut_ptr().cast()) }.is_null();
        name.pop();
        is_made.then(|| fs::canonicalize(OsString::from_vec(name)).ok())?
    };
    let path =
        [Some("/dev/shm".into()), env::var_os("TMPDIR"), Some("/tmp".into())].into_iter().flatten().find_map(make_in);
    let path = path.ok_or_else(|| io::Error::other("cannot make scratch space in /dev/shm, $TMPDIR or /tmp"))?;
    Ok(Scratch { writable: path.clone(), path, limit })
}

fn lower_limits(limits: &Limits) -> io::Result<()> {
    for (resource, value) in [
        // The kernel pipes a core to a crash collector whatever the limit, unless it is exactly 1.
        (Resource::Core, 1),
        (Resource::Fsize, limits.disk),
        // Only a backstop between two counts: this limit includes the user's other processes.
        (Resource::Nproc, u64::from(rustix::system::sysinfo().procs) + 4 * limits.processes),
    ] {
        let value = Some(process::getrlimit(resource).maximum.map_or(value, |most| most.min(value)));
        process::setrlimit(resource, Rlimit { current: value, maximum: value })?;
    }
    Ok(())
}

fn send_descriptor(channel: &OwnedFd, fd: &OwnedFd) -> io::Result<()> {
    let (fds, mut space) = ([fd.as_fd()], [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))]);
    let mut control = net::SendAncillaryBuffer::new(&mut space);
    control.push(net::SendAncillaryMessage::ScmRights(&fds));
    Ok(net::sendmsg(channel, &[IoSlice::new(&[0])], &mut control, net::SendFlags::empty()).map(drop)?)
}

fn receive_descriptor(channel: &OwnedFd) -> Option<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = net::RecvAncillaryBuffer::new(&mut space);
    net::recvmsg(channel, &mut [IoSliceMut::new(&mut [0])], &mut control, net::RecvFlags::empty()).ok()?;
    control.drain().find_map(|message| match message {
        net::RecvAncillaryMessage::ScmRights(mut fds) => fds.next(),
        _ => None,
    })
}

fn become_program(executable: RawFd, arguments: Vec<OsString>, scratch: &Path) -> io::Result<i32> {
    let arguments = arguments.into_iter().map(|word| CString::new(word.into_vec())).collect::<Result<Vec<_>, _>>()?;
    // SAFETY: there is no other thread, and both lists end in a null pointer.
    unsafe {
        env::set_var("TMPDIR", scratch);
        env::set_var("HOME", scratch);
        checked(libc::fexecve(executable, spawn::pointers(&arguments).as_ptr(), spawn::environ))
    }
    .map_err(failed("cannot start the program"))
}
