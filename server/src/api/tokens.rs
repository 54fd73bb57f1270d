//! A project's tokens.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::input::{Body, Named, Params, check_text, invalid};
use super::projects::ProjectPath;
use super::{Refusal, removed};
use crate::http::App;
use crate::store::{Caller, Id, Page, Paging, Project, Role, Token};

const MAX_NAME_BYTES: usize = 200;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewToken {
    /// Says what it is for.
    name: String,
    /// `read`, `submit` or `admin`.
    role: Role,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    #[serde(flatten)]
    details: Token,
    /// The secret. It is never shown again.
    token: String,
}

/// List a project's tokens, without their secrets
#[utoipa::path(get, path = "/projects/{project}/tokens", tag = "Tokens", params(ProjectPath, Paging),
    responses((status = 200, body = Page<Token>)))]
pub async fn list(
    State(app): State<App>,
    caller: Caller,
    project: Project,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Token>>, Refusal> {
    caller.require(Role::Admin)?;
    Ok(Json(app.store.tokens(project.id, &paging).await?))
}

/// Create a token
#[utoipa::path(post, path = "/projects/{project}/tokens", tag = "Tokens", params(ProjectPath),
    request_body = NewToken, responses((status = 201, body = IssuedToken)))]
pub async fn create(
    State(app): State<App>,
    caller: Caller,
    project: Project,
    Body(new): Body<NewToken>,
) -> Result<(StatusCode, Json<IssuedToken>), Refusal> {
    caller.require(Role::Admin)?;
    check_text("name", &new.name, MAX_NAME_BYTES)?;
    if new.name.trim().is_empty() {
        return Err(invalid("name", "a few words on what the token is for"));
    }
    if new.role == Role::Owner {
        return Err(invalid("role", "read, submit or admin"));
    }
    let (details, secret) = app.store.create_token(project.id, new.name.trim(), new.role).await?;
    Ok((StatusCode::CREATED, Json(IssuedToken { details, token: secret.reveal().into() })))
}

/// Revoke a token, and sign out the browsers that used it
#[utoipa::path(delete, path = "/projects/{project}/tokens/{id}", tag = "Tokens",
    params(ProjectPath, ("id" = String, Path)), responses((status = 204, description = "Revoked")))]
pub async fn revoke(
    State(app): State<App>,
    caller: Caller,
    project: Project,
    path: Named<(String, Id)>,
) -> Result<StatusCode, Refusal> {
    caller.require(Role::Admin)?;
    let Named((_, id)) = path;
    removed("token", app.store.revoke_token(project.id, id).await?)
}
