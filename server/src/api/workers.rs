//! The workers, which all projects share.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::Refusal;
use crate::http::App;
use crate::store::{Caller, LiveWorker, RunningJob};

#[derive(Serialize, ToSchema)]
pub struct Workers {
    workers: Vec<LiveWorker>,
    /// What runs for the token's project, or for all if it is the installation's.
    jobs: Vec<RunningJob>,
}

/// List the live workers, their compilers and the jobs that run
#[utoipa::path(get, path = "/workers", tag = "Workers", responses((status = 200, body = Workers)))]
pub async fn list(State(app): State<App>, caller: Caller) -> Result<Json<Workers>, Refusal> {
    Ok(Json(Workers { workers: app.store.workers().await?, jobs: app.store.running_jobs(&caller).await? }))
}
