//! Deletes statements: alone, in runs, and all that come after the one that crashes.

use bstr::ByteSlice;

use super::moving::lines;
use super::prelude::*;
use crate::syntax::edit::Replacement;
use crate::syntax::python::names::IMPORTS;

/// Comments and docstrings. The first two lines of a file may tell how to read it.
pub fn strip_comments(p: &Program<'_>, out: &mut Out<'_>) {
    let kept = p.sources.kept_ranges();
    let comments = p.comments.iter().filter(|comment| !kept.iter().any(|lines| lines.contains(&comment.start)));
    let (special, plain): (Vec<_>, Vec<_>) = comments.cloned().partition(|comment| {
        let text = &p.source()[comment.clone()];
        text.starts_with(b"#!") || text.contains_str("coding:") || text.contains_str("coding=")
    });
    out.add_bytes(SURE, 0.0, plain.into_iter().map(Replacement::deletion).collect());
    special.into_iter().for_each(|comment| out.add_bytes(EVEN, 0.0, vec![Replacement::deletion(comment)]));
    for docstring in p.statements().filter(|&statement| core(statement).kind() == "string") {
        out.add(SURE, delete(p.with_separator(docstring, ";")));
    }
}

/// What follows a statement of the traceback in its block has not run.
pub fn delete_unreached(p: &Program<'_>, out: &mut Out<'_>) {
    for block in p.blocks() {
        let statements: Vec<_> = children(block).collect();
        let is_running =
            |statement: &Node<'_>| p.is_hot(p.span(*statement)) && !core(*statement).kind().ends_with("_definition");
        if let Some(rest) = statements.iter().rposition(is_running).and_then(|last| run(p, &statements[last + 1..])) {
            // It may have run in an earlier turn.
            let is_in_loop = matches!(p.parent_kind(block), "for_statement" | "while_statement");
            out.add(if is_in_loop { GOOD } else { SAFE }, delete(rest));
        }
    }
}

pub fn delete_statements(p: &Program<'_>, out: &mut Out<'_>) {
    for block in p.blocks() {
        let statements: Vec<_> = children(block).collect();
        for &statement in &statements {
            let tokens = p.with_separator(statement, ";");
            let is_used = |&name: &usize| p.is_used_outside(name, tokens);
            let names = p.defined_by(statement);
            let chance = match core(statement).kind() {
                "pass_statement" if statements.len() == 1 => continue,
                "pass_statement" => SURE,
                "string" => continue,
                "global_statement" if block.kind() == "module" => SURE,
                "global_statement" => SLIM,
                // The caller takes it apart.
                "return_statement" if children(statement).any(|value| value.kind() == "expression_list") => RARE,
                "assignment" if is_overwritten(p, statement, &names) => GOOD,
                _ if p.outliving(tokens).next().is_some() || p.is_exported(statement) => continue,
                _ if names.iter().any(|name| is_used(name) && p.bindings(*name).count() == 1) => continue,
                _ if p.at(tokens.start) == "print" || p.at(tokens.start) == "assert" => LIKELY,
                _ if !names.is_empty() && !names.iter().any(is_used) => GOOD,
                _ if statements.len() == 1 => SLIM,
                _ if is_set_up(p, statement) => POOR,
                _ if p.is_hot(p.span(block)) => GOOD,
                _ => EVEN,
            };
            out.add(chance, delete(tokens));
        }
    }
}

/// Whether the next mention of the only name is in a statement of the same block, which assigns it and no more.
fn is_overwritten(p: &Program<'_>, statement: Node<'_>, names: &[usize]) -> bool {
    let &[name] = names else { return false };
    let mut later = p.occurrences(name).take(MOST_PARTNERS).filter(|&at| at >= p.span(statement).end);
    let next = later.next().and_then(|at| p.statement_around(p.holder(p.leaf(at), "assignment", "left")?));
    next.is_some_and(|next| p.parent(next) == p.parent(statement) && later.all(|at| !p.span(next).has(at)))
}

/// `a[i] = f()` → `f()`, or `_ = f()` where a compiler skips a value that goes nowhere.
pub fn drop_targets(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.statements().filter(|&statement| core(statement).kind().ends_with("assignment")) {
        let Some(value) = field(core(statement), "right").filter(|&value| p.span(value).len() > 1) else { continue };
        let (tokens, is_compiled) = (p.span(statement), p.kernel_around(statement).is_some());
        let is_used = p.defined_by(statement).iter().any(|&name| p.is_used_outside(name, tokens));
        let target = span(tokens.start, p.start(value));
        if core(statement).kind() == "augmented_assignment" && is_used {
            out.add(EVEN, replace(Span::at(target.last()), "=").credit(FREES_A_NAME));
        }
        if !is_used && (is_compiled || p.is_hot(tokens)) {
            out.add(EVEN, delete(target));
            if is_compiled && target.len() > 2 {
                out.add(EVEN, replace(target, "_ ="));
            }
        }
    }
}

/// A call into a library at the top of a file, such as `ti.init()`.
fn is_set_up(p: &Program<'_>, statement: Node<'_>) -> bool {
    p.parent_kind(statement) == "module" && p.is_imported(p.start(statement))
}

/// The halves and quarters of a block, and a function's whole body.
pub fn delete_runs(p: &Program<'_>, out: &mut Out<'_>) {
    const LONG: usize = 50;
    for block in p.blocks() {
        let statements: Vec<_> = children(block).collect();
        let result = statements.last().filter(|last| last.kind() == "return_statement" && last.named_child_count() > 0);
        if let Some(body) =
            run(p, &statements).filter(|_| statements.len() > 1 && p.parent_kind(block) == "function_definition")
        {
            out.add(POOR, replace(body, if result.is_some() { "return 1" } else { "" }));
        }
        let body = &statements[..statements.len() - usize::from(result.is_some())];
        for size in [2, 4].map(|parts| body.len().div_ceil(parts)).into_iter().filter(|&size| size > 1) {
            // No constant can stand for a module.
            let parts =
                body.chunks(size).flat_map(|part| part.split(|one| size > LONG && IMPORTS.contains(&one.kind())));
            let runs = parts.filter(|part| part.len() > 1).filter_map(|part| run(p, part));
            for tokens in runs.filter(|_| p.parent_kind(block) != "class_definition") {
                if let Some(draft) = without(p, tokens) {
                    out.add(POOR, draft);
                }
            }
        }
    }
}

/// Generated code has long chains, each statement using the one before. There the few values that
/// outlive a long run become constants.
fn without(p: &Program<'_>, tokens: Span) -> Option<Draft> {
    const SHORTEST_CHAIN: usize = 300;
    const MOST_VALUES: usize = 8;
    let values: Vec<_> = p.outliving(tokens).take(MOST_VALUES + 1).collect();
    if values.is_empty() {
        return Some(delete(tokens));
    }
    let is_chain = tokens.len() >= SHORTEST_CHAIN && values.len() <= MOST_VALUES;
    let constants = values.iter().map(|&name| format!("{} = 1", p.at(name)));
    Some(replace(tokens, lines(constants, &p.indent_of(p.leaf(tokens.start)).filter(|_| is_chain)?)))
}

fn run(p: &Program<'_>, statements: &[Node<'_>]) -> Option<Span> {
    Some(span(p.start(*statements.first()?), p.with_separator(*statements.last()?, ";").end))
}
