//! `%r = scf.if %c -> i32 { %a = ...  scf.yield %a : i32 } else { ... }` → `%a = ...`, with `%a` for `%r`

use super::erase::{StandIn, with_stand_ins};
use super::prelude::*;
use super::signatures::arrow;
use crate::syntax::ir::module::Region;

pub fn unwrap(m: &Module<'_>, out: &mut Out<'_>) {
    for op in m.ops.iter().filter(|op| m.parameters(op).is_none() && m.name_of(op) != "func.func") {
        for region in op.regions.iter().map(|&region| &m.regions[region]) {
            let is_module = m.is_module(region);
            let choices: &[_] = if is_module { &[StandIn::Parameter] } else { &[StandIn::Parameter, StandIn::Reuse] };
            for draft in choices.iter().filter_map(|&choice| unwrapped(m, op, region, choice)) {
                out.add(if is_module { GOOD } else { POOR }, draft.credit(FREES_A_NAME));
            }
            if m.before(region.span.start) == "else" && m.results(op).is_empty() {
                out.add(FAIR, delete(span(region.span.start - 1, region.span.end)));
            }
        }
    }
}

fn unwrapped(m: &Module<'_>, op: &Op, region: &Region, choice: StandIn) -> Option<Draft> {
    let [block] = &region.blocks[..] else { return None };
    let terminator = m.terminator(block);
    let kept = span(block.label.end, terminator.map_or(block.span.end, |terminator| terminator.span.start));
    let mut draft = hoist(op.span, kept);
    // Results that the region makes itself need no other stand-in.
    let yielded: Vec<_> = terminator.iter().flat_map(|terminator| m.inputs(terminator.span)).collect();
    let is_direct = yielded.len() == m.results(op).len()
        && m.name_of(op).split('.').next() != Some("linalg")
        && yielded.iter().all(|value| kept.has(value.token) || !op.span.has(value.token));
    for (result, value) in m.results(op).iter().zip(yielded).filter(|_| is_direct) {
        draft = draft.replace_all(result.mentions(), m.at(value.token));
    }
    let head = span(if is_direct { op.name } else { op.span.start }, kept.start);
    with_stand_ins(m, draft, &[head, span(kept.end, op.span.end)], choice)
}

/// `%r = scf.for ... iter_args(%a = %b) -> f32 { ... scf.yield %c : f32 }` → `scf.for ... { ... }`,
/// with `%b` for `%a` and `%r`
pub fn drop_results(m: &Module<'_>, out: &mut Out<'_>) {
    for op in m.ops.iter().filter(|op| !op.regions.is_empty() && m.symbol(op).is_none()) {
        if let Some(draft) = without_results(m, op) {
            out.add(EVEN, draft);
        }
    }
}

fn without_results(m: &Module<'_>, op: &Op) -> Option<Draft> {
    let (header, results) = (m.header(op), span(op.span.start, op.name));
    let arrow = arrow(m, header).filter(|arrow| m.at(arrow.start + 2) != ")")?;
    // `scf.while` lists what it carries after its name, and has a function's type.
    let (mut draft, carried) = match m.group_before(arrow.start).filter(|types| m.before(types.start) == ":") {
        Some(types) => {
            let carried = m.group_of("(", op.name + 1);
            (replace(span(types.start, arrow.end), "() -> ()").delete_all(carried), carried)
        }
        None => {
            let carried = m.find(header, "iter_args").and_then(|word| m.group(word + 1));
            (delete(arrow).delete_all(carried.map(|list| span(list.start - 1, list.end))), carried)
        }
    };
    for pair in carried.into_iter().flat_map(|list| m.elements(list)) {
        let uses = m.def(pair.start)?.mentions();
        draft = draft.replace_all(uses, &m.text(span(pair.start + 2, pair.end)));
    }
    let mut gone = vec![results];
    for block in op.regions.iter().flat_map(|&region| &m.regions[region].blocks) {
        let operands = m.operands(m.terminator(block)?);
        let condition = m.group_of("(", operands.start);
        gone.extend([block.label, span(condition.map_or(operands.start, |it| it.end), operands.end)]);
    }
    gone.retain(|tokens| !tokens.is_empty());
    with_stand_ins(m, draft.delete_all(gone.iter().copied()), &gone, StandIn::Parameter)
}
