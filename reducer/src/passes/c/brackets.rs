//! What can be done with brackets and tokens alone, where the grammar gives up or misses something.

use crate::passes::prelude::*;
use crate::passes::text::halve;
use crate::syntax::c::outline::skip_attribute;
use crate::syntax::c::program::Program;
use crate::syntax::c::tree::Node;

/// Of one region, at a time.
const MOST_GROUPS: usize = 500;

pub fn shrink_unparsed(p: &Program<'_>, out: &mut Out<'_>) {
    let broken = p
        .tree
        .of_kind("ERROR")
        .map(|error| error.and_ancestors().find(|node| node.is_in_block()).or(error.parent()).unwrap_or(error).span());
    let unparsed = p.focus.iter().copied().filter(|item| p.tree.at(item.start).is_none());
    let cut_off = p
        .tree
        .nodes()
        .filter(|node| node.children().next().is_none() && node.span().len() > 16)
        .map(|node| node.span());
    let mut regions: Vec<_> = broken.chain(unparsed).chain(cut_off).collect();
    regions.sort_by_key(|region| (region.start, std::cmp::Reverse(region.end)));
    regions.dedup_by(|inner, outer| outer.contains(*inner));
    for region in regions {
        delete_chunks(p, region, out);
        halve(p, region, out);
        for group in
            region.iter().filter_map(|token| p.group(token)).filter(|group| p.at(group.start) != "#").take(MOST_GROUPS)
        {
            out.add(SLIM, delete(group.inside()));
            out.add(RARE, hoist(group, group.inside()));
            out.add(RARE, delete(group));
            if p.at(group.start) == "{" {
                delete_chunks(p, group.inside(), out);
            }
        }
    }
}

/// Deletes each run of tokens up to a `;` or a block.
fn delete_chunks(tokens: &Tokens<'_>, within: Span, out: &mut Out<'_>) {
    let mut start = within.start;
    for token in tokens.top_level(within) {
        let end = tokens.skip(token);
        if tokens.at(token) == ";"
            || (matches!(tokens.at(token), "{" | "#") && !matches!(tokens.at(end), ";" | "(" | "," | "else"))
        {
            out.add(POOR, delete(span(std::mem::replace(&mut start, end), end)));
        }
    }
}

#[derive(PartialEq)]
enum Position {
    Operand,
    /// Something must follow.
    Opening,
    Closing,
}

/// Deletes up to three neighbours, where what is left could still read well.
pub fn delete_tokens(p: &Program<'_>, out: &mut Out<'_>) {
    let role = |token: usize| match (p.kind(token), p.at(token)) {
        (TokenKind::End, _) | (_, ")" | "]" | "}" | ";") => Position::Closing,
        (TokenKind::Punctuation | TokenKind::Keyword, _) => Position::Opening,
        _ => Position::Operand,
    };
    for start in p.focused_tokens() {
        let mut end = start;
        for length in 1..=3 {
            if role(end) == Position::Closing || p.group_before(end + 1).is_some() {
                break;
            }
            end = p.skip(end);
            let declares_used = span(start, end).iter().any(|token| p.is_declared_here(token) && p.is_used(token));
            let ends_alike = role(end - 1) == role(start.wrapping_sub(1)) || role(start) == role(end);
            let is_suffix = matches!(p.at(start), "(" | "[" | "<")
                && start > 0
                && role(start - 1) != Position::Opening
                && !p.is_declared_here(start - 1);
            let holds_block = span(start, end)
                .iter()
                .any(|token| matches!(p.at(token), "{" | "#") || skip_attribute(p, token).is_some());
            if (ends_alike || is_suffix && length == 1)
                && !holds_block
                && p.tree.at(start).is_some_and(|node| {
                    node.is_expression() || node.parent().is_some_and(Node::is_expression) || node.kind() == "ERROR"
                })
                && !declares_used
                && p.kind(start) != TokenKind::Keyword
                && p.kind(start) != TokenKind::Type
            {
                out.add(REMOTE / length as f32, delete(span(start, end)));
            }
        }
    }
}
