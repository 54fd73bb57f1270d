//! `int a; int b; a = b;` → `int a; a = a;`

use super::prelude::*;

const MOST_TARGETS: usize = 3;

pub fn merge_names(p: &Program<'_>, out: &mut Out<'_>) {
    let is_mergeable = |decl: &Decl| decl.is_variable() || decl.kind == DeclKind::Function;
    let named = p.decls.iter().filter(|decl| is_mergeable(decl)).filter_map(|decl| Some((decl, decl.name?)));
    let used: Vec<_> = named.filter(|&(_, name)| p.is_name(name) && p.is_used(name)).collect();
    for &(decl, name) in &used {
        let (Some(first), Some(last)) = (p.uses(name).next(), p.uses(name).next_back()) else { continue };
        let of = p.declared_type(decl).map(|of| p.without_alias(of));
        // Only a name that is used takes over, so each merge leaves one used name less.
        let earlier = &used[..used.partition_point(|(other, _)| other.whole.start < first)];
        let visible = earlier[earlier.len().saturating_sub(MOST_PARTNERS)..].iter().filter(|&&(other, target)| {
            other.kind == decl.kind
                && (decl.is_variable() || !p.clues.is_wrong_answer)
                && (other.place == Place::Member) == (decl.place == Place::Member)
                && p.symbol(target) != p.symbol(name)
                && target < first
                && other.scope_end.is_none_or(|end| last < end)
        });
        let mut targets: Vec<_> = visible
            .filter_map(|&(other, target)| {
                let chance = match of.as_ref().zip(p.declared_type(other).map(|of| p.without_alias(of))) {
                    Some((a, b)) if p.same_type(a, &b) => (POOR, ""),
                    Some((a, b))
                        if a.is_plain()
                            && b.is_plain()
                            && p.is_scalar(a) != Some(false)
                            && p.is_scalar(&b) != Some(false) =>
                    {
                        (SLIM, "")
                    }
                    Some((a, b)) if a.is_plain() && b.pointers + b.bounds.len() == 1 && decl.is_variable() => {
                        (RARE, "*")
                    }
                    Some(_) => return None,
                    None => (RARE, ""),
                };
                Some((chance, target))
            })
            .collect();
        targets.sort_by(|a: &((f32, &str), usize), b| b.0.0.total_cmp(&a.0.0));
        for ((chance, star), target) in targets.into_iter().take(MOST_TARGETS) {
            let draft = replace_all(p.uses(name).map(Span::at), &format!("{star}{}", p.at(target)));
            out.add(
                chance,
                draft.credit(if decl.place == Place::Parameter {
                    p.weight(decl.whole) as f32
                } else {
                    A_LITTLE_SIMPLER
                }),
            );
        }
    }
}

/// `int a; int *b;` → `int a, *b;`
pub fn merge_declarations(p: &Program<'_>, out: &mut Out<'_>) {
    let is_simple = |decl: &&Decl| {
        decl.written_type.is_some()
            && p.at(decl.whole.last()) == ";"
            && matches!(p.node(decl).kind(), "declaration" | "field_declaration")
            && !matches!(p.at(decl.whole.start), "template" | "auto")
    };
    let specifiers = |decl: &Decl| {
        span(decl.whole.start, p.decls_in(decl.whole).next().map_or(decl.whole.end, |first| first.declarator.start))
    };
    for decl in p.decls.iter().filter(is_simple) {
        let next = p.decls_in(span(decl.whole.end, p.all().end)).next().filter(is_simple);
        let is_last = decl.initialized().end + 1 >= decl.whole.end || decl.alone;
        if let Some(next) = next
            .filter(|next| is_last && next.whole.start == decl.whole.end && p.same(specifiers(decl), specifiers(next)))
        {
            out.add(SAFE, replace(span(decl.whole.last(), specifiers(next).end), ", "));
        }
    }
}
