//! Takes jobs off the queue, has a confined child do each, and stores what it sends.

mod attempt;
mod bundles;
mod child;
mod extras;
pub mod job;
mod patience;
pub mod tools;
mod wire;

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep, timeout};
use tracing::Instrument;

pub use bundles::BundleCache;
pub use child::Launcher;
use patience::promptly;

use crate::shutdown::Shutdown;
use crate::store::{Change, Member, Offer, Store};

const HEARTBEAT: Duration = Duration::from_secs(2);
/// How often a worker looks at its tools and its cache, and the queue is searched for jobs that nobody can do.
const CHORES: Duration = Duration::from_secs(10);

pub struct Worker {
    store: Store,
    launcher: Launcher,
    member: Member,
    shutdown: Shutdown,
}

impl Worker {
    /// Registers, so that jobs can count on its tools. The future that it returns works until the shutdown.
    pub async fn join(store: Store, launcher: Launcher, shutdown: Shutdown) -> Result<impl Future<Output = ()>> {
        let (member, offer) = (Member::new(), tools::offer(&launcher));
        store.register(&member, &offer).await?;
        tracing::info!(worker = member.id(), slots = offer.slots, sandbox = offer.sandbox, "a worker joined");
        let worker = Arc::new(Self { store, launcher, member, shutdown });
        Ok(async move {
            tokio::select! {
                () = worker.take_jobs() => drop(worker.store.leave(&worker.member).await),
                never = worker.stay_alive(&offer) => match never {},
                never = worker.do_chores(offer.clone()) => match never {},
            }
        })
    }

    async fn take_jobs(self: &Arc<Self>) {
        let (mut tasks, mut working_on) = (JoinSet::new(), HashMap::new());
        let mut changes = self.store.changes.subscribe();
        let mut ticks = interval(HEARTBEAT);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !self.shutdown.has_begun() {
            match promptly(self.store.claim(&self.member)).await {
                Ok(Some(attempt)) => {
                    let id = attempt.id.to_string();
                    let span = tracing::info_span!("job", id, kind = ?attempt.job, attempt = attempt.number);
                    working_on.insert(tasks.spawn(self.clone().work_on(attempt).instrument(span)).id(), id);
                    continue;
                }
                Ok(None) => {}
                Err(error) => tracing::warn!("cannot take a job: {error:#}"),
            }
            tokio::select! {
                () = changes.any_of(&[Change::Queue]) => {}
                Some(ended) = tasks.join_next_with_id() => {
                    working_on.remove(&ended.map_or_else(|panic| panic.id(), |(task, ())| task));
                }
                _ = ticks.tick() => {
                    let ids = Vec::from_iter(working_on.values().cloned());
                    promptly(self.store.disown_all_but(&self.member, &ids)).await.ok();
                }
                () = self.shutdown.begun() => {}
            }
        }
        while tasks.join_next().await.is_some() {}
    }

    async fn stay_alive(&self, offer: &Offer) -> Infallible {
        loop {
            sleep(HEARTBEAT).await;
            let renewed = match promptly(self.store.heartbeat(&self.member)).await {
                Ok(false) => self.store.register(&self.member, &tools::rescan(&self.launcher, offer).await).await,
                other => other.map(drop),
            };
            renewed.unwrap_or_else(|error| tracing::warn!("a heartbeat was missed: {error:#}"));
        }
    }

    async fn do_chores(&self, mut registered: Offer) -> Infallible {
        // Asking compilers for their versions takes a second, which the first job should not share.
        sleep(HEARTBEAT).await;
        loop {
            let chores = async {
                let offer = tools::rescan(&self.launcher, &registered).await;
                if offer != registered {
                    self.store.register(&self.member, &offer).await?;
                    registered = offer;
                }
                self.store.queue_rechecks(&registered.toolchain_digest).await?;
                let (cache, stored) = (self.launcher.bundles.clone(), self.store.all_bundles().await?);
                spawn_blocking(move || cache.keep_only(&stored)).await?
            };
            chores.await.unwrap_or_else(|error| tracing::warn!("a worker's chores failed: {error:#}"));
            sleep(CHORES).await;
        }
    }
}

/// Takes back the jobs of workers that were silent for `lease`, and fails those that no worker can do.
pub async fn oversee(store: Store, lease: Duration, shutdown: Shutdown) {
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
        promptly(round).await.unwrap_or_else(|error| tracing::warn!("cannot look after the queue: {error:#}"));
    }
}
