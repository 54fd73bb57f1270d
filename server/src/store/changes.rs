//! Turns the database's notifications into wake-ups, so that nothing has to poll.

use std::time::Duration;

use anyhow::Result;
use sqlx::PgPool;
use sqlx::postgres::PgListener;
use tokio::sync::broadcast::{self, error::RecvError};

use super::reductions::Id;

/// A trigger sends a reduction's id here when it is created and whenever its state changes.
const CHANNEL: &str = "reduction_state";

/// `None` says that notifications may have been missed.
type Change = Option<Id>;

#[derive(Clone)]
pub struct Changes(broadcast::Sender<Change>);

impl Changes {
    pub async fn listen(pool: &PgPool) -> Result<Self> {
        let mut listener = PgListener::connect_with(pool).await?;
        listener.listen(CHANNEL).await?;
        let changes = Self(broadcast::Sender::new(256));
        tokio::spawn(changes.clone().relay(listener));
        Ok(changes)
    }

    /// Subscribe first and read second, or a change in between is lost.
    pub fn subscribe(&self) -> Subscription {
        Subscription(self.0.subscribe())
    }

    async fn relay(self, mut listener: PgListener) {
        loop {
            let change = match listener.try_recv().await {
                Ok(Some(notification)) => notification.payload().parse().ok(),
                Ok(None) => None,
                Err(sqlx::Error::PoolClosed) => return,
                Err(_) => {
                    while listener.listen(CHANNEL).await.is_err() {
                        tokio::time::sleep(Duration::from_millis(500)).await;
                    }
                    None
                }
            };
            self.0.send(change).ok();
        }
    }
}

/// Its waits may end early, so check again after each.
pub struct Subscription(broadcast::Receiver<Change>);

impl Subscription {
    pub async fn any(&mut self) {
        self.next().await;
    }

    pub async fn of(&mut self, id: Id) {
        while self.next().await.is_some_and(|changed| changed != id) {}
    }

    async fn next(&mut self) -> Change {
        match self.0.recv().await {
            Ok(change) => change,
            Err(RecvError::Lagged(_)) => None,
            Err(RecvError::Closed) => std::future::pending().await,
        }
    }
}
