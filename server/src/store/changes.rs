//! Turns the database's notifications into wake-ups, so that nothing has to poll.

use std::time::Duration;

use anyhow::Result;
use sqlx::postgres::{PgListener, PgNotification};
use sqlx::{Executor, PgPool};
use tokio::sync::broadcast::{self, error::RecvError};
use tokio::time::{sleep, timeout};

use super::reductions::Id;

const CHANNELS: [&str; 4] = ["reduction", "worker", "queue", "revocation"];
const QUIET: Duration = Duration::from_secs(15);
const PAUSE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// Its state or its job changed, or it was deleted.
    Reduction(Id),
    /// It was asked to look at its tools, or has answered.
    Worker(Id),
    /// A job came, went or moved.
    Queue,
    /// Some token, session or share link is gone.
    Revocation,
}

impl Change {
    fn read(notification: &PgNotification) -> Option<Self> {
        match notification.channel() {
            "reduction" => notification.payload().parse().ok().map(Self::Reduction),
            "worker" => notification.payload().parse().ok().map(Self::Worker),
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
        let changes = Self(broadcast::Sender::new(1024));
        tokio::spawn(changes.clone().relay(pool.clone(), listener(pool).await?));
        Ok(changes)
    }

    /// Subscribe first and read second, or a change in between is lost.
    pub fn subscribe(&self) -> Subscription {
        Subscription(self.0.subscribe())
    }

    async fn relay(self, pool: PgPool, first: PgListener) {
        let mut current = Ok(first);
        while !pool.is_closed() {
            match current {
                Ok(listener) => self.pass_on(listener).await,
                Err(_) => sleep(PAUSE).await,
            }
            current = listener(&pool).await.inspect(|_| drop(self.0.send(None)));
        }
    }

    /// Until the connection is lost. sqlx sets no TCP keepalive, so only a query shows that a quiet one is.
    async fn pass_on(&self, mut listener: PgListener) {
        loop {
            match timeout(QUIET, listener.try_recv()).await {
                Ok(Ok(Some(notification))) => drop(self.0.send(Change::read(&notification))),
                Err(_) if matches!(timeout(QUIET, listener.execute("SELECT")).await, Ok(Ok(_))) => {}
                _ => return,
            }
        }
    }
}

async fn listener(pool: &PgPool) -> Result<PgListener> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.eager_reconnect(false);
    listener.listen_all(CHANNELS).await?;
    Ok(listener)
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
