//! The best state of a reduction that has no result yet.

use anyhow::Result;
use sqlx::{FromRow, PgConnection};

use super::{Id, Part, Reader, Store, StoredFile, files};

pub struct Best {
    /// The engine's checkpoint without its files, as JSON that only a job reads.
    pub checkpoint: String,
    pub tokens: i64,
    pub files: Vec<StoredFile>,
}

#[derive(FromRow)]
pub struct Excerpt {
    pub path: Vec<u8>,
    pub start: Vec<u8>,
    pub length: i32,
    /// Of all files together.
    pub tokens: Option<i64>,
}

impl Store {
    /// The starts of the result's sources, or else of the best state's, or else of the upload. The command's own
    /// come first. So they do in sharing `room`, unless they are large, and then the small ones.
    pub async fn best_excerpts(&self, id: Id, room: i32, reader: Reader) -> Result<Vec<Excerpt>> {
        let query = sqlx::query_as(
            "WITH shown AS (
                 SELECT source AS path, bytes, length(bytes), file_order(command, source) AS place,
                        coalesce((reduced_size ->> 'tokens')::bigint, best_tokens, (original_size ->> 'tokens')::bigint) AS tokens
                 FROM reductions JOIN readable_files ON reduction_id = id
                 WHERE id = $1 AND ($3 OR for_guests)
                   AND CASE WHEN state = 'done' THEN part = 'result' AND position('files/' IN path) = 1
                            WHEN best_tokens IS NULL THEN part = 'original' ELSE part = 'best' END)
             SELECT path, length, tokens,
                    substr(bytes, 1, greatest(0, $2 + length - sum(length) OVER sharing)::integer) AS start
             FROM shown WINDOW sharing AS (ORDER BY place > 1 OR length > $2 / 2, length, path) ORDER BY place, path",
        );
        Ok(query.bind(id.to_string()).bind(room).bind(reader == Reader::Member).fetch_all(&self.pool).await?)
    }
}

pub(super) async fn replace(db: &mut PgConnection, id: Id, best: &Best) -> Result<()> {
    discard(db, id).await?;
    files::insert(db, id, Part::Best, &best.files).await?;
    let write = sqlx::query("UPDATE reductions SET checkpoint = $2, best_tokens = $3 WHERE id = $1");
    write.bind(id.to_string()).bind(&best.checkpoint).bind(best.tokens).execute(db).await?;
    Ok(())
}

pub(super) async fn discard(db: &mut PgConnection, id: Id) -> Result<()> {
    let delete = sqlx::query("DELETE FROM files WHERE reduction_id = $1 AND part = $2");
    delete.bind(id.to_string()).bind(Part::Best).execute(db).await?;
    Ok(())
}
