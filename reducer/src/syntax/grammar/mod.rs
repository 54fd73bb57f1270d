//! Reads any language that has a tree-sitter grammar and a table of what its nodes are for.

mod fortran;
pub mod layout;
mod names;
pub mod program;
mod read;
mod rust;
mod selector;
mod units;
mod wgsl;

use std::ops::Range;

use super::language::Language;
use super::sources::SourceFile;

/// Where columns matter, so many come before a statement: five for a label, and one that marks a continuation.
const MARGIN: usize = 6;

/// What a node is for. It may have several roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Comment,
    /// Says that the line goes on, and is no token.
    Continuation,
    /// A comment that means something. The reader gives this role.
    Directive,
    /// One token, unless it is opaque too.
    Atom,
    /// Holds tokens that the grammar does not take apart, such as the arguments of a macro.
    Opaque,

    Name,
    /// A name that its function declares, if it is in one.
    Local,
    /// The same for one whose declaration cannot go by itself: a parameter, or the variable of a loop.
    Bound,
    /// A declared name that is known everywhere by its spelling.
    Global,
    /// The same for one that the compiler works on even if nothing uses it.
    Root,
    /// A name that goes with its declaration and does not keep it, as in a list of exports.
    Repeat,
    /// A name that never means a local, such as one after a dot.
    Member,
    /// A value that also names the field that it is for.
    Shorthand,
    /// A name without which the item around it has no purpose.
    Subject,
    /// Has local names.
    Scope,

    /// Its named children are items, unless they are frames or prefixes.
    Block,
    /// A statement or declaration. The reader gives this role.
    Item,
    /// Opens or closes a block.
    Frame,
    /// Belongs to the node after it.
    Prefix,
    /// A block inside it can take its place.
    Nest,
    /// An item that is a further block of its parent, such as an `else`.
    Branch,
    Function,
    Record,
    Field,
    /// One of a list with commas.
    Element,
    /// Goes when its last element does.
    NeverEmpty,
    /// A list of elements for which each call has an argument.
    Parameters,

    Expression,
    Type,
    /// Is no expression or type after all, such as the name of what is called.
    Fixed,
    /// What the first name of its item or element stands for.
    Value,
    /// Can be left out, with the mark that leads to it.
    Optional,
    /// The same for what seldom matters.
    Noise,
}

/// Rewrites a file for the grammar's eyes only, byte for byte, given the command. Returns the comments that it blanked.
pub type Mask = fn(&mut [u8], &SourceFile, &str) -> Vec<Range<usize>>;

/// A language. Nodes are chosen by lists of selectors; see `selector.rs`.
pub struct Grammar {
    pub language: fn() -> tree_sitter::Language,
    pub roles: &'static [(Role, &'static str)],
    /// The plainest texts that can stand for a node, the likeliest first. The first row that fits counts.
    pub plainest: &'static [(&'static str, &'static [&'static str])],
    /// The letters for a new name, given the old one and whether it is a record's.
    pub letters: fn(&str, bool) -> &'static str,
    /// What stands before and after an expression to make a statement of it.
    pub discard: (&'static str, &'static str),
    pub indent: &'static str,
    /// Whether a line's end is a statement's.
    pub is_by_line: bool,
    /// Whether a variable or function can be used without a declaration.
    pub has_implicit_names: bool,
    /// How the comments start that are directives.
    pub directives: &'static [&'static str],
    pub mask: Mask,
    /// Whether it matters in which column of this file a token stands.
    pub has_columns: fn(&SourceFile, &str) -> bool,
}

impl Grammar {
    /// The defaults suit a language with braces.
    const fn new(language: fn() -> tree_sitter::Language) -> Self {
        Self {
            language,
            roles: &[],
            plainest: &[],
            letters: |_, is_record| if is_record { "ABCD" } else { "abcdefghpqrs" },
            discard: ("", ";"),
            indent: "    ",
            is_by_line: false,
            has_implicit_names: false,
            directives: &[],
            mask: |_, _, _| Vec::new(),
            has_columns: |_, _| false,
        }
    }

    pub fn of(language: Language) -> Option<&'static Self> {
        match language {
            Language::Fortran => Some(&fortran::FORTRAN),
            Language::Rust => Some(&rust::RUST),
            Language::Wgsl => Some(&wgsl::WGSL),
            _ => None,
        }
    }
}
