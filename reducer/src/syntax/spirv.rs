//! SPIR-V assembly: instructions, each `%result = OpName operands`, tied together by their ids.

use std::ops::Deref;

use bstr::ByteSlice;

use super::graph::{Graph, Pins, Unit};
use super::index::Index;
use super::is_space;
use super::plain::{lex, string_length};
use super::sources::Sources;
use super::tokens::{Span, TokenKind, Tokens, span};

/// These say something about their first operand, and go with it.
#[rustfmt::skip]
const ANNOTATIONS: &[&str] = &[
    "OpName", "OpMemberName", "OpDecorate", "OpDecorateId", "OpDecorateString", "OpMemberDecorate",
    "OpMemberDecorateString", "OpTypeForwardPointer", "OpExecutionMode", "OpExecutionModeId",
];

#[derive(Clone, Copy)]
pub struct Instruction {
    pub span: Span,
    /// The token that says `Op…`.
    pub op: usize,
}

impl Instruction {
    pub fn result(self) -> Option<usize> {
        (self.op > self.span.start).then_some(self.span.start)
    }

    pub fn operands(self) -> Span {
        span(self.op + 1, self.span.end)
    }
}

pub struct Module<'a> {
    pub sources: &'a Sources,
    tokens: Tokens<'a>,
    pub instructions: Vec<Instruction>,
    /// By spelling: the instructions that define it, and the tokens that need it.
    definitions: Index,
    uses: Index,
}

impl<'a> Deref for Module<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

fn scan(rest: &[u8]) -> (usize, Option<TokenKind>) {
    let word = || rest.iter().take_while(|&&byte| !is_space(byte) && byte != b';').count();
    match rest {
        [b';', ..] => (rest.find_byteset(b"\r\n").unwrap_or(rest.len()), None),
        [b'"', ..] => (string_length(rest), Some(TokenKind::Text)),
        [b'%', ..] => (word(), Some(TokenKind::Name)),
        [b'O', b'p', b'A'..=b'Z', ..] => (word(), Some(TokenKind::Keyword)),
        [b'0'..=b'9', ..] => (word(), Some(TokenKind::Number)),
        _ => (word(), Some(TokenKind::Specifier)),
    }
}

impl<'a> Module<'a> {
    pub fn parse(sources: &'a Sources) -> Self {
        let (tokens, files) = lex(sources, scan);
        let mut instructions: Vec<Instruction> = Vec::new();
        for file in files {
            let first = instructions.len();
            for op in file.iter().filter(|&token| tokens.kind(token) == TokenKind::Keyword) {
                let start = if tokens.before(op) == "=" && tokens.follows_name(op - 1) { op - 2 } else { op };
                instructions[first..].last_mut().into_iter().for_each(|last| last.span.end = start);
                instructions.push(Instruction { span: span(start, file.end), op });
            }
        }
        let mut m = Self { sources, tokens, instructions, definitions: Index::default(), uses: Index::default() };
        let results = (0..).zip(&m.instructions).filter_map(|(at, one)| Some((m.word(one.result()?), at)));
        let definitions = Index::new(m.word_count(), results);
        let needs = Vec::from_iter(m.instructions.iter().flat_map(|&one| m.needs(one)));
        let uses = Index::new(m.word_count(), needs.iter().map(|&token| (m.word(token), token as u32)));
        (m.definitions, m.uses) = (definitions, uses);
        m
    }

    /// The ids that cannot go while the instruction stays.
    fn needs(&self, one: Instruction) -> impl Iterator<Item = usize> {
        let Span { start, end } = one.operands();
        let needed = match self.at(one.op) {
            "OpEntryPoint" => span(start, end.min(start + 2)),
            op if ANNOTATIONS.contains(&op) => span(start + 1, end),
            _ => span(start, end),
        };
        needed.iter().filter(|&token| self.is_name(token))
    }

    pub fn all_of(&self, ops: &[&str]) -> impl Iterator<Item = (usize, Instruction)> {
        self.instructions.iter().copied().enumerate().filter(move |(_, one)| ops.contains(&self.at(one.op)))
    }

    pub fn definition(&self, id: usize) -> Option<Instruction> {
        self.is_name(id).then(|| self.definitions.get(self.word(id)).next()).flatten().map(|at| self.instructions[at])
    }

    pub fn uses(&self, id: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.uses.get(self.word(id))
    }

    /// The position of the instruction that holds `token`.
    pub fn around(&self, token: usize) -> usize {
        self.instructions.partition_point(|one| one.span.start <= token).saturating_sub(1)
    }

    /// The token that names the type of its result.
    pub fn type_of(&self, one: Instruction) -> Option<usize> {
        let is_type = |id: Instruction| self.at(id.op).starts_with("OpType");
        let first = one.result().map(|_| one.op + 1).filter(|_| !is_type(one) && !one.operands().is_empty())?;
        self.definition(first).is_some_and(is_type).then_some(first)
    }

    /// From the instruction at `first` up to the next of `ends`, which is left out.
    pub fn until(&self, first: usize, ends: &[&str]) -> &[Instruction] {
        let rest = &self.instructions[first..];
        &rest[..1 + rest[1..].iter().take_while(|one| !ends.contains(&self.at(one.op))).count()]
    }

    pub fn is_annotation(&self, one: Instruction) -> bool {
        ANNOTATIONS.contains(&self.at(one.op)) && !one.operands().is_empty()
    }

    pub fn graph(&self, pins: &Pins) -> Graph {
        let unit = |tokens: Span, id: usize| Unit {
            bytes: self.bytes(tokens),
            weight: self.weight(tokens),
            label: self.at(id).trim_start_matches('%').into(),
            names: vec![self.word(id)],
            ..Unit::default()
        };
        let mut units = Vec::new();
        for (at, &one) in self.instructions.iter().enumerate() {
            let through = |ends: &[&str]| span(one.span.start, self.until(at, ends).last().unwrap_or(&one).span.end);
            match (self.at(one.op), one.result()) {
                ("OpEntryPoint", _) => units.extend(one.operands().iter().skip(3).map(|id| unit(Span::at(id), id))),
                ("OpFunction", Some(id)) => {
                    let body = through(&["OpFunctionEnd", "OpFunction"]);
                    units
                        .push(unit(span(body.start, body.end + usize::from(self.at(body.end) == "OpFunctionEnd")), id));
                }
                ("OpLabel", Some(id)) if !self.starts_body(at) => {
                    units.push(unit(through(&["OpLabel", "OpFunctionEnd", "OpFunction"]), id));
                }
                (op, Some(id)) if !has_effect(op) => units.push(unit(one.span, id)),
                _ if self.is_annotation(one) => units.push(unit(one.span, one.op + 1)),
                _ => {}
            }
        }
        let mentions = self.instructions.iter().flat_map(|&one| {
            // A result that stays keeps its annotations.
            one.result().filter(|_| has_effect(self.at(one.op))).into_iter().chain(self.needs(one))
        });
        let mentions = mentions.map(|id| (self.bytes(Span::at(id)).start, self.word(id)));
        Graph::new(units, mentions, self.word_count(), |word| self.spelling(word).trim_start_matches('%'), pins)
    }

    fn starts_body(&self, label: usize) -> bool {
        self.instructions[..label]
            .last()
            .is_some_and(|before| matches!(self.at(before.op), "OpFunction" | "OpFunctionParameter"))
    }
}

/// Whether an instruction with a result has a purpose even if nothing uses that.
fn has_effect(op: &str) -> bool {
    matches!(op, "OpFunctionCall" | "OpFunctionParameter" | "OpLabel") || op.starts_with("OpAtomic")
}
