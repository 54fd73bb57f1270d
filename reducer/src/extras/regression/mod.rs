//! The repro as a test in one file, for the runner of the project that crashed.

pub mod bisect;
mod dejagnu;
mod lit;
mod program;
mod pytest;
mod script;

use std::path::PathBuf;

use bstr::ByteSlice;

use super::lab::Lab;
use super::repro::source;
use super::tool::using;
use super::{Made, Runner, Test, Version, VersionResult, versions};
use crate::case::Case;
use crate::command::toolchain::driver::is_driver;
use crate::crash::{Observation, Signature};
use crate::outcome::Answer;
use crate::run::Outcome;

/// The first draft that holds is taken. A script suits any command.
const WRITERS: [fn(&Subject<'_>) -> Vec<Unchecked>; 4] = [lit::drafts, dejagnu::drafts, pytest::drafts, script::drafts];

struct Subject<'a> {
    lab: &'a Lab<'a>,
    /// The crash, fit for a comment.
    title: String,
    /// After the fix, the tool reports an error.
    expects_error: bool,
}

struct Unchecked {
    runner: Runner,
    name: String,
    xfail: String,
    fixed: String,
    /// What the runner does with the file. The tool in it is left open.
    replay: Rerun,
}

enum Rerun {
    /// The runner only starts this line and looks at how it ends.
    Command(String),
    /// The same on the repro's own files, which the runner unpacks from the test.
    Unpacked,
    /// The test judges the run itself, and this line succeeds if the test's expectation holds.
    Test(String),
    /// The runner starts this line, and wants this answer of it.
    Answer(String, Answer),
}

pub fn test(lab: &Lab<'_>, table: &[Version]) -> Made<Test> {
    let repro = lab.repro;
    repro.check_size()?;
    let subject = Subject::new(lab, table);
    let own = lab.tool.as_ref().map_or("", |tool| &tool.written);
    for draft in WRITERS.iter().flat_map(|write| write(&subject)) {
        if subject.fails_as_expected(&draft, own)? && !subject.passes(&draft, own)? {
            let mut passes_on = None;
            for row in table.iter().rev().filter(|row| row.verdict == VersionResult::Fine || versions::diagnoses(row)) {
                if passes_on.is_none() && subject.passes(&draft, &row.program)? {
                    passes_on = Some(row.version.clone());
                }
            }
            let Unchecked { runner, name, xfail, fixed, .. } = draft;
            return Ok(Test { runner, name, xfail, fixed, passes_on });
        }
    }
    Err("The bug does not show once the repro is packed into one file.".into())
}

impl<'a> Subject<'a> {
    fn new(lab: &'a Lab<'a>, table: &[Version]) -> Self {
        let is_compiler = lab.tool.as_ref().is_some_and(|tool| is_driver(std::slice::from_ref(&tool.name)));
        let newest = versions::after_last_crash(table).last();
        Self {
            lab,
            title: lab.repro.report.signature.title.replace(char::is_control, " "),
            expects_error: lab.repro.is_invalid() || (is_compiler && newest.is_some_and(versions::diagnoses)),
        }
    }

    fn fails_as_expected(&self, draft: &Unchecked, program: &str) -> Made<bool> {
        let case = self.replay(draft, &draft.xfail, program);
        Ok(match &draft.replay {
            Rerun::Test(_) => self.lab.session.pool.run(0, &case, self.lab.options())?.status.is_success(),
            Rerun::Answer(_, right) => {
                let run = self.lab.run_until(0, &case, false, |_| true)?;
                self.lab.judge.accepts(&(&run).into()) && Answer::of(&run) != *right
            }
            _ => self.lab.crash(&case)?.is_ok(),
        })
    }

    fn passes(&self, draft: &Unchecked, program: &str) -> Made<bool> {
        let case = self.replay(draft, &draft.fixed, program);
        let is_clean = |run: &Outcome| {
            let run = Observation::from(run);
            run.succeeded != self.expects_error && !run.timed_out && Signature::read_all(&[run], &case).is_empty()
        };
        Ok(match &draft.replay {
            Rerun::Test(_) => self.lab.session.pool.run(0, &case, self.lab.options())?.status.is_success(),
            Rerun::Answer(_, right) => Answer::of(&self.lab.run_until(0, &case, false, |_| true)?) == *right,
            _ => is_clean(&self.lab.run_until(0, &case, false, |run| !is_clean(run))?),
        })
    }

    fn replay(&self, draft: &Unchecked, text: &str, program: &str) -> Case {
        let own = &self.lab.repro.case;
        let case = match &draft.replay {
            Rerun::Unpacked => own.with_command(self.open_command()),
            Rerun::Command(line) | Rerun::Test(line) | Rerun::Answer(line, _) => {
                Case { command: line.clone(), workdir: PathBuf::new(), files: vec![source(&draft.name, text)] }
            }
        };
        case.with_command(using(program, &case.command))
    }

    /// If the repro is a test itself, this one must not take its name.
    fn test_name(&self) -> String {
        let stem = self.lab.repro.stem();
        if stem.starts_with("test_") { stem + "_crash" } else { format!("test_{stem}") }
    }

    fn open_command(&self) -> String {
        let line = &self.lab.repro.case.command;
        self.lab.tool.as_ref().map_or_else(|| line.clone(), |tool| tool.left_open(line))
    }

    /// The paths and contents, if all are plain text.
    fn texts(&self) -> Option<Vec<(&str, &str)>> {
        let files = self.lab.repro.case.reducible().map(|file| Some((file.path.to_str()?, file.bytes.to_str().ok()?)));
        files.collect::<Option<Vec<_>>>().filter(|texts| texts.len() == self.lab.repro.case.files.len())
    }
}

fn with_final_newline(text: &str) -> String {
    format!("{}\n", text.strip_suffix('\n').unwrap_or(text))
}
