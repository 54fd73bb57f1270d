//! Python files as tokens and trees.

use std::ops::{Deref, Range};

use bstr::ByteSlice;
use rustc_hash::FxHashMap;
use tree_sitter::{Node, Parser, Point, Tree};

use super::names::Names;
use crate::syntax::clues::Clues;
use crate::syntax::plain::gap_before;
use crate::syntax::sources::Sources;
use crate::syntax::tokens::{FILE_END, Span, TokenKind, Tokens, span};

/// Many questions about a node take as long as it is deep.
const DEEPEST: usize = 600;

/// One tree for each file, with offsets into the whole text. `None` if one is too deep to work on.
pub fn parse(sources: &Sources) -> Option<Vec<Tree>> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).expect("the grammar suits the library");
    let trees = sources.files.iter().map(|file| {
        let (start_byte, end_byte) = (sources.start_of(file), file.range.end);
        let end_point = Point::new(u32::MAX as usize, 0);
        let range = tree_sitter::Range { start_byte, end_byte, start_point: Point::default(), end_point };
        parser.set_included_ranges(&[range]).expect("one range is in order");
        parser.parse(&**sources.text, None).filter(is_shallow)
    });
    trees.collect()
}

fn is_shallow(tree: &Tree) -> bool {
    let mut pending = vec![(tree.root_node(), 0)];
    while let Some((node, depth)) = pending.pop_if(|(_, depth)| *depth < DEEPEST) {
        let is_large = |inner: &Node<'_>| depth + inner.descendant_count() >= DEEPEST;
        pending.extend(children(node).filter(is_large).map(|inner| (inner, depth + 1)));
    }
    pending.is_empty()
}

pub struct Program<'a> {
    pub sources: &'a Sources,
    tokens: Tokens<'a>,
    /// The named nodes of each kind, outer before inner, and each with its rank among all.
    by_kind: FxHashMap<&'a str, Vec<(usize, Node<'a>)>>,
    pub comments: Vec<Range<usize>>,
    pub names: Names,
    parents: FxHashMap<usize, Node<'a>>,
    /// By token.
    leaves: FxHashMap<usize, Node<'a>>,
    /// The first token of each line that the crash's traceback names.
    pub hot: Vec<usize>,
}

impl<'a> Deref for Program<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl<'a> Program<'a> {
    pub fn new(sources: &'a Sources, trees: &'a [Tree], clues: &Clues) -> Self {
        let (by_kind, comments, names, parents, leaves, hot) = Default::default();
        let mut p =
            Self { sources, tokens: Tokens::new(&sources.text), by_kind, comments, names, parents, leaves, hot };
        for (tree, file) in trees.iter().zip(&sources.files) {
            p.read(tree.root_node());
            p.tokens.push(file.range.end..file.range.end, FILE_END.as_bytes(), |_| TokenKind::End);
        }
        let own = clues.places.iter().filter(|place| sources.files.iter().any(|file| file.range.contains(place)));
        p.hot = own.map(|&place| p.token_at(place)).collect();
        p.names = Names::resolve(&p);
        p
    }

    fn read(&mut self, root: Node<'a>) {
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            let is_plain_string = node.kind() == "string" && children(node).all(|part| part.kind() != "interpolation");
            match node.kind() {
                "comment" => self.comments.push(node.byte_range()),
                "line_continuation" => {}
                _ if node != root && node.byte_range().is_empty() && node.child_count() == 0 => {}
                kind if node != root && (node.child_count() == 0 || is_plain_string || kind == "string_content") => {
                    self.push_leaf(node);
                }
                _ => {
                    self.index(node);
                    let inner: Vec<_> = node.children(&mut node.walk()).collect();
                    self.parents.extend(inner.iter().map(|child| (child.id(), node)));
                    pending.extend(inner.into_iter().rev());
                }
            }
        }
    }

    fn index(&mut self, node: Node<'a>) {
        if node.is_named() {
            self.by_kind.entry(node.kind()).or_default().push((self.parents.len() + self.leaves.len(), node));
        }
    }

    fn push_leaf(&mut self, node: Node<'a>) {
        let kind = match node.kind() {
            "identifier" => TokenKind::Name,
            "integer" | "float" => TokenKind::Number,
            "string" | "string_content" => TokenKind::Text,
            _ => TokenKind::Punctuation,
        };
        self.index(node);
        self.leaves.insert(self.all().end, node);
        self.tokens.push(node.byte_range(), &self.sources.text[node.byte_range()], |_| kind);
    }

    pub fn span(&self, node: Node<'_>) -> Span {
        let (start, mut end) = (self.token_at(node.start_byte()), self.token_at(node.end_byte()));
        while end > start && self.at(end - 1) == FILE_END {
            end -= 1;
        }
        span(start, end)
    }

    pub fn start(&self, node: Node<'_>) -> usize {
        self.token_at(node.start_byte())
    }

    pub fn code(&self, node: Node<'_>) -> String {
        self.text(self.span(node)).into_owned()
    }

    pub fn size(&self, node: Node<'_>) -> usize {
        self.weight(self.span(node))
    }

    pub fn leaf(&self, token: usize) -> Node<'a> {
        self.leaves[&token]
    }

    pub fn parent(&self, node: Node<'_>) -> Option<Node<'a>> {
        self.parents.get(&node.id()).copied()
    }

    pub fn parent_kind(&self, node: Node<'_>) -> &'a str {
        self.parent(node).map_or("", |parent| parent.kind())
    }

    /// The parent, if it is a `kind` and has `node` as its `field`.
    pub fn holder(&self, node: Node<'_>, kind: &str, field: &str) -> Option<Node<'a>> {
        self.parent(node).filter(|parent| parent.kind() == kind && parent.child_by_field_name(field) == Some(node))
    }

    /// From the parent outwards.
    pub fn ancestors(&self, node: Node<'_>) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.parent(node), |&inner| self.parent(inner))
    }

    /// The innermost of these kinds around `node`.
    pub fn around(&self, node: Node<'_>, kinds: &[&str]) -> Option<Node<'a>> {
        self.ancestors(node).find(|outer| kinds.contains(&outer.kind()))
    }

    pub fn of_kind(&self, kinds: &[&str]) -> impl Iterator<Item = Node<'a>> {
        self.starting_in(0..usize::MAX, kinds)
    }

    /// Those within `outer`, which may be one of them.
    pub fn inside(&self, outer: Node<'_>, kinds: &[&str]) -> impl Iterator<Item = Node<'a>> {
        let end = outer.end_byte();
        self.starting_in(outer.byte_range(), kinds).filter(move |node| node.end_byte() <= end)
    }

    fn starting_in(&self, bytes: Range<usize>, kinds: &[&str]) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let mut found = Vec::new();
        for nodes in kinds.iter().filter_map(|kind| self.by_kind.get(kind)) {
            let before = |offset: usize| nodes.partition_point(|(_, node)| node.start_byte() < offset);
            found.extend_from_slice(&nodes[before(bytes.start)..before(bytes.end)]);
        }
        found.sort_by_key(|&(rank, _)| rank);
        found.into_iter().map(|(_, node)| node)
    }

    pub fn blocks(&self) -> impl Iterator<Item = Node<'a>> {
        self.of_kind(&["module", "block"])
    }

    pub fn statements(&self) -> impl Iterator<Item = Node<'a>> {
        self.blocks().flat_map(children)
    }

    pub fn statement_around(&self, node: Node<'a>) -> Option<Node<'a>> {
        [node].into_iter().chain(self.ancestors(node)).find(|&one| matches!(self.parent_kind(one), "module" | "block"))
    }

    /// With the separator after it.
    pub fn with_separator(&self, node: Node<'_>, separator: &str) -> Span {
        let tokens = self.span(node);
        span(tokens.start, tokens.end + usize::from(self.at(tokens.end) == separator))
    }

    pub fn is_hot(&self, tokens: Span) -> bool {
        self.hot.iter().any(|&token| tokens.has(token))
    }

    /// The space before `token`, if it is the first on its line.
    pub fn indentation(&self, token: usize) -> Option<Range<usize>> {
        let gap = self.gap(token);
        let line = self.source()[gap.clone()].rfind_byte(b'\n').map(|newline| gap.start + newline + 1);
        line.or((self.before(token) == FILE_END).then_some(gap.end)).map(|start| start..gap.end)
    }

    pub fn indent_of(&self, node: Node<'_>) -> Option<String> {
        self.indentation(self.start(node)).map(|space| self.source()[space].to_str_lossy().into())
    }

    /// The space and comments before `token`.
    pub fn gap(&self, token: usize) -> Range<usize> {
        let end = self.bytes(Span::at(token)).start;
        let file = self.sources.files.partition_point(|file| file.range.start <= end);
        gap_before(self, token, self.sources.files[file - 1].range.start)
    }

    /// What a plain string holds, escapes and all.
    pub fn string_value(&self, node: Node<'_>) -> Option<String> {
        let content = children(node).find(|part| part.kind() == "string_content").filter(|_| node.kind() == "string");
        content.map(|content| self.source()[content.byte_range()].to_str_lossy().into())
    }
}

/// The named ones, without comments.
pub fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let all: Vec<_> = node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect();
    all.into_iter()
}

pub fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.child_by_field_name(name)
}

/// A statement without what wraps it: the expression or assignment, or the definition under its decorators.
pub fn core(statement: Node<'_>) -> Node<'_> {
    match statement.kind() {
        "expression_statement" if statement.named_child_count() == 1 => children(statement).next(),
        "decorated_definition" => field(statement, "definition"),
        _ => None,
    }
    .unwrap_or(statement)
}
