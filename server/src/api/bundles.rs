//! Toolchain bundles. The service checks the digest and keeps the bytes; only a worker unpacks them.

use anyhow::Context;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::{Json, RequestPartsExt};
use futures_util::StreamExt;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use utoipa::IntoParams;

use super::form::announced_length;
use super::input::{Named, Params};
use super::upload::Binary;
use super::{Refusal, archive, removed};
use crate::http::App;
use crate::store::{Bundle, CHUNK_BYTES, Caller, Incoming, Page, Paging, ProjectId, Role};

const MAX_BYTES: u64 = 16 << 30;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct BundlePath {
    /// The digest of the archive, in hex.
    sha256: String,
}

impl<S: Send + Sync> FromRequestParts<S> for BundlePath {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let Named(Self { sha256 }) = parts.extract().await?;
        let is_digest = hex::decode_to_slice(&sha256, &mut [0; 32]).is_ok();
        let refusal =
            || Refusal::bad_input("This is not a SHA-256 digest.", "Give the 64 digits that sha256sum prints.");
        is_digest.then(|| Self { sha256: sha256.to_lowercase() }).ok_or_else(refusal)
    }
}

/// List the project's bundles, newest first
#[utoipa::path(get, path = "/bundles", tag = "Bundles", params(Paging),
    responses((status = 200, body = Page<Bundle>)))]
pub async fn list(
    State(app): State<App>,
    caller: Caller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Bundle>>, Refusal> {
    Ok(Json(app.store.bundles(caller.project, &paging).await?))
}

/// Ask whether the project has a bundle
#[utoipa::path(head, path = "/bundles/{sha256}", tag = "Bundles", params(BundlePath),
    responses((status = 200, description = "It has")))]
pub async fn exists(State(app): State<App>, caller: Caller, path: BundlePath) -> Result<(), Refusal> {
    let exists = app.store.want_bundle(caller.project, &path.sha256).await?;
    exists.then_some(()).ok_or_else(|| Refusal::not_found("bundle"))
}

/// Store a bundle
#[utoipa::path(put, path = "/bundles/{sha256}", tag = "Bundles", params(BundlePath),
    request_body(content = Binary, content_type = "application/zstd"),
    responses((status = 201, description = "Stored"), (status = 200, description = "The project had it already")))]
pub async fn put(
    State(app): State<App>,
    caller: Caller,
    path: BundlePath,
    request: Request,
) -> Result<StatusCode, Refusal> {
    caller.require(Role::Submit)?;
    check_size(announced_length(&request).unwrap_or_default())?;
    // A task of its own cleans up even if the connection is lost.
    let is_new = tokio::spawn(async move { store(&app, caller.project, &path.sha256, request).await });
    Ok(if is_new.await.context("cannot store a bundle")?? { StatusCode::CREATED } else { StatusCode::OK })
}

/// Delete a bundle that no reduction names
#[utoipa::path(delete, path = "/bundles/{sha256}", tag = "Bundles", params(BundlePath),
    responses((status = 204, description = "Deleted")))]
pub async fn delete(State(app): State<App>, caller: Caller, path: BundlePath) -> Result<StatusCode, Refusal> {
    caller.require(Role::Admin)?;
    let in_use = || Refusal::conflict("in_use", "A reduction names this bundle.", "Delete its reductions first.");
    removed("bundle", app.store.delete_bundle(caller.project, &path.sha256).await?.ok_or_else(in_use)?)
}

async fn store(app: &App, project: ProjectId, digest: &str, request: Request) -> Result<bool, Refusal> {
    if app.store.want_bundle(project, digest).await? {
        // A client that does not wait for leave to send would lose the answer with the connection.
        if !request.headers().contains_key(header::EXPECT) {
            let mut body = request.into_body().into_data_stream();
            while let Some(Ok(_)) = body.next().await {}
        }
        return Ok(false);
    }
    let mut incoming = app.store.begin_bundle(project).await?;
    match receive(request, digest, &mut incoming).await {
        Ok(()) => Ok(incoming.finish(digest).await?),
        Err(refusal) => {
            incoming.discard().await?;
            Err(refusal)
        }
    }
}

async fn receive(request: Request, expected: &str, incoming: &mut Incoming<'_>) -> Result<(), Refusal> {
    let mut body = request.into_body().into_data_stream().fuse();
    let (mut digest, mut size, mut chunk) = (Sha256::new(), 0, Vec::new());
    while !body.is_done() {
        while chunk.len() < CHUNK_BYTES
            && let Some(piece) = body.next().await
        {
            let piece = piece.map_err(|_| Refusal::broke_off())?;
            digest.update(&piece);
            chunk.extend_from_slice(&piece);
        }
        if size == 0 && !archive::is_zstd(&chunk) {
            let remedy = "Send the bundle itself as the body, as `pith submit` or `curl -T` does.";
            return Err(Refusal::bad_input("The body is not a tar.zst archive.", remedy));
        }
        size += chunk.len() as u64;
        check_size(size)?;
        if !chunk.is_empty() {
            incoming.append(&chunk).await?;
            chunk.clear();
        }
    }
    let actual = hex::encode(digest.finalize());
    if actual == expected {
        return Ok(());
    }
    let cause = format!("The body's SHA-256 is {actual}, not the one in the address.");
    Err(Refusal::new(StatusCode::BAD_REQUEST, "wrong_digest", cause, "Take the digest of the compressed file."))
}

fn check_size(bytes: u64) -> Result<(), Refusal> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let cause = format!("The bundle is larger than the limit of {} GiB.", MAX_BYTES >> 30);
    Err(Refusal::too_large(cause, "Strip its debug information, or use `pith reduce --publish`."))
}
