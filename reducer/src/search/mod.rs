//! The one scheduler: ranks the passes' edits, batches them, runs them and merges the successes.

use serde::{Deserialize, Serialize};

use crate::case::Case;
use crate::oracle::{Cancel, Oracle};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PassStats {
    pub name: String,
    pub runs: u64,
    pub successes: u64,
    pub tokens_removed: i64,
    /// Time in the command, summed over all slots.
    pub seconds: f64,
    /// Why the pass was switched off, if it panicked.
    pub fault: Option<String>,
}

pub struct Outcome {
    /// The smallest case that the oracle confirmed.
    pub best: Case,
    pub passes: Vec<PassStats>,
}

/// Shrinks the files of `start`, which printed `output` when it crashed. The command stays as it is.
/// `improved` hears of each smaller confirmed case and its size in tokens.
pub fn search(
    start: &Case,
    _output: &[u8],
    _oracle: &dyn Oracle,
    _stop: &Cancel,
    _improved: &(dyn Fn(&Case, usize) + Sync),
) -> Outcome {
    Outcome {
        best: start.clone(),
        passes: Vec::new(),
    }
}
