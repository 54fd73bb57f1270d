//! What a crash is, apart from how it was printed. Its frames are in the signature's `stack` or `fault`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// Whose form of report it is, such as `gcc` or `python`. Empty for forms that many tools share.
    pub tool: String,
    /// What the tool says is wrong, without the numbers and names that come from the input.
    pub message: String,
    /// What else tells the bug from others with that message, such as the verifier's complaint.
    pub details: Vec<String>,
    pub pass: Option<String>,
    pub place: Option<Place>,
    /// Many bugs share all of the above but the pass, so the pass and the frames have to tell them apart.
    pub is_generic: bool,
}

/// Where in the tool's source a check failed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub file: String,
    pub line: String,
    /// Empty unless the form always names it.
    pub function: String,
}
