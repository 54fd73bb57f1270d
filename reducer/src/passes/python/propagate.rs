//! `n = a + 1; f(n)` → `f(a + 1)`, and `t = (a, b); f(t[1])` → `f(b)`

use super::expressions::element;
use super::moving::{fitted, lines};
use super::prelude::*;

pub fn propagate(p: &Program<'_>, out: &mut Out<'_>) {
    for (statement, left, value) in assignments(p).filter(|(_, left, _)| left.kind() == "identifier") {
        let (name, tokens) = (p.start(left), p.with_separator(statement, ";"));
        if p.scope(name) == Some(Scope::Attribute)
            || value.kind() == "assignment"
            || p.bindings(name).nth(MOST_PARTNERS).is_some()
        {
            continue;
        }
        let declarations = p.occurrences(name).filter(|&at| p.parent_kind(p.leaf(at)) == "global_statement");
        let Some(uses) = reached_uses(p, statement, name).filter(|_| declarations.count() == 0) else {
            if value.kind() == "identifier" {
                let others = p.occurrences(name).filter(|&at| at != name).map(Span::at);
                out.add(FAIR, delete(tokens).replace_all(others, &p.code(value)));
            }
            continue;
        };
        let is_call = p.mentions(p.span(value), &["("]) && value.kind() != "tuple";
        let is_in_other_world = |&at: &usize| p.kernel_around(p.leaf(at)) != p.kernel_around(statement);
        let chance = match uses.len() {
            0 => continue,
            // A field or a buffer cannot be made inside a kernel.
            _ if is_call && uses.iter().any(is_in_other_world) => REMOTE,
            // Each copy of an object would be another object.
            2.. if is_call => SLIM,
            // Taichi compiles a variable and a constant differently.
            _ if p.kernel_around(statement).is_some() => GOOD,
            _ => LIKELY,
        };
        let put = |draft: Draft, &at: &usize| {
            let read = p.holder(p.leaf(at), "subscript", "value").filter(|&read| !is_target(p, read));
            let picked = read.and_then(|read| Some((element(p, value, field(read, "subscript")?)?, read)));
            let (value, place) = picked.unwrap_or((value, p.leaf(at)));
            draft.replace(p.span(place), fitted(p, value, &p.code(value), place))
        };
        out.add(chance, uses.iter().fold(delete(tokens), put).about(name));
    }
}

/// The uses that see this value of `name`, if they see no other.
fn reached_uses(p: &Program<'_>, statement: Node<'_>, name: usize) -> Option<Vec<usize>> {
    if p.bindings(name).count() == 1 {
        return Some(p.uses(name).collect());
    }
    let is_in_line = |at: usize| {
        p.holder(p.leaf(at), "assignment", "left")
            .is_some_and(|assignment| p.ancestors(assignment).nth(1) == p.parent(statement))
    };
    let block = p.span(p.parent(statement)?);
    let end = match p.bindings(name).find(|&at| at > name) {
        Some(next) if is_in_line(next) => p.span(p.statement_around(p.leaf(next))?).end,
        None if p.uses(name).all(|at| at < block.end) && p.bindings(name).all(is_in_line) => block.end,
        _ => return None,
    };
    Some(p.uses(name).filter(|&at| p.span(statement).end <= at && at < end).collect())
}

/// `a, b = x, y` → `a = x; b = y`, and `a = b = 0` → `a = 0; b = 0`
pub fn unpack(p: &Program<'_>, out: &mut Out<'_>) {
    for (statement, left, right) in assignments(p) {
        let Some(indent) = p.indent_of(statement) else { continue };
        let is_list =
            |node: Node<'_>| matches!(node.kind(), "pattern_list" | "tuple_pattern" | "expression_list" | "tuple");
        let parts: Vec<_> = match field(right, "right").filter(|_| right.kind() == "assignment") {
            Some(value) if p.size(value) == 1 => vec![format!("{} = {}", p.code(left), p.code(value)), p.code(right)],
            None if is_list(left) && is_list(right) && children(left).count() == children(right).count() => {
                let pairs = children(left).zip(children(right)).filter(|&(a, b)| !p.same(p.span(a), p.span(b)));
                pairs.map(|(target, value)| format!("{} = {}", p.code(target), p.code(value))).collect()
            }
            _ => continue,
        };
        out.add(LIKELY, replace(p.span(statement), lines(parts, &indent)).credit(FREES_A_NAME));
    }
}

/// Each with its statement, target and value.
pub fn assignments<'a>(p: &Program<'a>) -> impl Iterator<Item = (Node<'a>, Node<'a>, Node<'a>)> {
    let plain = p.statements().filter(|&statement| core(statement).kind() == "assignment");
    plain.filter_map(|statement| Some((statement, field(core(statement), "left")?, field(core(statement), "right")?)))
}
