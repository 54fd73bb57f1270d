//! The HTTP API, under `/api/v1`.

mod downloads;
mod error;
pub mod lookup;
mod upload;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Serialize;

pub use error::Refusal;

use crate::http::App;
use crate::store::Reduction;
use lookup::Found;
use upload::Upload;

pub fn routes() -> Router<App> {
    let limit = DefaultBodyLimit::max(upload::MAX_BYTES);
    let routes = Router::new()
        .route("/reductions", post(create).layer(limit))
        .route("/reductions/{id}", get(show))
        .route("/reductions/{id}/repro.tar.gz", get(downloads::repro))
        .route("/reductions/{id}/original.tar.gz", get(downloads::original))
        .route("/reductions/{id}/diff", get(downloads::diff))
        .route("/reductions/{id}/log", get(downloads::log));
    Router::new().nest("/api/v1", routes)
}

#[derive(Serialize)]
struct Resource {
    #[serde(flatten)]
    reduction: Reduction,
    url: String,
    page: String,
}

impl From<Reduction> for Resource {
    fn from(reduction: Reduction) -> Self {
        Self {
            url: format!("/api/v1/reductions/{}", reduction.id),
            page: format!("/reductions/{}", reduction.id),
            reduction,
        }
    }
}

async fn create(State(app): State<App>, upload: Upload) -> Result<impl IntoResponse, Refusal> {
    let created = Resource::from(app.store.submit(&upload.command, &upload.choices, &upload.files).await?);
    let location = [(header::LOCATION, created.url.clone())];
    Ok((StatusCode::ACCEPTED, location, Json(created)))
}

async fn show(found: Found) -> Json<Resource> {
    Json(found.reduction.into())
}
