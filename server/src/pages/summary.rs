//! A reduction's facts, worded for people.

use serde_json::Value;

use crate::store::{Reduction, State};

pub struct Summary<'a>(pub &'a Reduction);

impl Summary<'_> {
    pub fn id(&self) -> &str {
        &self.0.id
    }

    pub fn state(&self) -> &'static str {
        self.0.state.name()
    }

    pub fn title(&self) -> &str {
        let failure = self.0.error.as_ref().map(|problem| problem.cause.as_str());
        let crash = field(&self.0.signature, "title").as_str();
        failure.or(crash).unwrap_or(match self.0.state {
            State::Queued => "Waiting for a worker",
            State::Running => "Confirming the crash",
            _ => "No crash was confirmed",
        })
    }

    /// The short one, once there is one.
    pub fn command(&self) -> &str {
        let short = field(&self.0.report, "command").as_str();
        short.unwrap_or(&self.0.command)
    }

    pub fn notes(&self) -> Vec<&str> {
        let notes = field(&self.0.report, "notes").as_array().into_iter();
        notes.flatten().filter_map(Value::as_str).collect()
    }

    /// Before, and now.
    pub fn tokens(&self) -> Option<(u64, u64)> {
        let before = field(&self.0.original, "tokens").as_u64()?;
        let now = self.latest(&self.0.reduced, "tokens").as_u64();
        Some((before, now.unwrap_or(before)))
    }

    pub fn runs(&self) -> Option<u64> {
        self.latest(&self.0.report, "runs").as_u64()
    }

    pub fn seconds(&self) -> Option<f64> {
        self.latest(&self.0.report, "seconds").as_f64()
    }

    pub fn submitted(&self) -> String {
        let minute = &self.0.created_at.naive_utc().to_string()[.."YYYY-MM-DD hh:mm".len()];
        format!("{minute} UTC")
    }

    /// A figure of the result if there is one, or else of the progress so far.
    fn latest<'a>(&'a self, result: &'a Option<Value>, name: &str) -> &'a Value {
        match result {
            Some(result) => &result[name],
            None => field(&self.0.progress, name),
        }
    }
}

fn field<'a>(object: &'a Option<Value>, name: &str) -> &'a Value {
    object.as_ref().map_or(&Value::Null, |object| &object[name])
}
