//! What lies between the tokens. Each operation keeps a line of its own, as the reader goes by lines.

use std::ops::Range;

use bstr::ByteSlice;

use super::prelude::*;
use crate::syntax::edit::Replacement;
use crate::syntax::is_space;
use crate::syntax::plain::{gap_before, starts_line};

/// An operation of up to this many tokens, without its regions, is put on one line.
const LONGEST_JOINED: usize = 40;
const MOST_INDENTS: usize = 40;

/// Replaces each gap for which `fill` gives a text. It hears whether the gap starts a file.
fn refill(m: &Module<'_>, mut fill: impl FnMut(usize, &Range<usize>, bool) -> Option<String>) -> Vec<Replacement> {
    let kept = m.sources.kept_ranges();
    let mut replacements = Vec::new();
    for (tokens, file) in m.files.iter().zip(&m.sources.files) {
        for token in tokens.start..=tokens.end {
            let range = gap_before(m, token, file.range.start);
            let text = fill(token, &range, token == tokens.start);
            let is_free = !kept.iter().any(|kept| kept.start <= range.end && range.start <= kept.end);
            let text = text.filter(|text| is_free && text.as_bytes() != &m.source()[range.clone()]);
            replacements.extend(text.map(|text| Replacement { range, text }));
        }
    }
    replacements
}

pub fn strip_comments(m: &Module<'_>, out: &mut Out<'_>) {
    let replacements = refill(m, |_, gap, is_first| {
        let text = &m.source()[gap.clone()];
        let is_clean = text.iter().all(|&byte| is_space(byte) && byte != b'\r') && !text.contains_str("\n\n");
        (!is_clean).then(|| if is_first { "" } else { "\n" }.into())
    });
    out.add_bytes(SURE, m.all().len() as f32, replacements);
}

pub fn lay_out(m: &Module<'_>, out: &mut Out<'_>) {
    let mut depth = 0usize;
    let replacements = refill(m, |token, gap, is_first| {
        depth += usize::from(m.group(token.wrapping_sub(1)).is_some());
        depth -= usize::from(m.group_before(token + 1).is_some());
        if is_first {
            return Some(String::new());
        }
        if let Some(indent) = indent(m, token, depth) {
            return Some(format!("\n{}", "  ".repeat(indent.min(MOST_INDENTS))));
        }
        let is_tight = matches!(m.at(token), "," | ")")
            || m.before(token) == "("
            || m.flavour == Mlir && (m.before(token) == "[" || m.at(token) == "]");
        let opens_body = m.at(token) == "{" && m.before(token) == ")";
        Some(if (gap.is_empty() || is_tight) && !opens_body { "" } else { " " }.into())
    });
    out.add_bytes(SAFE, SIMPLER, replacements);
}

/// `None` for a token that goes on in the line before it.
fn indent(m: &Module<'_>, token: usize, depth: usize) -> Option<usize> {
    let is_label = m.def(token).is_some_and(|def| def.kind == DefKind::Label && def.token == token);
    match m.op_at(token) {
        _ if m.kind(token) != TokenKind::End && !starts_line(m, token) => None,
        _ if m.at(token) == "{" && m.before(token) == ")" => None,
        _ if is_label => Some(depth.saturating_sub(1)),
        Some(op) if op.span.start < token && token <= m.header(op).end => {
            (m.weight(m.header(op)) > LONGEST_JOINED).then_some(depth + 2)
        }
        _ => Some(depth),
    }
}
