//! `struct A { int x; void f() { x++; } };` / `a.f()` → `void f(A &self) { self.x++; }` / `f(a)`,
//! or `int x; void f() { x++; }` / `f()`

use super::prelude::*;

/// In sources up to this many tokens, a class without methods is dissolved too.
const MOST_TO_DISSOLVE_DATA: usize = 150;

pub fn lift(p: &Program<'_>, out: &mut Out<'_>) {
    for function in p.functions.iter().filter(|function| function.returns.is_some()) {
        let Some((item, class)) = p.item_of(function).and_then(|item| Some((item, p.class_of(item)?))) else {
            continue;
        };
        let mentions_parameters = function
            .whole
            .iter()
            .any(|token| p.local(token).is_some_and(|decl| decl.whole.start < function.whole.start));
        if !function.name.is_some_and(|name| p.is_name(name) && p.is_used(name))
            || mentions_parameters
            || p.class_of(class).is_some()
        {
            continue;
        }
        let needs_object = own_members(p, class, item.span).any(|(_, is_static)| !is_static);
        let calls = p.calls(function).into_iter().fold(Draft::default(), |draft, call| {
            let draft = draft.delete(span(call.whole.start, call.name.unwrap_or(call.whole.start)));
            let object = call.receiver.map_or("*this".into(), |object| {
                format!("{}{}", if p.at(object.end) == "->" { "*" } else { "" }, p.text(object))
            });
            let comma = if call.arguments.len() > 2 { ", " } else { "" };
            if needs_object { draft.insert(call.arguments.start + 1, object + comma) } else { draft }
        });
        out.add(
            EVEN,
            lifted(p, function, class, Draft::default()).and(calls).credit(if needs_object {
                FREES_A_LINE
            } else {
                FREES_A_NAME
            }),
        );
    }
    for class in p.focused_items().filter(|item| item.kind == ItemKind::Class && p.class_of(item).is_none()) {
        if let Some(draft) = dissolved(p, class) {
            out.add(POOR, draft);
        }
    }
}

/// The tokens in `within` that are `this` or name a member without an object, each with whether it
/// needs no object.
pub fn own_members<'p>(p: &'p Program<'_>, class: &'p Item, within: Span) -> impl Iterator<Item = (usize, bool)> + 'p {
    let bare = within
        .iter()
        .filter(|&token| !p.is_declared_here(token) && !p.is_member_access(token) && p.before(token) != "::");
    bare.filter_map(move |token| {
        if p.at(token) == "this" {
            return Some((token, false));
        }
        let is_constructor = class.name().is_some_and(|own| p.word(own) == p.word(token));
        let member = p.items_of(token).find(|item| {
            p.is_name(token) && !is_constructor && p.parent_of(item).is_some_and(|parent| parent.span == class.span)
        })?;
        let is_static = !matches!(member.kind, ItemKind::Function | ItemKind::Variable)
            || p.find(member.specifiers(), "static").is_some();
        Some((token, is_static))
    })
}

/// What follows a method's parameters and only a method may have.
pub fn method_qualifiers(p: &Program<'_>, method: &Item) -> Vec<Span> {
    let after = span(
        method.parameters.map_or(method.span.end, |list| list.end),
        method.body.map_or(method.span.end, |body| body.start),
    );
    let trailing = p
        .top_level(after)
        .take_while(|&token| p.at(token) != "->")
        .filter(|&token| matches!(p.at(token), "const" | "override" | "final" | "&" | "&&"));
    let leading = p
        .top_level(method.specifiers())
        .filter(|&token| matches!(p.at(token), "static" | "virtual" | "friend" | "mutable"));
    leading.chain(trailing).map(Span::at).collect()
}

/// Moves a method out of its class, with `changes` made to it. Its calls are left as they are.
pub fn lifted(p: &Program<'_>, function: &Function, class: &Item, changes: Draft) -> Draft {
    let (Some(method), Some(own), Some(list)) = (p.item_of(function), class.name(), function.parameters) else {
        return Draft::default();
    };
    let object = p.fresh_name("self");
    let mut moved = delete_all(method_qualifiers(p, method));
    let mut needs_object = false;
    for (token, is_static) in own_members(p, class, method.span) {
        needs_object |= !is_static;
        moved = match p.at(token) {
            "this" => {
                moved.replace(Span::at(token), if p.before(token) == "[" { "&".into() } else { format!("(&{object})") })
            }
            _ if is_static => moved.insert(token, format!("{}::", p.at(own))),
            _ => moved.insert(token, format!("{object}.")),
        };
    }
    if needs_object {
        let comma = if list.len() > 2 || changes.changes.iter().any(|(at, _)| list.contains(*at)) { ", " } else { "" };
        moved = moved.insert(list.start + 1, format!("{} &{object}{comma}", p.at(own)));
    }
    let needs_class = !moved.changes.iter().all(|(_, text)| text.is_empty()) || p.is_used_in(own, method.span);
    let text = moved.and(changes).render(p, method.span);
    delete(method.span).insert(if needs_class { class.span.end } else { class.span.start }, format!("{text}\n"))
}

/// Makes all members of a class global, and its objects `int`.
fn dissolved(p: &Program<'_>, class: &Item) -> Option<Draft> {
    let own = class
        .name()
        .filter(|&own| class.names.len() == 1 && p.items_of(own).len() == 1 && p.template_arguments(own).is_none())?;
    let is_plain = |member: &&Item| member.name().is_some_and(|name| p.is_name(name) && p.word(name) != p.word(own));
    let mut members: Vec<_> = p.members(class).filter(is_plain).collect();
    let is_due = |member: &&&Item| member.kind == ItemKind::Function || p.all().len() <= MOST_TO_DISSOLVE_DATA;
    members.iter().find(is_due)?;
    // Inside a class, a method may use what follows it.
    members.sort_by_key(|member| {
        (
            member.kind == ItemKind::Function,
            member.name().and_then(|name| p.uses(name).next()).is_none_or(|first| first > member.span.start),
        )
    });
    let is_generic = |member: &&Item| {
        member.kind != ItemKind::Function
            && member.span.iter().any(|token| p.local(token).is_some_and(|decl| decl.whole.start < member.span.start))
    };
    if members.iter().any(is_generic) {
        return None;
    }
    let header = p.template_header(class).map(|header| format!("template {} ", p.text(header)));
    let mut draft = Draft::default();
    for member in &members {
        let arguments =
            if header.is_some() && member.kind == ItemKind::Function && !member.is_template() { "<int>" } else { "" };
        for token in member.names.iter().flat_map(|&name| p.uses(name)) {
            let access = p
                .tree
                .at(token)
                .and_then(|node| node.inside(&["field_expression"]))
                .filter(|_| p.is_member_access(token));
            draft = draft
                .delete(span(access.map_or(p.qualified(token).start, |access| access.span().start), token))
                .insert(token + 1, arguments);
        }
        draft = draft.delete_all(method_qualifiers(p, member));
    }
    let captures = class.span.iter().filter(|&token| p.at(token) == "this" && p.before(token) == "[");
    draft = draft
        .replace_all(captures.map(Span::at), "&")
        .replace_all(p.uses(own).map(|token| p.elaborated(token)).filter(|written| p.at(written.end) != "::"), "int");
    let texts = members.iter().map(|member| {
        let header = header.as_deref().filter(|_| member.kind == ItemKind::Function && !member.is_template());
        format!("{}{}\n", header.unwrap_or_default(), draft.render(p, member.span))
    });
    Some(replace(class.span, texts.collect::<String>()).and(draft))
}
