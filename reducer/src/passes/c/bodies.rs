//! `int f() { … }` → `int f();`

use super::prelude::*;

pub fn drop_bodies(p: &Program<'_>, out: &mut Out<'_>) {
    if p.clues.is_from_running {
        return;
    }
    let knows_path = p.clues.places.len() > 1;
    for item in p.items.iter().filter(|item| item.kind == ItemKind::Function) {
        let (Some(name), Some(body), Some(parameters)) = (item.name(), item.body, item.parameters) else { continue };
        let has_trailing_type = p.find(span(parameters.end, body.start), "->").is_some();
        let is_deduced = p.mentions(item.specifiers(), &["auto"]) && !has_trailing_type;
        let is_constant = p.mentions(item.specifiers(), &["constexpr", "consteval"]);
        let chance = match (p.in_focus(name), is_deduced, is_constant) {
            (false, true, _) => continue,
            // What takes no arguments is mostly a constant, and a friend template may need its body.
            (false, _, true) if parameters.len() == 2 => continue,
            (false, ..)
                if p.mentions(item.specifiers(), &["friend"])
                    && (item.is_template() || p.find(item.span, "requires").is_some()) =>
            {
                continue;
            }
            (false, _, true) => SURE,
            (false, ..) => CERTAIN,
            (true, true, _) => REMOTE,
            (true, _, true) => POOR,
            (true, ..) if knows_path => LIKELY,
            (true, ..) if p.is_root(item) && !p.is_used(name) => SLIM,
            (true, ..) => FAIR,
        };

        let draft = if p.is_out_of_line(name) {
            delete(item.span)
        } else if p.items_of(name).any(|other| other.kind == ItemKind::Instantiation && p.is_root(other)) {
            continue;
        } else {
            // A function that is only declared has to be one that could be defined elsewhere.
            let is_free = p.class_of(item).is_none();
            let linkage =
                p.top_level(item.specifiers()).filter(|&token| is_free && matches!(p.at(token), "static" | "inline"));
            replace(
                span(
                    p.find(span(parameters.end, body.start), "try").or(item.colon).unwrap_or(body.start),
                    item.span.end,
                ),
                ";",
            )
            .delete_all(linkage.map(Span::at))
        };
        out.add(chance, draft.about(name));
    }
}

/// `int f() { g(); return x; }` → `void f() { g(); }`, or `void f() { g(); x; }`
pub fn return_nothing(p: &Program<'_>, out: &mut Out<'_>) {
    for function in p.functions.iter().filter(|function| !function.name.is_some_and(|name| p.is_entry(name))) {
        let returns: Vec<_> = p.returns_in(function).into_iter().filter(|statement| statement.len() > 2).collect();
        let Some(head) = void_head(p, function).filter(|head| !head.changes.is_empty() || !returns.is_empty()) else {
            continue;
        };
        let calls = p.calls(function);
        let is_ignored = |whole: Span| {
            p.tree.spanning(whole).is_none_or(|node| {
                matches!(node.parent_kind(), "expression_statement" | "function_declarator" | "declaration")
            })
        };
        let ignored = calls.iter().all(|call| is_ignored(call.whole));
        let chance = if ignored && !(function.is_lambda && calls.is_empty()) { FAIR } else { RARE };
        if !returns.is_empty() {
            let emptied = returns.iter().map(|&statement| span(statement.start, statement.last()));
            out.add(chance * FAIR, head.clone().delete_all(emptied).credit(SIMPLER));
        }
        let keywords = returns.iter().map(|statement| Span::at(statement.start));
        out.add(chance, head.delete_all(keywords).credit(if ignored { FREES_A_NAME } else { 0.0 }));
    }
}

/// Makes a function's return type `void`.
pub fn void_head(p: &Program<'_>, function: &Function) -> Option<Draft> {
    if function.is_lambda {
        return Some(Draft::default());
    }
    let (returns, name) = (function.returns?, function.name?);
    let start = p.qualified(name - usize::from(p.is_operator(name))).start;
    let marks = (returns.end..start).filter(|&token| matches!(p.at(token), "*" | "&" | "&&"));
    let head = if p.at(returns.start) == "void" { Draft::default() } else { replace(returns, "void") };
    let end = function.body.map_or(function.whole.last(), |body| body.start);
    let trailing = p.find(span(function.parameters?.end, end), "->").map(|arrow| span(arrow, end));
    let head = if p.at(name) == "main" { head.replace(Span::at(name), p.fresh_name("entry")) } else { head };
    Some(head.delete_all(marks.map(Span::at)).delete_all(trailing))
}
