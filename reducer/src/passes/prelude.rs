//! What nearly every pass uses.

pub use super::chances::*;
pub use super::draft::{Draft, delete, delete_all, hoist, replace, replace_all};
pub use super::proposal::Out;
pub use crate::syntax::tokens::{Span, TokenKind, Tokens, is_in, joined, span};

/// A pass that pairs things up looks at this many partners for each, so that its time stays linear.
pub const MOST_PARTNERS: usize = 64;
