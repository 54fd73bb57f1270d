//! `%a = mul i32 %x, 3` and `ret i32 %a` → `ret i32 %x`, or a new parameter `%a`, or `ret i32 0`

use rustc_hash::FxHashSet;

use super::erase::{StandIn, erase, stand_ins, zero};
use super::prelude::*;
use crate::passes::text::{chance_of_run, runs};

/// See `Out::waits`. Each size of run costs a walk of the module.
const MOST_PIECES: usize = 200;

/// The operations of each region that holds code, but for those that a block cannot do without.
fn erasable<'m>(m: &'m Module<'_>) -> impl Iterator<Item = Vec<&'m Op>> {
    let is_erasable = |op: &&Op| !m.is_terminator(op) && m.name_of(op) != "landingpad" && m.symbol(op).is_none();
    let regions = m.regions.iter().filter(|region| !m.is_module(region));
    regions.map(move |region| m.ops_in(region).filter(is_erasable).collect())
}

pub fn erase_runs(m: &Module<'_>, out: &mut Out<'_>) {
    for ops in erasable(m) {
        let spans: Vec<_> = ops.iter().map(|op| op.span).collect();
        for run in runs(spans.len()) {
            let (gone, chance) = (&spans[run.clone()], chance_of_run(&run, spans.len()).min(EVEN));
            if out.waits(gone[gone.len() - 1].end - gone[0].start, m.all().len(), MOST_PIECES) {
                continue;
            }
            let mut seen = Vec::new();
            for (choice, share) in [(StandIn::Parameter, 1.0), (StandIn::Reuse, FAIR), (StandIn::Constant, POOR)] {
                let is_due = run.len() == 1 || choice == StandIn::Parameter;
                let draft = is_due.then(|| erase(m, gone, choice)).flatten();
                if let Some(draft) = draft.filter(|draft| !seen.contains(&draft.changes)) {
                    seen.push(draft.changes.clone());
                    // A parameter is easier to be rid of than an operation of its size.
                    out.add(chance * share, draft.credit(if choice == StandIn::Parameter { SIMPLER } else { 0.0 }));
                }
            }
            if let Some(users) = (run.len() == 1 && m.flavour == Mlir).then(|| with_users(m, ops[run.start])).flatten()
            {
                out.add(SLIM, users);
            }
        }
    }
}

/// Needs no types, which only its dialect may know.
fn with_users(m: &Module<'_>, op: &Op) -> Option<Draft> {
    const MOST: usize = 100;
    let (mut gone, mut next) = (vec![op], 0);
    while let Some(op) = gone.get(next) {
        for &token in m.results(op).iter().flat_map(|result| &result.uses) {
            let user = m.op_at(token).filter(|user| !m.is_terminator(user) && gone.len() < MOST)?;
            if !gone.iter().any(|other| other.span.contains(user.span)) {
                gone.push(user);
            }
        }
        next += 1;
    }
    (gone.len() > 1).then(|| delete_all(gone.iter().map(|op| op.span)))
}

/// Erases at once all that only leads to unused results, and the terminators that are implied.
pub fn erase_unused(m: &Module<'_>, out: &mut Out<'_>) {
    for ops in erasable(m) {
        let mut dead = FxHashSet::default();
        for op in ops.iter().rev().filter(|op| !m.results(op).is_empty()) {
            let mut uses = m.results(op).iter().flat_map(|result| &result.uses);
            if uses.all(|&at| m.op_at(at).is_some_and(|user| m.and_owners(user).any(|op| dead.contains(&op.span)))) {
                dead.insert(op.span);
            }
        }
        if dead.len() > 1 {
            out.add(EVEN, delete_all(ops.iter().map(|op| op.span).filter(|op| dead.contains(op))));
        }
    }
    for op in m.ops.iter().filter(|op| op.span.len() == 1 && m.name_of(op).ends_with(".yield")) {
        out.add(LIKELY, delete(op.span));
    }
}

/// Puts a constant or an earlier value in the place of an argument, which can then go.
pub fn replace_values(m: &Module<'_>, out: &mut Out<'_>) {
    for value in m.defs.iter().filter(|def| m.value(def.token).is_some() && !def.uses.is_empty()) {
        if m.op_at(value.token).is_none_or(|op| value.token < op.name) {
            continue;
        }
        if let Some(other) = stand_ins(m, value).next() {
            out.add(EVEN, replace_all(value.mentions(), m.at(other.token)).credit(FREES_A_NAME));
        }
        if let Some(of) = m.type_of(value).filter(|_| m.flavour == Llvm) {
            out.add(POOR, replace_all(value.mentions(), zero(&of)).credit(FREES_A_NAME));
        }
    }
}
