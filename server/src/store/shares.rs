//! Links that let anyone read one reduction, and which of its files they open.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::{FromRow, PgConnection};
use utoipa::ToSchema;

use super::{Id, Page, Paging, ProjectId, Store};
use crate::secret::Secret;

#[derive(FromRow, Serialize, ToSchema)]
pub struct Share {
    pub id: String,
    /// Whom it is for. It may be empty.
    pub name: String,
    pub created_at: DateTime<Utc>,
}

/// The upload, as a link would divide it.
#[derive(FromRow)]
pub struct SharedFiles {
    pub paths: Vec<String>,
    pub private_count: i64,
    /// A run has shown which files the command opens.
    pub is_known: bool,
}

/// The paths that a guest must not read.
#[derive(Default)]
pub struct PrivateFiles {
    pub of_upload: HashSet<String>,
    /// Those of them that the result has too.
    pub of_result: HashSet<String>,
}

impl Store {
    pub async fn shared_files(&self, reduction: Id) -> Result<SharedFiles> {
        let query = sqlx::query_as(
            "SELECT coalesce(array_agg(convert_from(path, 'UTF8') ORDER BY path) FILTER (WHERE is_shared), '{}') AS paths,
                    count(*) FILTER (WHERE NOT is_shared) AS private_count,
                    EXISTS (SELECT FROM reductions WHERE id = $1 AND knows_opened_files) AS is_known
             FROM files WHERE reduction_id = $1 AND part = 'original'",
        );
        Ok(query.bind(reduction.to_string()).fetch_one(&self.pool).await?)
    }

    pub async fn private_files(&self, reduction: Id) -> Result<PrivateFiles> {
        let query = sqlx::query_as(
            "SELECT convert_from(source, 'UTF8'), part = 'result' FROM readable_files
             WHERE reduction_id = $1 AND NOT for_guests",
        );
        let rows: Vec<(String, bool)> = query.bind(reduction.to_string()).fetch_all(&self.pool).await?;
        let of_result = rows.iter().filter(|(_, is_result)| *is_result).map(|(path, _)| path.clone()).collect();
        Ok(PrivateFiles { of_result, of_upload: rows.into_iter().map(|(path, _)| path).collect() })
    }

    pub async fn create_share(&self, reduction: Id, name: &str) -> Result<(Share, Secret)> {
        let key = Secret::generate();
        let insert = sqlx::query_as(
            "INSERT INTO shares (id, reduction_id, digest, name) VALUES ($1, $2, $3, $4) RETURNING id, name, created_at",
        );
        let insert = insert.bind(Id::generate().to_string()).bind(reduction.to_string()).bind(key.digest()).bind(name);
        Ok((insert.fetch_one(&self.pool).await?, key))
    }

    pub async fn shares(&self, reduction: Id, paging: &Paging) -> Result<Page<Share>> {
        let query = sqlx::query_as(
            "SELECT id, name, created_at FROM shares
             WHERE reduction_id = $1 AND ($2::text IS NULL OR id < $2) ORDER BY id DESC LIMIT $3",
        );
        let query = query.bind(reduction.to_string()).bind(paging.after_name()).bind(paging.rows());
        Ok(paging.page(query.fetch_all(&self.pool).await?, |last: &Share| (0, &last.id)))
    }

    /// False if the reduction has no such link.
    pub async fn revoke_share(&self, reduction: Id, id: Id) -> Result<bool> {
        let delete = sqlx::query("DELETE FROM shares WHERE reduction_id = $1 AND id = $2");
        Ok(delete.bind(reduction.to_string()).bind(id.to_string()).execute(&self.pool).await?.rows_affected() == 1)
    }

    /// The reduction's project, if `key` opens it.
    pub async fn shared_project(&self, reduction: Id, key: &Secret) -> Result<Option<ProjectId>> {
        let query = sqlx::query_scalar(
            "SELECT project_id FROM shares JOIN reductions r ON r.id = reduction_id WHERE r.id = $1 AND digest = $2",
        );
        Ok(query.bind(reduction.to_string()).bind(key.digest()).fetch_optional(&self.pool).await?)
    }
}

/// Shares the uploaded files that the command has `opened`, and no others.
pub(super) async fn share_opened(db: &mut PgConnection, reduction: Id, opened: &[PathBuf]) -> Result<()> {
    let update = sqlx::query(
        "WITH known AS (UPDATE reductions SET knows_opened_files = true WHERE id = $1)
         UPDATE files SET is_shared = NOT is_shared
         WHERE reduction_id = $1 AND part = 'original' AND is_shared <> (path IN (SELECT unnest($2::bytea[])))",
    );
    let paths = Vec::from_iter(opened.iter().map(|path| path.as_os_str().as_encoded_bytes()));
    update.bind(reduction.to_string()).bind(paths).execute(db).await?;
    Ok(())
}

/// Where nobody can tell that: the files that were reduced, and those that the command names.
pub(super) async fn share_evident(db: &mut PgConnection, reduction: Id) -> Result<()> {
    sqlx::query("SELECT share_evident_files($1)").bind(reduction.to_string()).execute(db).await?;
    Ok(())
}
