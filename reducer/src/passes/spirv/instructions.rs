//! Deletes and simplifies single instructions.

use super::flow::is_structure;
use crate::passes::prelude::*;
use crate::passes::text::{chance_of_run, runs};
use crate::syntax::spirv::{Instruction, Module};

/// Those whose result nothing uses, if they have one. What they alone need goes as orphans.
pub fn delete_runs(m: &Module<'_>, out: &mut Out<'_>) {
    let is_spare =
        |one: &Instruction| !is_structure(m.at(one.op)) && one.result().is_none_or(|id| m.uses(id).len() == 0);
    let (remarks, spare): (Vec<_>, Vec<_>) = m.instructions.iter().copied().filter(is_spare).partition(|one| {
        ["OpName", "OpMemberName", "OpSource", "OpLine", "OpNoLine", "OpModuleProcessed"]
            .iter()
            .any(|op| m.at(one.op).starts_with(op))
    });
    out.add(SAFE, delete_all(remarks.iter().map(|one| one.span)));
    let code = m.all_of(&["OpFunction"]).next().map_or(0, |(_, first)| first.span.start);
    let (head, body) = spare.split_at(spare.partition_point(|one| one.span.start < code));
    for one in head {
        out.add(if m.is_annotation(*one) { SLIM } else { POOR }, delete(one.span));
    }
    // A batch takes the short runs together, so the long ones stay few.
    for run in runs(body.len()).into_iter().filter(|run| run.len() == 1 || run.len() * MOST_PARTNERS >= body.len()) {
        out.add(chance_of_run(&run, body.len()).max(SLIM), delete_all(body[run].iter().map(|one| one.span)));
    }
}

/// `%a = OpLoad %t %p` → `%a = OpUndef %t`
pub fn to_undefined(m: &Module<'_>, out: &mut Out<'_>) {
    for &one in m.instructions.iter().filter(|one| !is_structure(m.at(one.op)) && m.at(one.op) != "OpUndef") {
        if let Some(kind) = m.type_of(one) {
            let is_constant = m.at(one.op).contains("Constant");
            let chance = if is_constant || m.at(one.op) == "OpVariable" { RARE } else { EVEN };
            out.add(chance, replace(span(kind + 1, one.span.end), "").replace(Span::at(one.op), "OpUndef"));
        }
    }
}

/// `%b = OpFNegate %t %a`, `OpStore %p %b` → `OpStore %p %a`
pub fn to_operands(m: &Module<'_>, out: &mut Out<'_>) {
    let type_of = |one: Instruction| m.type_of(one).map(|kind| m.word(kind));
    for &one in m.instructions.iter().filter(|one| !is_structure(m.at(one.op))) {
        let (Some(id), Some(own)) = (one.result(), type_of(one)) else { continue };
        let alike = one.operands().iter().filter(|&operand| m.definition(operand).and_then(type_of) == Some(own));
        for operand in alike.take(2).filter(|&operand| m.word(operand) != m.word(id)) {
            out.add(POOR, delete(one.span).replace_all(m.uses(id).map(Span::at), m.at(operand)));
        }
    }
}

/// `OpLoad %t %p Aligned 4` → `OpLoad %t %p`
pub fn drop_literals(m: &Module<'_>, out: &mut Out<'_>) {
    for (_, one) in m.all_of(&["OpLoad", "OpStore", "OpCopyMemory", "OpBranchConditional"]) {
        if let Some(first) = one.operands().iter().find(|&operand| !m.is_name(operand)) {
            out.add(POOR, delete(span(first, one.span.end)));
        }
    }
}

/// A vertex shader is the only kind that needs no execution mode.
pub fn to_vertex_stage(m: &Module<'_>, out: &mut Out<'_>) {
    let stages =
        m.all_of(&["OpEntryPoint"]).map(|(_, one)| one.op + 1).filter(|&stage| m.kind(stage) == TokenKind::Specifier);
    let draft = replace_all(stages.filter(|&stage| m.at(stage) != "Vertex").map(Span::at), "Vertex");
    if !draft.changes.is_empty() {
        out.add(POOR, draft.delete_all(m.all_of(&["OpExecutionMode", "OpExecutionModeId"]).map(|(_, one)| one.span)));
    }
}
