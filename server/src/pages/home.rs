//! The form for a new reduction, and the newest ones.

use askama::Template;
use axum::extract::State;

use super::examples::{self, Example};
use super::summary::Summary;
use super::{Page, render};
use crate::http::App;
use crate::store::{Caller, Paging, ReductionFilter};

const NEWEST: u32 = 15;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    examples: Vec<&'static Example>,
    newest: Vec<Summary<'a>>,
}

pub async fn show(State(app): State<App>, caller: Caller) -> Page {
    let paging = Paging { limit: Some(NEWEST), after: None };
    let newest = app.store.reductions(caller.project, &ReductionFilter::default(), &paging).await?.items;
    render(&Home { examples: examples::at_hand(), newest: newest.iter().map(Summary).collect() })
}
