//! Deletes sections, functions, globals and aliases. A function that is still used loses its body.
//!
//! `define i32 @f(i32 %a) { ... }` → `declare i32 @f(i32 %a)`

use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::passes::text::{chance_of_run, runs};

pub fn delete_sections(m: &Module<'_>, out: &mut Out<'_>) {
    for file in &m.files {
        let sections = m.regions.iter().filter(|region| region.owner.is_none() && file.contains(region.span));
        let sections: Vec<_> = sections.map(|section| section.span).collect();
        for run in runs(sections.len()).into_iter().skip(1) {
            let chance = 1.0 - run.len() as f32 / sections.len() as f32;
            out.add(chance, Draft::default().delete_elements(&sections, run));
        }
    }
}

pub fn delete_items(m: &Module<'_>, out: &mut Out<'_>) {
    for region in m.regions.iter().filter(|region| m.is_module(region)) {
        let (symbols, others): (Vec<_>, Vec<_>) = (m.ops_in(region).filter(|op| m.passive_name(op).is_none()))
            .partition(|op| m.symbol(op).is_some() || !op.regions.is_empty());
        let (functions, globals): (Vec<&Op>, Vec<_>) = symbols.iter().partition(|op| !op.regions.is_empty());
        for items in [&functions, &globals] {
            for run in runs(items.len()) {
                // A crash in a function of LLVM mostly names it, so any other may need none.
                let least = if m.flavour == Llvm && !m.is_hot(region.span) && items.len() > 1 { POOR } else { 0.0 };
                out.add(chance_of_run(&run, items.len()).max(least), remove(m, &items[run]));
            }
        }
        let unused: Vec<_> = globals.iter().copied().filter(|op| m.users(op).is_empty()).collect();
        if unused.len() > 1 {
            // Reversed, so that its `Key` differs from those of the smaller edits.
            out.add(GOOD, delete_all(unused.iter().rev().map(|op| op.span)));
        }
        let cold: Vec<_> = symbols.iter().copied().filter(|op| !m.is_hot(op.span)).collect();
        if cold.len() < symbols.len() {
            out.add(LIKELY, remove(m, &cold));
        }
        for op in others.into_iter().filter(|op| m.results(op).iter().all(|result| result.uses.is_empty())) {
            let chance = match (m.flavour, m.at(op.span.start)) {
                (Llvm, "target") => FAIR,
                (Llvm, "source_filename") | (Mlir, "{-#") => SAFE,
                (Llvm, _) => LIKELY,
                (Mlir, _) => EVEN,
            };
            out.add(chance, delete(op.span));
        }
        for op in m.ops_in(region).filter(|op| m.passive_name(op).is_some_and(|name| name.uses.is_empty())) {
            out.add(EVEN, delete(op.span));
        }
    }
}

/// What the rest still uses stays: a function as a declaration, a global as it is.
fn remove(m: &Module<'_>, items: &[&Op]) -> Draft {
    // Metadata does not keep anything alive.
    let is_weak = |token: usize| m.op_at(token).is_some_and(|user| m.at(user.span.start).starts_with('!'));
    let spans = |ops: &[&Op]| Vec::from_iter(ops.iter().map(|op| op.span));
    let is_used = |op: &Op, gone: &[Span]| m.users(op).iter().any(|&token| !is_in(gone, token) && !is_weak(token));
    let (all, mut kept) = (spans(items), FxHashSet::default());
    let mut pending: Vec<_> = items.iter().copied().filter(|op| is_used(op, &all)).collect();
    while let Some(op) = pending.pop() {
        if op.regions.is_empty() && is_in(&all, op.span.start) && kept.insert(op.span) {
            pending.extend(op.span.iter().filter_map(|token| m.op_at(m.def(token)?.token)));
        }
    }
    let deleted: Vec<_> = items.iter().copied().filter(|op| !kept.contains(&op.span)).collect();
    let gone = spans(&deleted);
    let (used, unused): (Vec<&Op>, Vec<_>) = deleted.iter().partition(|op| is_used(op, &gone));
    let weak = unused.iter().flat_map(|op| m.users(op)).filter(|&&token| is_weak(token));
    let draft = delete_all(joined(&spans(&unused))).replace_all(weak.map(|&at| Span::at(at)), "null");
    used.iter().filter_map(|op| declaration(m, op)).fold(draft, Draft::and)
}

fn declaration(m: &Module<'_>, function: &Op) -> Option<Draft> {
    let (symbol, parameters, body) = (m.symbol(function)?, m.parameters(function)?, m.body(function)?.span);
    Some(match m.flavour {
        Llvm => delete(span(parameters.end, body.end))
            .replace(span(function.name, m.first_type(m.header(function))?.start), "declare"),
        Mlir if m.name_of(function).starts_with("llvm.") => delete(body).delete(span(function.name + 1, symbol)),
        Mlir => delete(body).replace(span(function.name + 1, symbol), "private "),
    })
}

/// For a crash that needs a function to be there, but not its code.
pub fn drop_bodies(m: &Module<'_>, out: &mut Out<'_>) {
    for (function, _) in m.functions().filter(|(function, _)| m.users(function).is_empty()) {
        if let Some(draft) = declaration(m, function) {
            out.add(REMOTE, draft);
        }
    }
}

pub fn inline_aliases(m: &Module<'_>, out: &mut Out<'_>) {
    for op in &m.ops {
        let Some(alias) = m.passive_name(op).filter(|def| def.kind == DefKind::Alias && !def.uses.is_empty()) else {
            continue;
        };
        let meaning = match (m.flavour, m.at(op.name)) {
            (Llvm, "type") => span(op.name + 1, op.span.end),
            (Llvm, "attributes") => span(op.name + 3, op.span.end).inside(),
            _ => span(op.name, op.span.end),
        };
        if !alias.uses.iter().any(|&token| op.span.has(token))
            && (m.flavour == Mlir || !m.at(alias.token).starts_with(['!', '$']))
        {
            out.add(GOOD, delete(op.span).replace_all(alias.mentions(), &m.text(meaning)));
        }
    }
}
