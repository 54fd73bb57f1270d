//! Deletes by brackets and semicolons alone, in the regions that the grammar rejects.

use super::prelude::*;
use crate::passes::text::halve;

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
