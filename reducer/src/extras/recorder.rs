//! Runs a Python repro after a piece of Pith's own that watches the framework.

use serde::de::DeserializeOwned;

use super::Made;
use super::lab::Lab;
use crate::command::mentions::edited;
use crate::command::shell::{self, quote};
use crate::command::toolchain::python;

/// The name that the recorders write to.
const RECORD: &str = "pith-record.json";
const THEN_THE_SCRIPT: &str = "
import runpy, sys
del sys.argv[0]
sys.path[0] = str(Path(sys.argv[0]).parent.absolute())
runpy.run_path(sys.argv[0], run_name='__main__')";

pub struct Recording<T> {
    pub record: T,
    /// The variables that the command sets, with a space after them.
    pub assignments: String,
    pub interpreter: String,
}

/// `None` if nothing was on record when the script died.
pub fn record<T: DeserializeOwned>(lab: &Lab<'_>, recorder: &str) -> Made<Option<Recording<T>>> {
    let line = &lab.repro.case.command;
    let steps = shell::skim(line);
    let found = steps.iter().find_map(|step| {
        let words: Vec<_> = step.words.iter().map(|word| word.text.clone()).collect();
        Some((step, step.words[python::script(&words)?].span.start))
    });
    let (step, script) = found.ok_or("The command does not start a Python script directly.")?;
    let code = format!("-c {} ", quote(&format!("{recorder}{THEN_THE_SCRIPT}")));
    let record = lab.product(&lab.repro.case.with_command(edited(line, [(script..script, code)])), RECORD)?;
    let program = step.words[0].span.clone();
    Ok(record.and_then(|record| serde_json::from_slice(&record).ok()).map(|record| Recording {
        record,
        assignments: line[step.span.start..program.start].into(),
        interpreter: line[program].into(),
    }))
}
