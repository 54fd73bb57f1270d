//! Deletes a declaration from a namespace or class, alone or with all that mentions it.

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::passes::text::{chance_of_run, runs};

pub fn delete_items(p: &Program<'_>, out: &mut Out<'_>) {
    let roots = p.items.iter().filter(|item| p.is_root(item)).count();
    // An explicit instantiation is what makes the compiler work on its template.
    let leads_to_crash = |item: &Item| {
        p.is_hot(item.span)
            || (item.kind == ItemKind::Instantiation
                && item.name().is_some_and(|name| p.items_of(name).any(|named| p.is_hot(named.span))))
    };
    let has_hot_root = p.items.iter().any(|item| p.is_root(item) && leads_to_crash(item));
    let libraries = FxHashSet::from_iter(super::headers::of_libraries(p));
    for item in &p.items {
        let root_chance =
            if has_hot_root && !leads_to_crash(item) { LIKELY } else { (1.0 - 1.0 / roots as f32).clamp(SLIM, SAFE) };
        if let Some(chance) = chance(p, item, root_chance, &libraries) {
            out.add(chance, delete(item.span).about(item.name()));
        }
    }
}

/// Generated files have thousands of unrelated functions, most of them out of focus. They go by halves.
pub fn delete_root_runs(p: &Program<'_>, out: &mut Out<'_>) {
    const LEAST_RUN: usize = 100;
    let is_unused = |item: &&Item| !item.names.iter().any(|&name| p.is_used_outside(name, item.span));
    let roots = p.items.iter().filter(|item| p.is_root(item) && !p.is_hot(item.span)).filter(is_unused);
    let roots: Vec<_> = roots.map(|item| item.span).collect();
    for run in runs(roots.len()).into_iter().filter(|run| run.len() >= LEAST_RUN) {
        out.add(chance_of_run(&run, roots.len()), delete_all(joined(&roots[run])));
    }
}

fn chance(p: &Program<'_>, item: &Item, root_chance: f32, libraries: &FxHashSet<Span>) -> Option<f32> {
    let in_focus = p.in_focus(item.span.start);
    let is_instantiated = |name: usize| p.items_of(name).any(|other| other.kind == ItemKind::Instantiation);
    let is_used = item.names.iter().any(|&name| p.is_used_outside(name, item.span) || p.is_implicit(name));
    // What a sweep leaves of a library is mostly needed, so guesses are made only in focus.
    let speculative = |chance: f32| in_focus.then_some(chance);
    match item.kind {
        ItemKind::Directive => match p.at(item.span.start + 1) {
            "include" => (!libraries.contains(&item.span)).then_some(FAIR),
            "define" => Some(if p.is_used_outside(item.span.start + 2, item.span) { REMOTE } else { LIKELY }),
            word if word.contains("if") || word == "else" => None,
            _ => Some(if p.at(item.span.start + 2) == "GCC" { CERTAIN } else { LIKELY }),
        },
        ItemKind::Namespace => is_hollow(p, item).then_some(if is_introduction(p, item) { POOR } else { SURE }),
        ItemKind::Assertion => Some(CERTAIN),
        ItemKind::Instantiation if !p.is_root(item) => Some(CERTAIN),
        ItemKind::Instantiation => Some(root_chance),
        ItemKind::Access if p.at(item.span.start) != "public" => speculative(SAFE),
        ItemKind::Access => {
            speculative(if p.class_of(item).is_some_and(|class| p.at(class.head) == "struct") { GOOD } else { REMOTE })
        }
        ItemKind::Function if item.name().is_some_and(|name| p.is_entry(name)) => None,
        ItemKind::Function if is_used && item.name().is_some_and(|name| p.is_pure_virtual(name)) => speculative(REMOTE),
        _ if item.is_template() && item.name().is_some_and(is_instantiated) => None,
        ItemKind::Variable if p.class_of(item).is_some_and(|class| p.initializers_of(class).next().is_some()) => {
            speculative(REMOTE)
        }
        _ if p.is_root(item) && !is_used => Some(root_chance),
        _ if item.name().is_none() || p.at(item.head + 1) == "namespace" => speculative(FAIR),
        _ if !is_used => speculative(if item.names.iter().any(|&name| p.is_implied(name)) { SLIM } else { GOOD }),
        _ if item
            .name()
            .is_some_and(|name| p.is_operator(name) || p.is_implicit(name) || p.items_of(name).len() > 1) =>
        {
            let is_primary =
                item.kind == ItemKind::Class && item.body.is_some() && p.template_arguments(item.name()?).is_none();
            speculative(if is_primary && p.class_of(item).is_none() { REMOTE } else { EVEN })
        }
        _ => p.class_of(item).and_then(|_| speculative(REMOTE)),
    }
}

/// The first block of a namespace declares its name, and says whether it is inline.
fn is_introduction(p: &Program<'_>, namespace: &Item) -> bool {
    namespace
        .name()
        .is_some_and(|name| p.occurrences(name).next() == Some(name) && p.occurrences(name).nth(1).is_some())
}

fn is_hollow(p: &Program<'_>, namespace: &Item) -> bool {
    p.members(namespace)
        .all(|member| member.kind == ItemKind::Namespace && !is_introduction(p, member) && is_hollow(p, member))
}

/// `int f(); void g() { f(); h(); }` → `void g() { h(); }`
pub fn delete_with_users(p: &Program<'_>, out: &mut Out<'_>) {
    for item in p.focused_items().filter(|item| !matches!(item.kind, ItemKind::Namespace | ItemKind::Instantiation)) {
        let is_named =
            |&name: &usize| p.is_name(name) && p.items_of(name).len() == 1 && p.is_used_outside(name, item.span);
        if item.names.iter().any(is_named)
            && let Some(users) = with_users(p, item.span, &item.names)
        {
            let share = users.iter().map(|user| user.len()).sum::<usize>() as f32 / p.all().len() as f32;
            out.add(SLIM * (1.0 - share).max(RARE).powi(3), delete_all(users));
        }
    }
}

/// `declaration`, and the statements and items that need it, directly or not. Nothing if they are many.
pub fn with_users(p: &Program<'_>, declaration: Span, names: &[usize]) -> Option<Vec<Span>> {
    const MOST: usize = 12;
    let mut deleted = vec![declaration];
    let mut pending = names.to_vec();
    while let Some(name) = pending.pop() {
        for token in p.uses(name) {
            if deleted.iter().any(|gone| gone.has(token)) {
                continue;
            }
            let user = match p.tree.at(token).and_then(|node| node.statement()) {
                Some(statement) if statement.kind().ends_with("return_statement") => return None,
                Some(statement) => {
                    pending.extend(p.decls_in(statement.span()).filter_map(|decl| decl.name));
                    p.with_pragmas(statement.span())
                }
                None => {
                    let item = p.items_around(token).next()?;
                    pending.extend(item.names.iter().filter(|&&name| p.is_name(name) && p.items_of(name).len() == 1));
                    item.span
                }
            };
            deleted.push(user);
            if deleted.len() > MOST {
                return None;
            }
        }
    }
    Some(deleted)
}
