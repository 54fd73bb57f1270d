//! Looks after the queue, in every server and worker.

use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::retry::with_timeout;
use super::{CHORES, HEARTBEAT};
use crate::shutdown::Shutdown;
use crate::store::Store;

/// Takes back the jobs of workers that were silent for `lease`, and fails those that no worker can do.
pub async fn watch_queue(store: Store, lease: Duration, shutdown: Shutdown) {
    let (mut last_touch, mut rounds_in_touch, mut chores_due) = (Instant::now(), 0_u32, Instant::now());
    while timeout(HEARTBEAT, shutdown.begun()).await.is_err() {
        let round = async {
            store.ping().await?;
            // After the database was away every worker looks dead, until it has had time for a heartbeat.
            let was_away = std::mem::replace(&mut last_touch, Instant::now()).elapsed() > HEARTBEAT * 2;
            rounds_in_touch = if was_away { 0 } else { rounds_in_touch.saturating_add(1) };
            if rounds_in_touch < 2 {
                return Ok(());
            }
            store.free_jobs(lease).await?;
            if Instant::now() >= chores_due {
                chores_due = Instant::now() + CHORES;
                store.fail_stranded_jobs().await?;
            }
            anyhow::Ok(())
        };
        with_timeout(round).await.unwrap_or_else(|error| tracing::warn!("cannot look after the queue: {error:#}"));
    }
}
