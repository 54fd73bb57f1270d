//! What nearly every pass for C uses.

pub use crate::passes::prelude::*;
pub use crate::syntax::c::decls::{Decl, DeclKind, Place};
pub use crate::syntax::c::functions::{Call, Function};
pub use crate::syntax::c::outline::{Item, ItemKind};
pub use crate::syntax::c::program::Program;
pub use crate::syntax::c::tree::Node;
pub use crate::syntax::c::types::Type;
