//! From what users hand over to a case: a command in a folder, a log, a test, a database or an upload.

mod alike;
mod compdb;
mod disassemble;
mod discover;
mod expand;
mod failures;
mod gather;
mod guess;
mod includes;
mod inputs;
mod logged;
mod makers;
mod modules;
mod project;
mod rebuild;
mod relocate;
mod script;
mod settle;
mod sorting;
mod substitute;
#[cfg(test)]
mod tests;
mod upload;

pub use alike::{Reason, Specimen};
pub use compdb::{all_compile_commands, compile_commands};
pub use discover::{Located, discover, from_crash_script, from_test};
pub use failures::{Failure, failures};
pub use logged::{Pasted, pasted};
pub use makers::Journal;
pub use script::from_test_script;
pub use settle::{Site, narrow};
pub use sorting::{Crash, Finding, Look, Sorter};
pub use upload::{Setup, by_path, inside_path};
