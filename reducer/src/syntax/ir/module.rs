//! The operations, blocks and regions of some files. Each is known by its position in a list.

use std::ops::Deref;

use super::Flavour::{self, Llvm, Mlir};
use super::lexer::SEPARATOR;
use crate::syntax::clues::Clues;
use crate::syntax::index::Index;
use crate::syntax::plain::{cut, lex};
use crate::syntax::sources::Sources;
use crate::syntax::tokens::{Span, TokenKind, Tokens, span};

/// Regions deeper than this are left as tokens, so that no input overflows the stack.
const DEEPEST: usize = 200;

#[rustfmt::skip]
const LLVM_TERMINATORS: &[&str] = &[
    "ret", "br", "switch", "indirectbr", "invoke", "callbr", "resume", "catchswitch", "catchret", "cleanupret",
    "unreachable",
];
const MLIR_TERMINATOR_ENDINGS: &[&str] =
    &["return", "Return", "ReturnValue", "yield", "terminator", "condition", "br", "switch", "unreachable", "_end"];

pub struct Module<'a> {
    tokens: Tokens<'a>,
    pub sources: &'a Sources,
    pub flavour: Flavour,
    pub files: Vec<Span>,
    /// In order of position, outer before inner.
    pub ops: Vec<Op>,
    pub regions: Vec<Region>,
    /// In order of position.
    pub defs: Vec<Def>,
    /// For each token, what it defines or uses.
    pub(super) bindings: Vec<Option<u32>>,
    /// The defining tokens of each spelling.
    pub(super) defs_by_word: Index,
    /// The tokens that the crash points at.
    hot: Vec<usize>,
}

/// An operation, an instruction, a function, or any other line at the top level.
pub struct Op {
    pub span: Span,
    /// The token of its name, after its results.
    pub name: usize,
    pub parent: usize,
    pub regions: Vec<usize>,
}

/// A region in braces, or a section of a file, which has no owner.
pub struct Region {
    pub span: Span,
    pub owner: Option<usize>,
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub span: Span,
    /// Empty for an entry block that has none.
    pub label: Span,
    pub ops: Vec<usize>,
}

pub struct Def {
    pub token: usize,
    pub kind: DefKind,
    pub uses: Vec<usize>,
}

impl Def {
    pub fn mentions(&self) -> impl Iterator<Item = Span> {
        self.uses.iter().copied().map(Span::at)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefKind {
    Result,
    Argument,
    Label,
    /// A function or a global.
    Symbol,
    /// A named type, attribute, location or metadata node.
    Alias,
}

impl<'a> Deref for Module<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl<'a> Module<'a> {
    pub fn parse(sources: &'a Sources, flavour: Flavour, clues: &Clues) -> Self {
        let (tokens, files) = lex(sources, flavour.scanner());
        let (bindings, sections): (_, Vec<_>) =
            (vec![None; tokens.all().len()], files.iter().flat_map(|&file| tokens.split(file, SEPARATOR)).collect());
        let (ops, regions, defs, defs_by_word, hot) = Default::default();
        let mut module = Self { tokens, sources, flavour, files, ops, regions, defs, bindings, defs_by_word, hot };
        for section in sections {
            module.read_region(section, None, 0);
        }
        module.bind_names();
        let named = module.defs.iter().filter(|def| {
            def.kind == DefKind::Symbol && clues.symbols.iter().any(|name| name == module.bare_name(def.token))
        });
        module.hot = named.map(|def| def.token).collect();
        module
    }

    fn read_region(&mut self, tokens: Span, owner: Option<usize>, depth: usize) -> usize {
        let region = self.regions.len();
        self.regions.push(Region { span: tokens, owner, blocks: Vec::new() });
        let inside = if owner.is_some() { tokens.inside() } else { tokens };
        let mut blocks: Vec<Block> = Vec::new();
        for line in cut(self, inside, |token| self.starts_statement(token)) {
            let label = self.label_at(line.start).filter(|&label| line.contains(label));
            if label.is_some() || blocks.is_empty() {
                blocks.push(Block {
                    span: line,
                    label: label.unwrap_or(span(line.start, line.start)),
                    ops: Vec::new(),
                });
            }
            let block = blocks.last_mut().expect("one was just pushed");
            block.span.end = line.end;
            let op = span(label.map_or(line.start, |label| label.end), line.end);
            block.ops.extend((!op.is_empty()).then(|| self.read_op(op, region, depth)));
        }
        self.regions[region].blocks = blocks;
        region
    }

    fn read_op(&mut self, tokens: Span, parent: usize, depth: usize) -> usize {
        let op = self.ops.len();
        let mut name = self.results_end(tokens.start).map_or(tokens.start, |equals| equals + 1);
        name += usize::from(matches!(self.at(name), "tail" | "musttail" | "notail"));
        self.ops.push(Op { span: tokens, name: name.min(tokens.last()), parent, regions: Vec::new() });
        for braces in self.find_regions(tokens).into_iter().filter(|_| depth < DEEPEST) {
            let region = self.read_region(braces, Some(op), depth + 1);
            self.ops[op].regions.push(region);
        }
        op
    }

    pub fn is_hot(&self, tokens: Span) -> bool {
        self.hot.iter().any(|&token| tokens.has(token))
    }

    /// Without the quotes of the generic form.
    pub fn name_of(&self, op: &Op) -> &str {
        self.at(op.name).trim_matches('"')
    }

    pub fn ops_in<'m>(&'m self, region: &'m Region) -> impl DoubleEndedIterator<Item = &'m Op> {
        region.blocks.iter().flat_map(|block| &block.ops).map(|&op| &self.ops[op])
    }

    pub fn owner(&self, op: &Op) -> Option<&Op> {
        Some(&self.ops[self.regions[op.parent].owner?])
    }

    pub fn and_owners<'m>(&'m self, op: &'m Op) -> impl Iterator<Item = &'m Op> {
        std::iter::successors(Some(op), |op| self.owner(op))
    }

    /// The innermost operation around a token.
    pub fn op_at(&self, token: usize) -> Option<&Op> {
        let latest = self.ops[..self.ops.partition_point(|op| op.span.start <= token)].last()?;
        self.and_owners(latest).find(|op| op.span.has(token))
    }

    /// What comes before its first region.
    pub fn header(&self, op: &Op) -> Span {
        span(op.span.start, op.regions.first().map_or(op.span.end, |&region| self.regions[region].span.start))
    }

    pub fn body(&self, op: &Op) -> Option<&Region> {
        op.regions.first().map(|&region| &self.regions[region])
    }

    /// Whether it holds functions and globals.
    pub fn is_module(&self, region: &Region) -> bool {
        region.owner.is_none_or(|owner| self.name_of(&self.ops[owner]).ends_with("module"))
    }

    pub fn is_terminator(&self, op: &Op) -> bool {
        let name = self.name_of(op);
        match self.flavour {
            Llvm => LLVM_TERMINATORS.contains(&name),
            Mlir => MLIR_TERMINATOR_ENDINGS.iter().any(|ending| name.ends_with(ending)),
        }
    }

    pub fn terminator(&self, block: &Block) -> Option<&Op> {
        block.ops.last().map(|&op| &self.ops[op]).filter(|op| self.is_terminator(op))
    }

    /// What follows an operation's name, up to its location or its metadata.
    pub fn operands(&self, op: &Op) -> Span {
        let is_end = |&token: &usize| match self.flavour {
            Llvm => self.at(token) == "," && self.at(token + 1).starts_with('!'),
            Mlir => self.at(token) == "loc",
        };
        span(op.name + 1, self.top_level(op.span).find(is_end).unwrap_or(op.span.end))
    }

    /// The token of the symbol that it defines.
    pub fn symbol(&self, op: &Op) -> Option<usize> {
        if self.kind(op.name) == TokenKind::Text && op.name == op.span.start {
            // The generic form has it among the properties, or among the attributes after the regions.
            let last_region = op.regions.last().map_or(op.span.end, |&region| self.regions[region].span.end);
            let mut own = self.header(op).iter().chain(last_region..op.span.end);
            return own.find(|&token| self.at(token) == "sym_name").map(|name| name + 2);
        }
        let first = self.top_level(self.header(op)).find(|&token| self.at(token).starts_with('@'))?;
        let name = self.name_of(op);
        let defines = match self.flavour {
            Llvm => first == op.span.start || matches!(name, "define" | "declare"),
            Mlir => {
                let is_definer = name == "func" || name.ends_with(".func") || name.ends_with(".global");
                let is_plain = (op.name..first).all(|token| self.kind(token) != TokenKind::Name);
                op.name == op.span.start && is_plain && (is_definer || !op.regions.is_empty())
            }
        };
        defines.then_some(first)
    }

    /// The parentheses of a function's parameters.
    pub fn parameters(&self, op: &Op) -> Option<Span> {
        self.group_of("(", self.symbol(op)? + 1)
    }

    pub fn functions(&self) -> impl Iterator<Item = (&Op, Span)> {
        let items = self.regions.iter().filter(|region| self.is_module(region)).flat_map(|region| self.ops_in(region));
        items.filter_map(|op| Some((op, self.parameters(op)?)))
    }

    pub fn function_around(&self, token: usize) -> Option<&Op> {
        self.and_owners(self.op_at(token)?).find(|op| !op.regions.is_empty() && self.parameters(op).is_some())
    }

    /// Where the symbol that it defines is used.
    pub fn users(&self, op: &Op) -> &[usize] {
        self.symbol(op).and_then(|symbol| self.def(symbol)).map_or(&[], |def| &def.uses)
    }
}
