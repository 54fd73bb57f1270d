//! The job queue, which is apalis's.
//!
//! Its queries are called one by one, without its worker runtime, because each must share a
//! transaction with the change to the reduction's own row.

use std::time::Duration;

use anyhow::{Context, Result};
use apalis_core::task::{builder::TaskBuilder, task_id::TaskId};
use apalis_core::worker::context::WorkerContext;
use apalis_postgres::{Config, PostgresStorage, queries};
use sqlx::{PgConnection, PgPool};

use super::{Id, Store};

const QUEUE: &str = "reductions";
pub const HEARTBEAT: Duration = Duration::from_secs(2);
/// A worker that is silent for this long loses its job.
const PRESUMED_DEAD: Duration = Duration::from_secs(20);

/// A worker, as the queue knows it.
pub struct Member(WorkerContext);

impl Store {
    pub async fn join_queue(&self) -> Result<Member> {
        let worker = WorkerContext::new(&Id::generate().to_string());
        let mut db = self.pool.acquire().await?;
        let now: i64 = sqlx::query_scalar("SELECT extract(epoch FROM now())::bigint").fetch_one(&mut *db).await?;
        queries::register_worker(&mut *db, QUEUE, &worker, &now.into(), "pith").await?;
        Ok(Member(worker))
    }

    /// Says that `member` lives, and frees the jobs of those that do not.
    pub async fn heartbeat(&self, member: &Member) -> Result<()> {
        queries::keep_alive(&mut *self.pool.acquire().await?, QUEUE, &member.0).await?;
        self.free_jobs(PRESUMED_DEAD).await
    }

    /// Frees the jobs of every worker that has been silent for this long.
    pub async fn free_jobs(&self, silence: Duration) -> Result<()> {
        let mut db = self.pool.acquire().await?;
        queries::reenqueue_orphaned(&mut *db, QUEUE, silence.as_secs()).await?;
        Ok(())
    }
}

pub(super) async fn migrate(pool: &PgPool) -> Result<()> {
    let setup = PostgresStorage::<()>::setup(pool).await;
    setup.context("cannot set up the job queue")
}

pub(super) async fn push(db: &mut PgConnection, id: Id) -> Result<()> {
    let task = TaskBuilder::new(Vec::new()).task_id(TaskId::from_ulid(id));
    Ok(queries::push_tasks(db, QUEUE, vec![task.build()]).await?)
}

pub(super) async fn take(db: &mut PgConnection, member: &Member) -> Result<Option<Id>> {
    let config = Config::default().queue(QUEUE).batch_size(1);
    let tasks = queries::fetch_next(db, &config, &member.0).await?;
    let id = tasks.first().and_then(|task| task.task_id());
    Ok(id.map(|id| id.to_string().parse()).transpose()?)
}

pub(super) async fn give_back(db: &mut PgConnection, member: &Member, id: Id) -> Result<()> {
    queries::reenqueue_abandoned(db, QUEUE, member.0.name(), &[id.to_string()]).await?;
    Ok(())
}

/// The reduction's row has the outcome, and each heartbeat would scan past a job that was kept.
pub(super) async fn remove(db: &mut PgConnection, id: Id) -> Result<()> {
    let delete = sqlx::query("DELETE FROM apalis.jobs WHERE id = $1").bind(id.to_string());
    delete.execute(db).await?;
    Ok(())
}
