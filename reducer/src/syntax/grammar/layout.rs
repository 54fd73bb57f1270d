//! A plain layout: an item a line, indented by its depth, with single spaces and no blank lines.

use bstr::ByteSlice;

use super::MARGIN;
use super::Role::{Block, Branch, Item, Prefix};
use super::program::Program;
use crate::syntax::edit::Replacement;
use crate::syntax::is_space;
use crate::syntax::tokens::{FILE_END, Span, TokenKind};

pub fn layout(p: &Program<'_>) -> Vec<Replacement> {
    let breaks = breaks(p);
    let change = |token: usize| {
        let range = p.gap(token);
        let old = &p.source()[range.clone()];
        let text = match (p.before(token), p.at(token)) {
            _ if !old.iter().all(|&byte| is_space(byte)) => return None,
            (before, this) if breaks[token] || before == FILE_END || this == FILE_END => {
                let line_end = if before == FILE_END { "" } else { "\n" };
                match this {
                    _ if this == FILE_END || (p.grammar.is_by_line && this.starts_with('#')) => line_end.into(),
                    _ if p.has_columns(token) => format!("{line_end}{}", padding(p, token, old)),
                    _ => format!("{line_end}{}", p.grammar.indent.repeat(depth(p, token))),
                }
            }
            _ if old.is_empty() => return None,
            _ if p.has_columns(token) && p.starts_line(token - 1) && p.kind_before(token) == TokenKind::Number => {
                padding(p, token, old)
            }
            ("(" | "[", _) | (_, ")" | "]" | "," | ";") | ("{", "}") => String::new(),
            (_, "}") if p.group_before(token + 1).is_some_and(|braces| p.is_attached(braces.start + 1)) => {
                String::new()
            }
            (_, ".") if old.contains(&b'\n') => String::new(),
            _ => " ".into(),
        };
        (text.as_bytes() != old).then_some(Replacement { range, text })
    };
    p.all().iter().filter_map(change).collect()
}

/// The end of the `old` space before `token`, less what indents it too far. A label stays in its margin.
fn padding(p: &Program<'_>, token: usize, old: &[u8]) -> String {
    let own = old.rsplit_str("\n").next().unwrap_or_default();
    let start = p.bytes(Span::at(token)).start;
    let wanted = MARGIN + p.grammar.indent.len() * depth(p, token);
    let excess = (start - p.sources.line_around(start).start).saturating_sub(wanted);
    own[..own.len().saturating_sub(excess)].to_str_lossy().into()
}

/// For each token, whether it is to start a line.
fn breaks(p: &Program<'_>) -> Vec<bool> {
    if p.grammar.is_by_line || p.has_errors {
        return p.all().iter().map(|token| p.starts_line(token)).collect();
    }
    let mut breaks = vec![false; p.all().end];
    for block in p.with(Block) {
        let items = p.children_with(block, Item);
        // A short block that is a value, as in `A<{ N + 1 }>`, stays on its line.
        if matches!(items[..], [only] if !matches!(p.before(p.span(only).end), ";" | "}"))
            && !p.starts_line(p.span(block).last())
        {
            continue;
        }
        for &item in items.iter().chain(&p.children_with(block, Prefix)) {
            breaks[p.span(item).start] = true;
        }
        if let Some(&last) = items.last() {
            breaks[p.span(last).end] = true;
        }
    }
    breaks
}

/// A file's own items have depth 0, and so do those of a block that nothing opens.
fn depth(p: &Program<'_>, token: usize) -> usize {
    let is_opened =
        |block: usize| p.nodes[block].parent.is_some() && p.children(block).next().is_some_and(|it| !p.is(it, Item));
    let is_indented = |&node: &usize| {
        p.is_any(node, &[Item, Prefix])
            && !(p.is(node, Branch) && p.is(node, Block))
            && p.nodes[node].parent.is_some_and(|block| p.is(block, Block) && is_opened(block))
    };
    p.outwards(p.leaf(token)).filter(is_indented).count()
}
