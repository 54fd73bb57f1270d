//! `visit([a, b](auto x) { … }, v)` → `[&](auto x) { … }(v)`

use crate::passes::draft::{delete, replace};
use crate::passes::proposal::Out;
use crate::syntax::c::program::Program;
use crate::syntax::tokens::span;

pub fn simplify(p: &Program<'_>, out: &mut Out<'_>) {
    for lambda in p.functions.iter().filter(|function| function.is_lambda) {
        let whole = lambda.whole;
        if let Some(captures) = p
            .group(whole.start)
            .filter(|captures| captures.len() > 2 && p.at(captures.start + 1) != "&" || captures.len() > 3)
        {
            out.add(0.8, replace(captures.inside(), "&").credit(1.0));
        }
        if let Some(empty) = lambda.parameters.filter(|list| list.len() == 2 && p.at(list.end) == "{") {
            out.add(0.9, delete(empty));
        }
        // Whatever takes a lambda most likely calls it.
        let list = p.tree.spanning(whole).and_then(|node| node.parent()).filter(|list| list.kind() == "argument_list");
        let Some((list, call)) = list.and_then(|list| Some((list.span(), list.parent()?.span()))) else {
            continue;
        };
        let arity = p.parameter_list(lambda).len();
        let others: Vec<_> =
            p.elements(list).into_iter().filter(|&other| other != whole).map(|other| p.text(other)).collect();
        let called_with = |arguments: String| {
            replace(span(whole.end, call.end), format!("({arguments})"))
                .delete(span(call.start, whole.start))
                .credit(2.0)
        };
        out.add(0.35, called_with(vec!["0"; arity].join(", ")));
        if arity > 0 && others.len() == arity {
            out.add(0.25, called_with(others.join(", ")));
        }
    }
}
