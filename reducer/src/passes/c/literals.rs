//! `N * 4` → `64`, and `0x1000UL` → `1`, or the least power of two that still crashes.

use super::expressions::allocated_size;
use super::prelude::*;
use crate::syntax::c::constant::{evaluate, integer};
use crate::syntax::c::outline::skip_attribute;
use crate::syntax::edit::Replacement;
use crate::syntax::is_word_byte;

const DEEPEST: usize = 8;
pub const LONGEST_FOLDED: usize = 60;

pub fn value_of(p: &Program<'_>, expression: Span) -> Option<i64> {
    value_within(p, expression, DEEPEST)
}

fn value_within(p: &Program<'_>, expression: Span, depth: usize) -> Option<i64> {
    let words: Vec<_> = expression.iter().take(LONGEST_FOLDED).map(|token| p.at(token)).collect();
    let constant = |position: usize| {
        let decl = p.decls_of(expression.start + position).next()?;
        value_within(
            p,
            decl.value.filter(|_| !decl.is_variable() || p.mentions(decl.whole, &["const", "constexpr"]))?,
            depth.checked_sub(1)?,
        )
    };
    evaluate(&words, &constant).filter(|_| words.len() == expression.len())
}

pub fn fold(p: &Program<'_>, out: &mut Out<'_>) {
    fold_attributes(p, out);
    for access in p.tree.of_kind("field_expression").map(Node::span) {
        field_value(p, access).into_iter().for_each(|value| out.add(GOOD, replace(access, value.to_string())));
    }
    let mut folded = 0;
    for node in p.tree.nodes().filter(|node| node.is_expression() && node.kind() != "number_literal") {
        if let Some(value) =
            Some(node.span()).filter(|whole| whole.start >= folded).and_then(|whole| value_of(p, whole))
        {
            folded = node.span().end;
            let credit = if node.kind() == "identifier" { A_LITTLE_SIMPLER } else { 0.0 };
            out.add(LIKELY, replace(node.span(), value.to_string()).credit(credit));
        }
    }
}

/// Of `a.b`, where `a` is a constant with a list of values.
fn field_value(p: &Program<'_>, access: Span) -> Option<i64> {
    let is_constant = |decl: &&Decl| access.len() == 3 && p.mentions(decl.whole, &["const", "constexpr"]);
    let decl = p.decls_of(access.start).next().filter(is_constant)?;
    let list = decl.value.filter(|value| p.at(value.start) == "{")?;
    let mut fields = p.decls_in(p.class_named(decl.written_type?)?.body?.inside()).filter(|it| it.is_variable());
    let position = fields.position(|field| field.name.is_some_and(|name| p.word(name) == p.word(access.last())))?;
    value_of(p, *p.elements(list).get(position)?)
}

/// Attributes are hidden from the grammar, so their arguments are no expressions to the other passes.
fn fold_attributes(p: &Program<'_>, out: &mut Out<'_>) {
    let attributes = p.focused_tokens().filter_map(|token| Some(span(token + 1, skip_attribute(p, token)?)));
    let lists = attributes
        .flat_map(Span::iter)
        .filter(|&token| p.follows_name(token))
        .filter_map(|token| p.group_of("(", token));
    for argument in lists.flat_map(|list| p.elements(list)).filter(|argument| argument.len() > 1) {
        for value in value_of(p, argument).map_or(vec![16, 8, 4], |value| vec![value]) {
            out.add(POOR, replace(argument, value.to_string()));
        }
    }
}

pub fn shrink(p: &Program<'_>, out: &mut Out<'_>) {
    // A buffer's size and the index that overruns it on a GPU tell the reader what went wrong.
    if !p.clues.faulting_lines.is_empty() && p.clues.value.is_some() {
        return;
    }
    for token in p.focused_tokens().filter(|&token| p.kind(token) == TokenKind::Number && p.at(token).len() > 1) {
        if p.tree.at(token).is_some_and(|node| allocated_size(p, node) == Some(node)) {
            continue;
        }
        let mut propose = |chance: f32, value: u64, credit: f32| {
            out.add(chance, replace(Span::at(token), value.to_string()).credit(credit))
        };
        let Some(value) = integer(p.at(token)).map(|value| value as u64) else {
            propose(FAIR, 1, SIMPLER);
            continue;
        };
        propose(if value > 1 { FAIR } else { LIKELY }, value.min(1), SIMPLER);
        if value > 2 {
            let bits = (value - 1).ilog2();
            // Whichever of these holds, the next round bisects from there.
            propose(POOR, 1 << (bits / 2).max(1), A_LITTLE_SIMPLER);
            propose(POOR, 1 << bits, SIMPLER / 5.0);
        }
    }
}

/// `"add %0, %1;"` → `"%1;"`
pub fn shrink_strings(p: &Program<'_>, out: &mut Out<'_>) {
    const MOST_PARTS: usize = 8;
    let is_plain_string = |&token: &usize| {
        p.kind(token) == TokenKind::Text
            && p.at(token).starts_with('"')
            && p.at(token).ends_with('"')
            && p.before(token) != "include"
    };
    for token in p.focused_tokens().filter(is_plain_string) {
        let whole = p.bytes(Span::at(token));
        let content = &p.source()[whole.start + 1..whole.end.max(whole.start + 2) - 1];
        // Never inside a word or an escape.
        let is_cut =
            |&at: &usize| at == 0 || at == content.len() || (!is_word_byte(content[at]) && content[at - 1] != b'\\');
        let cuts: Vec<_> = (0..=content.len()).filter(is_cut).map(|at| whole.start + 1 + at).collect();
        let parts = cuts.len() - 1;
        for step in (1..=MOST_PARTS.ilog2()).map(|level| parts.div_ceil(1 << level)).filter(|_| parts > 1) {
            for first in (0..parts).step_by(step) {
                out.add_bytes(POOR, 0.0, vec![Replacement::deletion(cuts[first]..cuts[parts.min(first + step)])]);
            }
        }
    }
}
