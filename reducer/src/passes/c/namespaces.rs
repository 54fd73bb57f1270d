//! `namespace a { int x; } int y = a::x;` → `int x; int y = x;`

use rustc_hash::FxHashSet;

use super::prelude::*;

pub fn unwrap(p: &Program<'_>, out: &mut Out<'_>) {
    // Rewrites that move text need no qualifiers once this is done.
    let credit = p.focused_tokens().count() as f32 / 50.0;
    let mut seen = FxHashSet::default();
    for item in p.items.iter().filter(|item| item.kind == ItemKind::Namespace) {
        let Some(body) = item.body else { continue };
        let Some(name) = item.name() else {
            out.add(LIKELY, hoist(item.span, body.inside()));
            continue;
        };
        let is_in_focus = |block: &Item| {
            p.members(block).all(|member| {
                p.in_focus(member.span.start) || matches!(member.kind, ItemKind::Namespace | ItemKind::Directive)
            })
        };
        if !seen.insert(p.word(name)) || !p.items_of(name).all(is_in_focus) {
            continue;
        }
        let blocks: Vec<_> = p
            .items_of(name)
            .filter(|block| block.kind == ItemKind::Namespace)
            .filter_map(|block| Some((block.span, block.body?)))
            .collect();
        let mut draft = blocks.iter().fold(Draft::default(), |draft, &(whole, body)| draft.hoist(whole, body.inside()));
        for token in p.occurrences(name).filter(|&token| p.before(token) != "namespace" || p.at(token + 1) == ";") {
            let start = p.qualified(token).start;
            if p.at(token + 1) == "::" {
                // `using a::x;` would now name what is here already.
                let is_import = p.before(start) == "using" && p.at(token + 3) == ";";
                draft = draft.delete(if is_import { span(start - 1, token + 4) } else { span(token, token + 2) });
            } else if p.before(start) == "namespace" && p.at(token + 1) == ";" {
                draft = draft.delete(span(start.saturating_sub(2), token + 2));
            }
        }
        // The compiler knows some names in `std`.
        out.add(if p.at(name) == "std" { POOR } else { GOOD }, draft.credit(credit));
        // Two blocks of one namespace that follow each other are one.
        for pair in blocks.windows(2).filter(|pair| pair[0].0.end == pair[1].0.start) {
            out.add(SAFE, delete(span(pair[0].1.last(), pair[1].1.start + 1)));
        }
    }
}
