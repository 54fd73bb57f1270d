//! Who may ask: the holder of a token, a browser that signed in with one, or a share link.

use std::time::Duration;

use axum::extract::{FromRequestParts, Query, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use serde::Deserialize;

use super::App;
use crate::api::{self, Refusal};
use crate::secret::Secret;
use crate::store::{Caller, Id, ProjectId, Role};

const COOKIE: &str = "pith_session";

/// A share link has opened the reduction that the path names, which is this project's.
#[derive(Clone)]
pub struct Shared(pub ProjectId);

/// Leaves a [`Caller`] or a [`Shared`] with the request.
pub async fn require_token(State(app): State<App>, mut request: Request, next: Next) -> Result<Response, Refusal> {
    if let Some((id, key)) = share_link(&request) {
        let project = app.store.shared_project(id, &key.as_str().into()).await?;
        request.extensions_mut().insert(Shared(project.ok_or_else(revoked)?));
        return Ok(next.run(request).await);
    }
    let headers = request.headers();
    let (caller, cause) = match (bearer(headers), session_key(headers)) {
        (Some(token), _) => (app.store.token_holder(&token).await?, "The token is not valid."),
        (_, Some(key)) => (app.store.session_holder(&key).await?, "The session has ended."),
        _ => (None, "This needs a token."),
    };
    request.extensions_mut().insert(caller.ok_or_else(|| unauthorized(cause))?);
    Ok(next.run(request).await)
}

/// A link only reads, and only under its own reduction's address.
fn share_link(request: &Request) -> Option<(Id, String)> {
    #[derive(Deserialize)]
    struct Link {
        share: String,
    }
    let path = request.uri().path();
    let rest = path.strip_prefix(api::ROOT).unwrap_or(path).strip_prefix("/reductions/")?;
    let id = rest.split('/').next()?.parse().ok()?;
    let Query(Link { share }) = Query::try_from_uri(request.uri()).ok()?;
    request.method().is_safe().then_some((id, share))
}

fn revoked() -> Refusal {
    let cause = "This share link is not valid, or has been revoked.";
    Refusal::new(StatusCode::NOT_FOUND, "not_found", cause, "Ask its sender for a new one.")
}

fn unauthorized(cause: &str) -> Refusal {
    Refusal::new(StatusCode::UNAUTHORIZED, "unauthorized", cause, "Send `Authorization: Bearer TOKEN`, or sign in.")
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        parts.extensions.get().cloned().ok_or_else(|| unauthorized("A share link does not open this."))
    }
}

impl Caller {
    pub fn require(&self, role: Role) -> Result<(), Refusal> {
        if self.role >= role {
            return Ok(());
        }
        let cause = format!("This needs the role `{}`, and the token has `{}`.", role.name(), self.role.name());
        Err(Refusal::new(StatusCode::FORBIDDEN, "forbidden", cause, "Use a token with that role."))
    }
}

/// `SameSite` alone is not enough: another port of the same host counts as the same site.
pub async fn refuse_other_sites(request: Request, next: Next) -> Result<Response, Refusal> {
    if request.method().is_safe() || !is_from_another_origin(request.headers()) {
        return Ok(next.run(request).await);
    }
    Err(Refusal::new(
        StatusCode::FORBIDDEN,
        "cross_site",
        "Another site's page sent this request.",
        "Use Pith's own pages, or a client that is not a browser.",
    ))
}

/// Browsers send `Sec-Fetch-Site` only over HTTPS and to loopback, but `Origin` with every POST.
fn is_from_another_origin(headers: &HeaderMap) -> bool {
    match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => site != "same-origin",
        (_, Some(origin)) => origin.split_once("://").map(|it| it.1) != text(headers, "host"),
        _ => false,
    }
}

fn bearer(headers: &HeaderMap) -> Option<Secret> {
    let (scheme, token) = text(headers, "authorization")?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.into())
}

pub fn session_key(headers: &HeaderMap) -> Option<Secret> {
    let lines = headers.get_all(header::COOKIE).iter();
    // Bytes, because other programs on this host may have set cookies that are not ASCII.
    let mut cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    cookies.find_map(|cookie| {
        let (name, key) = str::from_utf8(cookie).ok()?.trim().split_once('=')?;
        (name == COOKIE).then(|| key.into())
    })
}

/// A `Set-Cookie` value. `Lax` lets a link from elsewhere open a reduction.
pub fn session_cookie(request: &HeaderMap, key: &str, lifetime: Duration) -> String {
    let secure = if is_over_https(request) { "; Secure" } else { "" };
    let seconds = lifetime.as_secs();
    format!("{COOKIE}={key}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}")
}

pub fn is_over_https(request: &HeaderMap) -> bool {
    text(request, "x-forwarded-proto") == Some("https")
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
