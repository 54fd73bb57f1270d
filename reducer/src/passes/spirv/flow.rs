//! Cuts branches and joins blocks. A block that nothing leads to goes as an orphan.

use crate::passes::prelude::*;
use crate::syntax::spirv::Module;

/// Whether a module is malformed without this instruction.
#[rustfmt::skip]
pub fn is_structure(op: &str) -> bool {
    matches!(op,
        "OpMemoryModel" | "OpFunction" | "OpFunctionParameter" | "OpFunctionEnd" | "OpLabel" | "OpSelectionMerge"
        | "OpLoopMerge" | "OpBranch" | "OpBranchConditional" | "OpSwitch" | "OpReturn" | "OpReturnValue" | "OpKill"
        | "OpUnreachable" | "OpTerminateInvocation")
}

/// `OpSelectionMerge %c None`, `OpBranchConditional %x %a %b` → `OpBranch %a`
pub fn cut(m: &Module<'_>, out: &mut Out<'_>) {
    for (at, one) in m.all_of(&["OpBranch", "OpBranchConditional", "OpSwitch", "OpReturnValue"]) {
        let merge = m.instructions[..at].last().filter(|before| m.at(before.op).ends_with("Merge"));
        let whole = span(merge.unwrap_or(&one).span.start, one.span.end);
        let is_label = |&id: &usize| m.definition(id).is_some_and(|target| m.at(target.op) == "OpLabel");
        let targets = one.operands().iter().chain(merge.map(|merge| merge.op + 1)).filter(is_label);
        for target in targets.take(MOST_PARTNERS).filter(|_| whole.len() > 2) {
            out.add(POOR, replace(whole, format!("OpBranch {}", m.at(target))));
        }
        out.add(SLIM, replace(whole, "OpUnreachable"));
    }
}

/// `OpBranch %a`, `%a = OpLabel` → nothing, and a `OpPhi` → `OpCopyObject` of one of its values.
pub fn join(m: &Module<'_>, out: &mut Out<'_>) {
    for (at, branch) in m.all_of(&["OpBranch"]).filter(|(_, branch)| branch.operands().len() == 1) {
        let Some(label) = m.definition(branch.op + 1).filter(|_| m.uses(branch.op + 1).len() == 1) else { continue };
        if m.instructions.get(at + 1).is_some_and(|next| next.span == label.span) {
            out.add(LIKELY, delete(span(branch.span.start, label.span.end)));
        }
    }
    for (_, phi) in m.all_of(&["OpPhi"]) {
        for value in phi.operands().iter().skip(1).step_by(2).take(2) {
            let draft = replace(span(phi.op + 2, phi.span.end), m.at(value)).replace(Span::at(phi.op), "OpCopyObject");
            out.add(SLIM, draft.credit(FREES_A_LINE));
        }
    }
}
