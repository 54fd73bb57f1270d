//! Joins the API and the pages behind one guard.

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::response::Response;
use axum::routing::get;

use crate::http::{App, Refusal, auth};
use crate::{api, pages};

const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub fn router(app: App) -> Router {
    // The guard covers the fallback too, so a route is closed unless it is listed as open.
    let (api, description) = api::routes();
    let closed = (api.merge(pages::routes()))
        .method_not_allowed_fallback(wrong_method)
        .fallback(async || Refusal::not_found("address"))
        .layer(from_fn_with_state(app.clone(), auth::require_token));
    let open = pages::open_routes()
        .merge(description)
        .route("/healthz", get(health))
        .method_not_allowed_fallback(wrong_method);
    (closed.merge(open))
        .layer(from_fn(auth::refuse_other_sites))
        .layer(from_fn(pages::show_refusals))
        .layer(map_response(protect))
        .with_state(app)
}

async fn health(State(app): State<App>) -> (StatusCode, &'static str) {
    match app.store.ping().await {
        Ok(()) => (StatusCode::OK, "ok\n"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "no database\n"),
    }
}

async fn wrong_method(method: Method) -> Refusal {
    Refusal::new(
        StatusCode::METHOD_NOT_ALLOWED,
        "wrong_method",
        format!("This address does not take {method}."),
        "The Allow header lists what it takes.",
    )
}

async fn protect(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
