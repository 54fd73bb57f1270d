//! `visit([a, b](auto x) { … }, v)` → `[&](auto x) { … }(v)`

use super::prelude::*;
use super::types::plain_classes;

pub fn simplify(p: &Program<'_>, out: &mut Out<'_>) {
    for lambda in p.functions.iter().filter(|function| function.is_lambda) {
        let whole = lambda.whole;
        if let Some(captures) = p
            .group(whole.start)
            .filter(|captures| captures.len() > 2 && p.at(captures.start + 1) != "&" || captures.len() > 3)
        {
            out.add(GOOD, replace(captures.inside(), "&").credit(SIMPLER));
        }
        if let Some(empty) = lambda.parameters.filter(|list| list.len() == 2 && p.at(list.end) == "{") {
            out.add(LIKELY, delete(empty));
        }
        call_directly(p, lambda, out);
        call_in_place(p, lambda, out);
    }
}

/// `slot = [](auto) { … };` → `[](auto) { … }(1);`
fn call_in_place(p: &Program<'_>, lambda: &Function, out: &mut Out<'_>) -> Option<()> {
    let whole = lambda.whole;
    let statement = p
        .tree
        .spanning(whole)?
        .statement()
        .filter(|statement| statement.kind() == "expression_statement" && p.at(whole.end) != "(")?
        .span();
    let parameters = p.parameter_list(lambda);
    // A pack may have to be as long as another one.
    let most = parameters.len() + usize::from(parameters.iter().any(|&parameter| p.is_pack(parameter)));
    for count in parameters.len()..=most {
        let called = replace(span(whole.end, statement.end), format!("({});", vec!["1"; count].join(", ")));
        out.add(SLIM, called.delete(span(statement.start, whole.start)).credit(FREES_A_NAME));
    }
    Some(())
}

/// Whatever takes a lambda most likely calls it, and with one of the user's classes or a number.
fn call_directly(p: &Program<'_>, lambda: &Function, out: &mut Out<'_>) -> Option<()> {
    const MOST_CLASSES: usize = 6;
    let whole = lambda.whole;
    let is_passing = |node: &Node<'_>| {
        matches!(node.kind(), "argument_list" | "initializer_list" | "compound_literal_expression" | "call_expression")
    };
    let passing: Vec<_> = p.tree.spanning(whole)?.and_ancestors().skip(1).take_while(is_passing).collect();
    let list = passing.iter().find(|node| node.kind() == "argument_list")?;
    let call = list.parent()?.span();
    let arity = p.parameter_list(lambda).len();
    let called_with = |arguments: Vec<String>| {
        replace(span(whole.end, call.end), format!("({})", arguments.join(", ")))
            .delete(span(call.start, whole.start))
            .credit(FREES_A_NAME)
    };
    out.add(POOR, called_with(vec!["0".into(); arity]));
    let others: Vec<_> = p
        .elements(list.span())
        .into_iter()
        .filter(|other| !other.contains(whole))
        .map(|other| p.text(other).into_owned())
        .collect();
    if arity > 0 && others.len() == arity {
        out.add(SLIM, called_with(others));
    }
    for name in plain_classes(p).filter(|&name| arity > 0 && name < whole.start).take(MOST_CLASSES) {
        out.add(SLIM, called_with(vec![format!("{}{{}}", p.at(name)); arity]));
    }
    Some(())
}
