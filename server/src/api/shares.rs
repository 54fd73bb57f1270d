//! Share links.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::input::{Body, Named, Params, check_text};
use super::lookup::{Found, ReductionPath};
use super::{API_ROOT, Refusal, removed};
use crate::http::App;
use crate::store::{Caller, Id, Page, Paging, Role, Share};

const MAX_NAME_BYTES: usize = 200;

#[derive(Deserialize, ToSchema)]
pub struct NewShare {
    /// Whom it is for, to tell it from others. Guests do not see it.
    #[serde(default)]
    name: String,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedShare {
    #[serde(flatten)]
    details: Share,
    /// Give it as `?share=` to any GET of the reduction. It is never shown again.
    key: String,
    /// The reduction's path in the API, with the key.
    url: String,
    /// Its path for a browser, with the key.
    page: String,
    /// The uploaded files that it opens. None until a run has shown which the command opens.
    files: Vec<String>,
}

/// Make a link that lets anyone read this reduction, with the files that its command opened
#[utoipa::path(post, path = "/reductions/{id}/shares", tag = "Share links", params(ReductionPath),
    request_body = Option<NewShare>, responses((status = 201, body = IssuedShare)))]
pub async fn create(
    State(app): State<App>,
    caller: Caller,
    found: Found,
    Body(new): Body<NewShare>,
) -> Result<(StatusCode, Json<IssuedShare>), Refusal> {
    caller.require(Role::Submit)?;
    check_text("name", &new.name, MAX_NAME_BYTES)?;
    let (details, key) = app.store.create_share(found.id, new.name.trim()).await?;
    let page = format!("/reductions/{}?share={}", found.id, key.reveal());
    let files = app.store.shared_files(found.id).await?.paths;
    let issued = IssuedShare { details, key: key.reveal().into(), url: format!("{API_ROOT}{page}"), page, files };
    Ok((StatusCode::CREATED, Json(issued)))
}

/// List a reduction's links, without their keys
#[utoipa::path(get, path = "/reductions/{id}/shares", tag = "Share links", params(ReductionPath, Paging),
    responses((status = 200, body = Page<Share>)))]
pub async fn list(
    State(app): State<App>,
    caller: Caller,
    found: Found,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Share>>, Refusal> {
    caller.require(Role::Read)?;
    Ok(Json(app.store.shares(found.id, &paging).await?))
}

/// Revoke a link
#[utoipa::path(delete, path = "/reductions/{id}/shares/{link}", tag = "Share links",
    params(ReductionPath, ("link" = String, Path, description = "The link's id")),
    responses((status = 204, description = "Revoked")))]
pub async fn revoke(
    State(app): State<App>,
    caller: Caller,
    found: Found,
    path: Named<(Id, Id)>,
) -> Result<StatusCode, Refusal> {
    caller.require(Role::Submit)?;
    let Named((_, link)) = path;
    removed("share link", app.store.revoke_share(found.id, link).await?)
}
