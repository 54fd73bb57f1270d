//! What nearly every pass for Python uses.

pub use tree_sitter::Node;

pub use crate::passes::prelude::*;
pub use crate::syntax::python::functions::{Function, arguments, value_of};
pub use crate::syntax::python::names::{Scope, is_target};
pub use crate::syntax::python::program::{Program, children, core, field};
