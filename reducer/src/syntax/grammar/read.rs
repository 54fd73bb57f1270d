//! Turns tree-sitter's trees into tokens, and into nodes that have roles.

use std::ops::Range;

use bstr::ByteSlice;
use tree_sitter::{Parser, Tree};

use super::program::{Id, Node, Program};
use super::selector::{Selectors, Step};
use super::{Grammar, Role};
use crate::syntax::edit::trim;
use crate::syntax::is_space;
use crate::syntax::plain::{pair_brackets, scan_text};
use crate::syntax::sources::{SourceFile, Sources};
use crate::syntax::tokens::{FILE_END, TokenKind, span};

/// Many questions about a node take as long as it is deep.
const DEEPEST: usize = 300;

/// The text as the grammar sees it. Its offsets are those of the sources.
pub struct Masked {
    pub text: Vec<u8>,
    pub comments: Vec<Range<usize>>,
}

impl Masked {
    pub fn new(sources: &Sources, grammar: &Grammar) -> Self {
        let (mut text, mut comments) = (Vec::with_capacity(sources.text.len()), Vec::new());
        for chunk in sources.text.utf8_chunks() {
            text.extend(chunk.valid().bytes().chain(chunk.invalid().iter().map(|_| b'x')));
        }
        for file in &sources.files {
            let start = sources.start_of(file);
            text[file.range.start..start].fill(b' ');
            let blanked = (grammar.mask)(&mut text[start..file.range.end], file, &sources.command);
            comments.extend(blanked.into_iter().map(|comment| start + comment.start..start + comment.end));
        }
        Self { text, comments }
    }
}

/// Adds a file to `p`. `None` if it is too deep to work on.
pub fn read<'a>(p: &mut Program<'a>, text: &'a [u8], file: &SourceFile) -> Option<()> {
    let mut parser = Parser::new();
    parser.set_language(&(p.grammar.language)()).expect("the grammar suits the library");
    // With the newline after the file, since a grammar may need one.
    let tree = parser.parse(&text[file.range.start..=file.range.end], None)?;
    p.has_errors |= tree.root_node().has_error();
    let first = p.all().end;
    Reader { p, text, file: file.range.clone(), at: file.range.start }.walk(&tree)?;
    let tokens = span(first, p.all().end);
    p.tokens.push(file.range.end..file.range.end, FILE_END.as_bytes(), |_| TokenKind::End);
    p.leaves.push(p.leaves.last().copied().unwrap_or_default());
    pair_brackets(&mut p.tokens, tokens);
    Some(())
}

struct Reader<'p, 'a> {
    p: &'p mut Program<'a>,
    text: &'a [u8],
    file: Range<usize>,
    /// All before it has become tokens.
    at: usize,
}

impl Reader<'_, '_> {
    fn walk(&mut self, tree: &Tree) -> Option<()> {
        let (mut cursor, mut selectors) = (tree.walk(), Selectors::new(self.p.grammar));
        let (mut path, mut open) = (Vec::new(), Vec::<Id>::new());
        // Where the prefixes before the next node start, at each depth.
        let mut leads = vec![None; DEEPEST + 1];
        loop {
            let (node, parent, id) = (cursor.node(), open.last().copied(), self.p.nodes.len());
            let bytes = self.bytes(node);
            self.lex(bytes.start, parent.unwrap_or(id));
            path.push(Step {
                field: cursor.field_name().unwrap_or_default(),
                kind: node.kind(),
                is_named: node.is_named(),
            });
            let (mut roles, mut plainest) = selectors.select(&path);
            let start = self.p.all().end;
            if node.is_extra() && !node.is_error() {
                // A wildcard must not make a comment an element.
                let own = [Role::Comment, Role::Continuation].into_iter().find(|&role| roles.has(role));
                (roles, plainest) = (Default::default(), &[]);
                roles.add(own.unwrap_or(Role::Opaque));
            } else if node.is_error() {
                roles.add(Role::Opaque);
            }
            let lead = if node.is_named() && !node.is_extra() { leads[open.len()].take() } else { None };
            let lead = lead.unwrap_or(start);
            if roles.has(Role::Prefix) {
                leads[open.len()] = Some(lead);
            }
            let (kind, is_named) = (node.kind_id(), node.is_named());
            self.p.nodes.push(Node {
                kind,
                is_named,
                parent,
                end: id,
                span: span(start, start),
                lead,
                roles,
                plainest,
            });
            open.push(id);
            let is_whole = [Role::Atom, Role::Name, Role::Comment].into_iter().any(|role| roles.has(role));
            if (!is_whole || roles.has(Role::Opaque)) && cursor.goto_first_child() {
                *leads.get_mut(open.len())? = None;
                continue;
            }
            self.leaf(id, bytes);
            loop {
                let id = open.pop()?;
                path.pop();
                self.lex(if open.is_empty() { self.file.end } else { self.bytes(cursor.node()).end }, id);
                self.close(id);
                if cursor.goto_next_sibling() {
                    break;
                }
                if !cursor.goto_parent() {
                    return Some(());
                }
            }
        }
    }

    fn bytes(&self, node: tree_sitter::Node<'_>) -> Range<usize> {
        let place = |offset: usize| (self.file.start + offset).clamp(self.at, self.file.end);
        place(node.start_byte())..place(node.end_byte())
    }

    fn leaf(&mut self, id: Id, bytes: Range<usize>) {
        if self.text[bytes.clone()].iter().all(|&byte| is_space(byte)) {
            return;
        }
        let (bytes, roles) = (trim(self.text, bytes), &mut self.p.nodes[id].roles);
        let text = &self.text[bytes.clone()];
        if roles.has(Role::Comment) && self.p.grammar.directives.iter().any(|start| text.starts_with_str(start)) {
            roles.remove(Role::Comment);
            roles.add(Role::Directive);
            self.push(bytes.start..bytes.start + text.find_byteset(" \t").unwrap_or(text.len()), id);
        } else if roles.has(Role::Comment) || roles.has(Role::Continuation) {
            self.p.comments.extend(roles.has(Role::Comment).then(|| bytes.clone()));
            self.at = bytes.end;
        } else if !roles.has(Role::Opaque) {
            self.push(bytes, id);
        }
    }

    /// Makes tokens of what the tree has no leaves for.
    fn lex(&mut self, end: usize, id: Id) {
        while self.at < end {
            match &self.text[self.at..end] {
                rest if is_space(rest[0]) => self.at += 1,
                rest => self.push(self.at..self.at + scan_text(rest).0, id),
            }
        }
    }

    fn push(&mut self, bytes: Range<usize>, id: Id) {
        let spelled = &self.text[bytes.clone()];
        self.p.tokens.push(bytes.clone(), spelled, |_| scan_text(spelled).1.unwrap_or(TokenKind::Punctuation));
        self.p.leaves.push(id);
        self.at = bytes.end;
    }

    /// Settles what needs the node's tokens.
    fn close(&mut self, id: Id) {
        let p = &mut *self.p;
        (p.nodes[id].end, p.nodes[id].span.end) = (p.nodes.len(), p.all().end);
        let Node { is_named, parent, lead, span, mut roles, .. } = p.nodes[id];
        let is_item = is_named
            && !span.is_empty()
            && parent.is_some_and(|parent| p.is(parent, Role::Block))
            && !p.is_any(id, &[Role::Frame, Role::Prefix])
            && (!p.grammar.is_by_line || p.before(lead) == ";" || p.starts_line(lead));
        if is_item {
            roles.add(Role::Item);
        }
        if p.is_any(id, &[Role::Fixed, Role::Local, Role::Bound, Role::Global, Role::Root, Role::Repeat, Role::Member])
        {
            [Role::Expression, Role::Type].into_iter().for_each(|role| roles.remove(role));
        }
        p.nodes[id].roles = if span.is_empty() { Default::default() } else { roles };
    }
}
