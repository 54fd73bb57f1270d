//! Python, on tree-sitter's grammar.

pub mod functions;
pub mod layout;
pub mod names;
pub mod program;
mod units;
