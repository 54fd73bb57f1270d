//! The words of a search, as conditions on the crashes.

use std::sync::LazyLock;

use anyhow::Result;
use pith_reducer::crash::{frame_in, sightings};
use regex::Regex;
use sqlx::{PgPool, Postgres, QueryBuilder};
use tokio::task::block_in_place;

use super::ProjectId;

const MAX_WORDS: usize = 12;
/// With more matches than this, going through the crashes by date soon fills a page.
const MAX_CANDIDATES: usize = 1000;

pub(super) async fn narrow(
    sql: &mut QueryBuilder<Postgres>,
    db: &PgPool,
    project: ProjectId,
    text: &str,
) -> Result<()> {
    if text.trim().is_empty() {
        return Ok(());
    }
    if let Some(id) = with_key(db, project, text.trim()).await? {
        sql.push(" AND id = ").push_bind(id);
        return Ok(());
    }
    let Some(gist) = block_in_place(|| gist(text.as_bytes())) else {
        return require_words(sql, db, project, text).await;
    };
    // A printed line has paths and addresses that no stored crash has. Then what Pith keeps of it counts.
    let mut literal = QueryBuilder::new("SELECT FROM crashes WHERE project_id = ");
    require_words(literal.push_bind(project), db, project, text).await?;
    let is_found = literal.push(" LIMIT 1").build().persistent(false).fetch_optional(db).await?.is_some();
    require_words(sql, db, project, if is_found { text } else { &gist }).await
}

/// What a stored crash has of text that a tool printed: its title, or a function or a pass.
fn gist(printed: &[u8]) -> Option<String> {
    sightings(printed).into_iter().next().map(|crash| crash.title).or_else(|| frame_in(printed))
}

async fn require_words(sql: &mut QueryBuilder<Postgres>, db: &PgPool, project: ProjectId, text: &str) -> Result<()> {
    let words = words(text);
    for word in &words {
        let word = word.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_");
        sql.push(" AND words LIKE ").push_bind(format!("%{word}%"));
    }
    let short: Vec<_> = words.into_iter().filter(|word| !has_trigram(word)).collect();
    if !short.is_empty() {
        // A query of its own, planned without the limit: anywhere but in the index, the pairs are slow to compute.
        let candidates = sqlx::query_scalar(
            "WITH paired AS MATERIALIZED (
                 SELECT id, project_id FROM crashes WHERE letter_pairs(words) @> letter_pairs($2))
             SELECT id FROM paired WHERE project_id = $1 LIMIT $3",
        );
        let candidates = candidates.bind(project).bind(short.join(" ")).bind(MAX_CANDIDATES as i64);
        let candidates: Vec<String> = candidates.fetch_all(db).await?;
        if candidates.len() < MAX_CANDIDATES {
            sql.push(" AND id = ANY (").push_bind(candidates).push(")");
        }
    }
    Ok(())
}

/// The id of the crash that has this key, in this release or an earlier one, or of the one that it is merged into.
pub(super) async fn with_key(db: &PgPool, project: ProjectId, key: &str) -> Result<Option<String>> {
    let query = sqlx::query_scalar(
        "SELECT coalesce(merged_into, id) FROM crashes WHERE id = (
             SELECT id FROM crashes WHERE project_id = $1 AND key = $2
             UNION ALL SELECT crash_id FROM crash_keys WHERE project_id = $1 AND key = $2 LIMIT 1)",
    );
    Ok(query.bind(project).bind(key.replace('\0', " ")).fetch_optional(db).await?)
}

/// Without quotes, and without line numbers: a crash has those of the build that first showed it.
fn words(text: &str) -> Vec<String> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\.[a-z]+):\d+(:\d+)?[:!]?").expect("it is valid"));
    let text = text.replace('\0', " ").to_lowercase();
    let text = LINE.replace_all(&text, "$1 ");
    let words = text.split_whitespace().map(|word| word.trim_matches(['"', '\'', '`', '“', '”']));
    words.filter(|word| !word.is_empty()).take(MAX_WORDS).map(String::from).collect()
}

fn has_trigram(word: &str) -> bool {
    word.split(|letter: char| !letter.is_ascii_alphanumeric()).any(|run| run.len() >= 3)
}
