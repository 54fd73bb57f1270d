//! Reads Pith's requests from standard input and answers on standard output.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::FromRawFd;
use std::path::Path;

use rustix::process;

use crate::execute::Executor;
use crate::failed;
use crate::protocol::{self, Limits, Reply, Request};
use crate::tree::{self, Scratch};

/// Unbuffered, so that a request is either read or shows in `poll`.
pub struct Pipes {
    pub requests: File,
    replies: File,
}

impl Pipes {
    pub fn reply(&mut self, reply: &Reply) -> io::Result<()> {
        let mut message = Vec::new();
        protocol::append(reply, &mut message);
        self.replies.write_all(&message)
    }
}

pub fn serve(scratch: &Scratch, limits: Limits) -> io::Result<i32> {
    process::set_child_subreaper(Some(process::getpid()))?;
    // SAFETY: nothing else in this process uses the two streams.
    let mut pipes = unsafe { Pipes { requests: File::from_raw_fd(0), replies: File::from_raw_fd(1) } };
    let (mut executor, mut sealed) = (Executor::new(scratch, limits), 0);
    pipes.reply(&Reply::Ready(scratch.path.clone().into()))?;
    while let Ok(request) = protocol::read(&mut pipes.requests, &mut Vec::new()) {
        match request {
            Request::Write { path, content, executable } => {
                tree::write_file(path.as_ref(), content, executable).map_err(failed(path.display()))?
            }
            Request::MakeFolder(path) => tree::make_folders(path.as_ref()).map_err(failed(path.display()))?,
            Request::Remove(path) => scratch.remove(Path::new(&path)),
            Request::Seal => sealed = scratch.sweep(),
            Request::Sweep => pipes.reply(&Reply::Swept { intact: scratch.sweep() == sealed })?,
            Request::Read(path) => pipes.reply(&Reply::Content(tree::read_file(path.as_ref())))?,
            Request::Run(run, timeout) => {
                let end = executor.execute(run, timeout, &mut pipes)?;
                pipes.reply(&Reply::Ended(end))?;
            }
            // The run ended first.
            Request::Stop => {}
        }
    }
    Ok(0)
}
