//! New reductions: those for the workers, and those that a client has done itself.

use std::path::PathBuf;

use anyhow::Result;
use pith_reducer::intake::Setup;
use serde_json::json;
use sha2::{Digest, Sha256};
use sqlx::PgConnection;
use sqlx::types::Json;
use tokio::task::block_in_place;

use super::attempts::jsonb;
use super::{Delivery, Id, Job, Part, ProjectId, Store, StoredFile, files, occurrences, queue, reuse, shares};
use crate::user_options::UserOptions;

#[derive(Default)]
pub struct Submission {
    pub invocation: Setup,
    pub user_options: UserOptions,
    pub bundle: Option<String>,
    pub priority: i32,
    /// In the order of their paths.
    pub files: Vec<StoredFile>,
    pub idempotency_key: Option<String>,
}

pub enum Submitted {
    New(Id),
    /// The idempotency key came before, with the same input.
    Repeated(Id),
    KeyReused,
    UnknownBundle,
}

impl Submission {
    pub fn size(&self) -> usize {
        files::size(&self.files)
    }

    fn needs(&self) -> Vec<String> {
        let brings_tools = self.bundle.is_some() || self.invocation.env.contains_key("PATH");
        let paths = self.files.iter().map(|file| file.path().as_os_str().as_encoded_bytes());
        queue::needs(&self.invocation.command, brings_tools, paths)
    }

    /// Of all that decides the result, but for the tools.
    fn digest(&self) -> String {
        // Stored digests decide retries and some crashes' keys, so this keeps the form that they were made from.
        let entry = |file: &StoredFile| {
            let path = file.path().as_os_str().as_encoded_bytes();
            json!([{ "path": path, "executable": file.executable, "is_stray": false }, file.bytes.len()])
        };
        let listing: Vec<_> = self.files.iter().map(entry).collect();
        let mut digest =
            Sha256::new_with_prefix(json!((&self.invocation, &self.user_options, &self.bundle, listing)).to_string());
        block_in_place(|| self.files.iter().for_each(|file| digest.update(&file.bytes)));
        hex::encode(digest.finalize())
    }
}

impl Store {
    /// Stores and queues in one transaction, so that no accepted case is left without a job.
    pub async fn submit(&self, project: ProjectId, submission: &Submission) -> Result<Submitted> {
        let digest = submission.digest();
        self.look_for(&submission.needs()).await?;
        let toolchain = self.confirm_toolchain(project, &digest).await?;
        let mut tx = self.pool.begin().await?;
        let submitted = insert(&mut tx, project, submission, &digest).await?;
        if let Submitted::New(id) = submitted {
            match toolchain {
                Some(toolchain) if reuse::copy_result(&mut tx, id, &toolchain).await? => {}
                _ => queue::push(&mut tx, id, Job::Reduce).await?,
            }
            tx.commit().await?;
        }
        Ok(submitted)
    }

    pub async fn submit_result(
        &self,
        project: ProjectId,
        submission: &Submission,
        delivery: &Delivery,
        opened: Option<&[PathBuf]>,
    ) -> Result<Submitted> {
        let digest = submission.digest();
        let mut tx = self.pool.begin().await?;
        let submitted = insert(&mut tx, project, submission, &digest).await?;
        let Submitted::New(id) = submitted else { return Ok(submitted) };
        let report = jsonb(&delivery.report);
        sqlx::query(
            "UPDATE reductions
             SET state = 'done', reported_by_client = true, finished_at = now(), report = $2, output = $3, diff = $4,
                 signature = $2 -> 'signature', toolchain = $2 ->> 'toolchain', original_size = $2 -> 'original'
             WHERE id = $1",
        )
        .bind(id.to_string())
        .bind(&report)
        .bind(&delivery.output)
        .bind(&delivery.diff)
        .execute(&mut *tx)
        .await?;
        files::insert(&mut tx, id, Part::Result, &delivery.files).await?;
        match opened {
            Some(opened) => shares::share_opened(&mut tx, id, opened).await?,
            None => shares::share_evident(&mut tx, id).await?,
        }
        occurrences::record(&mut tx, id, &report["signature"]).await?;
        occurrences::offer_repro(&mut tx, id).await?;
        queue::push(&mut tx, id, Job::Extras).await?;
        tx.commit().await?;
        Ok(submitted)
    }
}

async fn insert(db: &mut PgConnection, project: ProjectId, new: &Submission, digest: &str) -> Result<Submitted> {
    if let Some(bundle) = &new.bundle {
        let claim = sqlx::query("UPDATE bundles SET wanted_at = NULL WHERE project_id = $1 AND digest = $2");
        if claim.bind(project).bind(bundle).execute(&mut *db).await?.rows_affected() == 0 {
            return Ok(Submitted::UnknownBundle);
        }
    }
    let id = Id::generate();
    // This waits for a transaction that is inserting the same key.
    let inserted = sqlx::query(
        "INSERT INTO reductions
             (id, project_id, priority, command, workdir, env, targets, options, bundle, input_digest, idempotency_key,
              asked_priority)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $3) ON CONFLICT (project_id, idempotency_key) DO NOTHING",
    )
    .bind(id.to_string())
    .bind(project)
    .bind(new.priority)
    .bind(&new.invocation.command)
    .bind(&new.invocation.workdir)
    .bind(Json(&new.invocation.env))
    .bind(&new.invocation.reduce)
    .bind(Json(&new.user_options))
    .bind(&new.bundle)
    .bind(digest)
    .bind(&new.idempotency_key)
    .execute(&mut *db)
    .await?;
    if inserted.rows_affected() == 1 {
        files::insert(db, id, Part::Original, &new.files).await?;
        return Ok(Submitted::New(id));
    }
    let earlier = sqlx::query_scalar(
        "SELECT id FROM reductions WHERE project_id = $1 AND idempotency_key = $2 AND input_digest = $3",
    );
    let earlier: Option<String> =
        earlier.bind(project).bind(&new.idempotency_key).bind(digest).fetch_optional(db).await?;
    Ok(earlier.map(|id| id.parse()).transpose()?.map_or(Submitted::KeyReused, Submitted::Repeated))
}
