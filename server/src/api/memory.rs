//! Keeps the memory of requests under a cap, however many come at once. Those past it wait their turn.

use anyhow::Context;
use pith_reducer::case::limits::MAX_CASE_BYTES;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::spawn_blocking;

use super::Refusal;

/// For the bodies of uploads.
pub static RECEIVED: Budget = Budget::of(512 << 20);
/// For their files, until they are stored.
pub static UNPACKED: Budget = Budget::of(2 * MAX_CASE_BYTES);

/// It counts whole mebibytes, so a small request never waits.
pub struct Budget(Semaphore);

pub struct Room(SemaphorePermit<'static>);

impl Budget {
    const fn of(bytes: usize) -> Self {
        Self(Semaphore::const_new(bytes >> 20))
    }

    pub async fn reserve(&'static self, bytes: usize) -> Room {
        Room(self.0.acquire_many((bytes >> 20) as u32).await.expect("it is never closed"))
    }
}

impl Room {
    pub fn shrink_to(&mut self, bytes: usize) {
        self.0.split(self.0.num_permits().saturating_sub(bytes >> 20));
    }
}

/// Loads what may be as large as a case, and works on it away from the threads that answer requests.
pub async fn in_turn<Input: Send + 'static, T: Send + 'static>(
    load: impl Future<Output = anyhow::Result<Input>>,
    work: impl FnOnce(Input) -> T + Send + 'static,
) -> Result<T, Refusal> {
    static LOADED: Budget = Budget::of(4 * MAX_CASE_BYTES);
    let room = LOADED.reserve(MAX_CASE_BYTES).await;
    let input = load.await?;
    Ok(spawn_blocking(move || (work(input), room).0).await.context("a request's work broke down")?)
}
