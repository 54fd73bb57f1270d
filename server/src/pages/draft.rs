//! What the form starts with, to reduce an earlier original or result again.

use std::collections::BTreeMap;

use axum::extract::State;
use pith_reducer::export;
use serde_json::Value;

use super::{Frame, Refusal};
use crate::api::{self, lookup::Found};
use crate::http::App;
use crate::store::{self, Caller, Part, StoredFile};

/// A text area gets slow past this. The other files go along unchanged.
const MOST_BYTES: usize = 256 << 10;
const MOST_EDITORS: usize = 12;

#[derive(Default)]
pub struct Draft {
    /// The reduction that it comes from, and which part of that.
    pub origin: Option<(String, &'static str)>,
    pub command: String,
    /// Paths and texts.
    pub editable: Vec<(String, String)>,
    /// How many files there are besides, and the address of their archive.
    pub kept: Option<(usize, String)>,
    /// By the names of the API's fields. None is empty.
    pub options: BTreeMap<String, String>,
}

impl Draft {
    pub async fn of(app: &App, frame: &Frame, found: &Found) -> Result<Self, Refusal> {
        let (reduction, is_result) = (&found.reduction, is_result(frame, found));
        let (editable, kept) = files(app, frame, found).await?;
        let has = |path: &&String| {
            editable.iter().any(|file| file.0 == **path) || kept.iter().any(|file| file.path() == path.as_str())
        };
        let targets: Vec<_> = reduction.reduce.iter().filter(has).map(String::as_str).collect();
        // A result's command has the variables in it.
        let variables = entries(&reduction.env).filter(|_| !is_result).map(|(name, value)| format!("{name}={value}"));
        let settings = [
            ("workdir", if is_result { reduction.best_workdir() } else { &reduction.workdir }.into()),
            ("env", variables.collect::<Vec<_>>().join("\n")),
            ("reduce", targets.join("\n")),
            ("bundle", reduction.bundle.clone().unwrap_or_default()),
        ];
        let options = entries(&reduction.options).chain(settings.map(|(name, value)| (name.into(), value)));
        let part = if is_result { "result" } else { "original" };
        let archive = frame.link(&format!("/reductions/{}/again/kept", found.id), &[("from", part)]);
        Ok(Self {
            origin: Some((reduction.id.clone(), part)),
            command: if is_result { reduction.best_command() } else { &reduction.command }.into(),
            options: options.filter(|(_, value)| !value.is_empty()).collect(),
            kept: (!kept.is_empty()).then_some((kept.len(), archive)),
            editable,
        })
    }

    pub fn option(&self, name: &str) -> &str {
        self.options.get(name).map_or("", String::as_str)
    }
}

/// An archive of the files that have no editor.
pub async fn kept_files(State(app): State<App>, frame: Frame, _: Caller, found: Found) -> Result<Vec<u8>, Refusal> {
    Ok(api::in_turn(files(&app, &frame, &found), |(_, kept)| api::tar_gz(&kept, 0)).await??)
}

fn is_result(frame: &Frame, found: &Found) -> bool {
    found.reduction.state == store::State::Done && frame.parameter("from") != "original"
}

async fn files(app: &App, frame: &Frame, found: &Found) -> anyhow::Result<(Vec<(String, String)>, Vec<StoredFile>)> {
    let (part, folder) = if is_result(frame, found) { (Part::Result, export::FILES) } else { (Part::Original, "") };
    let (mut editable, mut kept, mut room) = (Vec::new(), Vec::new(), MOST_BYTES);
    for file in app.store.files(found.id, part, found.reader()).await? {
        let Ok(path) = file.path().strip_prefix(folder).map(ToOwned::to_owned) else { continue };
        // Anything else would not come back from a text area as it went in.
        let text = str::from_utf8(&file.bytes).ok().filter(|text| !text.contains('\0') && !text.trim().is_empty());
        match path.to_str().zip(text).filter(|(_, text)| text.len() <= room && editable.len() < MOST_EDITORS) {
            Some((path, text)) => {
                room -= text.len();
                editable.push((path.into(), text.into()));
            }
            None => kept.push(StoredFile::new(&path, file.bytes, file.executable)),
        }
    }
    Ok((editable, kept))
}

/// An object's values as a form has them.
fn entries(object: &Value) -> impl Iterator<Item = (String, String)> {
    object.as_object().into_iter().flatten().map(|(name, value)| match value {
        Value::Null | Value::Bool(false) => (name.clone(), String::new()),
        Value::String(text) => (name.clone(), text.clone()),
        other => (name.clone(), other.to_string()),
    })
}
