//! Runs a Python repro after a piece of Pith's own that watches the framework.

use serde::de::DeserializeOwned;

use super::Made;
use super::lab::Lab;
use crate::command::toolchain::python;

/// The name that the recorders write to.
const RECORD: &str = "pith-record.json";

pub struct Recording<T> {
    pub record: T,
    /// The variables that the command sets, with a space after them.
    pub assignments: String,
    pub interpreter: String,
}

/// `None` if nothing was on record when the script died.
pub fn record<T: DeserializeOwned>(lab: &Lab<'_>, recorder: &str) -> Made<Option<Recording<T>>> {
    let line = &lab.repro.case.command;
    let (step, script) = python::script_step(line).ok_or("The command does not start a Python script directly.")?;
    let record = lab.product(&lab.repro.case.with_command(python::after_code(line, &script, recorder)), RECORD)?;
    let interpreter = step.words.iter().find(|word| python::is_interpreter(&word.text)).unwrap_or(&step.words[0]);
    Ok(record.and_then(|record| serde_json::from_slice(&record).ok()).map(|record| Recording {
        record,
        assignments: line[step.span.start..step.words[0].span.start].into(),
        interpreter: line[interpreter.span.clone()].into(),
    }))
}
