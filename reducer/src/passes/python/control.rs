//! `for i in range(n): f(i)` → `i = 0; f(i)`, and likewise `if`, `while`, `with` and `try`.

use super::moving::{lines, reindented};
use super::prelude::*;
use crate::syntax::edit::Replacement;

const COMPOUND: [&str; 5] = ["if_statement", "for_statement", "while_statement", "with_statement", "try_statement"];
const CLAUSES: [&str; 4] = ["elif_clause", "else_clause", "except_clause", "finally_clause"];

pub fn unwrap(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.of_kind(&COMPOUND) {
        let Some(indent) = p.indent_of(statement) else { continue };
        let clauses = children(statement).filter(|part| CLAUSES.contains(&part.kind())).flat_map(children);
        let bodies: Vec<_> = children(statement).chain(clauses).filter(|part| part.kind() == "block").collect();
        let jumps = p.inside(statement, &["break_statement", "continue_statement"]);
        let jumps = jumps.filter(|&jump| p.around(jump, &["for_statement", "while_statement"]) == Some(statement));
        let draft = replace_all(jumps.map(|jump| p.span(jump)), "pass");
        let first_values = first_values(p, statement);
        for &body in &bodies {
            let chance = match p.is_hot(p.span(body)) {
                true if statement.kind() == "for_statement" => GOOD,
                true => LIKELY,
                false if p.is_hot(p.span(statement)) => REMOTE,
                false => EVEN / bodies.len() as f32,
            };
            let text = lines([first_values.clone(), reindented(p, p.span(body), &draft, &indent)], &indent);
            out.add(chance, replace(p.span(statement), text).credit(FREES_A_NAME));
        }
    }
}

/// An assignment to what the statement's header binds.
fn first_values(p: &Program<'_>, statement: Node<'_>) -> String {
    if let Some((left, right)) = field(statement, "left").zip(field(statement, "right")) {
        let names: Vec<_> = p.span(left).iter().filter(|&token| p.binds(token)).collect();
        if names.iter().all(|&name| p.uses(name).next().is_none()) {
            return String::new();
        }
        return match first_element(p, right) {
            Some(first) => format!("{} = {first}", p.code(left)),
            None => names.iter().map(|&name| format!("{} = ", p.at(name))).chain(["0".into()]).collect(),
        };
    }
    let items = children(statement).filter(|part| part.kind() == "with_clause").flat_map(children).flat_map(children);
    let named = items
        .filter_map(|item| Some(format!("{} = {}", p.code(field(item, "alias")?), p.code(children(item).next()?))));
    named.collect::<Vec<_>>().join("; ")
}

/// `None` where 0 is as good: for a range, and for what only a kernel can loop over.
fn first_element(p: &Program<'_>, sequence: Node<'_>) -> Option<String> {
    let callee = field(sequence, "function").map(|callee| p.span(callee).last());
    let of_each = || {
        let firsts = arguments(sequence).into_iter().filter(|&one| value_of(one) == one);
        firsts.map(|one| first_element(p, one).unwrap_or("0".into())).collect::<Vec<_>>().join(", ")
    };
    Some(match callee.map(|name| (name, p.at(name))) {
        _ if matches!(sequence.kind(), "list" | "tuple") => p.code(children(sequence).next()?),
        _ if p.kernel_around(sequence).is_some() => return None,
        Some((_, "range" | "trange")) => return None,
        Some((_, "zip" | "product")) => of_each(),
        Some((_, "enumerate")) => format!("0, {}", of_each()),
        Some((name, _)) if p.bindings(name).next().is_none() || p.is_imported(name) => {
            format!("list({})[0]", p.code(sequence))
        }
        _ => format!("{}[0]", p.code(sequence)),
    })
}

/// `a = 0; while c: a = f()` and then `g(a)` → `while c: a = f(); g(a)`. The use keeps the loop alive
/// from within, so no value has to be carried out of it, with a type that all its assignments agree on.
pub fn pull_into_loops(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.of_kind(&["for_statement", "while_statement"]).filter(|&one| p.kernel_around(one).is_some()) {
        let Some((body, user)) = field(statement, "body").zip(statement.next_named_sibling()) else { continue };
        let Some(indent) = p.indent_of(body).filter(|_| core(user).kind() == "call") else { continue };
        let mut carried = p.span(user).iter().filter(|&name| p.bindings(name).any(|at| p.span(body).has(at)));
        if carried.any(|name| p.scope(name) != Some(Scope::Attribute)) {
            let gap = p.gap(p.start(user));
            out.add_bytes(FAIR, FREES_A_BLOCK, vec![Replacement { range: gap, text: format!("\n{indent}") }]);
        }
    }
}

pub fn delete_clauses(p: &Program<'_>, out: &mut Out<'_>) {
    for clause in p.of_kind(&CLAUSES[..2]) {
        out.add(FAIR, delete(p.span(clause)));
    }
}

/// `def f() -> T: g(); return a` → `def f(): g()`, or `def f(): g(); a`. A kernel has both or neither.
pub fn return_nothing(p: &Program<'_>, out: &mut Out<'_>) {
    for function in p.functions() {
        let Some(annotation) = field(function.node, "return_type").map(|written| p.span(written)) else { continue };
        let is_own = |&exit: &Node<'_>| p.around(exit, &["function_definition"]) == Some(function.node);
        let returns = p.inside(function.body, &["return_statement"]).filter(is_own);
        let returns: Vec<_> = returns.map(|exit| p.span(exit)).collect();
        let head = delete(span(annotation.start - 1, annotation.end));
        if !returns.is_empty() {
            out.add(EVEN, head.clone().delete_all(returns.iter().copied()));
            out.add(POOR, head.delete_all(returns.iter().map(|exit| Span::at(exit.start))));
        }
    }
}

/// Decorators and annotations. A kernel needs most of its own.
pub fn strip_decorations(p: &Program<'_>, out: &mut Out<'_>) {
    for decorator in p.of_kind(&["decorator"]) {
        let is_of_class = p.parent(decorator).is_some_and(|statement| core(statement).kind() == "class_definition");
        out.add(if is_of_class { SLIM } else { REMOTE }, delete(p.span(decorator)));
    }
    for annotation in p.of_kind(&["type"]) {
        let Span { start, end } = p.span(annotation);
        let is_bare = p.parent_kind(annotation) == "assignment" && p.at(end) != "=";
        if matches!(p.before(start), ":" | "->") && !is_bare {
            let is_needed = p.kernel_around(annotation).is_some();
            out.add(if is_needed { SLIM } else { LIKELY }, delete(span(start - 1, end)));
        }
    }
}
