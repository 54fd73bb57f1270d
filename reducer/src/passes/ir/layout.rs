//! What lies between the tokens. Lines stay as they are, as the reader goes by them.

use std::ops::Range;

use crate::passes::proposal::Out;
use crate::syntax::edit::Replacement;
use crate::syntax::ir::module::Module;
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
        let is_clean = m.source()[gap.clone()].iter().all(|&byte| is_space(byte) && byte != b'\r');
        (!is_clean).then(|| if is_first { "" } else { "\n" }.into())
    });
    out.add_bytes(0.999, m.all().len() as f32, replacements);
}

pub fn lay_out(m: &Module<'_>, out: &mut Out<'_>) {
    let mut depth = 0;
    let replacements = refill(m, |token, gap, is_first| {
        depth += usize::from(m.group(token.wrapping_sub(1)).is_some());
        depth -= usize::from(m.group_before(token + 1).is_some());
        let is_label = m.def(token).is_some_and(|def| def.token == token)
            && m.op_at(token).is_some_and(|op| {
                op.regions.iter().any(|&region| {
                    m.regions[region].blocks.iter().any(|block| block.label.start == token && !block.label.is_empty())
                })
            });
        let is_tight = gap.is_empty() || matches!(m.at(token), "," | ")") || m.before(token) == "(";
        Some(match () {
            () if is_first => String::new(),
            () if m.kind(token) == Kind::End || starts_line(m, token) => {
                format!("\n{}", "  ".repeat(depth.saturating_sub(usize::from(is_label))))
            }
            () if is_tight && m.at(token) != "{" || m.before(token) == "<" && gap.is_empty() => String::new(),
            () => " ".into(),
        })
    });
    out.add_bytes(0.99, 1.0, replacements);
}
