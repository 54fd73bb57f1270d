//! One reduction: its progress, then its result or why it failed.

use askama::Template;
use axum::extract::State;
use bstr::ByteSlice;
use pith_reducer::export;

use super::summary::Summary;
use super::{Page, render};
use crate::api::lookup::Found;
use crate::http::App;
use crate::store::{Part, Reduction, StoredFile, Text};

/// The rest is in the download.
const MAX_SHOWN_BYTES: usize = 64 << 10;
const MAX_SHOWN_FILES: usize = 20;

#[derive(Template)]
#[template(path = "reduction.html")]
struct ReductionPage<'a> {
    reduction: &'a Reduction,
    summary: Summary<'a>,
    sources: Vec<Source>,
    output: String,
}

struct Source {
    path: String,
    text: String,
}

pub async fn show(State(app): State<App>, Found { id, reduction, .. }: Found) -> Page {
    let files = app.store.files(id, Part::Result).await?;
    let sources = files.iter().filter_map(source).take(MAX_SHOWN_FILES);
    render(&ReductionPage {
        reduction: &reduction,
        summary: Summary(&reduction),
        sources: sources.collect(),
        output: excerpt(&app.store.text(id, Text::Output).await?),
    })
}

fn source(file: &StoredFile) -> Option<Source> {
    let path = file.path().strip_prefix(export::FILES).ok()?;
    let is_text = !file.bytes.contains(&0);
    is_text.then(|| Source { path: path.display().to_string(), text: excerpt(&file.bytes) })
}

fn excerpt(bytes: &[u8]) -> String {
    match bytes.split_at_checked(MAX_SHOWN_BYTES) {
        Some((shown, rest)) => format!("{}\n… {} more bytes", shown.as_bstr(), rest.len()),
        None => bytes.to_str_lossy().into_owned(),
    }
}
