//! Work is not thrown away because the database is gone for a while.

use std::time::Duration;

use anyhow::Result;
use tokio::time::sleep;

use crate::store::Store;

const MOST_TRIES: usize = 5;
const PAUSE: Duration = Duration::from_millis(250);

/// Repeats `query` whenever the database answers again. One that keeps failing all the same is at fault itself.
pub async fn patiently<T, F: Future<Output = Result<T>>>(store: &Store, query: impl Fn() -> F) -> Result<T> {
    for _ in 1..MOST_TRIES {
        match query().await {
            Ok(value) => return Ok(value),
            Err(error) => tracing::warn!("a query is tried again: {error:#}"),
        }
        sleep(PAUSE).await;
        while store.ping().await.is_err() {
            sleep(PAUSE).await;
        }
    }
    query().await
}
