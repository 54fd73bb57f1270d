//! Syntax trees of items, by tree-sitter, flattened and addressed by token.
//!
//! Each item is parsed alone, so that an error stays inside it and an unchanged item is never
//! parsed again. One grammar serves all dialects: what it does not know is hidden or respelled.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use tree_sitter::{Language, Parser};

use super::dialect::{Dialect, is_cpp_keyword};
use super::outline::{old_style_parameters, skip_attribute};
use super::relatives::{self, Relative};
use crate::syntax::tokens::{Span, TokenKind, Tokens, span};

/// Nodes deeper than this are left out, which bounds every walk up or down the tree.
const DEEPEST: usize = 200;
const NONE: u32 = u32::MAX;

static GRAMMAR: LazyLock<Language> = LazyLock::new(|| tree_sitter_cpp::LANGUAGE.into());

#[derive(Clone, Copy)]
struct Entry {
    kind: &'static str,
    field: &'static str,
    start: u32,
    end: u32,
    parent: u32,
    /// How many entries it and its descendants take.
    size: u32,
}

/// The parser, and the trees of the items that it saw last time.
pub struct TreeCache {
    parser: Parser,
    known: FxHashMap<String, Arc<[Entry]>>,
}

impl Default for TreeCache {
    fn default() -> Self {
        let mut parser = Parser::new();
        parser.set_language(&GRAMMAR).expect("the grammar is built for this tree-sitter");
        Self { parser, known: FxHashMap::default() }
    }
}

#[derive(Default)]
pub struct Tree {
    entries: Vec<Entry>,
    /// The innermost node around each token.
    around: Vec<u32>,
}

impl Tree {
    /// `in_body` says whether a token stands in a function's body.
    pub fn parse(
        tokens: &Tokens<'_>,
        items: &[Span],
        in_body: &dyn Fn(usize) -> bool,
        dialect: Dialect,
        parses: &mut TreeCache,
    ) -> Self {
        let mut tree = Self { entries: Vec::new(), around: vec![NONE; tokens.all().end] };
        let mut earlier = std::mem::take(&mut parses.known);
        for &item in items {
            let shown = GrammarInput::new(tokens, item, in_body, dialect);
            let entries = earlier.remove(&shown.text).unwrap_or_else(|| shown.parse(&mut parses.parser));
            tree.graft(&entries, &shown, item, tokens);
            parses.known.insert(shown.text, entries);
        }
        tree
    }

    fn graft(&mut self, entries: &[Entry], shown: &GrammarInput, item: Span, tokens: &Tokens<'_>) {
        let base = self.entries.len() as u32;
        for entry in entries {
            let (mut start, end) = (shown.tokens[entry.start as usize], shown.tokens[entry.end as usize - 1] + 1);
            // Hidden attributes belong to the declaration that they stand before.
            let hidden = span(shown.tokens[..entry.start as usize].last().map_or(item.start, |token| token + 1), start);
            if takes_attributes(entry.kind) {
                start = tokens.top_level(hidden).find(|&token| tokens.at(token) != "#").unwrap_or(start);
            } else if !hidden.is_empty() && tokens.before(start) == "typename" && entry.end > entry.start + 2 {
                start -= 1;
            }
            let parent = entry.parent.saturating_add(base);
            self.around[start..end].fill(self.entries.len() as u32);
            self.entries.push(Entry { start: start as u32, end: end as u32, parent, ..*entry });
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.entries.len() as u32).map(|id| Node { tree: self, id })
    }

    pub fn of_kind(&self, kind: &'static str) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(move |node| node.kind() == kind)
    }

    /// The innermost node around a token.
    pub fn at(&self, token: usize) -> Option<Node<'_>> {
        self.node(*self.around.get(token)?)
    }

    /// The outermost node with exactly these tokens.
    pub fn spanning(&self, tokens: Span) -> Option<Node<'_>> {
        let within = self.at(tokens.start)?.and_ancestors().take_while(|node| node.span().end <= tokens.end);
        within.filter(|node| node.span() == tokens).last()
    }

    pub fn node(&self, id: u32) -> Option<Node<'_>> {
        ((id as usize) < self.entries.len()).then_some(Node { tree: self, id })
    }
}

fn takes_attributes(kind: &str) -> bool {
    ["declaration", "definition", "statement"].iter().any(|ending| kind.ends_with(ending))
        && kind != "compound_statement"
}

/// An item as the grammar gets to see it.
struct GrammarInput {
    text: String,
    tokens: Vec<usize>,
    offsets: Vec<usize>,
}

impl GrammarInput {
    fn new(tokens: &Tokens<'_>, item: Span, in_body: &dyn Fn(usize) -> bool, dialect: Dialect) -> Self {
        let mut shown = Self { text: String::new(), tokens: Vec::new(), offsets: Vec::new() };
        let mut at = item.start;
        while at < item.end {
            if let Some(after) = skip_hidden(tokens, at, dialect) {
                at = after;
                continue;
            }
            let is_shift = tokens.before(at) == ">" && tokens.is_attached(at) && tokens.group_before(at).is_none();
            if !is_shift {
                shown.text.push(' ');
            }
            shown.tokens.push(at);
            shown.offsets.push(shown.text.len());
            let of_ispc = (dialect.relative == Some(Relative::Ispc)).then(|| relatives::respell(tokens, at)).flatten();
            shown.text.push_str(of_ispc.unwrap_or_else(|| respell(tokens, at)));
            // Only an argument list can start like this.
            if dialect.cpp && may_construct(tokens, at) && in_body(at) {
                shown.text.push_str("0,");
            }
            at += 1;
        }
        shown
    }

    fn parse(&self, parser: &mut Parser) -> Arc<[Entry]> {
        let mut entries: Vec<Entry> = Vec::new();
        let Some(parsed) = parser.parse(&self.text, None) else {
            return entries.into();
        };
        let mut cursor = parsed.walk();
        // For each level of the cursor, the entry that its children hang from.
        let mut parents = vec![NONE];
        let mut more = cursor.goto_first_child();
        while more {
            let node = cursor.node();
            let [start, end] =
                [node.start_byte(), node.end_byte()].map(|byte| self.offsets.partition_point(|&o| o < byte));
            if node.is_named() && start < end {
                entries.push(Entry {
                    kind: GRAMMAR.node_kind_for_id(node.kind_id()).unwrap_or("ERROR"),
                    field: cursor.field_id().and_then(|id| GRAMMAR.field_name_for_id(id.get())).unwrap_or(""),
                    start: start as u32,
                    end: end as u32,
                    parent: parents[parents.len() - 1],
                    size: 1,
                });
                if parents.len() < DEEPEST && cursor.goto_first_child() {
                    parents.push(entries.len() as u32 - 1);
                    continue;
                }
            }
            while more && !cursor.goto_next_sibling() {
                match parents.pop().filter(|&done| done != NONE && cursor.goto_parent()) {
                    Some(done) => entries[done as usize].size = entries.len() as u32 - done,
                    None => more = false,
                }
            }
        }
        entries.into()
    }
}

/// The token after what the grammar must not see, if that starts at `at`.
fn skip_hidden(tokens: &Tokens<'_>, at: usize, dialect: Dialect) -> Option<usize> {
    match tokens.at(at) {
        "#" => Some(tokens.group(at)?.end),
        "_Pragma" => Some(tokens.group(at + 1)?.end),
        "typename" => (tokens.at(at + 1) == "::" || matches!(tokens.at(at + 2), "::" | "<")).then_some(at + 1),
        "<<" => launch_configuration(tokens, at).map(|launch| launch.end),
        word if word.contains("asm") && matches!(tokens.before(at), ";" | "{" | "}") => None,
        word if tokens.kind(at) == TokenKind::Specifier && dialect.is_extension_specifier(word) => Some(at + 1),
        _ => skip_attribute(tokens, at)
            .or_else(|| old_style_parameters(tokens, at).filter(|_| !dialect.cpp).map(|declarations| declarations.end)),
    }
}

/// `T x(a);` and `f(x) = 0;`, which the grammar would take for the declarations of a function and of `x`.
fn may_construct(tokens: &Tokens<'_>, open: usize) -> bool {
    tokens.group_of("(", open).is_some_and(|list| {
        let name = open.wrapping_sub(1);
        let follows_type = matches!(tokens.kind_before(name), TokenKind::Name | TokenKind::Type)
            || (tokens.before(name) == ">" && tokens.group_before(name).is_some());
        let starts_statement = matches!(tokens.before(name), ";" | "{" | "}");
        list.len() > 2
            && (tokens.at(list.end) == ";" && follows_type || tokens.at(list.end) == "=" && starts_statement)
            && tokens.is_name(name)
            && !matches!(tokens.kind(open + 1), TokenKind::Type | TokenKind::Specifier)
    })
}

/// The `<<<…>>>` that starts at `open`.
pub fn launch_configuration(tokens: &Tokens<'_>, open: usize) -> Option<Span> {
    (tokens.at(open) == "<<" && tokens.at(open + 1) == "<").then_some(())?;
    let rest = tokens.top_level(span(open + 2, tokens.all().end)).take_while(|&token| tokens.at(token) != ";");
    rest.map(|token| span(open, token + 3))
        .find(|launch| (launch.end - 3..launch.end).all(|token| tokens.at(token) == ">"))
}

fn respell<'a>(tokens: &'a Tokens<'_>, at: usize) -> &'a str {
    let word = tokens.at(at);
    match tokens.kind(at) {
        TokenKind::Name if is_cpp_keyword(word) => "name",
        TokenKind::Text => "\"\"",
        TokenKind::Number => "0",
        TokenKind::Type if word.starts_with('_') => "int",
        TokenKind::Keyword if word.contains("typeof") || word == "__decltype" => "decltype",
        // Blocks read as function pointers and lambdas.
        TokenKind::Punctuation
            if word == "^" && matches!(tokens.before(at), "(" | "=" | "," | "return" | "{" | ";") =>
        {
            if matches!(tokens.at(at + 1), "(" | "{") { "[]" } else { "*" }
        }
        _ => word,
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    pub id: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.id as usize]
    }

    pub fn kind(self) -> &'static str {
        self.entry().kind
    }

    /// Its role in its parent, or nothing.
    pub fn field(self) -> &'static str {
        self.entry().field
    }

    pub fn span(self) -> Span {
        span(self.entry().start as usize, self.entry().end as usize)
    }

    pub fn parent(self) -> Option<Self> {
        self.tree.node(self.entry().parent)
    }

    pub fn parent_kind(self) -> &'static str {
        self.parent().map_or("", Self::kind)
    }

    /// Itself, then outwards.
    pub fn and_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The nearest node strictly around it that is of one of these kinds.
    pub fn inside(self, kinds: &[&str]) -> Option<Self> {
        self.and_ancestors().skip(1).find(|node| kinds.contains(&node.kind()))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let (tree, end) = (self.tree, self.id + self.entry().size);
        let node = move |id: u32| (id < end).then_some(Self { tree, id });
        std::iter::successors(node(self.id + 1), move |child| node(child.id + child.entry().size))
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.id + 1..self.id + self.entry().size).map(move |id| Self { tree: self.tree, id })
    }

    pub fn child(self, field: &str) -> Option<Self> {
        self.children().find(|child| child.field() == field)
    }

    pub fn child_of_kind(self, kind: &str) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }
}
