//! What goes into a reduction, and what comes out of it while it runs and when it ends.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::HeadStart;
use crate::case::{Case, File};
use crate::crash::{Rate, Signature};
use crate::goal::{self, Goal, Wish};
use crate::outcome::Answer;
use crate::search::PassStats;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// How many candidates run at once. One per core if unset.
    pub jobs: Option<usize>,
    /// Deliver the best result so far after this long.
    pub time_limit: Option<Duration>,
    /// A regular expression on the output that replaces the signature.
    pub match_regex: Option<String>,
    /// A shell line that must keep succeeding on the result.
    pub valid_with: Option<String>,
    /// Inline the system headers and reduce them too.
    pub self_contained: bool,
    /// Which of the crashes that the command prints to keep, from 1.
    pub crash: Option<NonZeroUsize>,
    /// The crash is that the command is still running after this long.
    pub hang: Option<Duration>,
    /// The command is an interestingness test: it exits 0 on the files to keep.
    pub test: bool,
    /// A shell line that gives the right answer. The bug is that the command gives another.
    pub reference: Option<String>,
    /// Pith chose the reference itself.
    #[serde(skip)]
    pub is_reference_implied: bool,
    /// Devices that the command may use.
    pub devices: Vec<PathBuf>,
    /// Keeps this machine's GPUs out of the sandbox.
    pub no_gpu: bool,
    /// Files that the command read and that must not travel, being hidden or outside the project.
    #[serde(skip)]
    pub left_behind: Vec<PathBuf>,
    /// The files of the case that the command did not open.
    #[serde(skip)]
    pub unopened: Vec<PathBuf>,
    #[serde(skip)]
    pub head_start: Option<Arc<HeadStart>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Locked {
        signature: Signature,
        toolchain: Option<String>,
        original: Size,
        /// The files of the case that the command opened.
        opened: Vec<PathBuf>,
    },
    Progress(Progress),
    Checkpoint(Checkpoint),
    Log {
        line: String,
    },
}

/// The best state that a run has confirmed so far. [`resume`](super::resume) goes on from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// A digest of the original and the options, which this state is good for.
    pub input: u64,
    pub signature: Signature,
    /// The files to reduce. The support files stay as they were.
    pub files: Vec<File>,
    pub tokens: usize,
    /// Spent so far. Both go into the report, and the time counts towards the limit.
    pub runs: u64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Progress {
    pub phase: Phase,
    /// The size of the smallest confirmed case.
    pub tokens: usize,
    pub runs: u64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Reducing,
    ShrinkingCommand,
    Verifying,
}

/// Of the files to reduce.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub files: usize,
    pub lines: usize,
    pub tokens: usize,
    pub bytes: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reduction {
    pub original: Case,
    /// With the short command.
    pub reduced: Case,
    /// What the original command printed on the reduced files.
    pub output: String,
    pub report: Report,
    /// Where earlier passes make the IR that crashes: that IR, reduced under the last pass alone.
    pub isolated: Option<Box<Reduction>>,
}

/// The content of `report.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub pith_version: String,
    pub signature: Signature,
    /// The short command, a shell line to run in `workdir` under `files/`.
    pub command: String,
    pub original_command: String,
    /// What the original command shows, where the short one runs under a sanitizer that tells more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original_signature: Option<Signature>,
    /// Empty folders under `files/` that the original command needs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub folders: Vec<PathBuf>,
    pub workdir: PathBuf,
    /// The paths under `files/`.
    pub files: Vec<String>,
    /// The first line of the compiler's `--version`.
    pub toolchain: Option<String>,
    pub original: Size,
    pub reduced: Size,
    /// Every execution of the command, by any route.
    pub runs: u64,
    pub seconds: f64,
    pub ending: Ending,
    /// How often the result crashed, where the crash could be flaky.
    #[serde(default)]
    pub rate: Option<Rate>,
    /// The time after which the command counts as hanging.
    #[serde(default)]
    pub hang_seconds: Option<f64>,
    /// Whether the result is valid code. `None` where the question has no meaning, and in older reports.
    #[serde(default)]
    pub validity: Option<Validity>,
    /// For a wrong result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// The shortcuts that candidates ran with.
    pub shortcuts: Vec<String>,
    /// What the user should know about this result.
    pub notes: Vec<String>,
    pub stats: Stats,
}

/// What the reference and the command answer on the same files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub reference: String,
    pub expected: Answer,
    pub actual: Answer,
}

impl Comparison {
    /// Each answer under a heading that says how it ended.
    pub fn sides(&self) -> [(String, &str); 2] {
        [("Expected", &self.expected), ("Actual", &self.actual)]
            .map(|(name, answer)| (format!("{name}, {}", answer.ending()), &*answer.output))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Nothing more could be removed.
    Finished,
    /// Empty files crash too: the command is the repro.
    CrashesWithoutInput,
    TimeLimit,
    Interrupted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Validity {
    /// This command accepts the result.
    Valid {
        accepted_by: String,
    },
    InvalidFromTheStart,
    /// With what it would take to check.
    NotChecked {
        remedy: String,
    },
}

impl std::fmt::Display for Validity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Valid { accepted_by } => write!(f, "valid: accepted by {accepted_by}"),
            Self::InvalidFromTheStart => f.write_str("invalid from the start"),
            Self::NotChecked { remedy } => write!(f, "not checked: {remedy}"),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    pub passes: Vec<PassStats>,
    /// Pith's own CPU time, inside the sandboxes too.
    pub pith_seconds: f64,
    /// The command's CPU time.
    pub command_seconds: f64,
    pub peak_memory_bytes: u64,
}

impl Options {
    pub fn goal(&self) -> Box<dyn Goal> {
        let (match_regex, reference) = (self.match_regex.as_deref(), self.reference.as_deref());
        goal::of(Wish { match_regex, hang: self.hang, test: self.test, reference })
    }
}

impl Report {
    pub fn goal(&self) -> Box<dyn Goal> {
        goal::of_signature(&self.signature, self.hang_seconds.and_then(|it| Duration::try_from_secs_f64(it).ok()))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("the engine admits only a UTF-8 working folder") + "\n"
    }
}
