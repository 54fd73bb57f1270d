//! The reduction that a request's path names, after the `?wait=` that it asks for.

use std::time::Duration;

use axum::RequestPartsExt;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use serde::Deserialize;
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep_until};
use utoipa::IntoParams;

use super::input::Params;
use super::{Refusal, guest};
use crate::http::App;
use crate::http::auth::Shared;
use crate::store::{Caller, Id, PrivateFiles, ProjectId, Reader, Reduction, StoredExtras, Text};

const MAX_WAIT: Duration = Duration::from_secs(60 * 60);

pub struct Found {
    pub id: Id,
    pub project: ProjectId,
    pub reduction: Reduction,
    /// The key, if a share link opened it.
    pub share: Option<String>,
    /// None, unless a share link opened it.
    pub private: PrivateFiles,
    /// When the `?wait=` is over.
    pub deadline: Instant,
}

impl Found {
    pub fn reader(&self) -> Reader {
        if self.share.is_some() { Reader::Guest } else { Reader::Member }
    }

    pub async fn diff(&self, app: &App) -> anyhow::Result<Vec<u8>> {
        let patch = app.store.text(self.id, Text::Diff).await?;
        Ok(block_in_place(|| guest::diff(patch, &self.private)))
    }

    pub async fn extras(&self, app: &App) -> anyhow::Result<StoredExtras> {
        let mut extras = app.store.extras(self.id).await?;
        if let StoredExtras::Made(extras) = &mut extras {
            guest::extras(extras, &self.private);
        }
        Ok(extras)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ReductionPath {
    #[param(value_type = String)]
    id: Id,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ReductionQuery {
    /// Hold the request for up to this many seconds, until the reduction ends.
    wait: Option<f64>,
    /// The key of a share link, in place of a token.
    share: Option<String>,
}

impl FromRequestParts<App> for Found {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Refusal> {
        let missing = || Refusal::not_found("reduction");
        let Path(ReductionPath { id }) = parts.extract().await.map_err(|_| missing())?;
        let Params(ReductionQuery { wait, share }) = parts.extract().await?;
        let (project, share) = match parts.extensions.get() {
            Some(&Shared(project)) => (project, share),
            None => (parts.extract::<Caller>().await?.project, None),
        };
        let deadline = Instant::now() + patience(wait.unwrap_or_default())?;
        let mut changes = app.store.changes.subscribe();
        loop {
            let mut reduction = app.store.reduction(project, id).await?.ok_or_else(missing)?;
            if reduction.state.is_final() || Instant::now() >= deadline || app.shutdown.has_begun() {
                let mut private = PrivateFiles::default();
                if share.is_some() {
                    private = app.store.private_files(id).await?;
                    guest::reduction(&mut reduction, &private);
                }
                return Ok(Self { id, project, reduction, share, private, deadline });
            }
            tokio::select! {
                () = changes.of(id) => {}
                () = sleep_until(deadline) => {}
                () = app.shutdown.begun() => {}
            }
        }
    }
}

fn patience(seconds: f64) -> Result<Duration, Refusal> {
    if seconds >= 0.0 {
        return Ok(Duration::from_secs_f64(seconds.min(MAX_WAIT.as_secs_f64())));
    }
    Err(Refusal::bad_input("`wait` is not a number of seconds.", "Write it as in ?wait=30."))
}
