//! axum's extractors, with refusals in the one error shape.

use axum::Json;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use super::Refusal;

const SEE_REFERENCE: &str = "The fields and their types are in /api/v1/openapi.json.";

/// The query string.
pub struct Params<T>(pub T);

/// A body in JSON. Its content type does not matter, as curl's default is another. None counts as `{}`.
pub struct Body<T>(pub T);

/// The parameters in the path. One that cannot be read names nothing.
pub struct Named<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Query::try_from_uri(&parts.uri).map(|Query(value)| Self(value)).map_err(|error| unreadable(&error.body_text()))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes = axum::body::Bytes::from_request(request, state).await;
        let bytes = bytes.map_err(|error| Refusal::bad_input(error.body_text() + ".", "Send at most 2 MB of JSON."))?;
        let body = Json::from_bytes(if bytes.is_empty() { b"{}" } else { &bytes });
        body.map(|Json(value)| Self(value)).map_err(|error| unreadable(&error.body_text()))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Named<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let path = Path::from_request_parts(parts, state).await;
        path.map(|Path(value)| Self(value)).map_err(|_| Refusal::not_found("address"))
    }
}

/// axum's message is a preamble, the field if it knows which, and serde's reason, each after a colon.
fn unreadable(message: &str) -> Refusal {
    let detail = message.split_once(": ").map_or(message, |(_, detail)| detail);
    let detail = detail.rsplit_once(" at line ").map_or(detail, |(reason, _)| reason);
    match detail.split_once(": ").filter(|(field, _)| !field.contains(' ')) {
        Some((field, reason)) => {
            Refusal::bad_input(format!("The field `{field}` is not valid: {reason}."), SEE_REFERENCE).about(field)
        }
        None => Refusal::bad_input(format!("The request cannot be read: {detail}."), SEE_REFERENCE),
    }
}

/// Refuses text that is too long, or that Postgres cannot hold.
pub fn check_text(field: &str, text: &str, max_bytes: usize) -> Result<(), Refusal> {
    if text.len() <= max_bytes && !text.contains('\0') {
        return Ok(());
    }
    Err(invalid(field, &format!("text of at most {max_bytes} bytes, without NUL")))
}

pub fn invalid(field: &str, wanted: &str) -> Refusal {
    Refusal::bad_input(format!("The field `{field}` is not valid."), &format!("Give {wanted}.")).about(field)
}
