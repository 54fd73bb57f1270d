//! Toolchains that a project has uploaded, in chunks, so that no process ever holds a whole one.

use anyhow::Result;
use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::FromRow;
use utoipa::ToSchema;

use super::{Page, Paging, ProjectId, Store};

pub const CHUNK_BYTES: usize = 4 << 20;

#[derive(FromRow, Serialize, ToSchema)]
pub struct Bundle {
    /// The SHA-256 of the archive, in hex.
    pub digest: String,
    /// In bytes.
    pub size: i64,
    pub created_at: DateTime<Utc>,
}

/// A bundle on its way in. No transaction stays open for it: the row has no digest until the end,
/// and one that never gets there is swept away.
pub struct Incoming<'a> {
    store: &'a Store,
    id: i64,
    chunks: i32,
}

impl Store {
    pub async fn begin_bundle(&self, project: ProjectId) -> Result<Incoming<'_>> {
        let insert = sqlx::query_scalar("INSERT INTO bundles (project_id) VALUES ($1) RETURNING id");
        Ok(Incoming { store: self, id: insert.bind(project).fetch_one(&self.pool).await?, chunks: 0 })
    }

    /// Whether the project has it. Whoever asks is about to use it, so it is kept for a while.
    pub async fn want_bundle(&self, project: ProjectId, digest: &str) -> Result<bool> {
        let update = sqlx::query("UPDATE bundles SET wanted_at = now() WHERE project_id = $1 AND digest = $2");
        Ok(update.bind(project).bind(digest).execute(&self.pool).await?.rows_affected() == 1)
    }

    /// Newest first.
    pub async fn bundles(&self, project: ProjectId, paging: &Paging) -> Result<Page<Bundle>> {
        let query = sqlx::query_as(
            "SELECT * FROM bundles WHERE project_id = $1 AND digest IS NOT NULL
             AND ($2::timestamptz IS NULL OR (created_at, digest) < ($2, $3))
             ORDER BY created_at DESC, digest DESC LIMIT $4",
        );
        let query = query.bind(project).bind(paging.after_time()).bind(paging.after_name()).bind(paging.rows());
        let bundles = query.fetch_all(&self.pool).await?;
        Ok(paging.page(bundles, |last: &Bundle| (last.created_at.timestamp_micros(), &last.digest)))
    }

    /// Numbered from 0. None past the end.
    pub async fn bundle_chunk(&self, project: ProjectId, digest: &str, number: i32) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar(
            "SELECT bytes FROM bundle_chunks JOIN bundles ON id = bundle_id
             WHERE project_id = $1 AND digest = $2 AND number = $3",
        );
        Ok(query.bind(project).bind(digest).bind(number).fetch_optional(&self.pool).await?)
    }
}

impl Incoming<'_> {
    pub async fn append(&mut self, bytes: &[u8]) -> Result<()> {
        let insert = sqlx::query(
            "WITH grown AS (UPDATE bundles SET size = size + length($3), wanted_at = now() WHERE id = $1)
             INSERT INTO bundle_chunks (bundle_id, number, bytes) VALUES ($1, $2, $3)",
        );
        insert.bind(self.id).bind(self.chunks).bind(bytes).execute(&self.store.pool).await?;
        self.chunks += 1;
        Ok(())
    }

    /// False if another upload of the same bundle ended first.
    pub async fn finish(self, digest: &str) -> Result<bool> {
        let update = sqlx::query("UPDATE bundles SET digest = $2 WHERE id = $1").bind(self.id).bind(digest);
        match update.execute(&self.store.pool).await {
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => self.discard().await.map(|()| false),
            other => Ok(other?.rows_affected() == 1),
        }
    }

    pub async fn discard(self) -> Result<()> {
        sqlx::query("DELETE FROM bundles WHERE id = $1").bind(self.id).execute(&self.store.pool).await?;
        Ok(())
    }
}
