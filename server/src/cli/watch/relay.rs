//! Runs a command as if nothing stood between, and keeps a copy of its error output.

use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, OwnedFd};
use std::process::{Command, ExitStatus};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Pid, PidfdFlags, Signal, kill_process, pidfd_open};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{OptionalActions, tcgetattr, tcgetwinsize, tcsetattr, tcsetwinsize};

/// Of longer output, the end is kept.
const KEPT_BYTES: usize = 4 << 20;
const FORWARDED: [Signal; 4] = [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM];

pub fn run(mut command: Command) -> io::Result<(ExitStatus, Vec<u8>)> {
    let (reader, writer) = match io::stderr().is_terminal().then(terminal) {
        Some(Ok(ends)) => ends,
        _ => io::pipe().map(|(reader, writer)| (reader.into(), writer.into()))?,
    };
    // Two streams that go to one place have to share the way, or their order would change.
    let identity = |stream: &dyn AsFd| rustix::fs::fstat(stream).map(|it| (it.st_dev, it.st_ino));
    if identity(&io::stdout()) == identity(&io::stderr()) {
        command.stdout(writer.try_clone()?);
    }
    let mut child = command.stderr(writer).spawn()?;
    drop(command);
    let pid = Pid::from_child(&child);
    // SAFETY: the handler makes one system call.
    let forward = |signal: Signal| unsafe {
        signal_hook::low_level::register(signal.as_raw(), move || _ = kill_process(pid, signal))
    };
    let handlers = FORWARDED.map(forward);
    let output = copy(reader, pidfd_open(pid, PidfdFlags::empty()).ok());
    let status = child.wait()?;
    handlers.into_iter().flatten().for_each(|handler| _ = signal_hook::low_level::unregister(handler));
    Ok((status, output))
}

/// Compilers colour their messages, and wrap them, only for a terminal.
fn terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let reader = openpt(flags)?;
    unlockpt(&reader)?;
    let writer = ioctl_tiocgptpeer(&reader, flags)?;
    let mut settings = tcgetattr(&writer)?;
    settings.make_raw();
    tcsetattr(&writer, OptionalActions::Now, &settings)?;
    tcsetwinsize(&writer, tcgetwinsize(io::stderr())?)?;
    Ok((reader, writer))
}

/// Until the command has `ended` and all is read. A server that it started may hold the stream open for hours.
fn copy(reader: OwnedFd, ended: Option<OwnedFd>) -> Vec<u8> {
    let (mut kept, mut buffer) = (Vec::new(), [0; 16 << 10]);
    loop {
        let mut awaited: Vec<_> =
            [&reader].into_iter().chain(&ended).map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        let _ = retry_on_intr(|| poll(&mut awaited, None));
        // The last words may have come between the looks at the two.
        if retry_on_intr(|| poll(&mut awaited[..1], Some(&Timespec::default()))) != Ok(1) {
            return kept;
        }
        let Ok(length @ 1..) = retry_on_intr(|| rustix::io::read(&reader, &mut buffer)) else { return kept };
        if kept.len() > 2 * KEPT_BYTES {
            kept.drain(..KEPT_BYTES);
        }
        kept.extend(&buffer[..length]);
        // Closing the stream tells the command in turn that nobody reads it.
        if pass_on(&buffer[..length]).is_err() {
            return kept;
        }
    }
}

fn pass_on(mut bytes: &[u8]) -> Result<(), Errno> {
    while !bytes.is_empty() {
        match retry_on_intr(|| rustix::io::write(io::stderr(), bytes)) {
            Err(Errno::AGAIN) => _ = poll(&mut [PollFd::new(&io::stderr(), PollFlags::OUT)], None),
            written => bytes = &bytes[written?..],
        }
    }
    Ok(())
}
