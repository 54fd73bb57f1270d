//! Deletes statements and declarations, and puts a block in the place of what is around it.

use super::prelude::*;
use super::values::without_name;
use crate::passes::text::{chance_of_run, runs};

/// Alone and in runs, but none that what is left would miss.
pub fn delete_items(p: &Program<'_>, out: &mut Out<'_>) {
    let declaring = p.declaring();
    let names = |item: &Id| declaring.get(item).into_iter().flatten().copied();
    let all_names = |&item: &Id| declaring.range(item..p.nodes[item].end).flat_map(|(_, names)| names).copied();
    for block in p.with(Block) {
        let items = p.children_with(block, Item);
        let module = p.outwards(block).filter(|&outer| p.is(outer, Item)).last().map(|outer| p.span(outer));
        for run in runs(items.len()) {
            let part = &items[run.clone()];
            let Some(tokens) = p.run(part) else { continue };
            let is_missed = |&name: &usize| is_missed(p, name, tokens);
            let chance = match (part, part.iter().flat_map(all_names).find(is_missed)) {
                (&[only], _) if p.is(only, Directive) => continue,
                ([_], Some(name)) if p.grammar.has_implicit_names && p.is_any(p.leaf(name), &[Local, Root]) => SLIM,
                // The use may be of a namesake in a library.
                ([_], Some(name)) if !p.is_local(name) => REMOTE,
                (_, Some(_)) => continue,
                _ if p.hot.is_empty() || p.is_hot(tokens) => chance_of_run(&run, items.len()).max(SLIM),
                // Where the crash names a place, it seldom needs the functions that do not lead there.
                ([only], _) if names(only).any(|name| p.is(p.leaf(name), Root)) => LIKELY,
                _ => chance_of_run(&run, items.len()).max(EVEN),
            };
            // They would be orphans, but for a namesake in another module.
            let roots = part.iter().flat_map(all_names).filter(|&name| p.is(p.leaf(name), Root));
            let repeats = roots.flat_map(|name| module.into_iter().flat_map(move |module| p.repeats_in(name, module)));
            let entries = repeats.map(|token| p.leaf(token)).filter(|&leaf| p.is(leaf, Element));
            let draft = delete(tokens).delete_all(entries.map(|entry| p.with_comma(entry)));
            out.add(chance, draft.about(names(&part[0]).next()));
        }
        let (declarations, statements): (Vec<_>, Vec<_>) =
            items.iter().filter(|&&item| !p.is(item, Branch)).partition(|item| declaring.contains_key(item));
        if !declarations.is_empty() && statements.len() > 1 {
            out.add(POOR, delete_all(statements.into_iter().map(|item: Id| p.whole(item))));
        }
    }
}

/// Whether a use of `name` would be left without a declaration if `tokens` went.
pub fn is_missed(p: &Program<'_>, name: usize, tokens: Span) -> bool {
    let mut declarations = p.declarations(name);
    let mut ends = [declarations.next(), declarations.next_back()].into_iter().flatten();
    // Where names can be implicit, a list of parameters gives them no type.
    let is_last = (p.grammar.has_implicit_names && p.is_local(name)) || ends.all(|token| tokens.has(token));
    p.declares(name) && is_last && p.is_used_outside(name, tokens)
}

/// `do i = 1, n; a(i) = 0; end do` → `a(i) = 0`
pub fn unwrap(p: &Program<'_>, out: &mut Out<'_>) {
    for nest in p.with(Nest) {
        let outer = p.span(nest);
        let bodies = bodies(p, nest);
        for &inner in &bodies {
            // What only the head declares, such as the variable of a loop, needs a value.
            let head = span(outer.start, bodies[0].start).iter();
            let lost = head.filter(|&name| p.is(p.leaf(name), Bound) && p.declarations(name).len() == 1);
            // A module that takes in the code of its procedure loses its head, and is then the main program.
            let module = p.nodes[nest].parent.filter(|&parent| p.is(nest, Branch) && p.is(parent, Nest));
            let draft =
                hoist(outer, inner).delete_all(module.and_then(|it| p.children(it).next()).map(|it| p.span(it)));
            let draft = lost.fold(draft, |draft, name| draft.and(without_name(p, name, None)));
            out.add(if p.is_hot(inner) { GOOD } else { POOR }, draft);
        }
    }
}

/// The statements of each block of `nest`, in order.
fn bodies(p: &Program<'_>, nest: Id) -> Vec<Span> {
    let blocks_in = |node: Id| p.nearest(node, Block, |inner| p.is(inner, Item));
    let (mut found, mut pending) = (Vec::new(), if p.is(nest, Block) { vec![nest] } else { blocks_in(nest) });
    while let Some(block) = pending.pop() {
        let (branches, items): (Vec<_>, Vec<_>) =
            p.children_with(block, Item).into_iter().partition(|&item| p.is(item, Branch));
        match items[..] {
            // The only procedure after `contains` joins the code before that.
            [only] if block == nest && p.is(nest, Branch) && p.is(only, Function) => pending.push(only),
            _ if block == nest && p.is(nest, Branch) => {}
            _ => found.extend(p.run(&items)),
        }
        pending.extend(branches.into_iter().flat_map(|it| if p.is(it, Block) { vec![it] } else { blocks_in(it) }));
    }
    // A construct on one line ends in its statement.
    if p.grammar.is_by_line && found.is_empty() {
        let last = p.children(nest).filter(|&child| !p.span(child).is_empty()).last();
        found.extend(
            last.filter(|&last| !p.is_any(last, &[Frame, Item]) && p.nodes[last].is_named).map(|last| p.span(last)),
        );
    }
    found.sort();
    found
}
