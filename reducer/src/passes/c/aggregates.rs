//! `struct A { long x; }; A a; f(a.x);` → `long a; f(a);`, and nested arrays → one of the same size.

use super::literals::value_of;
use super::prelude::*;

const DEEPEST: usize = 8;

pub fn flatten(p: &Program<'_>, out: &mut Out<'_>) {
    for class in p.focused_items().filter(|item| item.kind == ItemKind::Class) {
        let Some(body) = class.body else { continue };
        let fields = p.fields(class);
        if let [field] = fields[..] {
            unwrap(p, class, field).into_iter().for_each(|draft| out.add(EVEN, draft));
        }
        // Some crashes need only the number of scalars, which no single deletion keeps.
        let is_unused = |field: &&Decl| !field.name.is_some_and(|name| p.is_used(name));
        if let (Some(count), Some(first), true) =
            (scalars_in(p, class, DEEPEST), fields.first(), fields.iter().all(is_unused))
        {
            let others =
                fields.iter().map(|field| field.whole).filter(|&whole| whole != first.whole && body.contains(whole));
            let flat = replace(first.whole, format!("int {}[{count}];", first.name.map_or("a", |name| p.at(name))));
            let nests =
                fields.iter().any(|field| field.written_type.is_some_and(|written| p.type_name(written).is_some()));
            out.add(
                if count > 1 { POOR } else { 0.0 },
                flat.delete_all(others).credit(if nests { FREES_A_NAME } else { 0.0 }),
            );
        }
    }
}

/// `struct A { int x, y; } a = {1, 2};` → `struct A { int y; } a = {2};`, and the same in `auto [x, y] = a;`
pub fn drop_fields(p: &Program<'_>, out: &mut Out<'_>) {
    let bindings: Vec<_> = p.tree.of_kind("structured_binding_declarator").map(|node| node.span()).collect();
    for class in p.focused_items().filter(|item| item.kind == ItemKind::Class) {
        let fields = p.fields(class);
        let fitting = bindings.iter().copied().filter(|&names| p.elements(names).len() == fields.len());
        let lists: Vec<_> = p.initializers_of(class).chain(fitting).collect();
        if lists.is_empty() {
            continue;
        }
        let unused: Vec<_> = fields.iter().map(|field| !field.name.is_some_and(|name| p.is_used(name))).collect();
        let without = |marked: &[bool]| {
            let mut draft = Draft::default();
            let marked_fields: Vec<_> = fields.iter().zip(marked).collect();
            for siblings in marked_fields.chunk_by(|a, b| a.0.whole == b.0.whole) {
                let (declarators, marks): (Vec<_>, Vec<_>) =
                    siblings.iter().map(|&(field, &mark)| (field.initialized(), mark)).unzip();
                draft = if marks.contains(&false) {
                    draft.delete_marked(&declarators, &marks)
                } else {
                    draft.delete(siblings[0].0.whole)
                };
            }
            lists.iter().fold(draft, |draft, &list| draft.delete_marked(&p.elements(list), marked))
        };
        for position in (0..fields.len()).filter(|&position| unused[position]).take(MOST_PARTNERS) {
            out.add(EVEN, without(&(0..fields.len()).map(|other| other == position).collect::<Vec<_>>()));
        }
        if unused.iter().filter(|&&unused| unused).count() > 1 {
            out.add(EVEN, without(&unused));
        }
    }
}

fn scalars_in(p: &Program<'_>, class: &Item, depth: usize) -> Option<i64> {
    p.fields(class).into_iter().try_fold(0i64, |sum, field| {
        let of = p.without_alias(p.declared_type(field)?);
        let each = match of.base.filter(|_| of.pointers == 0).and_then(|base| p.class_named(base)) {
            Some(inner) => scalars_in(p, inner, depth.checked_sub(1)?)?,
            None => p.is_scalar(&Type { bounds: Vec::new(), ..of.clone() }).map(i64::from)?,
        };
        sum.checked_add(
            of.bounds.iter().try_fold(each, |count, bound| count.checked_mul(value_of(p, bound.inside())?))?,
        )
    })
}

/// Puts the type of a class's only field in the place of the class.
fn unwrap(p: &Program<'_>, class: &Item, field: &Decl) -> Option<Draft> {
    let (own, name, of) = (class.name()?, field.name?, p.declared_type(field)?);
    if p.members(class).count() > 1 || class.is_template() || class.names.len() > 1 {
        return None;
    }
    let bounds: String = of.bounds.iter().map(|&bound| p.text(bound)).collect();
    // The attributes around the name are part of the type.
    let element = delete(span(name, field.initialized().end)).render(p, span(field.whole.start, field.whole.last()));
    let mut draft = p.initializers_of(class).fold(delete(class.span), |draft, list| {
        if p.follows_name(list.start) { draft } else { draft.hoist(list, list.inside()) }
    });
    for token in p.uses(own).filter(|&token| !class.span.has(token)) {
        let written = p.elaborated(token);
        draft = draft.replace(written, element.clone());
        let declarator =
            p.tree.at(token).and_then(|node| node.inside(&["declaration", "field_declaration"])?.child("declarator"));
        draft = draft.insert(declarator.map_or(written.end, |declarator| declarator.span().end), bounds.clone());
    }
    for token in p.uses(name).filter(|&token| p.is_member_access(token)) {
        draft = draft.replace(span(token - 1, token + 1), if p.before(token) == "->" { "[0]" } else { "" });
    }
    Some(draft.about(own))
}
