//! Trades a token, from the form or from the printed link, for a session cookie.

use std::net::SocketAddr;
use std::time::Duration;

use askama::Template;
use axum::Form;
use axum::extract::rejection::FormRejection;
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::{Frame, Page, render};
use crate::http::{App, Refusal, auth};
use crate::secret::Secret;
use crate::store::SESSION_LIFETIME;

#[derive(Template)]
#[template(path = "sign-in.html")]
struct SignInPage<'a> {
    frame: Frame,
    next: &'a str,
    wrong_token: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    token: Option<String>,
    next: String,
}

pub fn form(next: &str, wrong_token: bool) -> Page {
    render(&SignInPage { frame: Frame::default(), next, wrong_token })
}

pub async fn sign_in(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    fields: Result<Form<Fields>, FormRejection>,
) -> Result<Response, Refusal> {
    let Fields { token, next } = fields.map(|form| form.0).unwrap_or_default();
    let Some(token) = token.as_deref().map(Secret::from) else {
        return Ok(form(&next, false).into_response());
    };
    app.rate_limit.admit(peer, &token)?;
    let Some(key) = app.store.open_session(&token).await? else {
        return Ok((StatusCode::UNAUTHORIZED, form(&next, true)).into_response());
    };
    let cookie = auth::session_cookie(&headers, key.reveal(), SESSION_LIFETIME);
    Ok(redirect(own_page(&next), cookie))
}

pub async fn sign_out(State(app): State<App>, headers: HeaderMap) -> Result<Response, Refusal> {
    if let Some(key) = auth::session_key(&headers) {
        app.store.close_session(&key).await?;
    }
    let cookie = auth::session_cookie(&headers, "", Duration::ZERO);
    Ok(redirect("/sign-in", cookie))
}

/// Signing in must not lead to another site.
fn own_page(path: &str) -> &str {
    // Browsers read a backslash as a slash, and skip tabs and line breaks.
    let is_plain = path.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if is_plain && path.starts_with('/') && !path.starts_with("//") { path } else { "/" }
}

fn redirect(to: &str, cookie: String) -> Response {
    ([(header::SET_COOKIE, cookie)], Redirect::to(to)).into_response()
}
