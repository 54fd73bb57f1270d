//! Results that a client has reduced itself. Its report is data: the script and the diff are written here.

use std::path::PathBuf;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use pith_reducer::case::Case;
use pith_reducer::intake::{Setup, by_path};
use pith_reducer::{Reduction, Report, export};
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::archive::Unpacked;
use super::form::{Form, Retry};
use super::input::{check_text, invalid};
use super::reductions::answer;
use super::upload::Binary;
use super::{Refusal, Resource};
use crate::http::App;
use crate::store::{Caller, Delivery, Role, StoredFile, Submission};

const USAGE: &str = "Send multipart/form-data with `report`, `output`, `archive` and `result`, \
    as `pith reduce --publish` does.";
const MAX_REPORT_BYTES: usize = 4 << 20;
/// Far more than the engine makes. `repro.sh` takes its number of tries from them.
const MAX_RATE_RUNS: u32 = 1000;

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes")]
pub struct Fields {
    /// report.json. It may have one more field, `opened`: the paths of the files that the command opened.
    report: Binary,
    /// What the command printed on the result.
    output: Option<String>,
    /// An archive of the original files.
    archive: Binary,
    /// An archive of what is in the result's `files/`.
    result: Binary,
}

#[derive(Deserialize)]
struct SentReport {
    #[serde(flatten)]
    report: Report,
    /// Here and not in the form, whose unknown fields an older service refuses.
    opened: Option<Vec<PathBuf>>,
}

struct Published {
    upload: Submission,
    result: Delivery,
    opened: Option<Vec<PathBuf>>,
}

/// Store a result that was reduced elsewhere
///
/// No worker verifies it, and it is marked `reported_by_client`.
#[utoipa::path(post, path = "/reductions/published", tag = "Reductions", params(Retry),
    request_body(content = inline(Fields), content_type = "multipart/form-data"),
    responses((status = 201, description = "Stored", body = Resource),
        (status = 200, description = "An earlier request had this key", body = Resource)))]
pub async fn create(State(app): State<App>, caller: Caller, request: Request) -> Result<Response, Refusal> {
    caller.require(Role::Submit)?;
    let form = Form::read(request, USAGE).await?;
    let (sent, _room) = form.unpack(read, |sent| sent.upload.size() + sent.result.size()).await?;
    let submitted = app.store.submit_result(caller.project, &sent.upload, &sent.result, sent.opened.as_deref()).await?;
    answer(&app, &caller, submitted, StatusCode::CREATED).await
}

fn read(mut form: Form) -> Result<Published, Refusal> {
    let SentReport { mut report, opened } = report(&form.required("report")?.bytes)?;
    let output = form.one("output")?.map(|part| part.bytes.to_vec()).unwrap_or_default();
    let (original, result) = (files(&mut form, "archive")?, files(&mut form, "result")?);
    let retry = form.finish(|_| Ok(false))?;
    let workdir = report.workdir.to_string_lossy().into_owned();
    let invocation = Setup { command: report.original_command.clone(), workdir, ..Setup::default() };
    let (original, reduced) = (Case::verbatim(invocation.check(original)?), Case::verbatim(by_path(result)?));
    report.workdir = invocation.folder()?;
    report.files = reduced.files.iter().map(|file| file.path.to_string_lossy().into()).collect();
    let files = original.files.iter().map(|file| StoredFile::new(&file.path, file.bytes.to_vec(), false)).collect();
    let diff = export::diff(&original, &reduced);
    let reduction = Reduction { original, reduced, output: String::new(), report, isolated: None };
    let delivered = export::bundle(&reduction).iter().map(StoredFile::from).collect();
    let delivery = Delivery { report: json!(reduction.report), output, diff, files: delivered };
    let upload = Submission { invocation, files, idempotency_key: retry.key, ..Submission::default() };
    Ok(Published { upload, result: delivery, opened })
}

fn files(form: &mut Form, field: &str) -> Result<Vec<(String, Vec<u8>)>, Refusal> {
    let mut unpacked = Unpacked::default();
    unpacked.add_archive(&form.required(field)?.bytes, &[])?;
    unpacked.into_files()
}

/// The script quotes every text. Its numbers are checked here.
fn report(json: &[u8]) -> Result<SentReport, Refusal> {
    if json.len() > MAX_REPORT_BYTES {
        return Err(Refusal::too_large("The report is larger than the limit of 4 MiB.", USAGE));
    }
    let sent: SentReport = serde_json::from_slice(json)
        .map_err(|error| Refusal::bad_input(format!("The report is not one of Pith's: {error}."), USAGE))?;
    let report = &sent.report;
    check_text("report.command", &report.command, pith_reducer::case::limits::MAX_COMMAND_BYTES)?;
    let is_sound = report.signature.signal.is_none_or(|signal| (1..128).contains(&signal))
        && report.hang_seconds.is_none_or(|seconds| seconds > 0.0)
        && report.rate.is_none_or(|rate| rate.crashes <= rate.runs && rate.runs <= MAX_RATE_RUNS);
    if is_sound { Ok(sent) } else { Err(invalid("report", "a signal, rate and hang_seconds that Pith could write")) }
}
