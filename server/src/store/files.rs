//! The files that were uploaded, and those that are delivered.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::Result;
use pith_reducer::export::Entry;
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, PgConnection};

use super::{Id, Store, queue};

/// A statement is copied twice on its way, so it takes no more files than this.
const BATCH_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum Part {
    Original,
    /// The files to reduce, as of the last checkpoint.
    Best,
    Result,
}

/// Who is reading. A guest came through a share link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Member,
    Guest,
}

#[derive(FromRow, Serialize, Deserialize)]
pub struct StoredFile {
    path: Vec<u8>,
    pub executable: bool,
    /// Too large to go as JSON.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

#[derive(FromRow, Serialize)]
pub struct ListedFile {
    pub path: String,
    pub size: i32,
    /// The command has its path, or its name and the path of no other file of that name.
    #[serde(skip)]
    pub is_named: bool,
}

impl StoredFile {
    pub fn new(path: &Path, bytes: Vec<u8>, executable: bool) -> Self {
        Self { path: path.as_os_str().as_bytes().into(), executable, bytes }
    }

    pub fn path(&self) -> &Path {
        Path::new(OsStr::from_bytes(&self.path))
    }
}

impl From<&Entry> for StoredFile {
    fn from(entry: &Entry) -> Self {
        Self::new(&entry.path, entry.bytes.to_vec(), entry.mode & 0o100 != 0)
    }
}

impl Store {
    pub async fn files(&self, id: Id, part: Part, reader: Reader) -> Result<Vec<StoredFile>> {
        let query = sqlx::query_as(
            "SELECT path, executable, bytes FROM readable_files
             WHERE reduction_id = $1 AND part = $2 AND ($3 OR for_guests) ORDER BY path",
        );
        let query = query.bind(id.to_string()).bind(part).bind(reader == Reader::Member);
        Ok(query.fetch_all(&self.pool).await?)
    }

    /// `path` is as it is stored, which for a result's source starts with `files/`.
    pub async fn file(&self, id: Id, part: Part, path: &str, reader: Reader) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar(
            "SELECT bytes FROM readable_files WHERE reduction_id = $1 AND part = $2 AND path = $3 AND ($4 OR for_guests)",
        );
        let query = query.bind(id.to_string()).bind(part).bind(path.as_bytes()).bind(reader == Reader::Member);
        Ok(query.fetch_optional(&self.pool).await?)
    }

    /// By their paths in the upload, with the command's own first. Not for guests.
    pub async fn list_sources(&self, id: Id, part: Part) -> Result<Vec<ListedFile>> {
        let query = sqlx::query_as(
            "SELECT name AS path, length(bytes) AS size,
                    place < 2 AND place = min(place) OVER (PARTITION BY regexp_replace(name, '.*/', '')) AS is_named
             FROM reductions JOIN sourced_files ON reduction_id = id, file_order(command, source) place,
                  convert_from(source, 'UTF8') name
             WHERE id = $1 AND part = $2 AND (part <> 'result' OR position('files/' IN path) = 1) ORDER BY place, source",
        );
        Ok(query.bind(id.to_string()).bind(part).fetch_all(&self.pool).await?)
    }

    /// The result's sources by their paths in the upload: those that were reduced, the `most` first, and all empty ones.
    pub async fn reduced_files(&self, id: Id, most: i64, reader: Reader) -> Result<Vec<StoredFile>> {
        let query = sqlx::query_as(
            "WITH sources AS NOT MATERIALIZED (
                 SELECT source AS path, executable, bytes, is_blank FROM readable_files
                 WHERE reduction_id = $1 AND part = 'result' AND position('files/' IN path) = 1 AND ($3 OR for_guests))
             (SELECT * FROM sources new WHERE NOT is_blank AND NOT EXISTS (
                  SELECT FROM files WHERE reduction_id = $1 AND part = 'original' AND path = new.path AND bytes = new.bytes)
              ORDER BY path LIMIT $2)
             UNION ALL SELECT * FROM sources WHERE is_blank ORDER BY path",
        );
        Ok(query.bind(id.to_string()).bind(most).bind(reader == Reader::Member).fetch_all(&self.pool).await?)
    }
}

pub(super) fn size(files: &[StoredFile]) -> usize {
    files.iter().map(|file| file.bytes.len()).sum()
}

pub(super) async fn insert(db: &mut PgConnection, id: Id, part: Part, mut rest: &[StoredFile]) -> Result<()> {
    queue::allow_time_for(db, size(rest)).await?;
    while !rest.is_empty() {
        let totals = rest.iter().scan(0, |total, file| Some(std::mem::replace(total, *total + file.bytes.len())));
        let files;
        (files, rest) = rest.split_at(totals.take_while(|&before| before < BATCH_BYTES).count());
        sqlx::query(
            "INSERT INTO files (reduction_id, part, path, executable, bytes)
             SELECT $1, $2, * FROM unnest($3::bytea[], $4::boolean[], $5::bytea[])",
        )
        .bind(id.to_string())
        .bind(part)
        .bind(Vec::from_iter(files.iter().map(|file| &file.path[..])))
        .bind(Vec::from_iter(files.iter().map(|file| file.executable)))
        .bind(Vec::from_iter(files.iter().map(|file| &file.bytes[..])))
        .execute(&mut *db)
        .await?;
    }
    Ok(())
}
