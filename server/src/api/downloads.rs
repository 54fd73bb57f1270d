//! A reduction's files and texts.

use std::path::Path;

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use flate2::{Compression, write::GzEncoder};
use pith_reducer::export::{ISOLATED, REPORT};

use super::lookup::{Found, ReductionPath, ReductionQuery};
use super::{Refusal, guest, in_turn};
use crate::bundle::file_header;
use crate::http::App;
use crate::store::{self, Part, StoredFile, Text};

type Download = Result<Response, Refusal>;

/// The repro: `files/`, `repro.sh` and `report.json`
#[utoipa::path(get, path = "/reductions/{id}/repro.tar.gz", tag = "Reductions", params(ReductionPath, ReductionQuery),
    responses((status = 200, content_type = "application/gzip")))]
pub async fn repro(State(app): State<App>, found: Found) -> Download {
    require_result(&found)?;
    archive(&app, &found, Part::Result, "repro").await
}

/// The files as they were uploaded
///
/// A share link gets only those that the command opened.
#[utoipa::path(get, path = "/reductions/{id}/original.tar.gz", tag = "Reductions", params(ReductionPath, ReductionQuery),
    responses((status = 200, content_type = "application/gzip")))]
pub async fn original(State(app): State<App>, found: Found) -> Download {
    archive(&app, &found, Part::Original, "original").await
}

/// A unified diff from the original to the result, for `patch -p1`
#[utoipa::path(get, path = "/reductions/{id}/diff", tag = "Reductions", params(ReductionPath, ReductionQuery),
    responses((status = 200, content_type = "text/plain")))]
pub async fn diff(State(app): State<App>, found: Found) -> Download {
    require_result(&found)?;
    Ok(plain_text(found.diff(&app).await?))
}

/// The job's log, then what the command printed on the result
#[utoipa::path(get, path = "/reductions/{id}/log", tag = "Reductions", params(ReductionPath, ReductionQuery),
    responses((status = 200, content_type = "text/plain")))]
pub async fn log(State(app): State<App>, found: Found) -> Download {
    let mut log = app.store.text(found.id, Text::Log).await?;
    let output = app.store.text(found.id, Text::Output).await?;
    if !output.is_empty() {
        log.extend(b"\nOn the result, the command printed:\n");
        log.extend(output);
    }
    Ok(plain_text(log))
}

pub fn require_result(found: &Found) -> Result<(), Refusal> {
    let state = found.reduction.state;
    let remedy = match state {
        store::State::Done => return Ok(()),
        _ if state.is_final() => "The reduction's own address says why.",
        _ => "Add ?wait=SECONDS to wait for it.",
    };
    let cause = format!("There is no result: the state is `{}`.", state.name());
    Err(Refusal::conflict("no_result", cause, remedy))
}

fn plain_text(bytes: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "text/plain; charset=utf-8")], bytes).into_response()
}

async fn archive(app: &App, found: &Found, part: Part, name: &str) -> Download {
    let files = async {
        let mut files = app.store.files(found.id, part, found.reader()).await?;
        let is_report = |path: &Path| ["", ISOLATED].iter().any(|folder| path == Path::new(folder).join(REPORT));
        if part == Part::Result && !found.private.of_result.is_empty() {
            for file in files.iter_mut().filter(|file| is_report(file.path())) {
                let mut report = serde_json::from_slice(&file.bytes)?;
                guest::report(&mut report, &found.private);
                file.bytes = format!("{report:#}\n").into();
            }
        }
        Ok(files)
    };
    packed(files, found, name).await
}

pub async fn packed(
    files: impl Future<Output = anyhow::Result<Vec<StoredFile>>>,
    found: &Found,
    name: &str,
) -> Download {
    let modified = found.reduction.created_at.timestamp().unsigned_abs();
    let packed = in_turn(files, move |files| tar_gz(&files, modified)).await??;
    let disposition = format!("attachment; filename=\"{name}.tar.gz\"");
    let headers = [(header::CONTENT_TYPE, "application/gzip"), (header::CONTENT_DISPOSITION, &disposition)];
    Ok((headers, packed).into_response())
}

/// `tar` refuses a path that is absolute or holds `..`, whatever a job sent.
pub fn tar_gz(files: &[StoredFile], modified: u64) -> anyhow::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for file in files {
        let mut header = file_header(file.bytes.len() as u64, file.executable);
        header.set_mtime(modified);
        archive.append_data(&mut header, file.path(), &file.bytes[..])?;
    }
    Ok(archive.into_inner()?.finish()?)
}
