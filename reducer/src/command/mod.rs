//! What a command line says: its steps, its programs and the paths in it.

pub(crate) mod arguments;
pub mod invocation;
pub(crate) mod language;
pub(crate) mod lit;
pub(crate) mod made;
pub(crate) mod mentions;
mod outside;
pub(crate) mod paste;
pub(crate) mod places;
mod portable;
pub(crate) mod programs;
pub(crate) mod pytest;
pub(crate) mod response;
pub mod shell;
mod sysroot;
mod template;
pub mod toolchain;
mod variables;

pub use language::is_source;
pub use mentions::is_search_path;
pub use paste::line_of;
pub use places::is_installed;
pub use portable::with_programs;
pub use programs::programs;
pub use pytest::pytest_line;
pub use template::Template;
pub(crate) use variables::{is_inherited, set_throughout};
pub use variables::{leads_to_framework, with_variables};
