//! `fn f(a: u8) { g(a); } fn main() { f(1); }` → `fn main() { g(1); }`

use super::parameters::arguments;
use super::prelude::*;
use super::values::as_operand;

/// Of a function that is called once. The call is a statement, or else the body is one value.
pub fn inline(p: &Program<'_>, out: &mut Out<'_>) {
    let declaring = p.declaring();
    for function in p.with(Function) {
        let Some(name) = p.name_of(function).filter(|&name| p.uses(name).len() == 1) else { continue };
        let Some(call) = p.uses(name).find(|&call| !p.span(function).has(call)) else { continue };
        let given = arguments(p, call, "(").unwrap_or_default();
        let parameters = arguments(p, name, "(").unwrap_or_default();
        let block = if p.is(function, Block) { Some(function) } else { p.children_with(function, Block).pop() };
        let items = block.map(|block| p.children_with(block, Item)).unwrap_or_default();
        let names = Vec::from_iter(parameters.iter().filter_map(|&parameter| p.name_of(parameter)));
        let (Some(body), true) =
            (p.run(&items), [given.len(), parameters.len()] == [names.len(); 2] && names.len() <= MOST_PARTNERS)
        else {
            continue;
        };
        let is_parameter = |token: &usize| names.iter().any(|&name| p.symbol(name) == p.symbol(*token));
        let is_spare = |item: &&Id| declaring.get(item).is_some_and(|declared| declared.iter().all(is_parameter));
        let mut filled = delete_all(items.iter().filter(is_spare).map(|&item| p.whole(item)));
        for (&name, &value) in names.iter().zip(&given) {
            filled =
                p.uses(name).fold(filled, |draft, token| draft.replace(Span::at(token), as_operand(p, value, token)));
        }
        let Some(whole) = p.around(function, &[Item]).map(|item| p.whole(item)) else { continue };
        let mut add = |place: Span, text: String| out.add(EVEN, replace(place, text).delete(whole).about(name));
        let end = p.skip(call + 1);
        let Some(called) = p.outwards(p.leaf(call)).map(|node| p.span(node)).find(|outer| outer.end >= end) else {
            continue;
        };
        let statement = p.around(p.leaf(call), &[Item]).map(|item| p.span(item));
        match (statement, &items[..]) {
            (Some(statement), _)
                if p.before(call) == "call" || (statement.start == called.start && statement.end <= end + 1) =>
            {
                add(statement, filled.render(p, body));
            }
            (_, &[only]) => {
                let value =
                    if p.is(only, Expression) { Some(only) } else { p.nearest(only, Expression, |_| false).pop() };
                value
                    .into_iter()
                    .filter(|_| called.end == end)
                    .for_each(|value| add(called, format!("({})", filled.render(p, p.span(value)))));
            }
            _ => {}
        }
    }
}
