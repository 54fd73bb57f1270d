//! The pages. Their templates and assets are in `web/`, and are embedded in the binary.

mod assets;
mod examples;
mod home;
mod reduction;
mod sign_in;
mod summary;

use anyhow::Context;
use askama::Template;
use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};

use crate::api::Refusal;
use crate::http::App;
use crate::problem::Problem;

type Page = Result<Html<String>, Refusal>;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(home::show))
        .route("/reductions/{id}", get(reduction::show))
        .route("/sign-out", post(sign_in::sign_out))
}

/// Those that need no token.
pub fn open_routes() -> Router<App> {
    Router::new()
        .route("/sign-in", get(sign_in::sign_in).post(sign_in::sign_in))
        .route("/static/{name}", get(assets::serve))
}

fn render(page: &impl Template) -> Page {
    Ok(Html(page.render().context("cannot render a page")?))
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct RefusalPage<'a> {
    problem: &'a Problem,
}

/// Outside the API, gives a refusal a page for its body. The status and headers stay.
pub async fn show_refusals(request: Request, next: Next) -> Response {
    let path = request.uri().path().to_owned();
    let response = next.run(request).await;
    let page = match response.extensions().get::<Refusal>() {
        Some(refusal) if !path.starts_with("/api/") => match refusal.status {
            StatusCode::UNAUTHORIZED => sign_in::form(&path, false),
            _ => render(&RefusalPage { problem: &refusal.problem }),
        },
        _ => return response,
    };
    let (mut head, _) = response.into_parts();
    head.headers.remove(header::CONTENT_TYPE);
    head.headers.remove(header::CONTENT_LENGTH);
    (head, page).into_response()
}
