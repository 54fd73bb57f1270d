//! Pith's end of the pipes to a runner.

use std::io::{self, BufReader, Write};
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

use pith_runner::protocol::{self, Reply, Request};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Confined;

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

    pub fn queue(&mut self, request: Request<'_>) {
        protocol::append(&request, &mut self.unsent);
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
        protocol::read(&mut self.replies, &mut Vec::new())
    }
}

pub fn out_of_turn() -> io::Error {
    io::Error::other("the runner answered out of turn")
}
