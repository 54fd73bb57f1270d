//! Deletes the parts of a statement: elements, optional nodes, and tokens that the grammar leaves alone.

use super::items::is_missed;
use super::prelude::*;
use crate::passes::commas::List;
use crate::passes::text::{self, runs};
use crate::syntax::grammar::Role;

/// `integer :: a, b` → `integer :: b`
pub fn delete_elements(p: &Program<'_>, out: &mut Out<'_>) {
    let declaring = p.declaring();
    let names = |element: &Id| declaring.get(element).into_iter().flatten().copied();
    for (list, elements) in p.lists().filter(|&(list, _)| !p.is(list, Parameters)) {
        let start = p.whole(elements[0]).start;
        let is_own_call = start >= 2 && p.declarations(start - 2).any(|name| p.is(p.leaf(name), Root));
        for run in runs(elements.len()) {
            let part = &elements[run];
            let Some(tokens) = p.run(part) else { continue };
            let is_whole_item = part.len() == elements.len() && p.is(list, Item) && p.is(list, NeverEmpty);
            let chance = match part.iter().flat_map(names).find(|&name| is_missed(p, name, tokens)) {
                _ if is_whole_item => continue,
                Some(_) if p.grammar.has_implicit_names && part.len() == 1 => RARE,
                Some(_) => continue,
                None if declaring.contains_key(&part[0]) => FAIR,
                // A crash may hide the error that this would make.
                None if is_own_call && !p.grammar.has_implicit_names => continue,
                None => SLIM,
            };
            out.add(chance, delete(tokens));
        }
    }
}

pub fn to_mend(p: &Program<'_>) -> Vec<List> {
    let mend = |(list, elements): (Id, Vec<Id>)| {
        let comma = |element: Id| span(p.span(element).end, p.with_comma(element).end);
        List {
            elements: elements.into_iter().map(|it| (p.bytes(p.whole(it)), p.bytes(comma(it)))).collect(),
            holder: p.is(list, NeverEmpty).then(|| p.bytes(with_lead_in(p, list))),
        }
    };
    p.lists().map(mend).collect()
}

/// `f(a, b,)` → `f(a, b)`
pub fn drop_commas(p: &Program<'_>, out: &mut Out<'_>) {
    for last in p.lists().filter_map(|(_, elements)| elements.last().copied()) {
        let comma = p.span(last).end;
        if p.at(comma) == "," && matches!(p.at(comma + 1), ")" | "]" | "}" | ">" | "{") {
            out.add(GOOD, delete(Span::at(comma)));
        }
    }
}

/// `real, target :: a = 1` → `real :: a`
pub fn delete_optional(p: &Program<'_>, role: Role, chance: f32, out: &mut Out<'_>) {
    for node in p.with(role) {
        let tokens = with_lead_in(p, node);
        let holds_column = p.is(node, Prefix) && p.has_columns(tokens.start);
        out.add(chance, replace(tokens, " ".repeat(if holds_column { p.bytes(tokens).len() } else { 0 })));
    }
}

fn with_lead_in(p: &Program<'_>, node: Id) -> Span {
    let tokens = p.whole(node);
    if !p.nodes[node].is_named {
        return span(tokens.start, p.skip(tokens.start));
    }
    let is_led = !p.is_any(node, &[Item, Element, Prefix])
        && matches!(p.before(tokens.start), "," | ":" | "::" | "=" | "=>" | "->" | "if")
        && p.nodes[p.leaf(tokens.start - 1)].parent == p.nodes[node].parent;
    if is_led { span(tokens.start - 1, tokens.end) } else { tokens }
}

/// `m!(a, b)` → `m!(b)`
pub fn shrink_opaque(p: &Program<'_>, out: &mut Out<'_>) {
    for group in p.with(Opaque).filter_map(|node| p.group(p.span(node).start)) {
        text::delete_elements(p, [group].into_iter(), POOR, out);
        let statements = p.split(group.inside(), ";");
        for position in (0..statements.len()).filter(|_| statements.len() > 1) {
            out.add(POOR, Draft::default().delete_element(&statements, position));
        }
    }
}

pub fn delete_unread_tokens(p: &Program<'_>, out: &mut Out<'_>) {
    let is_unread = |&token: &usize| p.has_errors || p.around(p.leaf(token), &[Opaque]).is_some();
    text::delete_tokens(p, p.all().iter().filter(is_unread), out);
}
