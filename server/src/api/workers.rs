//! The workers, which all projects share.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::Refusal;
use crate::http::App;
use crate::store::{Caller, LiveWorker};

#[derive(Serialize, ToSchema)]
pub struct Workers {
    workers: Vec<LiveWorker>,
}

/// List the live workers and their compilers
#[utoipa::path(get, path = "/workers", tag = "Workers", responses((status = 200, body = Workers)))]
pub async fn list(State(app): State<App>, _: Caller) -> Result<Json<Workers>, Refusal> {
    Ok(Json(Workers { workers: app.store.workers().await? }))
}
