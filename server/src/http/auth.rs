//! Who may ask: the holder of a token, or a browser that signed in with one.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::App;
use crate::api::Refusal;
use crate::secret::Secret;

const COOKIE: &str = "pith_session";

pub async fn require_token(State(app): State<App>, request: Request, next: Next) -> Result<Response, Refusal> {
    let headers = request.headers();
    let (known, cause) = match (bearer(headers), session_key(headers)) {
        (Some(token), _) => (app.store.is_token(&token).await?, "The token is not valid."),
        (_, Some(key)) => (app.store.is_session(&key).await?, "The session has ended."),
        _ => (false, "This needs a token."),
    };
    if known {
        return Ok(next.run(request).await);
    }
    let remedy = "Send `Authorization: Bearer TOKEN`, or sign in.";
    let status = StatusCode::UNAUTHORIZED;
    Err(Refusal::new(status, "unauthorized", cause, remedy))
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
    let over_https = text(request, "x-forwarded-proto") == Some("https");
    let secure = if over_https { "; Secure" } else { "" };
    let seconds = lifetime.as_secs();
    format!("{COOKIE}={key}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}")
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
