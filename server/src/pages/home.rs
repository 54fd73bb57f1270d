//! The form for a new reduction, and the newest ones.

use askama::Template;
use axum::extract::State;

use super::examples::{self, Example};
use super::summary::Summary;
use super::{Page, render};
use crate::http::App;

const NEWEST: i64 = 15;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    examples: Vec<&'static Example>,
    newest: Vec<Summary<'a>>,
}

pub async fn show(State(app): State<App>) -> Page {
    let newest = app.store.newest_reductions(NEWEST).await?;
    render(&Home { examples: examples::at_hand(), newest: newest.iter().map(Summary).collect() })
}
