//! The one shape of every error: a refused request's and a failed reduction's.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Problem {
    /// A stable word for programs to match on.
    pub kind: String,
    pub cause: String,
    pub remedy: String,
    /// What the command printed, where that helps.
    pub output: Option<String>,
    /// The field of the request that is at fault, if it is one.
    pub field: Option<String>,
}

/// Starts the sentence of a remedy that names uploaded files.
const UPLOAD_HOLDS: &str = " The upload holds ";

impl Problem {
    pub fn no_gpu_worker() -> Self {
        Self::new(
            "needs_gpu",
            "The command needs a GPU, and no worker that has its programs offers one.",
            "Start `pith worker --gpu` on a machine that has both, and submit it again. \
             Or reduce it there with `pith reduce --publish`, or give a command that only compiles.",
        )
    }

    pub fn unusable_gpu() -> Self {
        Self::new(
            "needs_gpu",
            "The command was given a worker's GPU, and could not use it.",
            "Check that it is made for that kind of GPU, and run `pith doctor` on the worker.",
        )
    }

    pub fn describe_upload(&mut self, contents: &str) {
        self.remedy += &format!("{UPLOAD_HOLDS}{contents}.");
    }

    pub fn hide_upload(&mut self) {
        self.remedy.truncate(self.remedy.find(UPLOAD_HOLDS).unwrap_or(self.remedy.len()));
    }

    pub fn new(kind: &str, cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { kind: kind.into(), cause: cause.into(), remedy: remedy.into(), output: None, field: None }
    }
}

impl From<pith_reducer::Error> for Problem {
    fn from(error: pith_reducer::Error) -> Self {
        let kind = serde_json::json!(error.kind);
        Self {
            output: error.output,
            field: error.field,
            ..Self::new(kind.as_str().unwrap_or_default(), error.cause, error.remedy)
        }
    }
}
