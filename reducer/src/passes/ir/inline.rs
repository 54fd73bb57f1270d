//! `%r = call @g(%x)` → the one block of `@g`, with `%x` for its parameter and what it returns for `%r`

use super::prelude::*;

pub fn inline_calls(m: &Module<'_>, out: &mut Out<'_>) {
    for draft in m.functions().filter_map(|(function, parameters)| inlined(m, function, parameters)) {
        out.add(EVEN, draft);
    }
}

fn inlined(m: &Module<'_>, function: &Op, parameters: Span) -> Option<Draft> {
    let ([block], &[callee]) = (&m.body(function)?.blocks[..], m.users(function)) else { return None };
    let (call, exit) = (m.op_at(callee).filter(|_| !function.span.has(callee))?, m.terminator(block)?);
    let arguments = m.elements(m.group_of("(", callee + 1).filter(|_| !m.is_terminator(call))?);
    let code = span(block.label.end, exit.span.start);
    let mut renaming = Draft::default();
    for (parameter, argument) in m.elements(parameters).into_iter().zip(arguments) {
        let uses = m.defs_in(parameter).iter().flat_map(Def::mentions);
        let value = if m.flavour == Llvm { Span::at(argument.last()) } else { argument };
        renaming = renaming.replace_all(uses, &m.text(value));
    }
    for def in m.defs_in(code).iter().filter(|def| def.kind != DefKind::Label) {
        renaming = renaming.replace_all(def.mentions().chain([Span::at(def.token)]), &m.fresh_value(def.token));
    }
    let operands = m.operands(exit);
    let returned = match m.flavour {
        Llvm => vec![Span::at(operands.last())],
        Mlir => m.split(span(operands.start, m.find(operands, ":").unwrap_or(operands.end)), ","),
    };
    let mut draft = delete(function.span).replace(call.span, renaming.render(m, code));
    for (result, value) in m.results(call).iter().zip(returned) {
        draft = draft.replace_all(result.mentions(), &renaming.render(m, value));
    }
    Some(draft)
}
