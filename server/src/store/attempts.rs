//! Reductions as a worker claims and writes them. Only the latest attempt at one can write.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;
use sqlx::PgConnection;
use sqlx::types::Json;

use super::{Id, Member, Part, State, Store, StoredFile, files, queue};
use crate::choices::Choices;
use crate::problem::Problem;

pub struct Attempt {
    pub id: Id,
    pub command: String,
    pub choices: Choices,
    /// How many earlier attempts ended with their worker.
    pub lost: i32,
    number: i32,
}

/// What is known about a reduction before it ends.
#[derive(Clone, Default)]
pub struct Findings {
    pub signature: Option<Value>,
    pub toolchain: Option<String>,
    pub original_size: Option<Value>,
    pub progress: Option<Value>,
    pub log: Vec<u8>,
}

pub struct Delivery {
    pub report: Value,
    pub output: Vec<u8>,
    pub diff: Vec<u8>,
    pub files: Vec<StoredFile>,
}

impl Store {
    pub async fn claim(&self, member: &Member) -> Result<Option<Attempt>> {
        let mut tx = self.pool.begin().await?;
        while let Some(id) = queue::take(&mut tx, member).await? {
            let claimed = sqlx::query_as(
                "UPDATE reductions
                 SET state = 'running', started_at = now(), attempt = attempt + 1,
                     lost_attempts = lost_attempts + (state = 'running')::integer
                 WHERE id = $1 AND state IN ('queued', 'running')
                 RETURNING command, options, lost_attempts, attempt",
            );
            match claimed.bind(id.to_string()).fetch_optional(&mut *tx).await? {
                Some((command, Json(choices), lost, number)) => {
                    tx.commit().await?;
                    return Ok(Some(Attempt { id, command, choices, lost, number }));
                }
                None => queue::remove(&mut tx, id).await?,
            }
        }
        tx.commit().await?;
        Ok(None)
    }

    /// False if the reduction is no longer this attempt's.
    pub async fn publish(&self, attempt: &Attempt, findings: &Findings) -> Result<bool> {
        write_findings(&mut *self.pool.acquire().await?, attempt, findings).await
    }

    pub async fn finish(
        &self,
        attempt: &Attempt,
        findings: &Findings,
        outcome: &Result<Delivery, Problem>,
    ) -> Result<()> {
        let mut tx = self.pool.begin().await?;
        queue::remove(&mut tx, attempt.id).await?;
        if !write_findings(&mut tx, attempt, findings).await? {
            return Ok(tx.rollback().await?);
        }
        let delivery = outcome.as_ref().ok();
        sqlx::query(
            "UPDATE reductions
             SET state = $2, finished_at = now(), error = $3, report = $4, output = $5, diff = $6
             WHERE id = $1",
        )
        .bind(attempt.id.to_string())
        .bind(delivery.map_or(State::Failed, |_| State::Done))
        .bind(outcome.as_ref().err().map(jsonb))
        .bind(delivery.map(|delivery| jsonb(&delivery.report)))
        .bind(delivery.map(|delivery| &delivery.output))
        .bind(delivery.map(|delivery| &delivery.diff))
        .execute(&mut *tx)
        .await?;
        if let Some(delivery) = delivery {
            files::insert(&mut tx, attempt.id, Part::Result, &delivery.files).await?;
        }
        Ok(tx.commit().await?)
    }

    pub async fn hand_back(&self, member: &Member, attempt: &Attempt) -> Result<()> {
        let mut tx = self.pool.begin().await?;
        queue::give_back(&mut tx, member, attempt.id).await?;
        if write_findings(&mut tx, attempt, &Findings::default()).await? {
            sqlx::query("UPDATE reductions SET state = 'queued', started_at = NULL WHERE id = $1")
                .bind(attempt.id.to_string())
                .execute(&mut *tx)
                .await?;
        }
        Ok(tx.commit().await?)
    }
}

/// The fence: true, with the row locked, only while the reduction is this attempt's.
async fn write_findings(db: &mut PgConnection, attempt: &Attempt, new: &Findings) -> Result<bool> {
    let written = sqlx::query(
        "UPDATE reductions
         SET signature = $3, toolchain = $4, original_size = $5, progress = $6, log = $7
         WHERE id = $1 AND attempt = $2 AND state = 'running'",
    )
    .bind(attempt.id.to_string())
    .bind(attempt.number)
    .bind(new.signature.as_ref().map(jsonb))
    .bind(new.toolchain.as_deref().map(without_nul))
    .bind(&new.original_size)
    .bind(&new.progress)
    .bind(&new.log)
    .execute(db)
    .await?;
    Ok(written.rows_affected() == 1)
}

/// A command can print NUL, which Postgres takes in neither `text` nor `jsonb`.
fn without_nul(text: &str) -> String {
    text.replace('\0', "\u{fffd}")
}

pub(super) fn jsonb(value: &impl Serialize) -> Value {
    fn clean(value: &mut Value) {
        match value {
            Value::String(text) => *text = without_nul(text),
            Value::Array(items) => items.iter_mut().for_each(clean),
            Value::Object(fields) => fields.values_mut().for_each(clean),
            _ => {}
        }
    }
    let mut value = serde_json::json!(value);
    clean(&mut value);
    value
}
