//! Tokens, and the browser sessions that were opened with them.

use std::time::Duration;

use anyhow::Result;

use super::Store;
use crate::secret::Secret;

pub const SESSION_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

impl Store {
    /// False if there is an admin token already.
    pub async fn create_admin_token(&self, token: &Secret) -> Result<bool> {
        let sql = "INSERT INTO tokens (name, digest) VALUES ('admin', $1) ON CONFLICT DO NOTHING";
        let insert = sqlx::query(sql).bind(token.digest());
        Ok(insert.execute(&self.pool).await?.rows_affected() == 1)
    }

    /// A different earlier admin token stops working, and so do its sessions.
    pub async fn replace_admin_token(&self, token: &Secret) -> Result<()> {
        sqlx::query("DELETE FROM tokens WHERE name = 'admin' AND digest <> $1")
            .bind(token.digest())
            .execute(&self.pool)
            .await?;
        self.create_admin_token(token).await.map(drop)
    }

    pub async fn is_token(&self, token: &Secret) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT FROM tokens WHERE digest = $1)";
        self.exists(sql, token).await
    }

    pub async fn is_session(&self, key: &Secret) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT FROM sessions WHERE digest = $1 AND expires_at > now())";
        self.exists(sql, key).await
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

    async fn exists(&self, sql: &'static str, secret: &Secret) -> Result<bool> {
        let query = sqlx::query_scalar(sql).bind(secret.digest());
        Ok(query.fetch_one(&self.pool).await?)
    }
}
