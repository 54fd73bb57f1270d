//! Ending a reduction early.

use anyhow::Context;
use axum::Json;
use axum::extract::State;

use super::lookup::{Found, ReductionPath};
use super::{Refusal, Resource};
use crate::http::App;
use crate::store::{Caller, Role};

type Answer = Result<Json<Resource>, Refusal>;

/// Cancel a reduction
///
/// One that has ended stays as it is.
#[utoipa::path(post, path = "/reductions/{id}/cancel", tag = "Reductions", params(ReductionPath),
    responses((status = 200, body = Resource)))]
pub async fn cancel(State(app): State<App>, caller: Caller, found: Found) -> Answer {
    halt(&app, &caller, &found, false).await
}

/// Stop a reduction and keep its best result
///
/// It is `done` once that result is verified, or `cancelled` if its crash was not confirmed yet.
#[utoipa::path(post, path = "/reductions/{id}/stop", tag = "Reductions", params(ReductionPath),
    responses((status = 200, body = Resource)))]
pub async fn stop(State(app): State<App>, caller: Caller, found: Found) -> Answer {
    halt(&app, &caller, &found, true).await
}

async fn halt(app: &App, caller: &Caller, found: &Found, keeps_best: bool) -> Answer {
    caller.require(Role::Submit)?;
    app.store.halt(found.id, keeps_best).await?;
    Ok(Json(app.store.reduction(found.project, found.id).await?.context("it was deleted meanwhile")?.into()))
}
