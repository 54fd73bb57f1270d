//! Crashes: the reductions of one project that show one bug.

use anyhow::Result;
use chrono::{DateTime, Utc};
use pith_reducer::crash::{Group, Signature};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sqlx::{FromRow, PgConnection, QueryBuilder};
use utoipa::{IntoParams, ToSchema};

use super::{Id, Page, Paging, ProjectId, Store, search};

const MAX_TITLE_CHARS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum CrashState {
    Open,
    Fixed,
    Ignored,
}

#[derive(FromRow, Serialize, ToSchema)]
pub struct Crash {
    pub id: String,
    /// What its reductions share. `pith signature` prints it for a log.
    pub key: String,
    pub kind: String,
    pub title: String,
    /// The functions and the pass of its first occurrence.
    pub frames: Vec<String>,
    /// The programs that it was seen with.
    pub tools: Vec<String>,
    pub first_seen: DateTime<Utc>,
    pub last_seen: DateTime<Utc>,
    /// How often it was seen, in deleted reductions too.
    pub count: i64,
    /// The reduction that has its smallest repro.
    pub smallest_id: Option<String>,
    /// That repro's `files`, `lines`, `tokens` and `bytes`.
    pub smallest_size: Option<Value>,
    pub state: CrashState,
    /// A newer version on which that repro is fine. It is only a suggestion to set the state.
    pub fixed_in: Option<String>,
    /// When it came back after a fix. Setting the state clears this.
    pub reopened_at: Option<DateTime<Utc>>,
    pub link: String,
    pub notes: String,
}

const SELECT: &str = "SELECT id, key, kind, title, frames, tools, first_seen, last_seen, count, smallest_id,
        (SELECT reduced_size FROM reductions WHERE id = c.smallest_id) AS smallest_size,
        (SELECT fixed_in FROM extras WHERE reduction_id = c.smallest_id) AS fixed_in,
        state, reopened_at, link, notes
    FROM crashes c WHERE project_id = ";

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CrashFilter {
    /// Words that must all occur in the message, a frame or a tool's name, in any case.
    pub q: Option<String>,
    #[param(inline)]
    pub state: Option<CrashState>,
    /// The key that `pith signature` prints.
    pub key: Option<String>,
    /// Only those that have a `fixed_in`, or only those that have none.
    pub seems_fixed: Option<bool>,
}

/// What is left out stays as it is.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Triage {
    pub state: Option<CrashState>,
    /// An http or https address, or nothing.
    pub link: Option<String>,
    pub notes: Option<String>,
}

impl Store {
    pub async fn crash(&self, project: ProjectId, id: Id) -> Result<Option<Crash>> {
        let mut sql = QueryBuilder::new(SELECT);
        sql.push_bind(project).push(" AND id = ").push_bind(id.to_string());
        Ok(sql.build_query_as().fetch_optional(&self.pool).await?)
    }

    /// Last seen first.
    pub async fn crashes(&self, project: ProjectId, filter: &CrashFilter, paging: &Paging) -> Result<Page<Crash>> {
        let mut sql = QueryBuilder::new(SELECT);
        sql.push_bind(project);
        if let Some(state) = filter.state {
            sql.push(" AND state = ").push_bind(state);
        }
        if let Some(seems_fixed) = filter.seems_fixed {
            sql.push(if seems_fixed { " AND" } else { " AND NOT" });
            sql.push(" EXISTS (SELECT FROM extras WHERE reduction_id = smallest_id AND fixed_in IS NOT NULL)");
        }
        if let Some(key) = &filter.key {
            sql.push(" AND key = ").push_bind(key.replace('\0', " "));
        }
        search::narrow(&mut sql, &self.pool, project, filter.q.as_deref().unwrap_or_default()).await?;
        if let Some(time) = paging.after_time() {
            sql.push(" AND (last_seen, id) < (").push_bind(time).push(", ").push_bind(paging.after_name()).push(")");
        }
        sql.push(" ORDER BY last_seen DESC, id DESC LIMIT ").push_bind(paging.rows());
        // Planned anew each time: a rare word is found by its trigrams, and a common one by date.
        let crashes = sql.build_query_as().persistent(false).fetch_all(&self.pool).await?;
        Ok(paging.page(crashes, |last: &Crash| (last.last_seen.timestamp_micros(), &last.id)))
    }

    pub async fn triage(&self, project: ProjectId, id: Id, triage: &Triage) -> Result<Option<Crash>> {
        let update = sqlx::query(
            "UPDATE crashes
             SET state = coalesce($3, state), link = coalesce($4, link), notes = coalesce($5, notes),
                 triaged_at = CASE WHEN $3 <> state THEN now() ELSE triaged_at END,
                 reopened_at = CASE WHEN $3 IS NULL THEN reopened_at END
             WHERE project_id = $1 AND id = $2",
        );
        let update = update.bind(project).bind(id.to_string()).bind(triage.state);
        update.bind(&triage.link).bind(&triage.notes).execute(&self.pool).await?;
        self.crash(project, id).await
    }
}

/// Counts the reduction as an occurrence of its crash, once however often it is attempted. The
/// caller has its row locked. True if another reduction has a repro of that crash.
pub async fn record(db: &mut PgConnection, id: Id, signature: &Value) -> Result<bool> {
    let id = id.to_string();
    let query = sqlx::query_as("SELECT command, input_digest, crash_id FROM reductions WHERE id = $1").bind(&id);
    let (command, input, crash): (String, String, Option<String>) = query.fetch_one(&mut *db).await?;
    if crash.is_none() {
        let signature = Signature::deserialize(signature)?;
        count_occurrence(db, &id, &signature, Group::of(&signature, &command, &input)).await?;
    }
    let known = sqlx::query_scalar(
        "SELECT EXISTS (SELECT FROM reductions r JOIN crashes c ON c.id = crash_id WHERE r.id = $1 AND smallest_id <> $1)",
    );
    Ok(known.bind(&id).fetch_one(db).await?)
}

/// What was submitted before a fix was recorded does not reopen the crash.
async fn count_occurrence(db: &mut PgConnection, id: &str, signature: &Signature, group: Group) -> Result<()> {
    let shown = |text: &str| text.chars().take(MAX_TITLE_CHARS).collect::<String>().replace('\0', "\u{fffd}");
    let (title, tool) = (shown(&signature.title), shown(&group.tool));
    let frames: Vec<_> = group.frames.iter().map(|frame| shown(frame)).collect();
    sqlx::query(
        "WITH crash AS (
             INSERT INTO crashes AS c (id, project_id, key, kind, title, frames, tools, search, first_seen, last_seen)
             SELECT $2, project_id, $3, $4, $5, $6, ARRAY[$7], $8 || $9, created_at, created_at
             FROM reductions WHERE id = $1
             ON CONFLICT (project_id, key) DO UPDATE
             SET count = c.count + 1,
                 first_seen = least(c.first_seen, excluded.first_seen),
                 last_seen = greatest(c.last_seen, excluded.last_seen),
                 tools = CASE WHEN $7 = ANY (c.tools) THEN c.tools ELSE c.tools[:19] || $7 END,
                 search = CASE WHEN strpos(c.search, $9) > 0 THEN c.search ELSE left(c.search, 8000) || $9 END,
                 state = CASE WHEN c.state = 'fixed' AND excluded.last_seen > c.triaged_at THEN 'open' ELSE c.state END,
                 reopened_at = CASE WHEN c.state = 'fixed' AND excluded.last_seen > c.triaged_at
                               THEN now() ELSE c.reopened_at END
             RETURNING id
         )
         UPDATE reductions SET crash_id = crash.id FROM crash WHERE reductions.id = $1",
    )
    .bind(id)
    .bind(Id::generate().to_string())
    .bind(&group.key)
    .bind(json!(signature.kind).as_str())
    .bind(&title)
    .bind(&frames)
    .bind(&tool)
    .bind(format!("{title} {}", frames.join(" ")).to_lowercase())
    .bind(format!(" {tool}").to_lowercase())
    .execute(db)
    .await?;
    Ok(())
}

/// Makes a reduction that is done its crash's smallest repro, if it is.
pub async fn offer_repro(db: &mut PgConnection, id: Id) -> Result<()> {
    // The lock comes first, so that the comparison sees a rival that ended a moment ago.
    let lock =
        sqlx::query("SELECT FROM crashes WHERE id = (SELECT crash_id FROM reductions WHERE id = $1) FOR NO KEY UPDATE");
    lock.bind(id.to_string()).execute(&mut *db).await?;
    let update = sqlx::query(
        "UPDATE crashes c SET smallest_id = new.id FROM reductions new
         WHERE new.id = $1 AND new.state = 'done' AND c.id = new.crash_id AND NOT EXISTS (
             SELECT FROM reductions old WHERE old.id = c.smallest_id
             AND (old.reduced_size -> 'tokens', old.reported_by_client)
              <= (new.reduced_size -> 'tokens', new.reported_by_client))",
    );
    update.bind(id.to_string()).execute(db).await?;
    Ok(())
}
