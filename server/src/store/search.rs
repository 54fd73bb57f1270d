//! The words of a search, as conditions on the crashes.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;
use sqlx::{PgPool, Postgres, QueryBuilder};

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
    let words = words(text);
    for word in &words {
        let word = word.replace('\\', r"\\").replace('%', r"\%").replace('_', r"\_");
        sql.push(" AND search LIKE ").push_bind(format!("%{word}%"));
    }
    let short: Vec<_> = words.into_iter().filter(|word| !has_trigram(word)).collect();
    if !short.is_empty() {
        // A query of its own, planned without the limit: anywhere but in the index, the pairs are slow to compute.
        let candidates = sqlx::query_scalar(
            "WITH paired AS MATERIALIZED (
                 SELECT id, project_id FROM crashes WHERE letter_pairs(search) @> letter_pairs($2))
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
