//! Makes a value come from outside, where the optimizer cannot see it:
//! `void f() { int a = g(); h(a, s.x); }` → `void f(int a, int x) { h(a, x); }`

use super::prelude::*;

pub fn promote(p: &Program<'_>, out: &mut Out<'_>) {
    for (decl, name) in p.named_decls(DeclKind::Value).filter(|(decl, name)| decl.alone && p.is_used(*name)) {
        let Some(of) = p.declared_type(decl) else { continue };
        let declaration = |marks: &str| p.declare(&of, &format!("{marks}{}", p.at(name)));
        if decl.place == Place::Local && p.node(decl).is_in_block() && p.node(decl).kind() == "declaration" {
            let Some(function) = p.functions_around(name).last().filter(|function| is_visible(p, &of, function)) else {
                continue;
            };
            propose(p, function, delete(decl.whole), &of, &declaration(""), EVEN, out);
            // What is stored through a reference cannot be optimized away, so it needs no other use.
            if of.bounds.is_empty() && p.is_ever_written(name) && is_uncalled(p, function) {
                let uses = p.uses(name).map(Span::at).filter(|_| !p.dialect.cpp);
                let gone = delete(decl.whole).replace_all(uses, &format!("(*{})", p.at(name))).credit(FREES_A_NAME);
                propose(p, function, gone, &of, &declaration(if p.dialect.cpp { "&" } else { "*" }), EVEN, out);
            }
            if let Some(top) =
                p.top_item(name).filter(|_| p.spelled(p.at(name)).next().is_none() && decl.value.is_some())
            {
                out.add(SLIM, delete(decl.whole).insert(top.span.start, format!("{};\n", declaration(""))));
            }
        }
    }
    for node in p
        .tree
        .nodes()
        .filter(|node| matches!(node.kind(), "call_expression" | "field_expression" | "subscript_expression"))
    {
        let whole = node.span();
        let Some(function) = p.functions_around(whole.start).last() else { continue };
        let of = p.type_of(node).filter(|of| is_visible(p, of, function)).unwrap_or(Type::INT);
        if node.field() == "function" || node.parent_kind() == "expression_statement" {
            continue;
        }
        let name = p.fresh_name("value");
        let starts =
            p.occurrences_in(whole.start, function.whole).take(MOST_PARTNERS).filter(|&token| token != whole.start);
        let twins = starts
            .map(|start| span(start, start + whole.len()))
            .filter(|&twin| twin.end < p.all().end && p.same(twin, whole));
        let draft = replace_all([whole].into_iter().chain(twins), &name).credit(FREES_A_NAME);
        let marks = if p.is_written(node) && p.dialect.cpp && is_uncalled(p, function) { "&" } else { "" };
        propose(p, function, draft, &of, &p.declare(&of, &format!("{marks}{name}")), POOR, out);
    }
}

pub fn is_uncalled(p: &Program<'_>, function: &Function) -> bool {
    p.calls(function).is_empty()
}

/// Whether a type can be written among a function's parameters.
fn is_visible(p: &Program<'_>, of: &Type, function: &Function) -> bool {
    let written = of.base.into_iter().chain(of.bounds.iter().copied()).flat_map(Span::iter);
    written.filter_map(|token| p.local(token)).all(|decl| {
        decl.place != Place::Local
            && decl.scope_end >= Some(function.whole.end)
            && decl.whole.start < function.whole.end
    })
}

fn propose(
    p: &Program<'_>,
    function: &Function,
    draft: Draft,
    of: &Type,
    parameter: &str,
    chance: f32,
    out: &mut Out<'_>,
) {
    let Some(declared) =
        with_parameter(p, function, parameter).filter(|_| function.name.is_some_and(|name| p.at(name) != "main"))
    else {
        return;
    };
    let value = if p.is_scalar(of) == Some(false) { "{}" } else { "0" };
    let calls = p.calls(function);
    let chance = if calls.is_empty() { chance } else { chance * POOR };
    let draft = calls.iter().fold(draft.and(declared), |draft, call| {
        let argument = if call.name.is_some_and(|name| p.is_declared_here(name)) { parameter } else { value };
        draft.insert(call.arguments.last(), format!("{}{argument}", if call.arguments.len() > 2 { ", " } else { "" }))
    });
    out.add(chance, draft);
}

/// Adds a last parameter.
pub fn with_parameter(p: &Program<'_>, function: &Function, parameter: &str) -> Option<Draft> {
    let list = function.parameters?;
    Some(match p.parameter_list(function).is_empty() {
        true => replace(list.inside(), parameter),
        false => Draft::default().insert(list.last(), format!(", {parameter}")),
    })
}
