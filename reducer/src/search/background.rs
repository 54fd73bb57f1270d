//! Long computations that the search can walk away from when it is told to stop.

use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};

use super::STOP_POLL;

/// Does `work` on a thread of its own. Once `must_stop` holds, that thread is left to end by itself.
pub fn unless_stopped<T: Send + 'static>(
    must_stop: impl Fn() -> bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = channel();
    let thread = std::thread::spawn(move || drop(sender.send(work())));
    while !must_stop() {
        match receiver.recv_timeout(STOP_POLL) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => resume_unwind(thread.join().err()?),
        }
    }
    None
}
