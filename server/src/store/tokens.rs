//! Tokens, and the browser sessions that were opened with them.

use std::time::Duration;

use anyhow::{Result, ensure};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use utoipa::ToSchema;

use super::{Id, Page, Paging, ProjectId, Store};
use crate::secret::Secret;

pub const SESSION_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// Each may do all that those before it may.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Role {
    Read,
    Submit,
    Admin,
    /// Administers the installation. Only the token that `pith serve` makes has it.
    Owner,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Submit => "submit",
            Self::Admin => "admin",
            Self::Owner => "owner",
        }
    }
}

/// Whoever sent a token, or signed in with one.
#[derive(Clone, FromRow)]
pub struct Caller {
    pub token_id: String,
    /// The one that this request acts in.
    pub project: ProjectId,
    pub project_name: String,
    pub role: Role,
}

#[derive(FromRow, Serialize, ToSchema)]
pub struct Token {
    pub id: String,
    pub name: String,
    pub role: Role,
    pub created_at: DateTime<Utc>,
}

const SELECT_HOLDER: &str = "SELECT t.id AS token_id, p.id AS project, p.name AS project_name, role
    FROM tokens t JOIN projects p ON p.id = project_id WHERE digest = $1";

const SELECT_SESSION: &str = "SELECT token_id, p.id AS project, p.name AS project_name, role
    FROM sessions s JOIN tokens t ON t.id = token_id JOIN projects p ON p.id = coalesce(s.project_id, t.project_id)
    WHERE s.digest = $1 AND expires_at > now()";

impl Store {
    /// False if the installation has its token already.
    pub async fn create_admin_token(&self, token: &Secret) -> Result<bool> {
        let insert = sqlx::query(
            "INSERT INTO tokens (id, project_id, name, role, digest)
             SELECT $1, id, 'installation', 'owner', $2 FROM projects WHERE name = 'default'
             ON CONFLICT DO NOTHING",
        );
        let insert = insert.bind(Id::generate().to_string()).bind(token.digest());
        Ok(insert.execute(&self.pool).await?.rows_affected() == 1)
    }

    /// A different earlier one stops working, and so do its sessions.
    pub async fn replace_admin_token(&self, token: &Secret) -> Result<()> {
        let used = self.token_holder(token).await?.filter(|holder| holder.role != Role::Owner);
        ensure!(used.is_none(), "PITH_TOKEN is a project's token; unset it, or give the installation's");
        sqlx::query("DELETE FROM tokens WHERE role = 'owner' AND digest <> $1")
            .bind(token.digest())
            .execute(&self.pool)
            .await?;
        self.create_admin_token(token).await.map(drop)
    }

    pub async fn create_token(&self, project: ProjectId, name: &str, role: Role) -> Result<(Token, Secret)> {
        let secret = Secret::generate();
        let insert = sqlx::query_as(
            "INSERT INTO tokens (id, project_id, name, role, digest) VALUES ($1, $2, $3, $4, $5)
             RETURNING id, name, role, created_at",
        );
        let insert = insert.bind(Id::generate().to_string()).bind(project).bind(name).bind(role);
        Ok((insert.bind(secret.digest()).fetch_one(&self.pool).await?, secret))
    }

    /// Newest first. The installation's token is not a project's to see or revoke.
    pub async fn tokens(&self, project: ProjectId, paging: &Paging) -> Result<Page<Token>> {
        let query = sqlx::query_as(
            "SELECT id, name, role, created_at FROM tokens
             WHERE project_id = $1 AND role <> 'owner' AND ($2::text IS NULL OR id < $2) ORDER BY id DESC LIMIT $3",
        );
        let query = query.bind(project).bind(paging.after_name()).bind(paging.rows());
        Ok(paging.page(query.fetch_all(&self.pool).await?, |last: &Token| (0, &last.id)))
    }

    /// Ends its sessions too. False if the project has no such token.
    pub async fn revoke_token(&self, project: ProjectId, id: Id) -> Result<bool> {
        let delete = sqlx::query("DELETE FROM tokens WHERE project_id = $1 AND id = $2 AND role <> 'owner'");
        Ok(delete.bind(project).bind(id.to_string()).execute(&self.pool).await?.rows_affected() == 1)
    }

    pub async fn token_holder(&self, token: &Secret) -> Result<Option<Caller>> {
        self.caller(SELECT_HOLDER, token).await
    }

    pub async fn session_holder(&self, key: &Secret) -> Result<Option<Caller>> {
        self.caller(SELECT_SESSION, key).await
    }

    /// Only the owner's session can move.
    pub async fn move_session(&self, key: &Secret, project: ProjectId) -> Result<()> {
        let update = sqlx::query(
            "UPDATE sessions SET project_id = $2
             WHERE digest = $1 AND token_id IN (SELECT id FROM tokens WHERE role = 'owner')",
        );
        update.bind(key.digest()).bind(project).execute(&self.pool).await?;
        Ok(())
    }

    /// The new session's key, or none if the token is unknown.
    pub async fn open_session(&self, token: &Secret) -> Result<Option<Secret>> {
        let key = Secret::generate();
        let opened = sqlx::query(
            "WITH expired AS (DELETE FROM sessions WHERE expires_at <= now())
             INSERT INTO sessions (digest, token_id, expires_at)
             SELECT $1, id, now() + $2 FROM tokens WHERE digest = $3",
        )
        .bind(key.digest())
        .bind(SESSION_LIFETIME)
        .bind(token.digest())
        .execute(&self.pool)
        .await?;
        Ok((opened.rows_affected() == 1).then_some(key))
    }

    pub async fn close_session(&self, key: &Secret) -> Result<()> {
        let delete = sqlx::query("DELETE FROM sessions WHERE digest = $1").bind(key.digest());
        delete.execute(&self.pool).await?;
        Ok(())
    }

    async fn caller(&self, sql: &'static str, secret: &Secret) -> Result<Option<Caller>> {
        Ok(sqlx::query_as(sql).bind(secret.digest()).fetch_optional(&self.pool).await?)
    }
}
