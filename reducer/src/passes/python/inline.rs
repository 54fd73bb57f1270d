//! `def f(a): b = g(a); return b + 1` with `x = f(2)` → `b = g(2); x = b + 1`

use rustc_hash::FxHashSet;

use super::moving::{fitted, lines, reindented};
use super::prelude::*;

/// A function of one statement is inlined call by call, if it has no more than these.
const MOST_CALLS: usize = 3;

pub fn inline_calls(p: &Program<'_>, out: &mut Out<'_>) {
    for function in p.functions().filter(|function| function.class.is_none() && !p.is_exported(function.statement)) {
        let references = p.references(&function);
        let is_recursive = references.iter().any(|&name| p.span(function.statement).has(name));
        let is_one_line = function.body.named_child_count() == 1;
        let most_calls = if is_one_line { MOST_CALLS } else { 1 };
        let Some(&name) = references.first().filter(|_| references.len() <= most_calls && !is_recursive) else {
            continue;
        };
        let Some(call) = p.holder(p.reference(name), "call", "function") else { continue };
        let is_compiled = function.statement != function.node;
        // A kernel's body is no code for the host.
        let Some(draft) = inline(p, &function, call).filter(|_| !is_compiled || p.kernel_around(call).is_some()) else {
            continue;
        };
        match references.len() {
            1 => {
                let draft = delete(p.span(function.statement)).and(draft).credit(FREES_A_NAME).about(function.name);
                out.add(if is_compiled { FAIR } else { LIKELY }, draft);
            }
            calls => out.add(FAIR, draft.credit((p.size(function.statement) / calls) as f32)),
        }
    }
}

fn inline<'a>(p: &Program<'a>, function: &Function<'a>, call: Node<'a>) -> Option<Draft> {
    let caller = p.statement_around(call)?;
    let indent = p.indent_of(caller)?;
    let ending = children(function.body).last().filter(|last| last.kind() == "return_statement");
    let body = p.span(function.body);
    let body = span(body.start, ending.map_or(body.end, |ending| p.start(ending)));
    let is_repeated = |outer: Node<'_>| {
        outer.kind().ends_with("comprehension") || matches!(outer.kind(), "lambda" | "generator_expression")
    };
    if p.mentions(body, &["return", "yield"]) || (!body.is_empty() && p.ancestors(call).any(is_repeated)) {
        return None;
    }
    let (prelude, mut changes) = bind(p, function, call)?;
    if p.parent_kind(caller) == "module" {
        let declarations = children(function.body).filter(|statement| statement.kind() == "global_statement");
        changes = changes.delete_all(declarations.map(|statement| p.span(statement)));
    }
    let statements = prelude.into_iter().chain((!body.is_empty()).then(|| reindented(p, body, &changes, &indent)));
    let result = ending.and_then(|ending| children(ending).next());
    let result = result.map(|value| fitted(p, value, &changes.render(p, p.span(value)), call));
    if p.span(caller) == p.span(call) {
        return Some(replace(p.span(caller), lines(statements.chain(result), &indent)));
    }
    let rest = replace(p.span(call), result.unwrap_or("None".into())).render(p, p.span(caller));
    Some(replace(p.span(caller), lines(statements.chain([rest]), &indent)))
}

/// Assignments to the parameters, and the changes that keep the body's names apart from the caller's.
fn bind<'a>(p: &Program<'a>, function: &Function<'a>, call: Node<'a>) -> Option<(Vec<String>, Draft)> {
    let around = p.around(call, &["function_definition"]);
    let taken = [Scope::Global, around.map_or(Scope::Global, |outer| Scope::Local(outer.id()))];
    let new_name = |name: usize| match taken.iter().any(|&scope| p.names.find(scope, p.word(name)).is_some()) {
        true => p.fresh_name(p.at(name)),
        false => p.at(name).into(),
    };
    let (mut prelude, mut changes, mut done) = (Vec::new(), Draft::default(), FxHashSet::default());
    for (position, parameter) in function.parameters.iter().enumerate() {
        let passed = p.arguments_for(function, position, call)?;
        let listed: String = passed.iter().map(|&argument| p.code(argument) + ", ").collect();
        let value = match parameter.stars {
            0 => p.code(passed.first().map(|&argument| value_of(argument)).or(field(parameter.node, "value"))?),
            1 => format!("({listed})"),
            _ => format!("dict({listed})"),
        };
        let is_atom = parameter.stars == 0 && passed.first().is_some_and(|&one| p.span(value_of(one)).len() == 1);
        let is_constant = p.bindings(parameter.name).count() == 1;
        if value == p.at(parameter.name) || (is_atom && is_constant) {
            changes = changes.replace_all(p.occurrences(parameter.name).map(Span::at), &value);
            done.insert(p.symbol(parameter.name));
        } else {
            prelude.push(format!("{} = {value}", new_name(parameter.name)));
        }
    }
    let locals = p.span(function.node).iter().filter(|&token| p.scope(token) == Some(Scope::Local(function.node.id())));
    for token in locals.filter(|&token| !done.contains(&p.symbol(token))) {
        changes = changes.replace(Span::at(token), new_name(token));
    }
    Some((prelude, changes))
}
