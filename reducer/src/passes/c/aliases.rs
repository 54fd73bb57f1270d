//! `typedef unsigned long u64; u64 x;` → `unsigned long x;`

use super::instantiate::{put, put_bound, put_over};
use super::prelude::*;
use super::templates::is_specialization;
use crate::syntax::c::types::Bindings;

/// With more uses than this, only a name can be put in their place at a gain.
const MOST_USES: usize = 400;

pub fn inline(p: &Program<'_>, out: &mut Out<'_>) {
    for (decl, name) in
        p.named_decls(DeclKind::Alias).filter(|(decl, name)| decl.alone && p.uses(*name).nth(MOST_USES).is_none())
    {
        let Some(written) = decl.written_type else { continue };
        if p.at(written.last()) == "}" {
            out.add(GOOD, name_the_class(p, decl, name, written));
            continue;
        }
        // In a typedef, the name stands in the middle of its type.
        let keyword = p.find(decl.whole, "typedef");
        let (target, bounds) = match keyword {
            Some(keyword) if p.at(name + 1) == "[" => (span(keyword + 1, name), span(name + 1, decl.declarator.end)),
            Some(keyword) if decl.declarator.end == name + 1 => (span(keyword + 1, decl.whole.last()), span(0, 0)),
            Some(_) => continue,
            None => match p.find(written, "[") {
                Some(bound) => (span(written.start, bound), span(bound, written.end)),
                None => (written, span(0, 0)),
            },
        };
        let (sites, is_complete) = sites(p, decl, name);
        let mut draft = delete_all(is_complete.then_some(decl.whole));
        for site in &sites {
            let value = site.adapt(p, decl, target).delete(Span::at(name)).render(p, target);
            draft = put_over(p, draft, site.written, value.trim());
            if !bounds.is_empty() {
                let declarator = p.tree.spanning(site.written).and_then(|node| node.parent()?.child("declarator"));
                draft = draft
                    .insert(declarator.map_or(site.written.end, |declarator| declarator.span().end), p.text(bounds));
            }
        }
        if !sites.is_empty() {
            let chance = if decl.place == Place::Member && p.items_of(name).len() > 1 { EVEN } else { GOOD };
            out.add(chance, draft.credit(if is_complete { FREES_A_NAME } else { 0.0 }).about(name));
        }
    }
}

/// `typedef struct { … } A;` → `struct A { … };`
fn name_the_class(p: &Program<'_>, decl: &Decl, name: usize, class: Span) -> Draft {
    let tag = Some(class.start + 1).filter(|&tag| p.is_name(tag));
    let draft = delete(span(decl.whole.start, class.start)).delete(Span::at(name));
    let draft = if tag.is_some() { draft } else { draft.insert(class.start + 1, p.at(name)) };
    let key = if p.dialect.cpp { "" } else { p.at(class.start) };
    let uses = p.uses(name).filter(|&token| p.before(token) != p.at(class.start)).map(Span::at);
    draft.replace_all(uses, format!("{key} {}", p.at(tag.unwrap_or(name))).trim()).credit(FREES_A_NAME)
}

/// A place where an alias or constant is named.
pub struct Site {
    /// The name with its qualifiers and template arguments.
    pub written: Span,
    name: usize,
    bindings: Bindings,
    is_outside_class: bool,
}

impl Site {
    /// Changes part of a declaration so that it means the same here.
    pub fn adapt(&self, p: &Program<'_>, decl: &Decl, part: Span) -> Draft {
        let class = p.items_around(decl.whole.start).next().and_then(|item| p.parent_of(item));
        part.iter().filter(|&token| p.is_name(token) && Some(token) != decl.name).fold(
            Draft::default(),
            |draft, token| {
                let is_sibling = || {
                    !matches!(p.before(token), "::" | "." | "->")
                        && p.items_of(token).any(|item| {
                            class.is_some_and(|class| class.body.is_some_and(|body| body.contains(item.span)))
                        })
                };
                match put_bound(p, token, &self.bindings) {
                    Some(bound) => draft.and(bound),
                    None if self.is_outside_class
                        && p.local(token).is_some_and(|local| !part.contains(local.whole)) =>
                    {
                        put(p, draft, token, "int")
                    }
                    None if self.written.start < self.name && is_sibling() => {
                        draft.insert(token, p.text(span(self.written.start, self.name)))
                    }
                    None => draft,
                }
            },
        )
    }
}

/// Where this declaration is the one that its name means, and whether no use was left in doubt.
pub fn sites(p: &Program<'_>, decl: &Decl, name: usize) -> (Vec<Site>, bool) {
    let item = p.items_around(name).next().filter(|item| item.names.contains(&name));
    let class = item.and_then(|item| p.class_of(item));
    let is_sole = item.is_none() || p.items_of(name).len() == 1;
    let (mut sites, mut is_complete) = (Vec::new(), true);
    for token in p.uses(name).filter(|&token| !decl.whole.has(token)) {
        let mut written = p.qualified(token);
        let scope = p.type_name(span(written.start, token));
        let is_inside = class.is_none_or(|class| class.span.has(token)) && scope.is_none();
        let mut bindings = match (class, scope) {
            _ if p.is_member_access(token) => None,
            (Some(class), Some(scope)) if class.name().is_some_and(|own| p.word(own) == p.word(scope)) => {
                let Some(bindings) = class_bindings(p, class, scope) else { continue };
                Some(bindings)
            }
            (_, Some(scope)) if p.class_named(Span::at(scope)).is_some() && !is_sole => continue,
            (_, None)
                if !is_inside
                    && p.items_of(token).any(|other| p.class_of(other).is_none_or(|class| class.span.has(token))) =>
            {
                continue;
            }
            _ => (is_sole || is_inside).then(Bindings::new),
        };
        if let (Some(bindings), Some(item)) = (&mut bindings, item.filter(|item| item.is_template())) {
            bindings.extend(p.bindings_at(item, token).unwrap_or_default());
        }
        written.start += usize::from(p.at(written.start) == "typename" && p.at(written.end) == "::");
        is_complete &= bindings.is_some();
        sites.extend(bindings.map(|bindings| Site {
            written,
            name: token,
            bindings,
            is_outside_class: class.is_some() && !is_inside,
        }));
    }
    (sites, is_complete)
}

/// Nothing if the arguments at `scope` choose another specialization of the class.
fn class_bindings(p: &Program<'_>, class: &Item, scope: usize) -> Option<Bindings> {
    let mut definitions =
        p.items_of(scope).filter(|other| other.kind == class.kind && other.body.is_some() && other.span != class.span);
    if definitions.clone().next().is_none() {
        return Some(p.bindings_at(class, scope).unwrap_or_default());
    }
    let is_outranked = !is_specialization(p, class) && definitions.any(|other| p.bindings_at(other, scope).is_some());
    p.bindings_at(class, scope).filter(|_| !is_outranked)
}
