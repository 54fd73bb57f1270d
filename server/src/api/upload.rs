//! The form of a new reduction, checked but not yet understood: that is for the job.

use std::ops::RangeInclusive;

use pith_reducer::Options;
use pith_reducer::intake::Setup;
use unicode_normalization::{UnicodeNormalization, is_nfc};
use utoipa::ToSchema;

use super::Refusal;
use super::archive::Unpacked;
use super::form::Form;
use super::input::invalid;
use crate::store::{StoredFile, Submission};
use crate::user_options::UserOptions;

pub const USAGE: &str = "Send multipart/form-data with one `command`, and `file` or `archive` parts, \
    as in: curl --form-string 'command=clang -c a.c' -F file=@a.c";
const PRIORITIES: RangeInclusive<i32> = -100..=100;
/// They come along when a whole folder is packed, and are better not stored at all.
const SECRETS: [&str; 2] = [".env", ".netrc"];

/// The content of a file.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes")]
pub struct Binary(Vec<u8>);

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes")]
pub struct Fields {
    /// A bash line, or the path of an uploaded lit test or of clang's crash script.
    command: String,
    /// Each part's file name is its relative path.
    file: Option<Vec<Binary>>,
    /// Files as tar, tar.gz, tar.zst or zip.
    archive: Option<Vec<Binary>>,
    /// Where the command runs, relative to the root of the files.
    workdir: Option<String>,
    /// Each is NAME=value.
    env: Option<Vec<String>>,
    /// The paths of the files to reduce. Every source, if none is given.
    reduce: Option<Vec<String>>,
    /// The digest of a toolchain bundle.
    bundle: Option<String>,
    /// Higher goes first.
    #[schema(minimum = -100, maximum = 100)]
    priority: Option<i32>,
    /// Deliver the best result so far after this many seconds.
    time_limit: Option<f64>,
    /// A regular expression: any output that matches it is the crash.
    r#match: Option<String>,
    /// Which of several reports to keep, from 1.
    crash: Option<u32>,
    /// The bug is that the command still runs after this many seconds.
    hang: Option<f64>,
    /// The command is an interestingness test, which exits 0 on the files to keep.
    test: Option<bool>,
    /// A shell line that gives the right answer. The bug is that the command gives another.
    reference: Option<String>,
    /// A shell line that must keep succeeding on the result.
    valid_with: Option<String>,
    /// Inline the system headers and reduce them too.
    self_contained: Option<bool>,
}

pub fn submission(mut form: Form) -> Result<Submission, Refusal> {
    let invocation = invocation(&mut form);
    let texts = Vec::from_iter(invocation.iter().flat_map(texts));
    let mut files = files(&mut form, &texts).map_err(|refusal| refusal.about("file"))?;
    let invocation = invocation?;
    let is_unnamed_secret = |name: &str| SECRETS.contains(&name) && !invocation.command.contains(name);
    files.retain(|(path, _)| !path.rsplit(['/', '\\']).next().is_some_and(is_unnamed_secret));
    compose_names(&mut files, &invocation);
    invocation.folder().map_err(|_| invalid("workdir", "a folder relative to the root of the files, such as build"))?;
    let bundle = form.text("bundle")?.map(|digest| digest.to_lowercase());
    let priority = form.text("priority")?.map_or(Some(0), |text| text.parse().ok());
    let priority = priority.filter(|priority| PRIORITIES.contains(priority));
    let priority = priority.ok_or_else(|| invalid("priority", "a whole number from -100 to 100"))?;
    let mut user_options = UserOptions::default();
    let retry =
        form.finish(|part| user_options.set(&part.name, part.text()?).map_err(|wanted| invalid(&part.name, wanted)))?;
    user_options.over(Options::default()).check()?;
    let files = invocation.check(files).map_err(|error| Refusal::from(error).about("file"))?;
    let files = files.into_iter().map(|(path, bytes)| StoredFile::new(&path, bytes, false)).collect();
    Ok(Submission { files, invocation, user_options, bundle, priority, idempotency_key: retry.key })
}

/// macOS stores "é" as two characters and finds it by either spelling. Linux does not, so the names
/// get the usual spelling, unless something in the upload uses the other.
fn compose_names(files: &mut [(String, Vec<u8>)], invocation: &Setup) {
    let sources = files.iter().filter_map(|(_, bytes)| str::from_utf8(bytes).ok());
    if files.iter().any(|(name, _)| !is_nfc(name)) && texts(invocation).chain(sources).all(is_nfc) {
        files.iter_mut().for_each(|(name, _)| *name = name.nfc().collect());
    }
}

/// All that may name a file.
fn texts(invocation: &Setup) -> impl Iterator<Item = &str> {
    let Setup { command, workdir, env, reduce } = invocation;
    [command, workdir].into_iter().chain(reduce).chain(env.values()).map(String::as_str)
}

fn invocation(form: &mut Form) -> Result<Setup, Refusal> {
    let remedy = "Give the command line that crashes as the field `command`.";
    let command =
        form.text("command")?.ok_or_else(|| Refusal::bad_input("The command is missing.", remedy).about("command"))?;
    let variable = |setting: &String| setting.split_once('=').map(|(name, value)| (name.into(), value.into()));
    let env = form.texts("env")?.iter().map(variable).collect::<Option<_>>();
    let mut reduce = form.texts("reduce")?;
    reduce.sort();
    Ok(Setup {
        command,
        workdir: form.text("workdir")?.unwrap_or_default(),
        env: env.ok_or_else(|| invalid("env", "NAME=value"))?,
        reduce,
    })
}

fn files(form: &mut Form, texts: &[&str]) -> Result<Vec<(String, Vec<u8>)>, Refusal> {
    let mut unpacked = Unpacked::default();
    for part in form.all("file") {
        match part.file_name {
            // What a browser sends where no file was chosen.
            Some(name) if name.is_empty() && part.bytes.is_empty() => {}
            Some(name) => unpacked.add_file(name, &part.bytes[..])?,
            None => return Err(form.misuse("A `file` has no file name in UTF-8.")),
        }
    }
    for part in form.all("archive").iter().filter(|part| !part.bytes.is_empty()) {
        unpacked.add_archive(&part.bytes, texts).map_err(|refusal| refusal.about("archive"))?;
    }
    unpacked.into_files()
}
