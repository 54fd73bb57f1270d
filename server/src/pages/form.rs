//! The form for a new reduction.

use std::collections::BTreeMap;

use askama::Template;
use axum::Json;
use axum::extract::State;
use pith_reducer::intake::{Pasted, pasted};

use super::draft::Draft;
use super::examples::{self, Example};
use super::wording::{Moment, Number, plain};
use super::{Frame, Page, Refusal, render};
use crate::api::{self, lookup::Found};
use crate::http::App;
use crate::store::{self, Caller, Paging, Reduction, ReductionFilter, Role};

pub const MAX_PASTE_BYTES: usize = 8 << 20;
const NEWEST: u32 = 6;

#[derive(Template)]
#[template(path = "form.html")]
struct FormPage {
    frame: Frame,
    draft: Draft,
    examples: Vec<&'static Example>,
    /// Names and versions.
    compilers: BTreeMap<String, String>,
    has_workers: bool,
    reductions: store::Page<Reduction>,
}

pub async fn empty(State(app): State<App>, frame: Frame, caller: Caller) -> Page {
    show(&app, frame, &caller, Draft::default()).await
}

pub async fn again(State(app): State<App>, frame: Frame, caller: Caller, found: Found) -> Page {
    let draft = Draft::of(&app, &frame, &found).await?;
    show(&app, frame, &caller, draft).await
}

async fn show(app: &App, frame: Frame, caller: &Caller, draft: Draft) -> Page {
    let workers = app.store.workers().await?;
    let tools = workers.iter().flat_map(|worker| &worker.tools);
    let paging = Paging { limit: Some(NEWEST), after: None };
    render(&FormPage {
        examples: examples::at_hand(&workers),
        compilers: tools.map(|tool| (tool.name.clone(), tool.version.clone().unwrap_or_default())).collect(),
        has_workers: !workers.is_empty(),
        reductions: app.store.reductions(caller.project, &ReductionFilter::default(), &paging).await?,
        frame,
        draft,
    })
}

/// What the form makes of the text in its command field.
pub async fn read_paste(caller: Caller, text: String) -> Result<Json<Pasted>, Refusal> {
    caller.require(Role::Submit)?;
    api::in_turn(async { Ok(text) }, |text| Json(pasted(&text))).await
}
