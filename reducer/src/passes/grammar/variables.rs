//! Rewrites that leave fewer names.

use rustc_hash::FxHashMap;

use super::prelude::*;
use super::values::as_operand;

/// `let a = g(); f(a)` → `f(g())`
pub fn propagate(p: &Program<'_>, out: &mut Out<'_>) {
    for value in p.with(Value) {
        let Some(holder) = p.nodes[value].parent.and_then(|parent| p.around(parent, &[Element, Item])) else {
            continue;
        };
        let (tokens, head) = (p.with_comma(holder), span(p.span(holder).start, p.span(value).start));
        // An assignment has no declaration, and counts if its left side is a name alone.
        let assigned = (head.len() == 2 && p.symbol(head.start).is_some()).then_some(head.start);
        let Some(name) = head.iter().find(|&token| p.declares(token)).or(assigned) else { continue };
        if p.uses(name).len() > MOST_PARTNERS {
            continue;
        }
        let is_reached =
            |&token: &usize| token >= tokens.end || (token < tokens.start && p.declares(name) && !p.is_local(name));
        let uses = Vec::from_iter(p.uses(name).filter(is_reached));
        // What is assigned to again, or indexed, has no plainest value.
        let is_value = |&token: &usize| !p.nodes[p.leaf(token)].plainest.is_empty();
        if uses.is_empty() || !(uses.iter().all(is_value) || p.span(value).len() == 1) {
            continue;
        }
        let put = |draft: Draft, &token: &usize| draft.replace(Span::at(token), as_operand(p, value, token));
        out.add(EVEN, uses.iter().fold(delete(tokens), put).about(name));
    }
}

/// `f(a, g(b))` → `f(a, a)`
pub fn to_variables(p: &Program<'_>, out: &mut Out<'_>) {
    const MOST_VARIABLES: usize = 3;
    let mut latest: FxHashMap<Option<Id>, Vec<usize>> = FxHashMap::default();
    for node in 0..p.nodes.len() {
        let tokens = p.span(node);
        if p.is_any(node, &[Local, Bound]) && p.around(node, &[Field]).is_none() && p.uses(tokens.start).len() > 0 {
            latest.entry(p.around(node, &[Scope])).or_default().push(tokens.start);
        } else if p.is(node, Expression) && !p.is(node, Block) && tokens.len() > 1 {
            let item = p.around(node, &[Item]).map_or(tokens, |item| p.span(item));
            let declared = latest.get(&p.around(node, &[Scope])).into_iter().flatten().rev().take(MOST_VARIABLES);
            for &name in declared.filter(|&&name| !item.has(name)) {
                out.add(RARE, replace(tokens, p.text(Span::at(name))));
            }
        }
    }
}

/// `real a, b; a = b` → `real a; a = a`, and the same for types and functions.
pub fn merge(p: &Program<'_>, out: &mut Out<'_>) {
    const MOST_OTHERS: usize = 3;
    let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for name in p.all().iter().filter(|&name| p.declarations(name).next() == Some(name) && p.uses(name).len() > 0) {
        let Some(holder) = p.around(p.leaf(name), &[Field, Function, Record, Item, Parameters]) else { continue };
        let scope = p.around(holder, &[Scope]).filter(|_| p.is_local(name));
        let sort = [Field, Function, Record].map(|role| p.is(holder, role) && scope.is_none());
        let earlier = alike.entry((scope, sort)).or_default();
        for &other in earlier.iter().rev().take(MOST_OTHERS) {
            for (old, new) in [(name, other), (other, name)] {
                out.add(RARE, replace_all(p.uses(old).take(MOST_PARTNERS).map(Span::at), &p.text(Span::at(new))));
            }
        }
        earlier.push(name);
    }
}
