//! Starts the runner in a new sandbox, to serve a pool or to become another program.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeWriter, Write};
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::io::{FdFlags, fcntl_setfd};

use super::sandbox::BACKEND_VARIABLE;
use super::{Backend, Pool, Result, Sandbox, bubblewrap};

const RUNNER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runner"));
const NOBODY: &str = "65534";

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
        let fd = executable.as_raw_fd();
        self.launch(backend, |command| {
            command.arg(format!("-x{fd}")).arg("--").arg(program).args(arguments);
            if backend == Backend::Landlock {
                command.env(BACKEND_VARIABLE, backend.to_string());
            }
            inherit(command, fd);
        })
    }

    pub(super) fn launch(&self, backend: Backend, complete: impl FnOnce(&mut Command)) -> Result<Confined> {
        let runner = runner_in_memory()?;
        let runner_path = format!("/proc/self/fd/{}", runner.as_raw_fd());
        let mut command = match backend {
            Backend::Bubblewrap => {
                let mut command = bubblewrap::command(self)?;
                // Ctrl-C is for Pith, which still needs the sandbox to verify its best result.
                command.arg(runner_path).process_group(0);
                command
            }
            Backend::Landlock => {
                let mut command = Command::new(runner_path);
                command.arg(format!("-L{}", self.newest_landlock)).arg("-r/proc");
                for path in self.view.readable() {
                    command.arg("-r").arg(path);
                }
                for device in &self.devices {
                    command.arg("-D").arg(device);
                }
                if self.view.must_leave_root() && self.view.has_hidden_toolchain() {
                    command.arg("-s");
                }
                command
            }
        };
        let (watched, lifeline) = io::pipe()?;
        command
            .arg(format!("-f{}", watched.as_raw_fd()))
            .arg(format!("-m{}", self.limits.memory))
            .arg(format!("-p{}", self.limits.processes))
            .arg(format!("-d{}", self.limits.disk))
            .arg(format!("-o{}", self.limits.output))
            .env_clear()
            .envs(self.view.environment())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if self.view.must_leave_root() {
            command.args(["-u", NOBODY]);
        }
        inherit(&mut command, runner.as_raw_fd());
        inherit(&mut command, watched.as_raw_fd());
        complete(&mut command);
        Ok(Confined { child: command.spawn()?, lifeline: Some(lifeline) })
    }
}

fn runner_in_memory() -> io::Result<File> {
    let create = |flags| memfd_create("pith-runner", MemfdFlags::CLOEXEC | flags);
    // Kernels before 6.3 do not know the flag, and need none.
    let mut file = File::from(create(MemfdFlags::EXEC).or_else(|_| create(MemfdFlags::empty()))?);
    file.write_all(RUNNER)?;
    Ok(file)
}

/// `fd` must stay open until the command is spawned.
fn inherit(command: &mut Command, fd: RawFd) {
    // SAFETY: the closure makes one system call, on a descriptor that the caller keeps open.
    unsafe {
        command.pre_exec(move || Ok(fcntl_setfd(BorrowedFd::borrow_raw(fd), FdFlags::empty())?));
    }
}
