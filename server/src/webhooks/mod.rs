//! Sends the messages that wait for webhooks. Only servers do, so workers need no way out.

mod body;
mod destinations;
mod post;

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::sleep;

pub use destinations::Destinations;

use crate::shutdown::Shutdown;
use crate::store::{Message, Store};
use crate::worker::with_timeout;

pub const MOST_PER_PROJECT: i64 = 10;
/// Each webhook gets one message at a time, so one project's silent receivers cannot hold up the others.
const AT_ONCE: usize = 64;
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Far longer than a try can take.
const LEASE: Duration = Duration::from_secs(120);
const MOST_TRIES: i32 = 8;
/// Each later pause is four times as long, which makes 7.6 hours in all.
const FIRST_PAUSE: Duration = Duration::from_secs(5);

pub async fn keep_sending(store: Store, destinations: Destinations, shutdown: Shutdown) {
    let (mut tasks, mut busy) = (JoinSet::new(), HashMap::new());
    while !shutdown.has_begun() {
        if busy.len() < AT_ONCE {
            match with_timeout(store.claim_message(&Vec::from_iter(busy.values().cloned()), LEASE)).await {
                Ok(Some(message)) => {
                    let webhook = message.webhook_id.clone();
                    busy.insert(tasks.spawn(send(store.clone(), destinations.clone(), message)).id(), webhook);
                    continue;
                }
                Ok(None) => {}
                Err(error) => tracing::warn!("cannot look for webhook messages: {error:#}"),
            }
        }
        tokio::select! {
            Some(ended) = tasks.join_next_with_id() => {
                busy.remove(&ended.map_or_else(|panic| panic.id(), |(task, ())| task));
            }
            () = sleep(LOOK_EVERY) => {}
            () = shutdown.begun() => {}
        }
    }
    while tasks.join_next().await.is_some() {}
}

async fn send(store: Store, destinations: Destinations, message: Message) {
    if let Err(error) = with_timeout(try_once(&store, destinations, message)).await {
        tracing::warn!("a webhook's message stays in the queue: {error:#}");
    }
}

async fn try_once(store: &Store, destinations: Destinations, message: Message) -> Result<()> {
    let crash = match &message.crash_id {
        Some(id) => store.crash(message.project_id, id.parse()?).await?,
        None => None,
    };
    let body = body::of(&message, crash.as_ref()).to_string();
    let (error, message) = spawn_blocking(move || (post::post(destinations, &message, &body).err(), message)).await?;
    let is_retried = error.is_some() && message.tries < MOST_TRIES;
    if let Some(error) = &error {
        // Not its address, which may hold a secret.
        tracing::warn!(webhook = message.webhook_id, is_retried, "a webhook failed: {error}");
    }
    let pause = is_retried.then(|| FIRST_PAUSE * 4_u32.pow(message.tries as u32 - 1));
    store.settle_message(&message, error.as_deref(), pause).await
}
