//! The files of one language as tokens, and as nodes with roles.

use std::ops::{Deref, Range};

use super::names::Names;
pub use super::read::Masked;
use super::read::read;
use super::selector::Roles;
use super::{Grammar, Role};
use crate::syntax::clues::Clues;
use crate::syntax::plain::gap_before;
use crate::syntax::sources::{SourceFile, Sources};
use crate::syntax::tokens::{FILE_END, Span, Tokens, span};

/// A node, by its number. Those inside it follow it.
pub type Id = usize;

#[derive(Clone, Copy)]
pub struct Node {
    pub kind: u16,
    pub is_named: bool,
    pub parent: Option<Id>,
    /// The first node after it that is not inside it.
    pub end: Id,
    pub(super) span: Span,
    /// The first token of its prefixes, or its own.
    pub(super) lead: usize,
    pub(super) roles: Roles,
    /// See `Grammar::plainest`.
    pub plainest: &'static [&'static str],
}

pub struct Program<'a> {
    pub sources: &'a Sources,
    pub grammar: &'static Grammar,
    /// They are spelled as in the masked text.
    pub(super) tokens: Tokens<'a>,
    masked: &'a [u8],
    pub nodes: Vec<Node>,
    /// The innermost node around each token.
    pub(super) leaves: Vec<Id>,
    pub comments: Vec<Range<usize>>,
    pub(super) names: Names,
    /// The tokens that the crash points at, in order.
    pub hot: Vec<usize>,
    /// Whether the grammar rejects anything.
    pub has_errors: bool,
}

impl<'a> Deref for Program<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl<'a> Program<'a> {
    /// `None` if a file is too deep to work on.
    pub fn new(sources: &'a Sources, masked: &'a Masked, grammar: &'static Grammar, clues: &Clues) -> Option<Self> {
        let (nodes, leaves, names, hot, has_errors) = Default::default();
        let (tokens, comments, masked) = (Tokens::new(&sources.text), masked.comments.clone(), &masked.text[..]);
        let mut p = Self { sources, grammar, tokens, masked, nodes, leaves, comments, names, hot, has_errors };
        for file in &sources.files {
            read(&mut p, masked, file)?;
        }
        let own = clues.places.iter().filter(|place| sources.files.iter().any(|file| file.range.contains(place)));
        p.hot = own.map(|&place| p.token_at(place)).collect();
        p.names = Names::resolve(&p);
        Some(p)
    }

    pub fn is(&self, node: Id, role: Role) -> bool {
        #[cfg(test)]
        crate::syntax::work::look();
        self.nodes[node].roles.has(role)
    }

    pub fn is_any(&self, node: Id, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.is(node, role))
    }

    /// Outer before inner.
    pub fn with(&self, role: Role) -> impl Iterator<Item = Id> {
        (0..self.nodes.len()).filter(move |&node| self.is(node, role))
    }

    pub fn span(&self, node: Id) -> Span {
        self.nodes[node].span
    }

    /// With its prefixes.
    pub fn whole(&self, node: Id) -> Span {
        span(self.nodes[node].lead, self.nodes[node].span.end)
    }

    /// With its prefixes, and if it is an element, with the comma after it.
    pub fn with_comma(&self, node: Id) -> Span {
        let Span { start, end } = self.whole(node);
        span(start, end + usize::from(self.is(node, Role::Element) && self.at(end) == ","))
    }

    /// From the first of some siblings to the last.
    pub fn run(&self, nodes: &[Id]) -> Option<Span> {
        Some(span(self.whole(*nodes.first()?).start, self.with_comma(*nodes.last()?).end))
    }

    pub fn leaf(&self, token: usize) -> Id {
        self.leaves[token]
    }

    pub fn children(&self, node: Id) -> impl Iterator<Item = Id> {
        let inside = move |child: Id| (child < self.nodes[node].end).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(self.nodes[child].end))
    }

    pub fn children_with(&self, node: Id, role: Role) -> Vec<Id> {
        self.children(node).filter(|&child| self.is(child, role)).collect()
    }

    /// The outermost nodes in `node` that have `role`, without looking into those for which `is_closed` holds.
    pub fn nearest(&self, node: Id, role: Role, is_closed: impl Fn(Id) -> bool) -> Vec<Id> {
        let (mut found, mut next) = (Vec::new(), node + 1);
        while next < self.nodes[node].end {
            let fits = self.is(next, role);
            found.extend(fits.then_some(next));
            next = if fits || is_closed(next) { self.nodes[next].end } else { next + 1 };
        }
        found
    }

    /// The node itself, then those around it.
    pub fn outwards(&self, node: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(node), |&inner| self.nodes[inner].parent)
    }

    /// The innermost node with one of these roles that is `node` or around it.
    pub fn around(&self, node: Id, roles: &[Role]) -> Option<Id> {
        self.outwards(node).find(|&outer| self.is_any(outer, roles))
    }

    /// Each node that has elements, with them.
    pub fn lists(&self) -> impl Iterator<Item = (Id, Vec<Id>)> {
        let all = (0..self.nodes.len()).map(|node| (node, self.children_with(node, Role::Element)));
        all.filter(|(_, elements)| !elements.is_empty())
    }

    pub fn is_hot(&self, tokens: Span) -> bool {
        self.hot.get(self.hot.partition_point(|&token| token < tokens.start)).is_some_and(|&token| tokens.has(token))
    }

    pub fn file_of(&self, token: usize) -> &SourceFile {
        let start = self.bytes(Span::at(token)).start;
        &self.sources.files[self.sources.files.partition_point(|file| file.range.start <= start) - 1]
    }

    pub fn has_columns(&self, token: usize) -> bool {
        (self.grammar.has_columns)(self.file_of(token), &self.sources.command)
    }

    /// The space, comments and marks of continuation before `token`.
    pub fn gap(&self, token: usize) -> Range<usize> {
        gap_before(self, token, self.file_of(token).range.start)
    }

    /// Whether it starts a line that does not continue the one before.
    pub fn starts_line(&self, token: usize) -> bool {
        let gap = &self.masked[self.gap(token)];
        self.before(token) == FILE_END || (gap.contains(&b'\n') && !gap.trim_ascii_start().starts_with(b"&"))
    }
}
