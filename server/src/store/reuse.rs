//! The same input and tools in one project get the result that is already there.

use anyhow::Result;
use sqlx::PgConnection;

use super::{Id, Job, ProjectId, Store, occurrences, queue};

impl Store {
    /// If a worker seems to have the tools that this input has a result for, the digest of those that it has now.
    pub(super) async fn confirm_toolchain(&self, project: ProjectId, input: &str) -> Result<Option<String>> {
        let worker = sqlx::query_scalar(
            "SELECT live_workers.id FROM reusable_results JOIN live_workers USING (toolchain_digest)
             WHERE project_id = $1 AND input_digest = $2 ORDER BY last_seen DESC LIMIT 1",
        );
        match worker.bind(project).bind(input).fetch_optional(&self.pool).await? {
            Some::<String>(worker) => self.ask(&worker).await,
            None => Ok(None),
        }
    }
}

/// Finishes the reduction that was just inserted with a copy, which outlives its source. False if there is nothing to copy.
pub(super) async fn copy_result(db: &mut PgConnection, id: Id, toolchain: &str) -> Result<bool> {
    let copied = sqlx::query_as(
        "WITH source AS (
             SELECT * FROM reductions WHERE id = (
                 SELECT min(earlier.id) FROM reductions new JOIN reusable_results earlier USING (project_id, input_digest)
                 WHERE new.id = $1 AND earlier.toolchain_digest = $2)
             FOR KEY SHARE
         )
         UPDATE reductions r
         SET state = 'done', started_at = now(), finished_at = now(), same_as = s.id,
             toolchain_digest = s.toolchain_digest, signature = s.signature, toolchain = s.toolchain,
             original_size = s.original_size, progress = s.progress, report = s.report,
             log = s.log, output = s.output, diff = s.diff, knows_opened_files = true
         FROM source s WHERE r.id = $1 RETURNING s.id, s.signature",
    );
    let copied: Option<(String, _)> = copied.bind(id.to_string()).bind(toolchain).fetch_optional(&mut *db).await?;
    let Some((source, signature)) = copied else { return Ok(false) };
    let files = sqlx::query(
        "WITH shared AS (
             UPDATE files SET is_shared = true WHERE reduction_id = $1 AND part = 'original'
             AND path IN (SELECT path FROM files WHERE reduction_id = $2 AND part = 'original' AND is_shared))
         INSERT INTO files (reduction_id, part, path, executable, bytes)
         SELECT $1, part, path, executable, bytes FROM files WHERE reduction_id = $2 AND part = 'result'",
    );
    files.bind(id.to_string()).bind(&source).execute(&mut *db).await?;
    let extras = sqlx::query(
        "INSERT INTO extras (reduction_id, content, fixed_in, toolchains)
         SELECT $1, content, fixed_in, toolchains FROM extras WHERE reduction_id = $2 AND content IS NOT NULL",
    );
    if extras.bind(id.to_string()).bind(&source).execute(&mut *db).await?.rows_affected() == 0 {
        queue::push(db, id, Job::Extras).await?;
    }
    occurrences::record(db, id, &signature).await?;
    occurrences::offer_repro(db, id).await?;
    Ok(true)
}
