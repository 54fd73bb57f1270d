//! `!$omp parallel do private(a, b)` → `!$omp do private(b)`, with the directive that ends it.

use super::prelude::*;
use crate::passes::text::delete_elements;

pub fn shrink(p: &Program<'_>, out: &mut Out<'_>) {
    let mut open: Vec<(Id, Option<Span>)> = Vec::new();
    for node in p.with(Directive) {
        let tokens = p.span(node);
        if p.at(tokens.start + 1) != "end" {
            open.push((node, None));
            continue;
        }
        // Many are implied.
        out.add(POOR, delete(tokens));
        let is_ended = |(start, end): &&mut (Id, Option<Span>)| {
            end.is_none() && p.at(p.span(*start).start + 1) == p.at(tokens.start + 2)
        };
        if let Some((_, end)) = open.iter_mut().rev().take(MOST_PARTNERS).find(is_ended) {
            *end = Some(tokens);
        }
    }
    for (node, end) in open {
        let tokens = p.span(node);
        out.add(POOR, delete(tokens).delete_all(end));
        let next = p.outwards(p.leaf(tokens.end)).find(|&next| p.is(next, Item) && p.span(next).start == tokens.end);
        if let Some(last) = end.or(next.map(|next| p.span(next))) {
            out.add(POOR, delete(span(tokens.start, last.end)));
        }
        let words = Vec::from_iter(p.top_level(span(tokens.start + 1, tokens.end)).filter(|&it| p.group(it).is_none()));
        for &word in words.iter().filter(|_| words.len() > 1) {
            let clause = span(word, p.group(word + 1).map_or(word + 1, |group| group.end).min(tokens.end));
            let again = end.and_then(|end| p.find(end, p.at(word))).map(Span::at);
            out.add(if clause.len() > 1 { EVEN } else { SLIM }, delete(clause).delete_all(again));
        }
        for group in p.top_level(tokens).filter_map(|token| p.group(token)) {
            // `reduction(+: a, b)` lists only what follows the colon.
            let list = span(p.find(group.inside(), ":").unwrap_or(group.start), group.end);
            delete_elements(p, [list].into_iter().filter(|&list| p.elements(list).len() > 1), POOR, out);
        }
    }
}
