//! Rewrites of PTX. A register that nothing sets may still be read, so an instruction needs no stand-in.

use rustc_hash::FxHashSet;

use crate::passes::names::ShortNames;
use crate::passes::prelude::*;
use crate::passes::text::{chance_of_run, runs};
use crate::syntax::listing::{Listing, Role, Statement};

/// All debug information, and runs of kernels.
pub fn delete_items(m: &Listing<'_>, out: &mut Out<'_>) {
    out.add(SAFE, delete_all(m.parts.statements.iter().filter(|one| one.role == Role::Remark).map(|one| one.span)));
    let entries = Vec::from_iter(m.parts.functions.iter().filter(|one| one.is_entry).map(|one| one.span));
    for run in runs(entries.len()) {
        out.add(chance_of_run(&run, entries.len()), delete_all(entries[run].iter().copied()));
    }
}

/// What only they need goes as orphans.
pub fn delete_runs(m: &Listing<'_>, out: &mut Out<'_>) {
    for function in &m.parts.functions {
        let is_code = |one: &&Statement| matches!(one.role, Role::Value | Role::Effect);
        let code = Vec::from_iter(m.statements(function).iter().filter(is_code).map(|one| one.span));
        // A batch takes the short runs together, so the long ones stay few.
        for run in runs(code.len()).into_iter().filter(|run| run.len() == 1 || run.len() * MOST_PARTNERS >= code.len())
        {
            out.add(chance_of_run(&run, code.len()).max(SLIM), delete_all(code[run].iter().copied()));
        }
    }
}

/// `.visible .entry f() .maxntid 32 { { @%p ret; } }` → `.entry f() { ret; }`
pub fn strip(m: &Listing<'_>, out: &mut Out<'_>) {
    for function in &m.parts.functions {
        out.add(GOOD, delete(span(m.skip(function.name + 1), function.body.start)));
        if [".entry", ".func"].contains(&m.at(function.span.start + 1)) {
            out.add(GOOD, delete(Span::at(function.span.start)));
        }
    }
    for block in &m.parts.blocks {
        out.add(if block.len() == 2 { SAFE } else { EVEN }, hoist(*block, block.inside()));
    }
    for one in &m.parts.statements {
        // Without these, a branch may diverge and an address is generic.
        let hint = [".uni", ".global"].iter().find(|hint| m.is_name(one.op) && m.at(one.op).contains(*hint));
        if let Some(hint) = hint {
            out.add(FAIR, replace(Span::at(one.op), m.at(one.op).replace(hint, "")).credit(SIMPLER));
        }
        match m.at(one.span.start) {
            "@" => out.add(POOR, delete(span(one.span.start, one.op))),
            ".address_size" => out.add(GOOD, delete(one.span)),
            // As in `.target sm_80, debug`.
            ".target" => {
                m.find(one.span, ",").into_iter().for_each(|comma| out.add(GOOD, delete(span(comma, one.span.end))))
            }
            _ => {}
        }
    }
}

/// `add.s32 %r2, %r1, 1;`, `st.u32 [%rd1], %r2;` → `st.u32 [%rd1], %r1;`
pub fn to_operands(m: &Listing<'_>, out: &mut Out<'_>) {
    let family = |token: usize| m.at(token).trim_end_matches(|it: char| it.is_ascii_digit());
    for one in m.parts.statements.iter().filter(|one| one.role == Role::Value) {
        let [result] = one.defines[..] else { continue };
        let is_alike = |&token: &usize| family(token) == family(result) && m.word(token) != m.word(result);
        let uses =
            Vec::from_iter(m.uses(result).take(MOST_PARTNERS).filter(|&token| !one.span.has(token)).map(Span::at));
        for operand in span(result + 1, one.span.end).iter().filter(is_alike).take(2).filter(|_| !uses.is_empty()) {
            out.add(POOR, delete(one.span).replace_all(uses.iter().copied(), m.at(operand)));
        }
    }
}

/// `cvt.rn.f32.f64 %f1, %fd1;`, `st.f32 [%rd1], %f1;` → `st.f64 [%rd1], %fd1;`
pub fn drop_conversions(m: &Listing<'_>, out: &mut Out<'_>) {
    for one in m.parts.statements.iter().filter(|one| m.at(one.op).starts_with("cvt.")) {
        let ([result], [.., to, from]) = (&one.defines[..], &Vec::from_iter(m.at(one.op).split('.'))[..]) else {
            continue;
        };
        let (mut draft, mut last) = (delete(one.span), None);
        for token in m.uses(*result).take(MOST_PARTNERS).filter(|&token| !one.span.has(token)) {
            draft = draft.replace(Span::at(token), m.at(result + 2));
            let Some(user) = m.statement_at(token).filter(|user| last.replace(user.op) != Some(user.op)) else {
                continue;
            };
            if let Some(start) = m.at(user.op).strip_suffix(to) {
                draft = draft.replace(Span::at(user.op), format!("{start}{from}"));
            }
        }
        out.add(POOR, draft);
    }
}

/// `.reg .b32 %r<9>;` with `%r1` and `%r7` → `.reg .b32 a;` with `a` for both
pub fn merge_registers(m: &Listing<'_>, out: &mut Out<'_>) {
    let mut names = ShortNames::default();
    for one in m.parts.statements.iter().filter(|one| m.at(one.op) == ".reg") {
        let [family] = one.defines[..] else { continue };
        let uses = Vec::from_iter(m.uses(family).map(Span::at));
        if m.at(family + 1) == "<"
            && let Some(first) = uses.first()
            && let Some(name) = names.take("uvw", m.at(first.start), m)
        {
            let chance = if uses.iter().all(|other| m.same(*other, *first)) { SAFE } else { POOR };
            out.add(chance, replace(span(family, one.span.last()), &*name).replace_all(uses, &name));
        }
    }
}

/// Those that the body does not name, with their arguments.
pub fn drop_parameters(m: &Listing<'_>, out: &mut Out<'_>) {
    for function in &m.parts.functions {
        let Some(list) = m.group_of("(", function.name + 1) else { continue };
        let (parameters, named) =
            (m.elements(list), FxHashSet::from_iter(function.body.iter().map(|token| m.word(token))));
        let is_unused = |one: &Span| !one.iter().any(|token| m.is_name(token) && named.contains(&m.word(token)));
        let unused = Vec::from_iter(parameters.iter().map(is_unused));
        let mut draft = Draft::default().delete_marked(&parameters, &unused);
        for arguments in m.uses(function.name).filter_map(|callee| m.group_of("(", callee + 2)) {
            draft = match unused.contains(&false) {
                true => draft.delete_marked(&m.elements(arguments), &unused),
                false => draft.delete(span(arguments.start - 1, arguments.end)),
            };
        }
        out.add(GOOD, draft);
    }
}
