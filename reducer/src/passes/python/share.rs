//! Makes a kernel do with fewer distinct values.

use std::collections::BTreeMap;

use super::expressions::values;
use super::prelude::*;

/// `f(g(a) + 1, g(a) + 1)` → `v = g(a) + 1; f(v, v)`, and `b = g(a); f(g(a))` → `b = g(a); f(b)`
pub fn share(p: &Program<'_>, out: &mut Out<'_>) {
    let mut alike: BTreeMap<_, Vec<Node<'_>>> = BTreeMap::new();
    for node in values(p).chain(p.of_kind(&["call"]).filter(|&call| p.holder(call, "subscript", "value").is_some())) {
        if let Some(kernel) = p.kernel_around(node).filter(|_| p.size(node) > 1) {
            let words: Vec<_> = p.span(node).iter().map(|token| p.word(token)).collect();
            alike.entry((p.start(kernel), words)).or_default().push(node);
        }
    }
    for mut nodes in alike.into_values().filter(|nodes| nodes.len() > 1) {
        nodes.sort_by_key(Node::start_byte);
        if let Some(draft) = shared(p, nodes[0], &nodes[1..]) {
            out.add(FAIR, draft);
        }
    }
}

fn shared<'a>(p: &Program<'a>, first: Node<'a>, repeats: &[Node<'a>]) -> Option<Draft> {
    let repeats = repeats.iter().map(|&repeat| p.span(repeat));
    let target = p.holder(first, "assignment", "right").and_then(|assignment| field(assignment, "left"));
    if let Some(name) = target.filter(|target| target.kind() == "identifier") {
        return Some(replace_all(repeats, &p.code(name)));
    }
    let (statement, name) = (p.statement_around(first)?, p.fresh_name("value"));
    let definition = format!("{name} = {}\n{}", p.code(first), p.indent_of(statement)?);
    Some(replace(p.span(first), &name).replace_all(repeats, &name).insert(p.start(statement), definition))
}

/// `f(g(a, b), h(c))` → `f(h(c), h(c))`. Operands that stand side by side mostly have one type.
pub fn copy_siblings(p: &Program<'_>, out: &mut Out<'_>) {
    for outer in p.of_kind(&["call", "binary_operator"]).filter(|&node| p.kernel_around(node).is_some()) {
        let operands = if outer.kind() == "call" { arguments(outer) } else { children(outer).collect() };
        let calls = || operands.iter().copied().filter(|one| one.kind() == "call");
        let Some(least) = calls().min_by_key(|&one| p.size(one)) else { continue };
        for other in calls().filter(|&other| !p.same(p.span(other), p.span(least))) {
            // The copy can then be shared.
            let credit = if p.size(other) > p.size(least) { p.size(least) as f32 / 2.0 } else { 0.0 };
            out.add(SLIM, replace(p.span(other), p.code(least)).credit(credit));
        }
    }
}
