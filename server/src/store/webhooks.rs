//! Webhooks, and the messages that wait for them in a queue of their own.

use std::time::Duration;

use anyhow::Result;
use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{FromRow, PgConnection};
use utoipa::ToSchema;

use super::{Id, Page, Paging, ProjectId, Store, queue};
use crate::secret::Secret;

const QUEUE: &str = "webhooks";

#[derive(FromRow, Serialize, ToSchema)]
pub struct Webhook {
    pub id: String,
    pub url: String,
    pub created_at: DateTime<Utc>,
    pub last_tried_at: Option<DateTime<Utc>>,
    /// Why that try failed, if it did.
    pub last_error: Option<String>,
    /// How many messages are yet to be sent.
    pub waiting: i64,
}

#[derive(Clone, Copy, Serialize, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum Event {
    New,
    Reopened,
    SeemsFixed,
    Ping,
}

#[derive(FromRow)]
pub struct Message {
    pub id: String,
    pub event: Event,
    pub crash_id: Option<String>,
    /// With this one.
    pub tries: i32,
    pub webhook_id: String,
    pub url: String,
    pub secret: String,
    pub origin: String,
    pub project_id: ProjectId,
    pub project: String,
}

impl Store {
    /// None if the project has `most` already.
    pub async fn create_webhook(
        &self,
        project: ProjectId,
        url: &str,
        origin: &str,
        most: i64,
    ) -> Result<Option<(Webhook, Secret)>> {
        let secret = Secret::generate();
        let insert = sqlx::query_as(
            "INSERT INTO webhooks (id, project_id, url, secret, origin)
             SELECT $1, $2, $3, $4, $5 WHERE (SELECT count(*) FROM webhooks WHERE project_id = $2) < $6
             RETURNING *, 0::bigint AS waiting",
        );
        let insert = insert.bind(Id::generate().to_string()).bind(project).bind(url).bind(secret.reveal());
        let made = insert.bind(origin).bind(most).fetch_optional(&self.pool).await?;
        Ok(made.map(|webhook| (webhook, secret)))
    }

    /// Newest first.
    pub async fn webhooks(&self, project: ProjectId, paging: &Paging) -> Result<Page<Webhook>> {
        let query = sqlx::query_as(
            "SELECT *, (SELECT count(*) FROM webhook_messages WHERE webhook_id = webhooks.id) AS waiting FROM webhooks
             WHERE project_id = $1 AND ($2::text IS NULL OR id < $2) ORDER BY id DESC LIMIT $3",
        );
        let query = query.bind(project).bind(paging.after_name()).bind(paging.rows());
        Ok(paging.page(query.fetch_all(&self.pool).await?, |last: &Webhook| (0, &last.id)))
    }

    /// With its unsent messages. False if the project has no such webhook.
    pub async fn delete_webhook(&self, project: ProjectId, id: Id) -> Result<bool> {
        let delete = sqlx::query("DELETE FROM webhooks WHERE project_id = $1 AND id = $2");
        Ok(delete.bind(project).bind(id.to_string()).execute(&self.pool).await?.rows_affected() == 1)
    }

    /// False if the project has no such webhook.
    pub async fn ping_webhook(&self, project: ProjectId, id: Id) -> Result<bool> {
        let mut tx = self.pool.begin().await?;
        let find = sqlx::query_scalar("SELECT id FROM webhooks WHERE project_id = $1 AND id = $2 FOR KEY SHARE");
        let found: Vec<String> = find.bind(project).bind(id.to_string()).fetch_all(&mut *tx).await?;
        push(&mut tx, &found, Event::Ping, None).await?;
        tx.commit().await?;
        Ok(!found.is_empty())
    }

    /// The next one that is due, unless its webhook is `busy`. If this server dies, it is due again after `lease`.
    pub async fn claim_message(&self, busy: &[String], lease: Duration) -> Result<Option<Message>> {
        let claim = sqlx::query_as(
            r#"WITH due AS (
                   SELECT m.* FROM webhook_messages m JOIN apalis.jobs job ON job.id = m.id COLLATE "default"
                   WHERE job_type = $1 AND run_at <= now() AND webhook_id <> ALL ($2)
                   ORDER BY run_at, m.id LIMIT 1 FOR NO KEY UPDATE OF job SKIP LOCKED)
               UPDATE apalis.jobs job SET attempts = attempts + 1, run_at = now() + $3
               FROM due JOIN webhooks ON webhooks.id = webhook_id JOIN projects ON projects.id = project_id
               WHERE job.id = due.id COLLATE "default"
               RETURNING due.*, attempts AS tries, url, secret, origin, project_id, name AS project"#,
        );
        Ok(claim.bind(QUEUE).bind(busy).bind(lease).fetch_optional(&self.pool).await?)
    }

    /// Notes how a try went. Without a `pause` before the next, the message leaves the queue.
    pub async fn settle_message(&self, message: &Message, error: Option<&str>, pause: Option<Duration>) -> Result<()> {
        let mut tx = self.pool.begin().await?;
        let note = sqlx::query("UPDATE webhooks SET last_tried_at = now(), last_error = $2 WHERE id = $1");
        note.bind(&message.webhook_id).bind(error).execute(&mut *tx).await?;
        let change = match pause {
            Some(pause) => sqlx::query("UPDATE apalis.jobs SET run_at = now() + $1 WHERE id = $2").bind(pause),
            None => sqlx::query("DELETE FROM webhook_messages WHERE id = $1"),
        };
        change.bind(&message.id).execute(&mut *tx).await?;
        Ok(tx.commit().await?)
    }
}

/// Call it in the transaction that changes the crash, so that the news is neither lost nor false.
pub(super) async fn announce(db: &mut PgConnection, crash: &str, event: Event) -> Result<()> {
    let webhooks = sqlx::query_scalar(
        "SELECT id FROM webhooks WHERE project_id = (SELECT project_id FROM crashes WHERE id = $1) FOR KEY SHARE",
    );
    let webhooks: Vec<String> = webhooks.bind(crash).fetch_all(&mut *db).await?;
    push(db, &webhooks, event, Some(crash)).await
}

/// If `repro` is the smallest of an open crash, and passes on a version that nobody was told of.
pub(super) async fn announce_fix(db: &mut PgConnection, repro: Id) -> Result<()> {
    let mark = sqlx::query_scalar(
        "UPDATE crashes SET announced_fix = fixed_in FROM seeming_fixes
         WHERE smallest_id = $1 AND reduction_id = $1 AND state = 'open' AND announced_fix IS DISTINCT FROM fixed_in
         RETURNING id",
    );
    let Some::<String>(crash) = mark.bind(repro.to_string()).fetch_optional(&mut *db).await? else { return Ok(()) };
    announce(db, &crash, Event::SeemsFixed).await
}

async fn push(db: &mut PgConnection, webhooks: &[String], event: Event, crash: Option<&str>) -> Result<()> {
    for webhook in webhooks {
        let id = Id::generate();
        let insert = sqlx::query("INSERT INTO webhook_messages VALUES ($1, $2, $3, $4)");
        insert.bind(id.to_string()).bind(webhook).bind(event).bind(crash).execute(&mut *db).await?;
        queue::push_task(db, QUEUE, id).await?;
    }
    Ok(())
}
