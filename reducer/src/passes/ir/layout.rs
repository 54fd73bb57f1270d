//! What lies between the tokens. Lines stay as they are, as the reader goes by them.

use std::ops::Range;

use bstr::ByteSlice;

use crate::passes::proposal::Out;
use crate::syntax::edit::Replacement;
use crate::syntax::ir::Flavour::Mlir;
use crate::syntax::ir::module::{DefKind, Module};
use crate::syntax::is_space;
use crate::syntax::plain::{gap_before, starts_line};
use crate::syntax::tokens::Kind;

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
    out.add_bytes(0.999, m.all().len() as f32, replacements);
}

pub fn lay_out(m: &Module<'_>, out: &mut Out<'_>) {
    let mut depth = 0usize;
    let replacements = refill(m, |token, gap, is_first| {
        depth += usize::from(m.group(token.wrapping_sub(1)).is_some());
        depth -= usize::from(m.group_before(token + 1).is_some());
        if is_first {
            return Some(String::new());
        }
        if m.kind(token) == Kind::End || starts_line(m, token) {
            let starts_op = m.op_at(token).is_some_and(|op| op.span.start == token);
            let indent = match m.def(token) {
                Some(def) if def.kind == DefKind::Label && def.token == token => depth.saturating_sub(1),
                _ if starts_op || matches!(m.kind(token), Kind::End | Kind::Punctuation) => depth,
                _ => depth + 2,
            };
            return Some(format!("\n{}", "  ".repeat(indent)));
        }
        let is_tight = matches!(m.at(token), "," | ")")
            || m.before(token) == "("
            || m.flavour == Mlir && (m.before(token) == "[" || m.at(token) == "]");
        let opens_body = m.at(token) == "{" && m.before(token) == ")";
        Some(if (gap.is_empty() || is_tight) && !opens_body { "" } else { " " }.into())
    });
    out.add_bytes(0.99, 1.0, replacements);
}
