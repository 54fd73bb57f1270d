//! The triage list, and one crash.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use chrono::TimeDelta;
use serde_json::json;

use super::listing::{Listing, Sources};
use super::wording::{Moment, Number, plain};
use super::{Frame, Page, Refusal, reduction, render};
use crate::api::input::{Named, Params};
use crate::http::App;
use crate::store::crashes::{Crash, CrashFilter, CrashState, Suggestion};
use crate::store::{self, Caller, CrashCounts, Id, Paging, Reduction, ReductionFilter};

/// How long an open crash counts as new.
const NEW: TimeDelta = TimeDelta::days(1);

impl Crash {
    fn state_name(&self) -> &'static str {
        match self.state {
            CrashState::Open => "open",
            CrashState::Fixed => "fixed",
            CrashState::Ignored => "ignored",
        }
    }

    /// What its form starts from, in JSON.
    fn saved(&self) -> String {
        json!({ "state": self.state, "reopened_at": self.reopened_at, "link": self.link, "notes": self.notes })
            .to_string()
    }

    fn is_new(&self) -> bool {
        self.state == CrashState::Open && self.reopened_at.is_none() && self.first_seen.age() < NEW
    }

    /// Words in backticks are code.
    fn evidence(&self, suggestion: &Suggestion) -> String {
        let (from, to) =
            if suggestion.from == self.id { ("this crash", "that one") } else { ("that crash", "this one") };
        plain(&suggestion.reason.explain(from, to))
    }

    fn tokens(&self) -> Option<u64> {
        self.smallest_size.as_ref()?["tokens"].as_u64()
    }
}

#[derive(Template)]
#[template(path = "crashes.html")]
struct ListPage {
    frame: Frame,
    crashes: store::Page<Crash>,
    counts: CrashCounts,
}

pub async fn list(
    State(app): State<App>,
    frame: Frame,
    caller: Caller,
    Params(filter): Params<CrashFilter>,
    Params(paging): Params<Paging>,
) -> Page {
    let crashes = app.store.crashes(caller.project, &filter, &paging);
    let (crashes, counts) = tokio::try_join!(crashes, app.store.crash_counts(caller.project))?;
    render(&ListPage { frame, crashes, counts })
}

#[derive(Template)]
#[template(path = "crash.html")]
struct CrashPage {
    frame: Frame,
    crash: Crash,
    /// Its reduction's id, its files and its commands.
    smallest: Option<(Id, Sources, Vec<Listing>)>,
    reductions: store::Page<Reduction>,
}

pub async fn show(
    State(app): State<App>,
    frame: Frame,
    caller: Caller,
    Named(id): Named<Id>,
    Params(paging): Params<Paging>,
) -> Result<Response, Refusal> {
    let crash = app.store.crash(caller.project, id).await?.ok_or_else(|| Refusal::not_found("crash"))?;
    if let Some(other) = crash.merged_into {
        return Ok(Redirect::to(&format!("/crashes/{other}")).into_response());
    }
    let mut smallest = None;
    if let Some(id) = crash.smallest_id.as_ref().and_then(|id| id.parse().ok())
        && let Some(found) = app.store.reduction(caller.project, id).await?
    {
        smallest = Some((id, Sources::of(&app, &frame, id, true).await?, reduction::commands(&found)));
    }
    let occurrences = ReductionFilter { crash: Some(id), ..ReductionFilter::default() };
    let reductions = app.store.reductions(caller.project, &occurrences, &paging).await?;
    render(&CrashPage { frame, crash, smallest, reductions }).map(IntoResponse::into_response)
}
