//! `fn f(a: u8, b: u8) {} f(1, 2)` → `fn f(b: u8) {} f(2)`, and the same for generics and the fields of a record.

use super::prelude::*;
use super::values::without_name;

pub fn drop_parameters(p: &Program<'_>, out: &mut Out<'_>) {
    for list in p.with(Parameters) {
        let parameters = p.children_with(list, Element);
        let Some(&first) = parameters.first() else { continue };
        let open = p.whole(first).start.saturating_sub(1);
        let owner = p.around(list, &[Scope]).and_then(|scope| p.name_of(scope)).filter(|&name| name < open);
        drop_each(p, owner, p.at(open), &parameters, out);
    }
    for record in p.with(Record).filter(|&record| p.is_built_by_position(record)) {
        let entries = |field: Id| if p.is(field, Element) { vec![field] } else { p.children_with(field, Element) };
        let fields = Vec::from_iter(p.nearest(record, Field, |_| false).into_iter().flat_map(entries));
        drop_each(p, p.name_of(record), "(", &fields, out);
    }
}

/// The elements in the `bracket` that follows the name at `token`.
pub fn arguments(p: &Program<'_>, token: usize, bracket: &str) -> Option<Vec<Id>> {
    let mut open = token + 1 + usize::from(p.at(token + 1) == "::");
    if p.at(open) == "<" && bracket != "<" {
        open = p.skip(open);
    }
    let first = (p.at(open) == bracket).then(|| p.leaf(open + 1))?;
    let element =
        p.outwards(first).take_while(|&node| p.whole(node).start > open).filter(|&node| p.is(node, Element)).last();
    Some(element.and_then(|it| p.nodes[it].parent).map_or_else(Vec::new, |list| p.children_with(list, Element)))
}

/// Which of a call's `arguments` is for the parameter at `position`.
fn argument_for(p: &Program<'_>, call: usize, arguments: &[Id], parameters: &[Id], position: usize) -> Option<Id> {
    let keyword = |argument: Id| Some(p.span(argument).start).filter(|&first| p.at(first + 1) == "=");
    let name = p.name_of(parameters[position]).map(|name| p.word(name));
    let mut near = arguments.iter().copied().take(MOST_PARTNERS);
    near.find(|&argument| keyword(argument).is_some_and(|word| Some(p.word(word)) == name)).or_else(|| {
        // The object before a method is its first argument.
        let has_object = matches!(p.before(call), "." | "%") && arguments.len() < parameters.len();
        arguments.get(position.checked_sub(usize::from(has_object))?).copied().filter(|&it| keyword(it).is_none())
    })
}

fn drop_each(p: &Program<'_>, owner: Option<usize>, bracket: &str, parameters: &[Id], out: &mut Out<'_>) {
    // Namesakes, such as the versions of one method, change together, and the first speaks for them all.
    let namesakes = || owner.into_iter().flat_map(|owner| p.declarations(owner));
    let is_shared = namesakes().take(MOST_PARTNERS + 1).count() <= MOST_PARTNERS;
    let others = namesakes().filter(|&name| Some(name) != owner).take(if is_shared { MOST_PARTNERS } else { 0 });
    let uses = owner.filter(|_| is_shared).into_iter().flat_map(|owner| p.uses(owner));
    let mut calls = Vec::from_iter(uses.chain(others).filter_map(|token| Some((token, arguments(p, token, bracket)?))));
    calls.retain(|(token, list)| !p.declares(*token) || list.len() == parameters.len());
    for (position, &parameter) in parameters.iter().enumerate() {
        let given = calls.iter().filter_map(|(call, list)| argument_for(p, *call, list, parameters, position));
        let given = Vec::from_iter(given);
        let mut draft = delete_all([parameter].iter().chain(&given).map(|&node| p.with_comma(node)));
        let name = p.name_of(parameter);
        let is_used = name.is_some_and(|name| p.uses(name).len() > 0);
        // With a declaration of its own, it lives on as a variable.
        if let Some(name) = name.filter(|&name| is_used && !p.grammar.has_implicit_names && p.is_local(name)) {
            let is_constant = |&node: &Id| !p.span(node).iter().any(|token| p.is_local(token) || p.declares(token));
            let value = given.iter().copied().find(is_constant).filter(|&value| p.span(value).len() <= MOST_PARTNERS);
            draft = draft.and(without_name(p, name, value));
        }
        out.add(if is_used { POOR } else { GOOD }, draft.about(name));
    }
}
