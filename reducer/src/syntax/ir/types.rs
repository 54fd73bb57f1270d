//! The types of values, as far as the text tells. A wrong guess costs one run.

use std::borrow::Cow;

use super::Flavour::{Llvm, Mlir};
use super::module::{Def, DefKind, Module, Op};
use crate::syntax::tokens::{Span, TokenKind, span};

#[rustfmt::skip]
const TYPE_WORDS: &[&str] = &[
    "void", "ptr", "half", "bfloat", "float", "double", "fp128", "x86_fp80", "ppc_fp128", "x86_mmx", "x86_amx",
    "token", "index", "tensor", "memref", "vector", "complex", "tuple",
];

/// Whether a word is like `i32`, `ui8`, `f16` or `f8E5M2`.
fn is_sized_scalar(word: &str) -> bool {
    let widths = ["i", "si", "ui", "f", "bf", "tf"].iter().filter_map(|prefix| word.strip_prefix(prefix));
    widths.into_iter().any(|width| width.starts_with(|c: char| c.is_ascii_digit()))
}

impl<'a> Module<'a> {
    /// The type that starts at a token.
    pub fn type_at(&self, token: usize) -> Option<Span> {
        self.nested_type_at(token, 0)
    }

    fn nested_type_at(&self, token: usize, depth: usize) -> Option<Span> {
        const DEEPEST: usize = 16;
        let first_field = || (depth < DEEPEST).then(|| self.nested_type_at(token + 1, depth + 1)).flatten();
        let word = self.at(token);
        let is_word = self.kind(token) == TokenKind::Keyword && (TYPE_WORDS.contains(&word) || is_sized_scalar(word));
        if self.flavour == Mlir {
            let end = self.group_of("<", token + 1).map_or(token + 1, |group| group.end);
            return (is_word || word.starts_with('!')).then(|| span(token, end));
        }
        let is_type = match word {
            "[" | "<" if self.at(token + 2) == "x" => true,
            "<" => self.at(token + 1) == "{" && first_field().is_some(),
            "{" => first_field().is_none_or(|first| matches!(self.at(first.end), "," | "}")),
            _ => is_word || word.starts_with('%') && self.def(token).is_some_and(|def| def.kind == DefKind::Alias),
        };
        let mut end = is_type.then(|| self.skip(token))?;
        loop {
            end = match self.at(end) {
                "*" => end + 1,
                "addrspace" => self.skip(end + 1),
                "(" if self.at(self.skip(end)) == "*" => self.skip(end),
                _ => return Some(span(token, end)),
            };
        }
    }

    pub fn first_type(&self, within: Span) -> Option<Span> {
        self.top_level(within).find_map(|token| self.type_at(token))
    }

    pub fn type_of(&self, value: &Def) -> Option<Cow<'a, str>> {
        match (self.flavour, value.kind) {
            (Llvm, DefKind::Argument) => self.written_type(value.token),
            (Llvm, _) => value.uses.iter().find_map(|&token| self.written_type(token)),
            (Mlir, DefKind::Argument) => self.argument_type(value.token),
            (Mlir, _) => self.result_type(self.op_at(value.token)?, value),
        }
    }

    /// LLVM writes a type before each operand, or before the first of several that are alike.
    fn written_type(&self, operand: usize) -> Option<Cow<'a, str>> {
        if self.at(operand + 1) == "(" {
            return Some("ptr".into());
        }
        let op = self.op_at(operand)?;
        let mut start = operand;
        while start > op.name && !matches!(self.before(start), "," | "(" | "[") {
            start = self.group_before(start).map_or(start - 1, |group| group.start);
        }
        let written = self.first_type(span(start, operand)).or_else(|| self.first_type(self.operands(op)))?;
        Some(self.text(written))
    }

    fn argument_type(&self, token: usize) -> Option<Cow<'a, str>> {
        let is_first = self.op_at(token)?.name + 1 == token;
        match (self.at(token + 1), self.value(token + 2)) {
            (":", _) => Some(self.text(self.type_at(token + 2)?)),
            ("=", Some(initial)) if initial.token < token && (!is_first || initial.kind == DefKind::Result) => {
                self.type_of(initial)
            }
            _ => Some("index".into()),
        }
    }

    fn result_type(&self, op: &Op, result: &Def) -> Option<Cow<'a, str>> {
        // `%a:2` is several results.
        if self.at(result.token + 1) == ":" {
            return None;
        }
        let position = self.results(op).iter().position(|def| def.token == result.token)?;
        let last = |words: &[&str]| self.top_level(op.span).filter(|&token| words.contains(&self.at(token))).last();
        let verb = self.name_of(op).rsplit('.').next()?;
        if let Some(arrow) = last(&["->"]) {
            let listed = self.group_of("(", arrow + 1).and_then(|list| self.elements(list).get(position).copied());
            return Some(self.text(listed.or_else(|| self.type_at(arrow + 1))?));
        }
        if let Some(outputs) = last(&["outs"]).and_then(|word| self.group(word + 1)) {
            return Some(self.text(self.first_type(outputs.inside())?));
        }
        let Some(colon) = last(&[":"])
            .or_else(|| last(&["to"]).filter(|_| op.regions.is_empty()))
            .filter(|_| !matches!(verb, "dim" | "rank"))
        else {
            return Some(if last(&["true", "false"]).is_some() { "i1" } else { "index" }.into());
        };
        let types = span(colon + 1, last(&["from"]).filter(|&from| from > colon).unwrap_or(op.span.end));
        let written = self.top_level(types).filter_map(|token| self.type_at(token)).last()?;
        let text = self.text(written);
        Some(match (verb, self.element_type(written)) {
            ("cmpi" | "cmpf" | "icmp" | "fcmp", Some(element)) => text.replacen(&element, "i1", 1).into(),
            ("cmpi" | "cmpf" | "icmp" | "fcmp", None) => "i1".into(),
            ("load" | "extract", Some(element)) if !text.starts_with("vector") => element.into(),
            _ => text,
        })
    }

    /// `f32` for `memref<4x?xf32, 1>`.
    pub fn element_type(&self, shaped: Span) -> Option<String> {
        Some(split_shape(&self.text(self.shape(shaped)?)).1.into())
    }

    /// `4x?xf32` for `memref<4x?xf32, 1>`.
    pub fn shape(&self, shaped: Span) -> Option<Span> {
        let is_shaped = matches!(self.at(shaped.start), "memref" | "tensor" | "vector");
        self.elements(self.group_of("<", shaped.start + 1).filter(|_| is_shaped)?).first().copied()
    }
}

/// The dimensions and the element type of a shape.
pub fn split_shape(mut shape: &str) -> (Vec<&str>, &str) {
    let mut dimensions = Vec::new();
    while let Some((size, rest)) = shape.split_once('x')
        && size.bytes().all(|byte| byte.is_ascii_digit() || b"?*[] ".contains(&byte))
    {
        dimensions.push(size);
        shape = rest;
    }
    (dimensions, shape)
}
