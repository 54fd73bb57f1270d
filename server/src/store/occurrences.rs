//! Files each reduction under its crash.

use anyhow::Result;
use pith_reducer::crash::{Group, Signature};
use serde::Deserialize;
use serde_json::{Value, json};
use sqlx::PgConnection;

use super::{Event, Id, crash_keys, regrouping, signing, webhooks};

const MAX_TITLE_CHARS: usize = 1000;

/// Counts the reduction as an occurrence of its crash, once however often it is attempted. An attempt
/// with another compiler may show another crash, and moves it there. The caller has its row locked.
/// True if another reduction has a repro of that crash.
pub async fn record(db: &mut PgConnection, id: Id, signature: &Value) -> Result<bool> {
    let id = id.to_string();
    let query = sqlx::query_as(
        "SELECT command, input_digest, (SELECT key FROM crashes WHERE id = coalesce(merged_crash_id, crash_id))
         FROM reductions WHERE id = $1",
    );
    let (command, input, key): (String, String, Option<String>) = query.bind(&id).fetch_one(&mut *db).await?;
    let signature = Signature::deserialize(signature)?;
    let group = Group::of(&signature, &command, &input);
    let stored_key = crash_keys::stored_key(db, &id, &group).await?;
    let stored_key = regrouping::after_splits(db, &id, stored_key).await?;
    if key.as_ref() != Some(&stored_key) {
        count_occurrence(db, &id, &signature, &group, &stored_key).await?;
        crash_keys::remember(db, &id, &group).await?;
    }
    let known = sqlx::query_scalar(
        "SELECT EXISTS (SELECT FROM reductions r JOIN crashes c ON c.id = crash_id WHERE r.id = $1 AND smallest_id <> $1)",
    );
    Ok(known.bind(&id).fetch_one(db).await?)
}

#[derive(sqlx::FromRow)]
struct Counted {
    id: String,
    is_new: bool,
    is_reopened: bool,
    /// The key of the crash that it is merged into.
    merged_into: Option<String>,
}

/// An occurrence of a merged crash counts for both.
async fn count_occurrence(
    db: &mut PgConnection,
    id: &str,
    signature: &Signature,
    group: &Group,
    key: &str,
) -> Result<()> {
    let own = count_for(db, id, signature, group, key).await?;
    let (crash, merged) = match &own.merged_into {
        Some(key) => (count_for(db, id, signature, group, key).await?, Some(own.id)),
        None => (own, None),
    };
    let file = sqlx::query("UPDATE reductions SET crash_id = $2, merged_crash_id = $3 WHERE id = $1");
    file.bind(id).bind(&crash.id).bind(merged).execute(&mut *db).await?;
    if crash.is_new || crash.is_reopened {
        webhooks::announce(db, &crash.id, if crash.is_new { Event::New } else { Event::Reopened }).await?;
    }
    Ok(())
}

/// What was submitted before a fix was recorded does not reopen the crash.
async fn count_for(
    db: &mut PgConnection,
    id: &str,
    signature: &Signature,
    group: &Group,
    key: &str,
) -> Result<Counted> {
    let shown = |text: &str| text.chars().take(MAX_TITLE_CHARS).collect::<String>().replace('\0', "\u{fffd}");
    let names = source_names(db, id).await?;
    // Each wrong result is a crash of its own, and has no message that would tell it from the others.
    let title = match names.first().filter(|_| signature.reference.is_some()) {
        Some(name) => shown(&format!("{} ({name})", signature.title)),
        None => shown(&signature.title),
    };
    let tool = shown(&group.tool);
    let frames: Vec<_> = group.frames.iter().map(|frame| shown(frame)).collect();
    Ok(sqlx::query_as(
        "WITH crash AS (
             INSERT INTO crashes AS c (id, project_id, key, kind, title, frames, tools, search, first_seen, last_seen)
             SELECT $2, project_id, $3, $4, $5, $6, ARRAY[$7], $8 || $9 || $10, created_at, created_at
             FROM reductions WHERE id = $1
             ON CONFLICT (project_id, key) DO UPDATE
             SET count = c.count + 1,
                 first_seen = least(c.first_seen, excluded.first_seen),
                 last_seen = greatest(c.last_seen, excluded.last_seen),
                 tools = CASE WHEN $7 = ANY (c.tools) THEN c.tools ELSE c.tools[:19] || $7 END,
                 search = CASE WHEN strpos(c.search, $9) > 0 THEN c.search ELSE left(c.search, 8000) || $9 END
                       || CASE WHEN strpos(c.search, $10) > 0 OR length(c.search) > 6000 THEN '' ELSE $10 END,
                 state = CASE WHEN c.state = 'fixed' AND excluded.last_seen > c.triaged_at THEN 'open' ELSE c.state END,
                 reopened_at = CASE WHEN c.state = 'fixed' AND excluded.last_seen > c.triaged_at
                               THEN now() ELSE c.reopened_at END
             RETURNING id, reopened_at, merged_into
         )
         SELECT id, id = $2 AS is_new, reopened_at IS NOT DISTINCT FROM now() AS is_reopened,
                (SELECT key FROM crashes WHERE id = crash.merged_into) AS merged_into
         FROM crash",
    )
    .bind(id)
    .bind(Id::generate().to_string())
    .bind(key)
    .bind(json!(signature.kind).as_str())
    .bind(&title)
    .bind(&frames)
    .bind(&tool)
    .bind(format!("{title} {}", frames.join(" ")).to_lowercase())
    .bind(format!(" {tool}").to_lowercase())
    .bind(shown(&String::from_iter(names.iter().flat_map(|name| [" ", name]))).to_lowercase())
    .fetch_one(db)
    .await?)
}

/// The paths of the first few files that the command itself names.
async fn source_names(db: &mut PgConnection, id: &str) -> Result<Vec<String>> {
    let query = sqlx::query_scalar(
        "SELECT name FROM reductions JOIN files ON reduction_id = id, convert_from(path, 'UTF8') name
         WHERE id = $1 AND part = 'original' AND strpos(command, regexp_replace(name, '.*/', '')) > 0
         ORDER BY file_order(command, path), path LIMIT 5",
    );
    Ok(query.bind(id).fetch_all(db).await?)
}

/// Makes a reduction that is done its crash's smallest repro, if it is.
pub async fn offer_repro(db: &mut PgConnection, id: Id) -> Result<()> {
    // The lock comes first, so that the comparison sees a rival that ended a moment ago.
    let lock = sqlx::query_scalar(
        "SELECT id FROM crashes WHERE id = (SELECT crash_id FROM reductions WHERE id = $1) FOR NO KEY UPDATE",
    );
    let Some::<String>(crash) = lock.bind(id.to_string()).fetch_optional(&mut *db).await? else { return Ok(()) };
    let update = sqlx::query(
        "UPDATE crashes c SET smallest_id = new.id FROM reductions new
         WHERE new.id = $1 AND new.state = 'done' AND c.id = new.crash_id AND NOT EXISTS (
             SELECT FROM reductions old WHERE old.id = c.smallest_id
             AND (old.reduced_size -> 'tokens', old.reported_by_client)
              <= (new.reduced_size -> 'tokens', new.reported_by_client))",
    );
    update.bind(id.to_string()).execute(&mut *db).await?;
    signing::after_repro(db, &crash).await
}

/// For each of these crashes that has no smallest repro.
pub(super) async fn choose_smallest(db: &mut PgConnection, crashes: &[String]) -> Result<()> {
    let update = sqlx::query(
        "UPDATE crashes c SET smallest_id = (
             SELECT id FROM reductions WHERE crash_id = c.id AND state = 'done'
             ORDER BY reduced_size -> 'tokens', reported_by_client, id LIMIT 1)
         WHERE id = ANY ($1) AND smallest_id IS NULL",
    );
    update.bind(crashes).execute(db).await?;
    Ok(())
}
