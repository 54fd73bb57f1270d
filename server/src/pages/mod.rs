//! The pages. Their templates and assets are in `web/`, and are embedded in the binary. They only
//! read: their scripts make every change through the API.

mod assets;
mod crashes;
mod diff;
mod draft;
mod examples;
mod form;
mod frame;
mod listing;
mod panel;
mod reduction;
mod reference;
mod settings;
mod sign_in;
mod summary;
mod wording;

use anyhow::Context;
use askama::Template;
use axum::Router;
use axum::extract::{DefaultBodyLimit, Request};
use axum::http::{Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};

use crate::http::{App, Refusal};
use frame::Frame;

/// Only a script asks here.
const PASTE: &str = "/paste";

type Page = Result<Html<String>, Refusal>;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(form::empty))
        .route(PASTE, post(form::read_paste).layer(DefaultBodyLimit::max(form::MAX_PASTE_BYTES)))
        .route("/reductions", get(reduction::list))
        .route("/reductions/{id}", get(reduction::show))
        .route("/reductions/{id}/file", get(reduction::file))
        .route("/reductions/{id}/fold", get(diff::unfold))
        .route("/reductions/{id}/settled", get(panel::settled))
        .route("/reductions/{id}/again", get(form::again))
        .route("/reductions/{id}/again/kept", get(draft::kept_file).post(draft::kept_files))
        .route("/crashes", get(crashes::list))
        .route("/crashes/{id}", get(crashes::show))
        .route("/settings", get(settings::workers))
        .route("/settings/projects", get(settings::projects))
        .route("/settings/tokens", get(settings::tokens))
        .route("/settings/webhooks", get(settings::webhooks))
        .route("/settings/ci", get(settings::ci))
        .route("/settings/api", get(reference::show))
        .route("/sign-out", post(sign_in::sign_out))
}

/// Those that need no token.
pub fn open_routes() -> Router<App> {
    Router::new()
        .route("/sign-in", get(sign_in::sign_in).post(sign_in::sign_in))
        .route("/static/{*path}", get(assets::serve))
}

fn render(page: &impl Template) -> Page {
    Ok(Html(page.render().context("cannot render a page")?))
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct RefusalPage<'a> {
    frame: Frame,
    refusal: &'a Refusal,
}

/// Outside the API, gives a refusal a page for its body. The status and headers stay.
pub async fn show_refusals(request: Request, next: Next) -> Response {
    let (uri, is_read) = (request.uri().clone(), request.method() == Method::GET);
    let wants_json = uri.path().starts_with("/api/") || uri.path() == PASTE || uri.path().ends_with("/again/kept");
    let response = next.run(request).await;
    let page = match response.extensions().get::<Refusal>() {
        Some(refusal) if !wants_json => match refusal.status {
            StatusCode::UNAUTHORIZED => {
                sign_in::form(uri.path_and_query().filter(|_| is_read).map_or("/", |it| it.as_str()), false)
            }
            _ => render(&RefusalPage { frame: Frame::default(), refusal }),
        },
        _ => return response,
    };
    let (mut head, _) = response.into_parts();
    head.headers.remove(header::CONTENT_TYPE);
    head.headers.remove(header::CONTENT_LENGTH);
    (head, page).into_response()
}
