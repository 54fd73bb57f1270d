//! Refuses a query parameter that the OpenAPI document does not give the operation. Otherwise a
//! misspelt filter would list everything, perhaps to a script that deletes what it gets.

use std::sync::LazyLock;

use axum::extract::{MatchedPath, Request};
use axum::middleware::Next;
use axum::response::Response;
use serde_json::{Value, json};

use super::Refusal;
use super::input::Params;

pub async fn refuse_unknown(
    route: MatchedPath,
    Params(given): Params<Vec<(String, String)>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    static DOCUMENT: LazyLock<Value> = LazyLock::new(|| json!(super::document()));
    if let Some(operation) = DOCUMENT["paths"][route.as_str()].get(request.method().as_str().to_lowercase()) {
        let parameters = operation["parameters"].as_array().into_iter().flatten();
        let known: Vec<_> = parameters.filter(|it| it["in"] == "query").filter_map(|it| it["name"].as_str()).collect();
        // A share link's key is the guard's to judge.
        if let Some((name, _)) = given.iter().find(|(name, _)| name != "share" && !known.contains(&&**name)) {
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            let cause = format!("The parameter {name:?} is unknown.");
            return Err(Refusal::bad_input(cause, &format!("This address takes: {known}.")));
        }
    }
    Ok(next.run(request).await)
}
