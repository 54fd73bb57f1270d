//! Reductions as users watch and steer them while they wait or run.

use anyhow::Result;
use serde_json::Value;
use sqlx::FromRow;

use super::{Id, ProjectId, State, Store};

#[derive(FromRow)]
pub struct LiveState {
    pub state: State,
    /// From 1, while it is queued.
    pub place: Option<i64>,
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

impl Store {
    /// How it stands, with its events after the number `seen`. None if it was deleted.
    pub async fn live_state(&self, id: Id, seen: i32) -> Result<Option<LiveState>> {
        let query = sqlx::query_as(
            "SELECT state, progress, best_tokens, CASE state WHEN 'queued' THEN queue_place(rank, id) END AS place,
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

    /// With `keeps_best`, one that is running or has a checkpoint gets to deliver it.
    pub async fn halt(&self, id: Id, keeps_best: bool) -> Result<()> {
        let mut tx = self.pool.begin().await?;
        let can_deliver = sqlx::query_scalar(
            "SELECT state = 'running' OR checkpoint IS NOT NULL FROM reductions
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
            "SELECT state, count(*), extract(epoch FROM now() - min(created_at))::float AS oldest_seconds,
                    sum(lost_attempts) AS lost_attempts
             FROM reductions WHERE project_id = $1 GROUP BY state",
        );
        Ok(query.bind(project).fetch_all(&self.pool).await?)
    }
}
