//! Calls the functions that a sanitizer blames straight from `main`, past whatever led to them:
//! `int main() { queue.run_all(graph); }` → `int main() { Prune().run(graph); Cost().run(graph); }`

use std::collections::BTreeSet;

use super::classes::made_public;
use super::prelude::*;
use crate::syntax::words;

/// The share of what the old statement needed that the calls are expected to free.
const FREED: f32 = 0.3;

pub fn call_directly(p: &Program<'_>, out: &mut Out<'_>) {
    let main = p.functions.iter().find(|function| function.name.is_some_and(|name| p.is_entry(name)));
    let Some(body) = main.and_then(|main| p.tree.spanning(main.body?)) else { return };
    // A report starts with the fault, and goes back in time from there.
    let mut blamed: Vec<_> = p.functions.iter().filter_map(|one| Some((place_in_report(p, one)?, one))).collect();
    blamed.sort_by_key(|&(place, _)| place);
    let Some(statement) = body.children().map(|node| node.span()).filter(|&one| p.is_hot(one)).last() else { return };
    let locals: Vec<_> = p.decls_in(span(body.span().start + 1, statement.start)).collect();
    let (mut calls, mut openings, mut access) = (String::new(), BTreeSet::new(), Draft::default());
    for (_, function) in blamed {
        let receiver = receiver(p, function, &locals);
        let is_same = |call: &Call| call.name.is_some_and(|name| p.text(span(call.whole.start, name)) == receiver);
        let is_direct = p.calls(function).iter().any(|call| body.span().contains(call.whole) && is_same(call));
        match call(p, function, &receiver, &locals) {
            _ if is_direct => {}
            Some(call) => calls.insert_str(0, &call),
            None => return,
        }
        let class = p.item_of(function).and_then(|item| p.class_of(item));
        access = access.and(class.map(|class| made_public(p, class)).unwrap_or_default());
        openings.extend(namespace_of(p, function).map(|namespace| format!("using namespace {namespace}; ")));
    }
    if calls.is_empty() {
        return;
    }
    // Calls that take nothing from `main` may need nothing that it did, either.
    let uses_local =
        words(&calls).any(|word| locals.iter().any(|local| local.name.is_some_and(|name| p.at(name) == word)));
    let text = String::from_iter(openings) + &calls;
    for old in [Some(statement), (!uses_local).then(|| body.span().inside())].into_iter().flatten() {
        let credit = 2.0 * FREES_A_BLOCK + FREED * out.graph.held_by(&p.bytes(old));
        out.add(POOR, replace(old, &text).and(access.clone()).credit(credit));
    }
}

/// What stands before a function's name in a call from `main`.
fn receiver(p: &Program<'_>, function: &Function, locals: &[&Decl]) -> String {
    let Some((item, class)) = p.item_of(function).and_then(|item| Some((item, p.class_of(item)?.name()?))) else {
        return String::new();
    };
    match local_of(p, Span::at(class), locals) {
        _ if p.find(item.specifiers(), "static").is_some() => format!("{}::", p.at(class)),
        Some(local) => format!("{local}."),
        None => format!("{}().", p.at(class)),
    }
}

fn namespace_of(p: &Program<'_>, function: &Function) -> Option<String> {
    let blocks = p.items_around(function.whole.start).filter(|item| item.kind == ItemKind::Namespace);
    let names = blocks.filter_map(|block| Some(p.text(p.qualified(block.name()?)).into_owned()));
    names.reduce(|inner, outer| format!("{outer}::{inner}"))
}

fn place_in_report(p: &Program<'_>, function: &Function) -> Option<usize> {
    let item = p.item_of(function).filter(|_| function.returns.is_some() && function.body.is_some())?;
    let name = item.name().filter(|&name| !p.is_entry(name))?;
    let class = p.class_of(item).and_then(|class| Some(p.at(class.name()?)));
    let is_class = |scope: &&str| p.spelled(scope).any(|token| p.names_class(token));
    p.clues.blamed.iter().position(|words| {
        let mut words = words.iter().rev().map(String::as_str);
        words.next() == Some(p.at(name)) && words.next().filter(is_class) == class
    })
}

fn local_of<'p>(p: &'p Program<'_>, written_type: Span, locals: &[&Decl]) -> Option<&'p str> {
    let has_type = |decl: &&&Decl| decl.written_type.is_some_and(|own| p.at(own.last()) == p.at(written_type.last()));
    Some(p.at(locals.iter().rfind(has_type)?.name?))
}

/// A statement that calls `function` with the variables of `main` that fit, or else with the
/// value that the report names, or with new variables.
fn call(p: &Program<'_>, function: &Function, receiver: &str, locals: &[&Decl]) -> Option<String> {
    let (mut declarations, mut arguments) = (String::new(), Vec::new());
    for written in p.parameter_list(function) {
        let of = p.parameter_decl(written)?.written_type?;
        let is_pointer = p.find(written, "*").is_some();
        arguments.push(match local_of(p, of, locals) {
            Some(local) => format!("{}{local}", if is_pointer { "&" } else { "" }),
            None if is_pointer => "0".into(),
            None if p.find(written, "&").is_none() => p.clues.value.clone().unwrap_or_else(|| "0".into()),
            None => {
                let name = p.fresh_name(&format!("argument{}_", written.start));
                declarations += &format!("{} {name}{{}}; ", p.text(of));
                name
            }
        });
    }
    Some(format!("{declarations}{receiver}{}({});\n", p.at(function.name?), arguments.join(", ")))
}
