//! A project's webhooks.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::input::{Body, Named, Params, check_text, invalid};
use super::projects::ProjectPath;
use super::{Refusal, origin, removed};
use crate::http::App;
use crate::store::{Caller, Id, Page, Paging, Project, Role, Webhook};
use crate::webhooks::MOST_PER_PROJECT;

const MAX_URL_BYTES: usize = 2000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewWebhook {
    /// An https or http address that is public, or on a host that the operator has named.
    url: String,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedWebhook {
    #[serde(flatten)]
    details: Webhook,
    /// The key of its signatures. It is never shown again.
    secret: String,
}

/// List a project's webhooks, and how their last tries went
#[utoipa::path(get, path = "/projects/{project}/webhooks", tag = "Webhooks", params(ProjectPath, Paging),
    responses((status = 200, body = Page<Webhook>)))]
pub async fn list(
    State(app): State<App>,
    caller: Caller,
    project: Project,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Webhook>>, Refusal> {
    caller.require(Role::Admin)?;
    Ok(Json(app.store.webhooks(project.id, &paging).await?))
}

/// Add a webhook
///
/// It gets a signed POST for each crash that is new, is reopened or seems fixed.
#[utoipa::path(post, path = "/projects/{project}/webhooks", tag = "Webhooks", params(ProjectPath),
    request_body = NewWebhook, responses((status = 201, body = IssuedWebhook)))]
pub async fn create(
    State(app): State<App>,
    caller: Caller,
    project: Project,
    headers: HeaderMap,
    Body(new): Body<NewWebhook>,
) -> Result<(StatusCode, Json<IssuedWebhook>), Refusal> {
    caller.require(Role::Admin)?;
    let url = new.url.trim();
    check_text("url", url, MAX_URL_BYTES)?;
    let address = parse(url).ok_or_else(|| invalid("url", "an address that starts with https:// or http://"))?;
    let unreachable = |why| Refusal::bad_input(why, "Or give a public one.").about("url");
    app.destinations.check_literal(&address).map_err(unreachable)?;
    let made = app.store.create_webhook(project.id, url, &origin(&headers), MOST_PER_PROJECT).await?;
    let full = || Refusal::bad_input(format!("The project has {MOST_PER_PROJECT} webhooks already."), "Delete one.");
    let (details, secret) = made.ok_or_else(full)?;
    Ok((StatusCode::CREATED, Json(IssuedWebhook { details, secret: secret.reveal().into() })))
}

/// Delete a webhook, with the messages that it has yet to get
#[utoipa::path(delete, path = "/projects/{project}/webhooks/{id}", tag = "Webhooks",
    params(ProjectPath, ("id" = String, Path)), responses((status = 204, description = "Deleted")))]
pub async fn delete(
    State(app): State<App>,
    caller: Caller,
    project: Project,
    path: Named<(String, Id)>,
) -> Result<StatusCode, Refusal> {
    caller.require(Role::Admin)?;
    let Named((_, id)) = path;
    removed("webhook", app.store.delete_webhook(project.id, id).await?)
}

/// Send a webhook a test message
#[utoipa::path(post, path = "/projects/{project}/webhooks/{id}/ping", tag = "Webhooks",
    params(ProjectPath, ("id" = String, Path)), responses((status = 202, description = "Queued")))]
pub async fn ping(
    State(app): State<App>,
    caller: Caller,
    project: Project,
    path: Named<(String, Id)>,
) -> Result<StatusCode, Refusal> {
    caller.require(Role::Admin)?;
    let Named((_, id)) = path;
    let exists = app.store.ping_webhook(project.id, id).await?;
    exists.then_some(StatusCode::ACCEPTED).ok_or_else(|| Refusal::not_found("webhook"))
}

fn parse(url: &str) -> Option<Uri> {
    let url: Uri = url.parse().ok()?;
    (matches!(url.scheme_str()?, "http" | "https") && !url.host()?.is_empty()).then_some(url)
}
