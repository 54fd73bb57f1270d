//! Figures for Prometheus. They are read from the database, so every server gives the same.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;

use super::Refusal;
use crate::http::App;
use crate::store::State::{Cancelled, Done, Failed, Queued, Running};
use crate::store::{self, Caller, StateTotals};

/// Prometheus metrics of the project's reductions, and of the workers
#[utoipa::path(get, path = "/metrics", tag = "Workers", responses((status = 200, content_type = "text/plain")))]
pub async fn show(State(app): State<App>, caller: Caller) -> Result<impl IntoResponse, Refusal> {
    let (totals, workers) = (app.store.totals(caller.project).await?, app.store.workers().await?);
    let by_state = |states: &[store::State], figure: fn(&StateTotals) -> f64| {
        Vec::from_iter(states.iter().map(|&state| {
            // A project's name has no letter that would need an escape.
            let labels = format!(r#"{{project="{}",state="{}"}}"#, caller.project_name, state.name());
            (labels, totals.iter().find(|totals| totals.state == state).map_or(0.0, figure))
        }))
    };
    let total = |count: usize| vec![(String::new(), count as f64)];
    let states = [Queued, Running, Done, Failed, Cancelled];
    let slots = workers.iter().map(|worker| worker.slots as usize).sum();
    let text = [
        gauge("pith_reductions", "Stored reductions.", &by_state(&states, |it| it.count as f64)),
        gauge(
            "pith_lost_attempts",
            "Attempts that lost their worker.",
            &by_state(&states, |it| it.lost_attempts as f64),
        ),
        gauge(
            "pith_oldest_reduction_seconds",
            "The longest time since a queued reduction was submitted, or a running one started.",
            &by_state(&[Queued, Running], |it| it.oldest_seconds),
        ),
        gauge("pith_workers", "Live workers.", &total(workers.len())),
        gauge("pith_worker_slots", "Jobs that the live workers can run at once.", &total(slots)),
    ];
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text.concat()))
}

/// `samples` are labels with their values.
fn gauge(name: &str, help: &str, samples: &[(String, f64)]) -> String {
    let lines: String = samples.iter().map(|(labels, value)| format!("{name}{labels} {value}\n")).collect();
    format!("# HELP {name} {help}\n# TYPE {name} gauge\n{lines}\n")
}
