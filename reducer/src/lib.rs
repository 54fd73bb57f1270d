//! Reduces a crashing case to a minimal one that shows the same crash.

pub mod case;
pub mod oracle;
pub mod search;
