//! Keeps a value alive in a plainer way than the code around it did:
//! `void f() { log(Entry(a / b)); }` → `void f(int &result) { result = a / b; }`, or `int f() { return a / b; }`

use super::prelude::*;
use super::promote::{is_uncalled, with_parameter};

const MOST_VALUES: usize = 6;

pub fn sink(p: &Program<'_>, out: &mut Out<'_>) {
    if p.clues.is_from_running {
        return;
    }
    for statement in p
        .tree
        .nodes()
        .filter(|node| node.is_statement() && matches!(node.kind(), "expression_statement" | "declaration"))
    {
        let whole = statement.span();
        let declares_used = p.decls_in(whole).any(|decl| decl.name.is_some_and(|name| p.is_used(name)));
        let Some(function) =
            p.functions_around(whole.start).next().filter(|function| !declares_used && !function.is_lambda)
        else {
            continue;
        };
        let Some(returns) = function.returns else { continue };
        if p.dialect.cpp && is_uncalled(p, function) {
            // What is stored through a reference needs no other use.
            let parameters = p.parameter_list(function).into_iter().filter_map(|written| p.parameter_decl(written));
            let by_value = parameters.filter(|decl| decl.declarator.len() == 1).filter_map(|decl| decl.name);
            for name in by_value.filter(|&name| p.is_ever_written(name) && p.is_used_in(name, whole)) {
                out.add(POOR, replace(span(name, name), "&").delete(whole));
            }
        }
        let is_value = |node: &Node<'_>| {
            node.is_expression()
                && node.field() != "function"
                && !p.is_written(*node)
                && node.span().iter().any(|token| p.is_name(token))
                && !matches!(
                    node.kind(),
                    "initializer_list"
                        | "parenthesized_expression"
                        | "lambda_expression"
                        | "compound_literal_expression"
                )
                && node
                    .inside(&["argument_list", "initializer_list", "expression_statement", "declaration"])
                    .is_some_and(|outer| outer != statement)
        };
        for value in statement.descendants().filter(is_value).take(MOST_VALUES) {
            let known = p.type_of(value).filter(|of| of.bounds.is_empty() && p.is_scalar(of) != Some(false));
            let types = match &known {
                Some(of) => vec![p.declare(of, "")],
                None => vec![p.declare(&Type::INT, ""), "void *".into()],
            };
            let around = |before: String| {
                replace(span(whole.start, value.span().start), before).replace(span(value.span().end, whole.end), ";")
            };
            for written in types {
                let result = p.fresh_name("result");
                let (mark, star) = if p.dialect.cpp { ("&", "") } else { ("*", "*") };
                let space = if p.dialect.opencl { "global " } else { "" };
                if let Some(parameter) = with_parameter(p, function, &format!("{space}{written} {mark}{result}"))
                    .filter(|_| is_uncalled(p, function))
                {
                    out.add(POOR, parameter.and(around(format!("{star}{result} = "))).credit(FREES_A_NAME));
                }
                if p.at(returns.start) == "void" && function.body.is_some_and(|body| body.last() == whole.end) {
                    out.add(POOR, replace(returns, written).and(around("return ".into())).credit(FREES_A_NAME));
                }
            }
        }
    }
}
