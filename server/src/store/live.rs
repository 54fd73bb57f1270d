//! Reductions as users watch and steer them while they wait or run.

use anyhow::Result;
use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_json::Value;
use sqlx::FromRow;
use utoipa::ToSchema;

use super::{Caller, Id, ProjectId, Role, State, Store};

#[derive(FromRow)]
pub struct LiveState {
    pub state: State,
    /// From 1, while it is queued.
    pub place: Option<i64>,
    pub stopping: bool,
    pub progress: Option<Value>,
    pub best_tokens: Option<i64>,
    /// Numbers, kinds and data.
    #[sqlx(json)]
    pub events: Vec<(i32, String, Value)>,
}

#[derive(FromRow)]
pub struct StateTotals {
    pub state: State,
    pub count: i64,
    pub oldest_seconds: f64,
    pub lost_attempts: i64,
}

#[derive(FromRow, Serialize, ToSchema)]
pub struct RunningJob {
    pub reduction_id: String,
    pub project: String,
    /// `reduce`, or `extras` for the report and tests that follow a result.
    pub kind: String,
    pub command: String,
    pub worker_id: String,
    /// That worker's name.
    pub worker: String,
    pub running_since: DateTime<Utc>,
}

impl Store {
    /// Those of the caller's project, or all for the owner. The one that has run longest comes first.
    pub async fn running_jobs(&self, caller: &Caller) -> Result<Vec<RunningJob>> {
        let query = sqlx::query_as(
            "SELECT held.id AS reduction_id, projects.name AS project, held.job AS kind, command, worker_id,
                    workers.name AS worker, claimed_at AS running_since
             FROM held_jobs held JOIN reductions USING (id) JOIN projects ON projects.id = held.project_id
                  JOIN workers ON workers.id = worker_id
             WHERE $2 OR held.project_id = $1 ORDER BY claimed_at",
        );
        Ok(query.bind(caller.project).bind(caller.role == Role::Owner).fetch_all(&self.pool).await?)
    }

    /// How it stands, with its events after the number `seen`. None if it was deleted.
    pub async fn live_state(&self, id: Id, seen: i32) -> Result<Option<LiveState>> {
        let query = sqlx::query_as(
            "SELECT state, stop_requested AS stopping, progress, best_tokens,
                    CASE state WHEN 'queued' THEN queue_place(rank, id) END AS place,
                    (SELECT coalesce(jsonb_agg(jsonb_build_array(number, kind, data) ORDER BY number), '[]')
                     FROM events WHERE reduction_id = id AND number > $2) AS events
             FROM reductions WHERE id = $1",
        );
        Ok(query.bind(id.to_string()).bind(seen).fetch_optional(&self.pool).await?)
    }

    /// The size over time.
    pub async fn history(&self, id: Id) -> Result<Vec<Value>> {
        let query = "SELECT data FROM events WHERE reduction_id = $1 AND kind = 'progress' ORDER BY number";
        Ok(sqlx::query_scalar(query).bind(id.to_string()).fetch_all(&self.pool).await?)
    }

    /// With `keeps_best`, one that is running or has shown its crash gets to deliver.
    pub async fn halt(&self, id: Id, keeps_best: bool) -> Result<()> {
        let mut tx = self.pool.begin().await?;
        let can_deliver = sqlx::query_scalar(
            "SELECT state = 'running' OR signature IS NOT NULL FROM reductions
             WHERE id = $1 AND job = 'reduce' FOR NO KEY UPDATE",
        );
        let change = match can_deliver.bind(id.to_string()).fetch_optional(&mut *tx).await? {
            None => return Ok(()),
            Some(true) if keeps_best => "UPDATE reductions SET stop_requested = true WHERE id = $1",
            Some(_) => {
                "UPDATE reductions
                 SET state = 'cancelled', finished_at = now(), job = NULL, checkpoint = NULL
                 WHERE id = $1"
            }
        };
        sqlx::query(change).bind(id.to_string()).execute(&mut *tx).await?;
        Ok(tx.commit().await?)
    }

    /// For each state that a reduction of the project is in.
    pub async fn totals(&self, project: ProjectId) -> Result<Vec<StateTotals>> {
        let query = sqlx::query_as(
            "SELECT state, count(*), sum(lost_attempts) AS lost_attempts,
                    extract(epoch FROM now() - min(CASE state WHEN 'running' THEN started_at ELSE created_at END))::float
                        AS oldest_seconds
             FROM reductions WHERE project_id = $1 GROUP BY state",
        );
        Ok(query.bind(project).fetch_all(&self.pool).await?)
    }
}
