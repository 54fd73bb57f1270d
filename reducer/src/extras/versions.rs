//! Which versions crash.

use std::path::PathBuf;

use bstr::ByteSlice;
use regex::regex;

use super::lab::Lab;
use super::tool::{Installed, Tool, using};
use super::{Made, Version, VersionResult};
use crate::case::Case;
use crate::command::toolchain::{FailedCheck, family};
use crate::crash::{Kind, Observation, Signature, error_message};
use crate::engine::parallel::on_slots;
use crate::outcome::Answer;
use crate::run::{Outcome, Status};

/// How the detail starts where a compiler finds fault with the source, not with a flag.
const DIAGNOSES: &str = "reports an error in the source: ";

pub fn table(lab: &Lab<'_>, folders: &[PathBuf]) -> Made<Vec<Version>> {
    if lab.judge.signature().kind == Kind::Test {
        return Err("The test script chooses its own tools.".into());
    }
    let tool = lab.tool.as_ref().ok_or("The command runs only the repro's own programs.")?;
    let installed = tool.installed(lab, folders);
    if installed.is_empty() {
        return Err(format!("{} does not tell its version.", tool.written).into());
    }
    let line = tool.left_open(&lab.repro.case.command);
    let rows = on_slots(lab.session.pool.slots(), &installed, |slot, one| {
        row(lab, slot, tool, one, using(&one.program, &line))
    });
    let mut table = Vec::new();
    merge(&mut table, rows.into_iter().collect::<Made<_>>()?);
    Ok(table)
}

/// `line` runs the repro with that version.
pub fn row(lab: &Lab<'_>, slot: usize, tool: &Tool, installed: &Installed, line: String) -> Made<Version> {
    let (Installed { program, version }, case) = (installed, lab.repro.case.with_command(line));
    let outcome = lab.run_until(slot, &case, false, |run| lab.judge.accepts(&run.into()))?;
    let (verdict, detail) = match judge(lab, &case, &outcome) {
        (VersionResult::Fine, _) if lacks_the_check(lab, tool, program) => {
            (VersionResult::Inconclusive, Some("this build has no assertions".into()))
        }
        (VersionResult::Fine, _) if tool.builds && lab.repro.report.rate.is_some() => {
            (VersionResult::Inconclusive, Some("the race did not show, which may be luck".into()))
        }
        found => found,
    };
    Ok(Version { version: version.clone(), program: program.clone(), verdict, detail })
}

/// A row is replaced only by a run of the same program in the same version.
pub fn merge(table: &mut Vec<Version>, found: Vec<Version>) {
    table.retain(|old| !found.iter().any(|new| (&new.program, &new.version) == (&old.program, &old.version)));
    table.extend(found);
    table.sort_by_cached_key(|row| order(number(&row.version)));
}

/// What a version number is sorted by.
pub fn order(number: &str) -> Vec<u64> {
    number.split('.').map(|part| part.parse().unwrap_or(0)).collect()
}

/// `16.0.6` for `Debian clang version 16.0.6 (15~deb12u1)`.
pub fn number(version: &str) -> &str {
    let number = regex!(r"[ v](\d+(?:\.\d+)+)");
    number.captures(version).and_then(|found| found.get(1)).map_or("", |found| found.as_str())
}

pub fn after_last_crash(table: &[Version]) -> impl Iterator<Item = &Version> {
    let last = table.iter().rposition(|row| row.verdict == VersionResult::SameCrash);
    table[last.map_or(0, |at| at + 1)..].iter()
}

/// Whether the version answers the input with an ordinary error, which is one way to fix a crash.
pub fn diagnoses(row: &Version) -> bool {
    row.detail.as_ref().is_some_and(|detail| detail.starts_with(DIAGNOSES))
}

pub fn judge(lab: &Lab<'_>, case: &Case, outcome: &Outcome) -> (VersionResult, Option<String>) {
    let (run, own) = (Observation::from(outcome), lab.judge.signature());
    let crashes = Signature::read_all(&[run], case);
    // "Segmentation fault" and no more could be any bug.
    let is_bare = |crash: &Signature| crash.kind == Kind::Signal && !crash.title.contains(" in ");
    // Nor does "Broken module found" say what the verifier objects to.
    let is_vague = |crash: &Signature| is_bare(crash) || crash.title.contains("Broken ");
    let is_same = |crash: &Signature| !is_vague(crash) && essence(&crash.title) == essence(&own.title);
    let inconclusive = |why: String| (VersionResult::Inconclusive, Some(why));
    if lab.is_right(outcome) {
        return (VersionResult::Fine, None);
    }
    // Any run that ends shows what the signature of a wrong result holds.
    let has_answered = own.reference.is_none()
        || (lab.judge.accepts(&run) && Answer::of(outcome).is_normal() && crashes.is_empty())
        || own.signal.is_some()
        || run.timed_out;
    if (lab.judge.shows_crash(&run) && has_answered) || crashes.iter().any(is_same) {
        return (VersionResult::SameCrash, None);
    }
    if let Some(crash) = crashes.first().filter(|_| !run.timed_out) {
        return match crash.kind == own.kind && (is_bare(crash) || is_bare(own)) {
            true => inconclusive(format!("crashes too, but without symbols to compare: {}", crash.title)),
            false => (VersionResult::OtherCrash, Some(crash.title.clone())),
        };
    }
    let lines = || outcome.output.lines().filter(|line| !line.trim().is_empty());
    let error = lines().find_map(|line| Some((line, error_message(line)?)));
    let is_about_source = |line: &[u8]| {
        case.reducible()
            .any(|file| line.contains_str(format!("{}:", file.path.file_name().unwrap_or_default().display())))
    };
    match (outcome.status, error) {
        (Status::OverLimit(limit), _) => inconclusive(format!("ran past the limit on {limit}")),
        (status, _) if status.is_success() => (VersionResult::Fine, None),
        (_, Some((line, message))) if is_about_source(line) => {
            let verdict = if lab.repro.is_invalid() { VersionResult::Fine } else { VersionResult::Inconclusive };
            (verdict, Some(format!("{DIAGNOSES}{}", message.as_bstr())))
        }
        _ => {
            let complaint = error.map(|(line, _)| line).or(lines().next()).unwrap_or(b"it says nothing");
            inconclusive(format!("fails: {}", complaint.trim().as_bstr()))
        }
    }
}

/// Without the places in the tool's source, which move between versions.
fn essence(title: &str) -> std::borrow::Cow<'_, str> {
    let place = regex!(r"(\.\w+)?[:@]\d+");
    place.replace_all(title, "")
}

/// Whether the crash is a failed check of a kind that this build was made without.
fn lacks_the_check(lab: &Lab<'_>, tool: &Tool, program: &str) -> bool {
    let Signature { kind, title, .. } = lab.judge.signature();
    let is_assertion = matches!(kind, Kind::Assertion | Kind::Unreachable) && !tool.builds;
    let probe = family(&tool.name).and_then(|family| family.probe_for(FailedCheck { is_assertion, title }));
    probe.is_some_and(|probe| lab.ask(&format!("{program} {probe}")).is_none())
}
