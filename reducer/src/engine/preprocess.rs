//! `--self-contained`: the source with all that it includes written into it.

use super::Error;
use super::lock::Locked;
use super::session::Session;
use crate::case::arguments::{Purpose, arguments};
use crate::case::mentions::{Mention, edited, mentions};
use crate::case::paths::normalize;
use crate::case::{Case, File, Role};
use crate::run::RunOptions;
use crate::shell;

const PREPROCESSED: &str = "pith-preprocessed";
const PHASE_FLAGS: [&str; 10] =
    ["-c", "-S", "-fsyntax-only", "-emit-llvm", "-emit-llvm-bc", "-emit-obj", "-ptx", "--ptx", "-cubin", "--cubin"];

/// The second keeps macros and include guards, for a compiler that includes some headers by itself.
const WAYS: [&str; 2] = ["-E -P", "-E -P -frewrite-includes"];

/// A case with no `#include`, on which the same command shows the crash, and what that printed.
pub fn self_contained(session: &Session<'_>, locked: &Locked, case: &Case) -> Result<(Case, Vec<u8>), Error> {
    let refuse =
        |cause: &str| Error::bad_input(cause, "Reduce without --self-contained, or preprocess the source yourself.");
    let line = case.expanded_command();
    let sources = mentions(&line, &case.workdir).into_iter().filter(Mention::is_source);
    let mut sources = sources.filter(|source| case.reducible().any(|file| file.path == normalize(&source.joined())));
    let (Some(source), None) = (sources.next(), sources.next()) else {
        return Err(refuse("--self-contained needs a command that names exactly one source to reduce."));
    };
    let read_back = source.folder.join(PREPROCESSED);
    let mut failure = None;
    for way in WAYS {
        let flags = format!("{way} -o {PREPROCESSED}");
        let options = RunOptions { read_back: Some(&read_back), cancel: Some(&session.stop), ..RunOptions::default() };
        let mut outcome = session.pool.run(0, &case.with_command(preprocessing(&line, &source, &flags)), options)?;
        if let Some(text) = outcome.read_back.take().filter(|_| outcome.status.is_success()) {
            let flat = flattened(case, &source, text);
            outcome = session.run_until_cancelled(0, &session.without_extras(&flat))?;
            if locked.judge().accepts(&(&outcome).into()) {
                return Ok((flat, outcome.output));
            }
        }
        failure.get_or_insert(outcome.output);
    }
    Err(refuse("The crash does not survive preprocessing.").with_output(&failure.unwrap_or_default()))
}

/// `line` up to the step that compiles `source`, which gets `flags` for its phase and its outputs.
fn preprocessing(line: &str, source: &Mention, flags: &str) -> String {
    let steps = shell::skim(line);
    let Some(step) = steps.iter().find(|step| step.span.contains(&source.span.start)) else {
        return line.into();
    };
    let dropped = arguments(step.words.get(1..).unwrap_or_default()).into_iter();
    let dropped = dropped.filter(|argument| {
        argument.flag == "-o" && argument.purpose == Purpose::Output || PHASE_FLAGS.contains(&argument.flag)
    });
    format!("{} {flags}", edited(&line[..step.span.end], dropped.map(|argument| (argument.span, String::new()))))
}

/// The headers stay as empty files, for a command that includes them by force.
fn flattened(case: &Case, source: &Mention, text: Vec<u8>) -> Case {
    let (path, text) = (normalize(&source.joined()), std::sync::Arc::<[u8]>::from(text));
    let files = case.files.iter().map(|file| match file.role {
        Role::Reduce => File { bytes: if file.path == path { text.clone() } else { [].into() }, ..file.clone() },
        Role::Support { .. } => file.clone(),
    });
    Case { files: files.collect(), ..case.clone() }
}
