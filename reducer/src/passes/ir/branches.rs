//! Takes edges and blocks out of the control flow, and keeps the phis in step.
//!
//! `br i1 %c, label %a, label %b` → `br label %a`, without the blocks that only `%b` led to

use super::erase::{StandIn, with_stand_ins, zero};
use super::prelude::*;
use super::signatures::bare_return;
use crate::syntax::ir::flow::{Edge, Flow};

/// Each cut costs a walk of the function, so a large one is cut only at about this many blocks.
const MOST_CUTS: usize = 48;

fn flows<'m>(m: &'m Module<'m>) -> impl Iterator<Item = Flow<'m>> {
    m.regions.iter().filter(|region| region.blocks.len() > 1).map(|region| Flow::of(m, region))
}

pub fn cut(m: &Module<'_>, out: &mut Out<'_>) {
    for flow in flows(m) {
        for block in (0..flow.blocks.len()).step_by(flow.blocks.len().div_ceil(MOST_CUTS)) {
            let Some(terminator) = m.terminator(&flow.blocks[block]) else { continue };
            let edges = &flow.edges[block];
            let mut offer = |chance: f32, draft: Option<Draft>| {
                let Some(draft) = draft else { return };
                let lost: usize = draft.changes.iter().map(|(tokens, _)| tokens.len()).sum();
                let whole = m.regions[terminator.parent].span.len();
                out.add(chance * (1.0 - lost as f32 / whole as f32).max(RARE), draft);
            };
            for &edge in edges.iter().filter(|_| edges.len() > 1) {
                let jump = jump(m, terminator, edge);
                offer(FAIR, jump.and_then(|jump| redirect(m, &flow, block, Some(edge.to), jump)));
            }
            if !edges.is_empty() {
                offer(EVEN, exit(m, terminator).and_then(|exit| redirect(m, &flow, block, None, exit)));
            }
            if block > 0 {
                offer(EVEN, start_at(m, &flow, block));
            }
            for draft in drop_cases(m, &flow, block, terminator) {
                offer(FAIR, Some(draft));
            }
        }
    }
}

/// Makes `terminator` take one of its edges always.
fn jump(m: &Module<'_>, terminator: &Op, edge: Edge) -> Option<Draft> {
    let name = m.name_of(terminator);
    let target = span(edge.token, m.group_of("(", edge.token + 1).map_or(edge.token + 1, |group| group.end));
    let text = match m.flavour {
        Llvm => format!("br label {}", m.at(edge.token)),
        Mlir => format!("{}.br {}", name.split_once('.')?.0, m.text(target)),
    };
    if name != "invoke" {
        return Some(replace(terminator.span, text));
    }
    let to = m.find(terminator.span, "to").filter(|to| to + 2 == edge.token)?;
    Some(replace(span(to, terminator.span.end), format!("\n{text}")).replace(Span::at(terminator.name), "call"))
}

/// Makes `terminator` leave the function.
fn exit(m: &Module<'_>, terminator: &Op) -> Option<Draft> {
    let function = m.owner(terminator)?;
    let text = match m.flavour {
        Llvm => match m.text(m.first_type(m.header(function))?) {
            of if of == "void" => "ret void".into(),
            of => format!("ret {of} {}", zero(&of)),
        },
        Mlir if m.find(m.header(function), "->").is_some() => return None,
        Mlir => bare_return(m, function)?.into(),
    };
    Some(replace(terminator.span, text))
}

/// Completes a draft after which `changed` goes only to `target`.
fn redirect(m: &Module<'_>, flow: &Flow<'_>, changed: usize, target: Option<usize>, draft: Draft) -> Option<Draft> {
    let reached = flow.reachable(changed, target);
    let is_edge = |from: usize, to: usize| reached[from] && (from != changed || Some(to) == target);
    prune(m, flow, &reached, draft, |from, to, earlier| is_edge(from, to) && (from != changed || earlier == 0))
}

/// Deletes the blocks that are not reached, and the entries of phis that `stays` denies. That is
/// asked with an entry's edge and the number of earlier entries for the same edge.
fn prune(
    m: &Module<'_>,
    flow: &Flow<'_>,
    reached: &[bool],
    mut draft: Draft,
    stays: impl Fn(usize, usize, usize) -> bool,
) -> Option<Draft> {
    let mut gone = Vec::new();
    for (block, &is_reached) in reached.iter().enumerate() {
        if !is_reached {
            gone.push(flow.blocks[block].span);
            continue;
        }
        for (phi, incoming) in flow.phis(block) {
            let is_lost = |(position, from): (usize, Option<usize>)| {
                let earlier = incoming[..position].iter().filter(|other| other.from == from).count();
                from.is_some_and(|from| !stays(from, block, earlier))
            };
            let lost: Vec<_> = incoming.iter().map(|one| one.from).enumerate().map(is_lost).collect();
            let entries: Vec<_> = incoming.iter().map(|one| one.span).collect();
            if lost.contains(&false) {
                gone.extend(entries.iter().zip(&lost).filter(|(_, lost)| **lost).map(|(entry, _)| *entry));
                draft = draft.delete_marked(&entries, &lost);
            } else {
                gone.push(phi.span);
            }
        }
    }
    if gone.is_empty() {
        return Some(draft);
    }
    with_stand_ins(m, draft.delete_all(joined(&gone)), &gone, StandIn::Parameter)
}

/// Makes a block the first to run.
fn start_at(m: &Module<'_>, flow: &Flow<'_>, block: usize) -> Option<Draft> {
    let (label, first) = (flow.blocks[block].label, m.terminator(&flow.blocks[0])?);
    let reached = flow.reachable(0, Some(block));
    let has_phis = flow.phis(block).next().is_some();
    if label.len() > 2 || m.flavour == Mlir && !m.name_of(first).contains('.') {
        return None;
    }
    let text = match m.flavour {
        Llvm => format!("br label %{}", m.at(label.start)),
        Mlir => format!("{}.br {}", m.name_of(first).split_once('.')?.0, m.at(label.start)),
    };
    let mut draft = replace(first.span, text);
    // The entry takes over the first edge into the block that is lost.
    let taken = flow.edges_into[block].iter().map(|&(from, _)| from).find(|&from| from == 0 || !reached[from]);
    if has_phis {
        let entry = flow.blocks[0].label.iter().next().filter(|_| taken.is_some_and(|from| from != 0))?;
        for (phi, incoming) in flow.phis(block) {
            let zero = zero(&m.text(m.first_type(m.operands(phi))?));
            let lost = incoming.iter().find(|one| one.from == taken)?;
            draft = draft.replace(lost.span.inside(), format!("{zero}, %{}", m.at(entry)));
        }
    }
    let stays = |from: usize, to: usize, earlier: usize| match to == block && Some(from) == taken {
        true => earlier == 0,
        false => reached[from] && from != 0,
    };
    prune(m, flow, &reached, draft, stays)
}

/// Each case of a `switch`. Its block stays, for a later cut to find unreached.
fn drop_cases(m: &Module<'_>, flow: &Flow<'_>, block: usize, switch: &Op) -> Vec<Draft> {
    let cases = flow.edges[block].iter().skip(1).filter(|_| m.name_of(switch) == "switch");
    let drafts = cases.filter_map(|edge| {
        let others = flow.edges[block].iter().filter(|other| other.to == edge.to).count() - 1;
        let stays = |from: usize, to: usize, earlier: usize| (from, to) != (block, edge.to) || earlier < others;
        prune(m, flow, &vec![true; flow.blocks.len()], delete(span(edge.token - 4, edge.token + 1)), stays)
    });
    drafts.collect()
}

/// Joins a block to the one before it, leads edges past a block, and deletes those that have none.
pub fn join(m: &Module<'_>, out: &mut Out<'_>) {
    for flow in flows(m) {
        let reached = flow.reachable(usize::MAX, None);
        if let Some(draft) = prune(m, &flow, &reached, Draft::default(), |from, _, _| reached[from]) {
            out.add(LIKELY, draft);
        }
        for block in 1..flow.blocks.len() {
            for (phi, incoming) in flow.phis(block) {
                let uses = || m.results(phi).iter().flat_map(Def::mentions);
                for one in incoming.iter().filter(|one| incoming.len() == 1 || m.inputs(one.value).next().is_none()) {
                    let chance = if incoming.len() == 1 { LIKELY } else { POOR };
                    out.add(chance, delete(phi.span).replace_all(uses(), &m.text(one.value)));
                }
            }
            if let Some(draft) = merge(m, &flow, block) {
                out.add(GOOD, draft);
            } else if let Some(draft) = bypass(m, &flow, block) {
                out.add(EVEN, draft);
            }
        }
    }
    for label in m.regions.iter().filter_map(|region| region.blocks.first()).map(|entry| entry.label) {
        if label.len() == 2 && m.def(label.start).is_some_and(|def| def.uses.is_empty()) {
            out.add(SAFE, delete(label));
        }
    }
}

fn merge(m: &Module<'_>, flow: &Flow<'_>, block: usize) -> Option<Draft> {
    let [(from, _)] = flow.edges_into[block][..] else { return None };
    let (this, before) = (&flow.blocks[block], &flow.blocks[from]);
    if from == block || flow.edges[from].len() > 1 || this.label.len() > 2 || flow.phis(block).next().is_some() {
        return None;
    }
    let jump = m.terminator(before)?.span;
    let mut draft = match from + 1 == block {
        true => delete(span(jump.start, this.label.end)),
        false => delete(this.span).replace(jump, m.text(span(this.label.end, this.span.end))),
    };
    for &token in m.def(this.label.start)?.uses.iter().filter(|&&token| !jump.has(token)) {
        draft = draft.replace(Span::at(token), format!("%{}", m.at(before.label.iter().next()?)));
    }
    Some(draft)
}

fn bypass(m: &Module<'_>, flow: &Flow<'_>, block: usize) -> Option<Draft> {
    let [onward] = flow.edges[block][..] else { return None };
    let (this, arriving) = (&flow.blocks[block], &flow.edges_into[block]);
    if onward.to == block || arriving.is_empty() || this.label.len() > 2 {
        return None;
    }
    let target = match m.flavour {
        Llvm => Span::at(onward.token),
        Mlir => span(onward.token, m.operands(m.terminator(this)?).end),
    };
    let mut draft =
        delete(this.span).replace_all(arriving.iter().map(|(_, edge)| Span::at(edge.token)), &m.text(target));
    for (_, incoming) in flow.phis(onward.to) {
        let own = incoming.iter().find(|one| one.from == Some(block))?;
        if m.inputs(own.value).any(|value| this.span.has(value.token)) {
            return None;
        }
        // All entries for one block must agree.
        let entries = arriving.iter().map(|&(from, _)| {
            let value = incoming.iter().find(|one| one.from == Some(from)).unwrap_or(own).value;
            Some(format!("[ {}, %{} ]", m.text(value), m.at(flow.blocks[from].label.iter().next()?)))
        });
        draft = draft.replace(own.span, entries.collect::<Option<Vec<_>>>()?.join(", "));
    }
    with_stand_ins(m, draft, &[this.span], StandIn::Parameter)
}
