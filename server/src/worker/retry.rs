//! Work is not thrown away because the database is gone for a while.

use std::time::Duration;

use anyhow::{Context, Result};
use tokio::time::{sleep, timeout};

use crate::store::{Outage, Store};

const MOST_TRIES: usize = 5;
const SHORT_QUERY: Duration = Duration::from_secs(60);
/// Enough to send the largest result over a slow network.
const LONG_QUERY: Duration = Duration::from_secs(15 * 60);
const PAUSE: Duration = Duration::from_millis(250);

/// A connection to a machine that has vanished stays silent for ever.
pub async fn with_timeout<T>(query: impl Future<Output = Result<T>>) -> Result<T> {
    within(SHORT_QUERY, query).await
}

async fn within<T>(limit: Duration, query: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(limit, query).await.context("the database does not answer")?
}

/// Repeats `query` whenever the database answers again, and for as long as its disk is full. One that
/// keeps failing otherwise is at fault itself.
pub async fn with_retries<T, F: Future<Output = Result<T>>>(store: &Store, query: impl Fn() -> F) -> Result<T> {
    let mut tries = 1..MOST_TRIES;
    loop {
        let error = match within(LONG_QUERY, query()).await {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let is_full = Outage::behind(&error) == Some(Outage::DiskFull);
        if !is_full && tries.next().is_none() {
            return Err(error);
        }
        tracing::warn!("a query is tried again: {error:#}");
        sleep(if is_full { 4 * PAUSE } else { PAUSE }).await;
        while with_timeout(store.ping()).await.is_err() {
            sleep(PAUSE).await;
        }
    }
}
