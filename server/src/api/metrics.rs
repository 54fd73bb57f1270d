//! Figures for Prometheus. They are read from the database, so every server gives the same.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use metrics::{describe_gauge, gauge};
use metrics_exporter_prometheus::PrometheusBuilder;

use super::Refusal;
use crate::http::App;
use crate::store::Caller;
use crate::store::State::{Cancelled, Done, Failed, Queued, Running};

/// Prometheus metrics of the project's reductions, and of the workers
#[utoipa::path(get, path = "/metrics", tag = "Workers", responses((status = 200, content_type = "text/plain")))]
pub async fn show(State(app): State<App>, caller: Caller) -> Result<impl IntoResponse, Refusal> {
    let (figures, workers) = (app.store.figures(caller.project).await?, app.store.workers().await?);
    let recorder = PrometheusBuilder::new().build_recorder();
    metrics::with_local_recorder(&recorder, || {
        let set = |name: &'static str, help: &'static str, labels: &[(&'static str, String)], value: f64| {
            describe_gauge!(name, help);
            gauge!(name, labels).set(value);
        };
        for state in [Queued, Running, Done, Failed, Cancelled] {
            let labels = [("project", caller.project_name.clone()), ("state", state.name().into())];
            let found = figures.iter().find(|figures| figures.state == state);
            set("pith_reductions", "Stored reductions.", &labels, found.map_or(0.0, |it| it.count as f64));
            let lost = found.map_or(0.0, |it| it.lost_attempts as f64);
            set("pith_lost_attempts", "Attempts that lost their worker.", &labels, lost);
            if !state.is_final() {
                let age = found.map_or(0.0, |it| it.oldest_seconds);
                set("pith_oldest_reduction_seconds", "Time since the oldest reduction was submitted.", &labels, age);
            }
        }
        set("pith_workers", "Live workers.", &[], workers.len() as f64);
        let slots = workers.iter().map(|worker| f64::from(worker.slots)).fold(0.0, |sum, slots| sum + slots);
        set("pith_worker_slots", "Jobs that the live workers can run at once.", &[], slots);
    });
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], recorder.handle().render()))
}
