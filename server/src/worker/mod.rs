//! Takes reductions off the queue, has a confined child do each, and stores what it sends.

mod child;
pub mod job;
mod wire;

use std::convert::Infallible;
use std::time::Duration;

use anyhow::Result;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

pub use child::Launcher;

use crate::problem::Problem;
use crate::shutdown::Shutdown;
use crate::store::{Attempt, Findings, HEARTBEAT, Member, Part, Store};

/// A job that takes this many workers with it is not given to another.
const MAX_LOST_ATTEMPTS: i32 = 3;
const PUBLISH_EVERY: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Worker {
    pub store: Store,
    pub launcher: Launcher,
    pub shutdown: Shutdown,
}

impl Worker {
    /// Does one reduction at a time, until the shutdown.
    pub async fn run(self) {
        // After an error it is unknown which job the queue holds for this worker. It joins again
        // under a new name, and whatever the old name held is freed like any dead worker's job.
        while let Err(error) = self.serve().await {
            tracing::error!("a worker starts over: {error:#}");
            if timeout(HEARTBEAT, self.shutdown.begun()).await.is_ok() {
                return;
            }
        }
    }

    async fn serve(&self) -> Result<()> {
        let member = self.store.join_queue().await?;
        tokio::select! {
            result = self.take_jobs(&member) => result,
            never = self.stay_alive(&member) => match never {},
        }
    }

    async fn stay_alive(&self, member: &Member) -> Infallible {
        loop {
            sleep(HEARTBEAT).await;
            if let Err(error) = self.store.heartbeat(member).await {
                tracing::warn!("a worker missed a heartbeat: {error:#}");
            }
        }
    }

    async fn take_jobs(&self, member: &Member) -> Result<()> {
        while !self.shutdown.has_begun() {
            let mut changes = self.store.changes.subscribe();
            match self.store.claim(member).await? {
                Some(attempt) => self.work_on(member, &attempt).await?,
                None => tokio::select! {
                    () = changes.any() => {}
                    // A job that is freed from a dead worker is not announced.
                    () = sleep(HEARTBEAT) => {}
                    () = self.shutdown.begun() => {}
                },
            }
        }
        Ok(())
    }

    async fn work_on(&self, member: &Member, attempt: &Attempt) -> Result<()> {
        let id = attempt.id;
        let findings = watch::Sender::new(Findings::default());
        let outcome = if attempt.lost >= MAX_LOST_ATTEMPTS {
            Err(Problem::new(
                "worker_lost",
                format!("The worker was lost {} times during this job.", attempt.lost),
                "Look in the service's log for why it stopped, then submit the case again.",
            ))
        } else {
            let files = self.store.files(id, Part::Original).await?;
            tokio::select! {
                outcome = self.launcher.reduce(attempt, files, &findings) => outcome,
                () = self.publish_while_ours(attempt, findings.subscribe()) => return Ok(()),
                () = self.shutdown.begun() => return self.store.hand_back(member, attempt).await,
            }
        };
        let findings = findings.borrow().clone();
        self.store.finish(attempt, &findings, &outcome).await?;
        match outcome {
            Ok(_) => tracing::info!(%id, "reduction done"),
            Err(problem) => tracing::info!(%id, kind = problem.kind, "reduction failed"),
        }
        Ok(())
    }

    /// Returns if another worker has taken the reduction over.
    async fn publish_while_ours(&self, attempt: &Attempt, mut findings: watch::Receiver<Findings>) {
        while findings.changed().await.is_ok() {
            let latest = findings.borrow_and_update().clone();
            // The work goes on while the database is away.
            if let Ok(false) = self.store.publish(attempt, &latest).await {
                return;
            }
            sleep(PUBLISH_EVERY).await;
        }
    }
}
