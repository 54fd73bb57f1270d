//! `std::vector<Point> v;` → `int v;`, `Point v;` or `int v[1];`

use std::collections::BTreeMap;

use super::prelude::*;
use crate::syntax::tokens::Word;

const MOST_ITEMS_TO_GUESS: usize = 60;

pub fn simplify(p: &Program<'_>, out: &mut Out<'_>) {
    written_types(p).for_each(|node| to_plain(p, node, out));
    in_agreement(p, out);
    for decl in p.decls.iter().filter(|decl| decl.is_variable() && decl.alone) {
        redeclare(p, decl, out);
    }
    for item in p.focused_items().filter(|item| matches!(item.kind, ItemKind::Class | ItemKind::Enum | ItemKind::Alias))
    {
        let Some(name) = item.name().filter(|&name| p.is_name(name) && p.uses(name).nth(1).is_some()) else { continue };
        let is_enumerator = item.body.is_some_and(|body| body.has(name));
        if is_enumerator || (item.kind == ItemKind::Alias && p.items_of(name).len() > 1) {
            continue;
        }
        let written = p.uses(name).filter(|&token| !item.span.has(token)).map(|token| p.elaborated(token));
        let has_members_used = p
            .members(item)
            .flat_map(|member| &member.names)
            .any(|&member| p.word(member) != p.word(name) && p.is_used_outside(member, item.span));
        let is_scope =
            p.uses(name).any(|token| p.at(p.qualified(token).end) == "::" || matches!(p.before(token), ":" | "public"));
        out.add(
            if has_members_used || is_scope { REMOTE } else { EVEN / (p.uses(name).count() as f32).sqrt() },
            delete(item.span).replace_all(written, "int").about(name),
        );
    }
}

fn written_types<'p>(p: &'p Program<'_>) -> impl Iterator<Item = Node<'p>> {
    p.tree.nodes().filter(|node| node.field() == "type" && node.kind() != "type_descriptor")
}

/// Makes a type `int` in all the places that spell it alike, as they may have to agree.
fn in_agreement(p: &Program<'_>, out: &mut Out<'_>) {
    let mut places: BTreeMap<Vec<Word>, Vec<Span>> = BTreeMap::new();
    let types = written_types(p).map(Node::span);
    for written in
        types.filter(|&written| written.len() > 1 && p.at(written.last()) != "}" && p.type_name(written).is_some())
    {
        places.entry(written.iter().map(|token| p.word(token)).collect()).or_default().push(written);
    }
    for alike in places.into_values().filter(|alike| alike.len() > 1) {
        out.add(SLIM, replace_all(alike, "int"));
    }
}

/// The names of the classes in focus that are no templates and no members, last first.
pub fn plain_classes<'p>(p: &'p Program<'_>) -> impl Iterator<Item = usize> + 'p {
    let in_focus = p.focus.iter().rev().filter_map(|item| p.items_around(item.start).next());
    in_focus
        .filter(|item| item.kind == ItemKind::Class && item.body.is_some() && !item.is_template())
        .filter_map(Item::name)
}

fn to_plain(p: &Program<'_>, node: Node<'_>, out: &mut Out<'_>) {
    let written = node.span();
    let owner = node.parent().filter(|parent| parent.kind() == "type_descriptor").unwrap_or(node);
    if written.len() == 1 && matches!(p.at(written.start), "int" | "void") || p.at(written.last()) == "}" {
        return;
    }
    let is_builtin = written.iter().all(|token| p.kind(token) == TokenKind::Type);
    let is_class = p.class_named(written).is_some() || p.at(written.last()) == ">";
    // One type everywhere lets declarations merge; a name less brings its declaration closer to going.
    let credit = if is_builtin { SIMPLER / 6.0 } else { SIMPLER };
    let chance = match (is_builtin, is_class) {
        _ if p.at(written.start) == "auto" => SLIM,
        (true, _) => FAIR,
        (_, true) => SLIM,
        _ => POOR,
    };
    out.add(chance, replace(written, "int").credit(credit));
    // Any pointer converts to this one.
    if is_class && p.at(written.end) == "*" {
        out.add(chance, replace(written, "void").credit(credit));
    }
    if owner != node && owner.span().len() > written.len() {
        out.add(chance * FAIR, replace(owner.span(), "int"));
    }
    // A computed type often comes out as one of the user's classes.
    if written.len() > 3 && written.iter().any(|token| matches!(p.at(token), "::" | "decltype")) {
        for class in plain_classes(p).take(3).filter(|_| p.focus.len() <= MOST_ITEMS_TO_GUESS) {
            let later = p
                .top_item(class)
                .zip(p.top_item(written.start))
                .filter(|(class, user)| class.span.start > user.span.start);
            let moved = later
                .map(|(class, user)| delete(class.span).insert(user.span.start, format!("{}\n", p.text(class.span))));
            out.add(RARE, replace(written, p.at(class)).and(moved.unwrap_or_default()));
        }
    }
    let arguments = p
        .type_name(written)
        .and_then(|name| p.template_arguments(name))
        .or_else(|| p.top_level(written).find_map(|token| p.group_of("<", token)));
    for argument in arguments
        .into_iter()
        .flat_map(|list| p.elements(list))
        .filter(|argument| p.kind(argument.start) != TokenKind::Number)
        .take(3)
    {
        out.add(SLIM, hoist(written, argument));
    }
}

fn redeclare(p: &Program<'_>, decl: &Decl, out: &mut Out<'_>) {
    let Some(written) = decl.written_type.filter(|written| p.at(written.last()) != "}") else { return };
    let can_deduce = decl.place != Place::Member
        && decl.place != Place::Parameter
        && decl.value.is_some_and(|value| p.before(value.start) == "=" && p.at(value.start) != "{");
    if p.dialect.cpp && can_deduce {
        out.add(EVEN, replace(span(written.start, decl.name.unwrap_or(written.end)), "auto "));
    }
    // A smart pointer can be a plain one.
    let is_followed = |name: usize| p.uses(name).any(|token| p.at(token + 1) == "->" || p.before(token) == "*");
    if let Some(pointee) = p
        .group_before(written.end)
        .filter(|_| decl.name.is_some_and(is_followed))
        .and_then(|list| p.elements(list).first().copied())
    {
        out.add(EVEN, replace(span(pointee.end, written.end), "*").delete(span(written.start, pointee.start)));
    }
    // What is indexed or looped over can be an array, whatever it was.
    let Some(name) = decl.name.filter(|_| p.at(written.last()) == ">" || p.class_named(written).is_some()) else {
        return;
    };
    let is_indexed = |token: usize| p.at(token + 1) == "[" || (p.before(token) == ":" && p.at(token + 1) == ")");
    if decl.declarator == Span::at(name) && p.uses(name).any(is_indexed) {
        for bounds in ["[1]", "[1][1]"] {
            out.add(POOR, replace(written, "int").replace(span(name + 1, decl.initialized().end), bounds));
        }
        if let Some(element) = p.group_before(written.end).and_then(|list| p.elements(list).first().copied()) {
            out.add(
                POOR,
                replace(span(name + 1, decl.initialized().end), "[1]").hoist(written, element).credit(SIMPLER),
            );
        }
    }
}

/// `float f(float *p)` → `int f(int *p)`, for types that have to agree with each other.
pub fn retype_everywhere(p: &Program<'_>, out: &mut Out<'_>) {
    for word in ["float", "double", "char", "bool", "short", "long", "unsigned"] {
        let alone = p
            .spelled(word)
            .filter(|&token| p.kind_before(token) != TokenKind::Type && p.kind(token + 1) != TokenKind::Type);
        let draft = replace_all(alone.map(Span::at), "int");
        if draft.changes.len() > 1 {
            out.add(EVEN, draft.credit(FREES_A_NAME));
        }
    }
}
