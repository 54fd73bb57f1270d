//! Turns the database's notifications into wake-ups, so that nothing has to poll.

use std::time::Duration;

use anyhow::Result;
use sqlx::PgPool;
use sqlx::postgres::{PgListener, PgNotification};
use tokio::sync::broadcast::{self, error::RecvError};

use super::reductions::Id;

/// Triggers send to these.
const CHANNELS: [&str; 4] = ["reduction", "progress", "queue", "revocation"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// Its state or its job changed, or it was deleted.
    Reduction(Id),
    /// It has a new event, or new figures.
    Progress(Id),
    /// A job came, went or moved.
    Queue,
    /// Some token, session or share link is gone.
    Revocation,
}

impl Change {
    fn read(notification: &PgNotification) -> Option<Self> {
        match notification.channel() {
            "reduction" => notification.payload().parse().ok().map(Self::Reduction),
            "progress" => notification.payload().parse().ok().map(Self::Progress),
            "revocation" => Some(Self::Revocation),
            _ => Some(Self::Queue),
        }
    }
}

/// `None` says that notifications may have been missed.
#[derive(Clone)]
pub struct Changes(broadcast::Sender<Option<Change>>);

impl Changes {
    pub async fn listen(pool: &PgPool) -> Result<Self> {
        let mut listener = PgListener::connect_with(pool).await?;
        listener.listen_all(CHANNELS).await?;
        let changes = Self(broadcast::Sender::new(1024));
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
                Ok(notification) => notification.as_ref().and_then(Change::read),
                Err(sqlx::Error::PoolClosed) => return,
                Err(_) => {
                    while listener.listen_all(CHANNELS).await.is_err() {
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
pub struct Subscription(broadcast::Receiver<Option<Change>>);

impl Subscription {
    pub async fn of(&mut self, id: Id) {
        self.any_of(&[Change::Reduction(id)]).await;
    }

    pub async fn any_of(&mut self, wanted: &[Change]) {
        while self.next().await.is_some_and(|change| !wanted.contains(&change)) {}
        // The check that follows covers all that has piled up.
        self.0 = self.0.resubscribe();
    }

    async fn next(&mut self) -> Option<Change> {
        match self.0.recv().await {
            Ok(change) => change,
            Err(RecvError::Lagged(_)) => None,
            Err(RecvError::Closed) => std::future::pending().await,
        }
    }
}
