//! The list of reductions, and one reduction: its progress, then its result or why it failed.

use askama::Template;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use pith_reducer::command::shell::quote;
use pith_reducer::engine::Validity;
use pith_reducer::export;
use serde_json::json;

use super::listing::{Listing, Sources};
use super::panel::Panel;
use super::wording::{Moment, Number, plain};
use super::{Frame, Page, Refusal, render};
use crate::api::input::Params;
use crate::api::lookup::Found;
use crate::http::{API_ROOT, App};
use crate::store::{self, Caller, Paging, Part, Reduction, ReductionFilter, Share, SharedFiles};

#[derive(Template)]
#[template(path = "reductions.html")]
struct ListPage {
    frame: Frame,
    reductions: store::Page<Reduction>,
}

pub async fn list(
    State(app): State<App>,
    frame: Frame,
    caller: Caller,
    Params(filter): Params<ReductionFilter>,
    Params(paging): Params<Paging>,
) -> Page {
    render(&ListPage { frame, reductions: app.store.reductions(caller.project, &filter, &paging).await? })
}

#[derive(Template)]
#[template(path = "reduction.html")]
struct ReductionPage {
    frame: Frame,
    reduction: Reduction,
    sources: Sources,
    commands: Vec<Listing>,
    /// What a failed command printed.
    printed: Option<Listing>,
    /// Only a result has one.
    panel: Option<Panel>,
    /// The size over time, in JSON.
    points: String,
    shares: store::Page<Share>,
    /// What a link would open, for those who may make one.
    shared_files: Option<SharedFiles>,
    /// How many of the repro's files a guest does not get.
    withheld: usize,
    lacks_workers: bool,
}

impl ReductionPage {
    /// `part` follows the reduction's address in the API.
    fn api(&self, part: &str) -> String {
        self.frame.link(&format!("{}/reductions/{}{part}", API_ROOT, self.reduction.id), &[])
    }
}

pub async fn show(State(app): State<App>, frame: Frame, found: Found, Params(paging): Params<Paging>) -> Page {
    let (id, state) = (found.id, found.reduction.state);
    let is_done = state == store::State::Done;
    let panel = if is_done { Some(Panel::of(&app, &frame, &found).await?) } else { None };
    let reduction = found.reduction;
    let reduced_in = reduction.same_as.as_ref().and_then(|id| id.parse().ok()).unwrap_or(id);
    let mut points = app.store.history(reduced_in).await?;
    points.extend(reduction.tokens().map(|(_, now)| json!({ "tokens": now, "seconds": reduction.seconds() })));
    let printed = reduction.error.as_ref().and_then(|problem| problem.output.as_ref());
    let is_error = |line: &[u8]| pith_reducer::crash::error_message(line).is_some();
    render(&ReductionPage {
        sources: Sources::of(&app, &frame, id, is_done).await?,
        commands: commands(&reduction),
        printed: printed.map(|text| Listing::output("The command printed", text, is_error)),
        points: json!(points).to_string(),
        shares: if frame.may_submit() {
            app.store.shares(id, &paging).await?
        } else {
            store::Page { items: Vec::new(), next: None }
        },
        shared_files: if frame.may_submit() { Some(app.store.shared_files(id).await?) } else { None },
        withheld: found.private.of_result.len(),
        lacks_workers: state == store::State::Queued && app.store.workers().await?.is_empty(),
        panel,
        reduction,
        frame,
    })
}

fn tone(validity: &Validity) -> &'static str {
    if matches!(validity, Validity::Valid { .. }) { "good" } else { "warn" }
}

/// The command, which is the short one once there is one, and for a wrong result its reference.
pub fn commands(reduction: &Reduction) -> Vec<Listing> {
    let (command, reference) = match reduction.report {
        Some(_) => (reduction.best_command(), reduction.comparison().map(|it| it.reference)),
        None => (&*reduction.command, reduction.options["reference"].as_str().map(String::from)),
    };
    let listing = |name, line: &str| match reduction.report {
        // A result's lines have the variables in them.
        Some(_) => pastable(name, reduction.best_workdir(), line),
        None => as_submitted(name, line, reduction),
    };
    [listing("Command", command)].into_iter().chain(reference.map(|line| listing("Reference", &line))).collect()
}

/// With the folder and the variables of the upload.
pub fn as_submitted(name: &str, line: &str, reduction: &Reduction) -> Listing {
    let variables = reduction.env.as_object().into_iter().flatten();
    let exports =
        variables.map(|(name, value)| format!("export {name}={} && ", quote(value.as_str().unwrap_or_default())));
    pastable(name, &reduction.workdir, &(exports.collect::<String>() + line))
}

/// To run at the root of the files. It leaves the shell there, for the next line that is pasted.
fn pastable(name: &str, folder: &str, line: &str) -> Listing {
    if matches!(folder, "" | ".") {
        return Listing::command(name, line);
    }
    // A comment or a here-document would swallow the bracket.
    let end = if line.contains(['#', '\n']) { "\n)" } else { ")" };
    Listing::command(name, &format!("(mkdir -p {0} && cd {0} && {line}{end}", quote(folder)))
        .noted(format!("in {folder}"))
}

/// One file of the repro, byte for byte.
pub async fn file(State(app): State<App>, frame: Frame, found: Found) -> Result<impl IntoResponse, Refusal> {
    let wanted = format!("{}/{}", export::FILES, frame.parameter("path"));
    let bytes = app
        .store
        .file(found.id, Part::Result, &wanted, found.reader())
        .await?
        .ok_or_else(|| Refusal::not_found("file"))?;
    Ok(([(header::CONTENT_DISPOSITION, "attachment")], bytes))
}
