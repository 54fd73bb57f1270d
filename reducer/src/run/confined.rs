//! Starts the runner in a new sandbox, to serve a pool or to become another program.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, PipeWriter, Write};
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use pith_runner::protocol::{self, Landlock, Setup};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};

use super::sandbox::BACKEND_VARIABLE;
use super::{Backend, Pool, Result, Sandbox, bubblewrap};

const NOBODY: u32 = 65534;

/// A sandboxed process with pipes for its three standard streams. Dropping it, or the death of
/// this process, ends everything in the sandbox and removes its scratch space.
#[derive(Debug)]
pub struct Confined {
    /// For its streams and `wait`. A death by signal shows as 128 plus the signal's number.
    /// To end it, call [`Confined::kill`]: killing this process would skip the clean-up.
    pub child: Child,
    lifeline: Option<PipeWriter>,
}

impl Confined {
    pub fn kill(&mut self) {
        self.lifeline = None;
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        self.kill();
        // It has been waited for already if this fails.
        let _ = self.child.wait();
    }
}

impl Sandbox {
    /// The back end that works here, found by starting it.
    pub fn check(&self) -> Result<Backend> {
        Ok(Pool::start(self, 1)?.backend())
    }

    /// Runs `program`, which need not be in view, inside the sandbox, with scratch space as its
    /// folder, `HOME` and `TMPDIR`. It can start a pool of its own, with `View::Machine`.
    pub fn spawn(&self, program: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Confined> {
        let backend = self.backend.map_or_else(|| self.check(), Ok)?;
        let executable = File::open(program)?;
        let arguments = arguments.into_iter().map(|word| word.as_ref().to_owned());
        self.launch(backend, Some((executable.as_raw_fd(), [program.into()].into_iter().chain(arguments).collect())))
    }

    pub(super) fn launch(&self, backend: Backend, program: Option<(RawFd, Vec<OsString>)>) -> Result<Confined> {
        // The runner is this very executable, which may be out of the view.
        let runner = rustix::fs::open("/proc/self/exe", OFlags::PATH | OFlags::CLOEXEC, Mode::empty());
        let runner = runner.map_err(io::Error::from)?;
        let runner_path = format!("/proc/self/fd/{}", runner.as_raw_fd());
        let mut command = match backend {
            Backend::Bubblewrap => {
                let mut command = bubblewrap::command(self)?;
                // Ctrl-C is for Pith, which still needs the sandbox to verify its best result.
                command.arg(runner_path).process_group(0);
                command
            }
            Backend::Landlock => Command::new(runner_path),
        };
        let (watched, mut lifeline) = io::pipe()?;
        command.arg(pith_runner::argument(watched.as_raw_fd())).env_clear().envs(self.view.environment());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if backend == Backend::Landlock && program.is_some() {
            command.env(BACKEND_VARIABLE, backend.to_string());
        }
        for fd in [runner.as_raw_fd(), watched.as_raw_fd()].into_iter().chain(program.as_ref().map(|(fd, _)| *fd)) {
            inherit(&mut command, fd);
        }
        let landlock = (backend == Backend::Landlock).then(|| Landlock {
            newest: self.newest_landlock,
            readable: self.readable().into_iter().map(OsString::from).collect(),
            devices: self.devices.iter().map(OsString::from).collect(),
            keeps_search: self.view.must_leave_root() && self.view.has_hidden_toolchain(),
        });
        let (user, mut setup) = (self.view.must_leave_root().then_some(NOBODY), Vec::new());
        protocol::append(&Setup { limits: self.limits, landlock, user, has_gpu: self.has_gpu, program }, &mut setup);
        let child = command.spawn()?;
        lifeline.write_all(&setup)?;
        Ok(Confined { child, lifeline: Some(lifeline) })
    }
}

/// `fd` must stay open until the command is spawned.
fn inherit(command: &mut Command, fd: RawFd) {
    // SAFETY: the closure makes one system call, on a descriptor that the caller keeps open.
    unsafe {
        command.pre_exec(move || Ok(fcntl_setfd(BorrowedFd::borrow_raw(fd), FdFlags::empty())?));
    }
}
