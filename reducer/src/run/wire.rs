//! The messages between Pith and a runner (`native/runner`): a kind, a size and a body.

use std::io::{self, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStdin, ChildStdout, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Confined, Limit, Status};

#[derive(Clone, Copy)]
pub enum Request {
    /// Path, content, and a field that is not empty for an executable.
    Write,
    /// A path that ends in a slash.
    Folder,
    Remove,
    /// Records the state of the files, for `Sweep` to compare.
    Seal,
    /// Removes whatever Pith did not write.
    Sweep,
    Read,
    /// Mode, berth, timeout in ms, folder, number of arguments, the arguments, the environment.
    Run,
    Stop,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Fresh,
    /// Replaces the berth's warm process.
    WarmUp,
    Resume,
}

pub enum Reply {
    /// With the path of scratch space.
    Ready(Vec<u8>),
    Output(Vec<u8>),
    Ended(Ending),
    Swept {
        intact: bool,
    },
    Content(Option<Vec<u8>>),
}

pub struct Ending {
    pub status: Status,
    pub still_warm: bool,
    pub cpu: Duration,
    /// Since the runner started.
    pub runner_cpu: Duration,
}

pub struct Wire {
    unsent: Vec<u8>,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Wire {
    pub fn to(runner: &mut Confined) -> Self {
        Self {
            unsent: Vec::new(),
            requests: runner.child.stdin.take().expect("stdin is piped"),
            replies: BufReader::new(runner.child.stdout.take().expect("stdout is piped")),
        }
    }

    pub fn queue(&mut self, request: Request, fields: &[&[u8]]) {
        let size: usize = fields.iter().map(|field| size_of::<u32>() + field.len() + 1).sum();
        self.unsent.extend((request as u32).to_ne_bytes());
        self.unsent.extend((size as u32).to_ne_bytes());
        for field in fields {
            self.unsent.extend((field.len() as u32).to_ne_bytes());
            self.unsent.extend_from_slice(field);
            self.unsent.push(0);
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.requests.write_all(&self.unsent)?;
        self.unsent.clear();
        Ok(())
    }

    /// Returns `None` if nothing arrives in time.
    pub fn receive_within(&mut self, patience: Duration) -> io::Result<Option<Reply>> {
        if self.replies.buffer().is_empty() {
            let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
            let replies = PollFd::new(self.replies.get_ref(), PollFlags::IN);
            match poll(&mut [replies], Some(&timeout)) {
                Ok(0) | Err(rustix::io::Errno::INTR) => return Ok(None),
                ready => ready?,
            };
        }
        self.receive().map(Some)
    }

    pub fn receive(&mut self) -> io::Result<Reply> {
        let [kind, size] = [self.read_number()?, self.read_number()?];
        let mut body = vec![0; size as usize];
        self.replies.read_exact(&mut body)?;
        Ok(match kind {
            0 => Reply::Ready(body),
            1 => Reply::Output(body),
            2 => Reply::Ended(Ending::decode(&body).ok_or_else(out_of_turn)?),
            3 => Reply::Swept { intact: body == [1] },
            4 => Reply::Content(Some(body)),
            5 => Reply::Content(None),
            _ => return Err(out_of_turn()),
        })
    }

    fn read_number(&mut self) -> io::Result<u32> {
        let mut bytes = [0; 4];
        self.replies.read_exact(&mut bytes)?;
        Ok(u32::from_ne_bytes(bytes))
    }
}

pub fn out_of_turn() -> io::Error {
    io::Error::other("the runner answered out of turn")
}

impl Ending {
    fn decode(body: &[u8]) -> Option<Self> {
        let numbers: [[u8; 8]; 5] = body.as_chunks().0.try_into().ok()?;
        let [status, cut, still_warm, cpu, runner_cpu] = numbers.map(u64::from_ne_bytes);
        let exit = ExitStatus::from_raw(status as i32);
        let status = match cut {
            0 => (exit.code().map(Status::Exited)).or(exit.signal().map(Status::Signalled))?,
            1 => Status::Stopped,
            2 => Status::OverLimit(Limit::Time),
            3 => Status::OverLimit(Limit::Memory),
            4 => Status::OverLimit(Limit::Processes),
            5 => Status::OverLimit(Limit::Disk),
            _ => Status::OverLimit(Limit::Output),
        };
        Some(Self {
            status,
            still_warm: still_warm != 0,
            cpu: Duration::from_micros(cpu),
            runner_cpu: Duration::from_micros(runner_cpu),
        })
    }
}
