//! Prints a wrong value where it arises, so that what carried it to the output can go:
//! `a = f(); return a > 9 ? "high" : "low";` → `a = f(); printf("%d", a);`, and `check(a[i]);` → `printf("%d", a[i]);`

use super::prelude::*;
use super::printing::PRINTF;
use crate::passes::limits::{self, Limit, Shapes};

const MOST_VALUES: usize = 4;

pub fn print_earlier(p: &Program<'_>, out: &mut Out<'_>) {
    if !p.clues.is_wrong_answer {
        return;
    }
    let statements = || p.tree.nodes().filter(|node| node.is_statement() && !matches!(node.field(), "initializer"));
    let prints = Vec::from_iter(statements().filter(|&statement| is_print(p, statement)));
    for statement in statements() {
        // The new line has to show the bug by itself.
        let others = prints.iter().filter(|&&print| print != statement);
        let alone = |draft: Draft| others.clone().fold(draft, |draft, &print| draft.and(silenced(p, print)));
        let whole = statement.span();
        let Some(function) = p.functions_around(whole.start).next() else { continue };
        let rest = (function.body.filter(|&body| statement.parent().map(Node::span) == Some(body)))
            .map(|body| span(whole.end, body.last()));
        let nothing = if p.dialect.cpp { " return {};" } else { " return 0;" };
        let ending = if p.returns_nothing(function) { "" } else { nothing };
        if let Some(rest) = rest.filter(|rest| !rest.is_empty())
            && let Some(print) = printing(p, results(p, statement, rest, &prints))
        {
            out.add(POOR, alone(replace(rest, print + ending)).credit(FREES_A_LINE));
        }
        for value in consumed(p, statement) {
            let Some(print) = p.type_of(value).and_then(|of| printing(p, [(p.text(value.span()).into(), of)])) else {
                continue;
            };
            let cut = rest.filter(|_| function.name.is_some_and(|name| p.is_entry(name)));
            out.add(SLIM, alone(replace(whole, print).delete_all(cut)).credit(FREES_A_LINE));
        }
    }
}

pub fn tolerances(p: &Program<'_>) -> Vec<Limit> {
    let operands = |node: Node<'_>| Some([node.child("left")?.span(), node.child("right")?.span()]);
    let call =
        |node: Node<'_>| Some((node.child("function")?.span().last(), p.elements(node.child("arguments")?.span())));
    let operations = p.tree.of_kind("binary_expression").filter_map(operands).collect();
    limits::tolerances(p, &Shapes { operations, calls: p.tree.of_kind("call_expression").filter_map(call).collect() })
}

/// A statement that prints those of these expressions that are numbers or strings, if any is.
pub fn printing(p: &Program<'_>, values: impl IntoIterator<Item = (String, Type)>) -> Option<String> {
    let converted = values.into_iter().filter_map(|(text, of)| {
        let of = p.without_alias(of);
        let is = |words: &[&str]| of.base.is_some_and(|base| p.mentions(base, words));
        Some(match (of.pointers, &of.bounds[..]) {
            (1, []) if is(&["char"]) => ("%s", text),
            _ if !of.is_plain() || is(&["void"]) || p.is_scalar(&of) == Some(false) => return None,
            _ if is(&["float", "double"]) && !is(&["long"]) => ("%g", text),
            _ if of.base.is_none() || is(&["int", "short", "char", "unsigned"]) && !is(&["long"]) => ("%d", text),
            _ => ("%ld", format!("(long)({text})")),
        })
    });
    let (formats, arguments): (Vec<_>, Vec<_>) = converted.take(MOST_VALUES).unzip();
    let name = PRINTF[usize::from(p.spelled(PRINTF[0]).next().is_none())];
    (!formats.is_empty()).then(|| format!("{name}(\"{}\", {});", formats.join(" "), arguments.join(", ")))
}

/// The variables that get a value in `code`, each by one of its tokens.
pub fn set_in(p: &Program<'_>, code: Node<'_>) -> Vec<usize> {
    let written = code.descendants().filter(|&node| node.kind() == "identifier" && p.is_written(node));
    let declared = p.decls_in(code.span()).filter(|decl| decl.value.is_some()).filter_map(|decl| decl.name);
    let mut names = Vec::from_iter(written.map(|node| node.span().start).chain(declared));
    names.sort_by_key(|&name| p.symbol(name));
    names.dedup_by_key(|name| p.symbol(*name));
    names.sort_unstable();
    names
}

/// The name of a variable, with its type.
pub fn typed(p: &Program<'_>, name: usize) -> Option<(String, Type)> {
    Some((p.at(name).into(), p.declared_type(p.decls_of(name).next()?)?))
}

/// What `statement` leaves for the `rest` of its function to do more with than print.
fn results(p: &Program<'_>, statement: Node<'_>, rest: Span, prints: &[Node<'_>]) -> Vec<(String, Type)> {
    let is_carried = |token: usize| !prints.iter().any(|print| print.span().has(token));
    let is_kept = |&name: &usize| p.occurrences_in(name, rest).any(is_carried);
    // A constant cannot be wrong.
    let is_computed = statement.descendants().filter(|node| node.kind() == "identifier").count() > 1;
    set_in(p, statement).into_iter().filter(|name| is_computed && is_kept(name)).filter_map(|it| typed(p, it)).collect()
}

/// The values that a statement checks or hands on: the arguments of a call, what it stores, what an `if` compares, or
/// what chooses between two texts.
fn consumed<'p>(p: &Program<'_>, statement: Node<'p>) -> Vec<Node<'p>> {
    if is_print(p, statement) {
        return statement.descendants().filter(|node| node.field() == "condition").take(MOST_VALUES).collect();
    }
    let consumer = match statement.kind() {
        "expression_statement" => statement.children().next().filter(|node| {
            node.kind() == "call_expression" || node.child("right").is_some_and(|it| it.kind() == "call_expression")
        }),
        "if_statement" => statement.child("condition").and_then(|clause| clause.operands().last()),
        _ => None,
    };
    let is_value = |node: &Node<'_>| {
        node.field() != "function" && !p.is_written(*node) && node.span().iter().any(|token| p.is_name(token))
    };
    consumer.into_iter().flat_map(Node::operands).filter(is_value).take(MOST_VALUES).collect()
}

pub fn is_print(p: &Program<'_>, statement: Node<'_>) -> bool {
    let mut words =
        p.top_level(statement.span()).map(|token| p.at(token)).filter(|word| !matches!(*word, "std" | "::"));
    statement.kind() == "expression_statement"
        && words.next().is_some_and(|first| PRINTF.contains(&first) || matches!(first, "puts" | "putchar" | "cout"))
}

/// Without its output, but with the calls in it.
fn silenced(p: &Program<'_>, print: Node<'_>) -> Draft {
    let whole = print.span();
    match p.group_before(whole.last()).filter(|&arguments| !p.is_pure(arguments.inside())) {
        Some(arguments) if !p.mentions(whole, &["cout"]) => delete(span(whole.start, arguments.start)),
        _ if p.mentions(whole, &["cout"]) && !p.is_pure(span(whole.start, whole.last())) => Draft::default(),
        _ => replace(whole, if print.is_in_block() { "" } else { ";" }),
    }
}
