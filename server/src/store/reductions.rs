//! Reductions as their users create and read them.

use anyhow::Result;
use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_json::Value;
use sqlx::FromRow;
use sqlx::types::Json;

use super::{Part, Store, StoredFile, files, queue};
use crate::choices::Choices;
use crate::problem::Problem;

pub type Id = ulid::Ulid;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum State {
    Queued,
    Running,
    Done,
    Failed,
    Cancelled,
}

impl State {
    pub fn is_final(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }
}

/// What the engine wrote stays plain JSON, so that a row from any earlier version can be read.
#[derive(FromRow, Serialize)]
pub struct Reduction {
    pub id: String,
    pub state: State,
    pub command: String,
    pub created_at: DateTime<Utc>,
    pub started_at: Option<DateTime<Utc>>,
    pub finished_at: Option<DateTime<Utc>>,
    pub signature: Option<Value>,
    pub toolchain: Option<String>,
    pub original: Option<Value>,
    pub reduced: Option<Value>,
    pub progress: Option<Value>,
    pub report: Option<Value>,
    pub error: Option<Json<Problem>>,
}

macro_rules! select_reductions {
    ($rest:literal) => {
        concat!(
            "SELECT id, state, command, created_at, started_at, finished_at, signature, toolchain,
                    original_size AS original, report -> 'reduced' AS reduced, progress, report, error
             FROM reductions ",
            $rest
        )
    };
}

/// A reduction's long texts, which are read one at a time.
#[derive(Clone, Copy)]
pub enum Text {
    Log,
    Output,
    Diff,
}

impl Store {
    /// Stores and queues in one transaction, so that no accepted case is left without a job.
    pub async fn submit(&self, command: &str, choices: &Choices, uploads: &[StoredFile]) -> Result<Reduction> {
        let id = Id::generate();
        let mut tx = self.pool.begin().await?;
        sqlx::query("INSERT INTO reductions (id, command, options) VALUES ($1, $2, $3)")
            .bind(id.to_string())
            .bind(command)
            .bind(Json(choices))
            .execute(&mut *tx)
            .await?;
        files::insert(&mut tx, id, Part::Original, uploads).await?;
        queue::push(&mut tx, id).await?;
        let created = sqlx::query_as(select_reductions!("WHERE id = $1")).bind(id.to_string());
        let created = created.fetch_one(&mut *tx).await?;
        tx.commit().await?;
        Ok(created)
    }

    pub async fn reduction(&self, id: Id) -> Result<Option<Reduction>> {
        let query = sqlx::query_as(select_reductions!("WHERE id = $1")).bind(id.to_string());
        Ok(query.fetch_optional(&self.pool).await?)
    }

    pub async fn newest_reductions(&self, count: i64) -> Result<Vec<Reduction>> {
        let query = sqlx::query_as(select_reductions!("ORDER BY id DESC LIMIT $1")).bind(count);
        Ok(query.fetch_all(&self.pool).await?)
    }

    pub async fn text(&self, id: Id, text: Text) -> Result<Vec<u8>> {
        let sql = match text {
            Text::Log => "SELECT log FROM reductions WHERE id = $1",
            Text::Output => "SELECT output FROM reductions WHERE id = $1",
            Text::Diff => "SELECT diff FROM reductions WHERE id = $1",
        };
        let query = sqlx::query_scalar::<_, Option<Vec<u8>>>(sql).bind(id.to_string());
        Ok(query.fetch_one(&self.pool).await?.unwrap_or_default())
    }
}
