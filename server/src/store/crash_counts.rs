//! How many crashes a project has in each state.

use anyhow::Result;
use sqlx::FromRow;

use super::{ProjectId, Store};

#[derive(FromRow)]
pub struct CrashCounts {
    pub open: i64,
    pub fixed: i64,
    pub ignored: i64,
    pub total: i64,
}

impl Store {
    pub async fn crash_counts(&self, project: ProjectId) -> Result<CrashCounts> {
        let query = sqlx::query_as(
            "SELECT count(*) FILTER (WHERE state = 'open') AS open, count(*) FILTER (WHERE state = 'fixed') AS fixed,
                    count(*) FILTER (WHERE state = 'ignored') AS ignored, count(*) AS total
             FROM crashes WHERE project_id = $1",
        );
        Ok(query.bind(project).fetch_one(&self.pool).await?)
    }
}
