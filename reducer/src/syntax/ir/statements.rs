//! Where operations, labels and regions start. An operation may print itself in any way, so this
//! goes by lines and by the few forms that all dialects share.

use super::Flavour::{Llvm, Mlir};
use super::lexer::SEPARATOR;
use super::module::Module;
use crate::syntax::plain::starts_line;
use crate::syntax::tokens::{Span, TokenKind, span};

/// Words that start a line in the middle of an operation.
#[rustfmt::skip]
const CONTINUATIONS: &[&str] = &[
    "to", "unwind", "catch", "cleanup", "filter", "else", "do", "step", "into", "case", "default", "ins", "outs",
    "iter_args", "blocks", "threads", "args", "init", "combiner", "atomic", "then", "at", "with", "from", "reduce",
];

impl Module<'_> {
    pub(super) fn starts_statement(&self, token: usize) -> bool {
        if self.at(token) == SEPARATOR || self.before(token) == SEPARATOR {
            return true;
        }
        if !starts_line(self, token) || matches!(self.before(token), "," | "=" | "->") {
            return false;
        }
        let (word, next) = (self.at(token), self.at(token + 1));
        match (self.flavour, self.kind(token)) {
            (Llvm, kind) => kind != TokenKind::Punctuation && (next == ":" || !CONTINUATIONS.contains(&word)),
            (Mlir, TokenKind::Name) if word.starts_with('%') => self.results_end(token).is_some(),
            (Mlir, TokenKind::Name) => word.starts_with('^') && self.label_at(token).is_some() || next == "=",
            (Mlir, TokenKind::Text) => next == "(",
            (Mlir, TokenKind::Keyword) => {
                word.contains('.')
                    || !(CONTINUATIONS.contains(&word)
                        || word == "attributes"
                        || matches!(next, "(" | "=" | "<") && !starts_line(self, token + 1)
                        || self.type_at(token).is_some())
            }
            (Mlir, _) => word == "{-#",
        }
    }

    /// The `=` after the results that start at `token`, as in `%a, %b:2 =`.
    pub(super) fn results_end(&self, token: usize) -> Option<usize> {
        let is_part =
            |at: usize| self.is_name(at) || self.kind(at) == TokenKind::Number || matches!(self.at(at), "," | ":");
        let end = (token + 1..).find(|&at| !is_part(at) || starts_line(self, at) && self.before(at) != ",")?;
        (self.is_name(token) && self.at(end) == "=").then_some(end)
    }

    /// The label of a block, with its arguments and its colon.
    pub(super) fn label_at(&self, token: usize) -> Option<Span> {
        let colon = self.group_of("(", token + 1).map_or(token + 1, |arguments| arguments.end);
        ((self.flavour == Llvm || self.at(token).starts_with('^')) && self.at(colon) == ":")
            .then(|| span(token, colon + 1))
    }

    /// The braces in an operation that hold operations.
    pub(super) fn find_regions(&self, op: Span) -> Vec<Span> {
        if self.flavour == Llvm {
            return self.group_before(op.end).filter(|_| self.at(op.start) == "define").into_iter().collect();
        }
        let groups = self.top_level(op).filter_map(|token| self.group(token));
        // The generic form puts its regions in parentheses.
        let candidates = groups.flat_map(|group| match self.at(group.start) {
            "(" => self.elements(group),
            _ => vec![group],
        });
        candidates
            .filter(|&braces| self.group_of("{", braces.start) == Some(braces) && self.is_region(braces))
            .collect()
    }

    fn is_region(&self, braces: Span) -> bool {
        let first = braces.start + 1;
        let is_attribute = matches!(self.at(first + 1), "=" | ",") || self.before(braces.start) == "attributes";
        match self.kind(first) {
            TokenKind::Name => self.at(first).starts_with(['%', '^']),
            TokenKind::Text => self.at(first + 1) == "(",
            TokenKind::Keyword => !is_attribute && (starts_line(self, first) || self.at(first) == "return"),
            _ => braces.len() == 2 && starts_line(self, first),
        }
    }
}
