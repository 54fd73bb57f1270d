//! `int *p; *p = 1;` → `int p; p = 1;`, and the same for arrays and references.

use super::prelude::*;

pub fn remove(p: &Program<'_>, out: &mut Out<'_>) {
    for decl in
        p.decls.iter().filter(|decl| matches!(decl.kind, DeclKind::Value | DeclKind::Function | DeclKind::Alias))
    {
        let name = decl.name.unwrap_or(decl.declarator.end);
        let mark = (decl.declarator.start..name).rfind(|&token| matches!(p.at(token), "*" | "&" | "&&"));
        let bound = p.group_of("[", name + 1).filter(|_| decl.name.is_some());
        let uses = || decl.name.into_iter().flat_map(|name| p.uses(name));
        if let Some(wrapped) =
            p.group_of("(", name.wrapping_sub(1)).filter(|group| group.len() == 3 && decl.declarator.contains(*group))
        {
            out.add(LIKELY, hoist(wrapped, wrapped.inside()));
        }
        match (bound, mark) {
            (Some(bound), _) => {
                let first = decl
                    .value
                    .filter(|value| p.at(value.start) == "{")
                    .and_then(|list| Some((list, *p.elements(list).first()?)));
                let draft = first.into_iter().fold(delete(bound), |draft, (list, first)| draft.hoist(list, first));
                out.add(EVEN, dereferenced(p, draft, uses()));
                if decl.place == Place::Parameter || decl.value.is_none() {
                    out.add(SLIM, replace(span(name, bound.end), format!("*{}", p.at(name))));
                }
            }
            (None, Some(mark)) if p.at(mark) == "*" && decl.kind == DeclKind::Value => {
                out.add(POOR, dereferenced(p, delete(Span::at(mark)), uses()).delete_all(address_taken(p, decl)));
                if p.dialect.cpp && decl.place == Place::Parameter {
                    out.add(POOR, dereferenced(p, replace(Span::at(mark), "&"), uses()));
                }
            }
            (None, Some(mark)) => out.add(EVEN, delete(Span::at(mark))),
            (None, None) => {}
        }
    }
}

fn address_taken(p: &Program<'_>, decl: &Decl) -> Option<Span> {
    decl.value.filter(|value| p.at(value.start) == "&").map(|value| Span::at(value.start))
}

/// Takes one `*`, `[…]` or `->` from each use.
fn dereferenced(p: &Program<'_>, draft: Draft, uses: impl Iterator<Item = usize>) -> Draft {
    uses.fold(draft, |draft, token| {
        let is_dereferenced =
            p.before(token) == "*" && p.tree.at(token - 1).is_some_and(|node| node.kind() == "pointer_expression");
        match p.at(token + 1) {
            "[" => draft.delete_all(p.group(token + 1)),
            "->" => draft.replace(Span::at(token + 1), "."),
            _ if is_dereferenced => draft.delete(Span::at(token - 1)),
            "=" if p.at(token + 2) == "&" => draft.delete(Span::at(token + 2)),
            _ => draft,
        }
    })
}
