//! Submitting, listing, reading and deleting reductions.

use anyhow::Context;
use axum::Json;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use super::form::{Form, Retry};
use super::input::Params;
use super::lookup::{Found, ReductionPath, ReductionQuery};
use super::upload::{self, Fields};
use super::{API_ROOT, Refusal};
use crate::http::App;
use crate::store::{Caller, Page, Paging, Reduction, ReductionFilter, Role, Submission, Submitted};

#[derive(Serialize, ToSchema)]
pub struct Resource {
    #[serde(flatten)]
    reduction: Reduction,
    /// Its path in the API.
    url: String,
    /// Its path for a browser.
    page: String,
}

impl From<Reduction> for Resource {
    fn from(reduction: Reduction) -> Self {
        let page = format!("/reductions/{}", reduction.id);
        Self { url: format!("{API_ROOT}{page}"), page, reduction }
    }
}

impl From<Found> for Resource {
    fn from(found: Found) -> Self {
        found.reduction.into()
    }
}

/// Submit a crash
///
/// If the project has a result for the same input and tools, the reduction is `done` at once.
#[utoipa::path(post, path = "/reductions", tag = "Reductions", params(Retry),
    request_body(content = inline(Fields), content_type = "multipart/form-data"),
    responses((status = 202, description = "Accepted", body = Resource),
        (status = 200, description = "An earlier request had this key", body = Resource)))]
pub async fn create(State(app): State<App>, caller: Caller, request: Request) -> Result<Response, Refusal> {
    caller.require(Role::Submit)?;
    let form = Form::read(request, upload::USAGE).await?;
    let (submission, _room) = form.unpack(upload::submission, Submission::size).await?;
    let submitted = app.store.submit(caller.project, &submission).await?;
    answer(&app, &caller, submitted, StatusCode::ACCEPTED).await
}

pub async fn answer(app: &App, caller: &Caller, submitted: Submitted, if_new: StatusCode) -> Result<Response, Refusal> {
    let (status, id) = match submitted {
        Submitted::New(id) => (if_new, id),
        Submitted::Repeated(id) => (StatusCode::OK, id),
        Submitted::KeyReused => {
            let cause = "This Idempotency-Key came before with another input.";
            return Err(Refusal::conflict("key_reused", cause, "Use a new key for each input."));
        }
        Submitted::UnknownBundle => {
            let (cause, remedy) = ("The project has no such bundle.", "PUT it to /api/v1/bundles/{sha256} first.");
            return Err(Refusal::new(StatusCode::BAD_REQUEST, "unknown_bundle", cause, remedy).about("bundle"));
        }
    };
    let reduction = Resource::from(app.store.reduction(caller.project, id).await?.context("it was deleted at once")?);
    Ok((status, [(header::LOCATION, reduction.url.clone())], Json(reduction)).into_response())
}

/// List the project's reductions, newest first
#[utoipa::path(get, path = "/reductions", tag = "Reductions", params(ReductionFilter, Paging),
    responses((status = 200, body = Page<Resource>)))]
pub async fn list(
    State(app): State<App>,
    caller: Caller,
    Params(filter): Params<ReductionFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Resource>>, Refusal> {
    Ok(Json(app.store.reductions(caller.project, &filter, &paging).await?.map(Resource::from)))
}

/// Read a reduction
#[utoipa::path(get, path = "/reductions/{id}", tag = "Reductions", params(ReductionPath, ReductionQuery),
    responses((status = 200, body = Resource)))]
pub async fn show(found: Found) -> Json<Resource> {
    Json(found.into())
}

/// Delete a reduction with all its data
#[utoipa::path(delete, path = "/reductions/{id}", tag = "Reductions", params(ReductionPath),
    responses((status = 204, description = "Deleted")))]
pub async fn delete(State(app): State<App>, caller: Caller, found: Found) -> Result<StatusCode, Refusal> {
    caller.require(Role::Admin)?;
    app.store.delete_reduction(found.project, found.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
