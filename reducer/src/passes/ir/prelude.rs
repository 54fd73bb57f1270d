//! What nearly every pass for IR uses.

pub use crate::passes::prelude::*;
pub use crate::syntax::ir::Flavour::{Llvm, Mlir};
pub use crate::syntax::ir::module::{Def, DefKind, Module, Op};
