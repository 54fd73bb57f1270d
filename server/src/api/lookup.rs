//! The reduction that a request's path names, after the `?wait=` that it asks for.

use std::time::Duration;

use axum::RequestPartsExt;
use axum::extract::{FromRequestParts, Path, Query};
use axum::http::request::Parts;
use serde::Deserialize;
use tokio::time::{Instant, sleep_until};

use super::Refusal;
use crate::http::App;
use crate::store::{Id, Reduction};

const MAX_WAIT: Duration = Duration::from_secs(60 * 60);

pub struct Found {
    pub id: Id,
    pub reduction: Reduction,
}

impl FromRequestParts<App> for Found {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let missing = || Refusal::not_found("reduction");
        let Path::<Id>(id) = parts.extract().await.map_err(|_| missing())?;
        let deadline = Instant::now() + requested_wait(parts)?;
        let mut changes = app.store.changes.subscribe();
        loop {
            let reduction = app.store.reduction(id).await?.ok_or_else(missing)?;
            if reduction.state.is_final() || Instant::now() >= deadline || app.shutdown.has_begun() {
                return Ok(Self { id, reduction });
            }
            tokio::select! {
                () = changes.of(id) => {}
                () = sleep_until(deadline) => {}
                () = app.shutdown.begun() => {}
            }
        }
    }
}

fn requested_wait(parts: &Parts) -> Result<Duration, Refusal> {
    #[derive(Deserialize)]
    struct Params {
        #[serde(default)]
        wait: f64,
    }
    match Query::<Params>::try_from_uri(&parts.uri) {
        Ok(params) if params.wait >= 0.0 => Ok(Duration::from_secs_f64(params.wait.min(MAX_WAIT.as_secs_f64()))),
        _ => Err(Refusal::bad_input("`wait` is not a number of seconds.", "Write it as in ?wait=30.")),
    }
}
