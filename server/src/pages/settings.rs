//! Workers, projects, tokens, webhooks, and what to paste into a CI job.

use askama::Template;
use axum::extract::State;
use axum::http::HeaderMap;

use super::listing::Listing;
use super::wording::{Moment, Number, plain};
use super::{Frame, Page, render};
use crate::api::{self, input::Params};
use crate::http::App;
use crate::store::{self, Caller, LiveWorker, Paging, Project, ProjectId, RunningJob, Token, Webhook};

/// Names, notes and texts. `$ORIGIN` stands for the service's address.
const SNIPPETS: [(&str, &str, &str); 3] = [
    ("GitHub Actions", "for a job that has pith on its PATH", include_str!("../../../web/snippets/github.yml")),
    ("Any shell", "one command that crashes", include_str!("../../../web/snippets/shell.txt")),
    ("curl", "with nothing to install", include_str!("../../../web/snippets/curl.txt")),
];

#[derive(Template)]
#[template(path = "settings/workers.html")]
struct WorkersPage {
    frame: Frame,
    workers: Vec<LiveWorker>,
    jobs: Vec<RunningJob>,
}

pub async fn workers(State(app): State<App>, frame: Frame, caller: Caller) -> Page {
    render(&WorkersPage { frame, workers: app.store.workers().await?, jobs: app.store.running_jobs(&caller).await? })
}

#[derive(Template)]
#[template(path = "settings/projects.html")]
struct ProjectsPage {
    projects: store::Page<Project>,
    frame: Frame,
    own: ProjectId,
}

impl Project {
    /// What its form starts from, in JSON.
    fn saved(&self) -> String {
        serde_json::json!(self.settings).to_string()
    }
}

pub async fn projects(State(app): State<App>, frame: Frame, caller: Caller, Params(paging): Params<Paging>) -> Page {
    let only = (!frame.is_owner()).then_some(caller.project);
    render(&ProjectsPage { projects: app.store.projects(only, &paging).await?, frame, own: caller.project })
}

#[derive(Template)]
#[template(path = "settings/tokens.html")]
struct TokensPage {
    frame: Frame,
    project: String,
    /// None unless the caller may see them.
    tokens: Option<store::Page<Token>>,
}

pub async fn tokens(State(app): State<App>, frame: Frame, caller: Caller, Params(paging): Params<Paging>) -> Page {
    let tokens = if frame.is_admin() { Some(app.store.tokens(caller.project, &paging).await?) } else { None };
    render(&TokensPage { frame, project: caller.project_name, tokens })
}

#[derive(Template)]
#[template(path = "settings/webhooks.html")]
struct WebhooksPage {
    frame: Frame,
    project: String,
    /// None unless the caller may see them.
    webhooks: Option<store::Page<Webhook>>,
}

impl WebhooksPage {
    fn is_sending(&self) -> bool {
        self.webhooks.iter().flat_map(|page| &page.items).any(|webhook| webhook.waiting > 0)
    }
}

pub async fn webhooks(State(app): State<App>, frame: Frame, caller: Caller, Params(paging): Params<Paging>) -> Page {
    let webhooks = if frame.is_admin() { Some(app.store.webhooks(caller.project, &paging).await?) } else { None };
    render(&WebhooksPage { frame, project: caller.project_name, webhooks })
}

#[derive(Template)]
#[template(path = "settings/ci.html")]
struct CiPage {
    frame: Frame,
    snippets: [Listing; 3],
}

pub async fn ci(frame: Frame, headers: HeaderMap) -> Page {
    let origin = pith_reducer::command::shell::quote(&api::origin(&headers));
    let snippets =
        SNIPPETS.map(|(name, note, text)| Listing::script(name, &text.replace("$ORIGIN", &origin)).noted(note));
    render(&CiPage { frame, snippets })
}
