//! From what users hand over to a case: a command in a folder, a log, a test, a database or an upload.

mod compdb;
mod discover;
mod expand;
mod failures;
mod gather;
mod includes;
mod inputs;
mod logged;
mod relocate;
mod script;
#[cfg(test)]
mod tests;
mod upload;

pub use compdb::compile_commands;
pub use discover::{Located, discover, from_crash_script, from_test};
pub use failures::{Failure, failures};
pub use logged::{Pasted, pasted};
pub use script::from_test_script;
pub use upload::{Setup, by_path, inside_path};
