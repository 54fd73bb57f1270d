//! The same input and tools in one project get the result that is already there.

use anyhow::Result;
use sqlx::PgConnection;

use super::{Id, Job, crashes, queue, workers};

/// Finishes the reduction that was just inserted with a copy, which outlives its source. False if
/// there is nothing to copy. A result that was cut short, or that no worker verified, is not reused.
pub(super) async fn copy_result(db: &mut PgConnection, id: Id) -> Result<bool> {
    let toolchains = workers::toolchain_digests(db).await?;
    let copied = sqlx::query_as(
        "WITH source AS (
             SELECT earlier.* FROM reductions new JOIN reductions earlier USING (project_id, input_digest)
             WHERE new.id = $1 AND earlier.state = 'done' AND earlier.toolchain_digest = ANY ($2)
               AND earlier.report ->> 'ending' IN ('finished', 'crashes_without_input')
             ORDER BY earlier.id LIMIT 1 FOR KEY SHARE OF earlier
         )
         UPDATE reductions r
         SET state = 'done', started_at = now(), finished_at = now(), same_as = s.id,
             toolchain_digest = s.toolchain_digest, signature = s.signature, toolchain = s.toolchain,
             original_size = s.original_size, progress = s.progress, report = s.report,
             log = s.log, output = s.output, diff = s.diff
         FROM source s WHERE r.id = $1 RETURNING s.id, s.signature",
    );
    let copied: Option<(String, _)> = copied.bind(id.to_string()).bind(toolchains).fetch_optional(&mut *db).await?;
    let Some((source, signature)) = copied else { return Ok(false) };
    let files = sqlx::query(
        "INSERT INTO files (reduction_id, part, path, executable, bytes)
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
    crashes::record(db, id, &signature).await?;
    crashes::offer_repro(db, id).await?;
    Ok(true)
}
