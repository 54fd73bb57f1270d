//! Links that let anyone read one reduction.

use anyhow::Result;
use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::FromRow;
use utoipa::ToSchema;

use super::{Id, Page, Paging, ProjectId, Store};
use crate::secret::Secret;

#[derive(FromRow, Serialize, ToSchema)]
pub struct Share {
    pub id: String,
    pub created_at: DateTime<Utc>,
}

impl Store {
    pub async fn create_share(&self, reduction: Id) -> Result<(Share, Secret)> {
        let key = Secret::generate();
        let insert = sqlx::query_as(
            "INSERT INTO shares (id, reduction_id, digest) VALUES ($1, $2, $3) RETURNING id, created_at",
        );
        let insert = insert.bind(Id::generate().to_string()).bind(reduction.to_string()).bind(key.digest());
        Ok((insert.fetch_one(&self.pool).await?, key))
    }

    pub async fn shares(&self, reduction: Id, paging: &Paging) -> Result<Page<Share>> {
        let query = sqlx::query_as(
            "SELECT id, created_at FROM shares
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
