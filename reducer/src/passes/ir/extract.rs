//! Makes one operation all of its function, with its operands as the parameters.
//!
//! `define void @f(ptr %p) { ... %q = fdiv float %a, %b ... }`
//! → `define float @f(float %a, float %b) { %q = fdiv float %a, %b  ret float %q }`

use rustc_hash::FxHashSet;

use super::erase::parameter;
use super::prelude::*;

pub fn extract(m: &Module<'_>, out: &mut Out<'_>) {
    for (function, parameters) in m.functions().filter(|(function, _)| m.users(function).is_empty()) {
        let before = |token: usize| m.ops.partition_point(|op| op.span.start < token);
        let inside = &m.ops[before(function.span.start + 1)..before(function.span.end)];
        let can_stand_alone = |op: &&Op| !m.is_terminator(op) && !matches!(m.name_of(op), "phi" | "landingpad");
        let ops: Vec<_> = inside.iter().filter(can_stand_alone).collect();
        let mut seen = FxHashSet::default();
        for op in &ops {
            // Of many operations with one name, the first is as likely as any to show the crash.
            let chance = if seen.insert(m.name_of(op)) { FAIR } else { SLIM } / (ops.len() as f32 + 1.0);
            if let Some(draft) = alone(m, function, parameters, op) {
                out.add(chance, draft);
            }
        }
    }
}

fn alone(m: &Module<'_>, function: &Op, parameters: Span, op: &Op) -> Option<Draft> {
    let mut inputs: Vec<_> = m.inputs(op.span).collect();
    inputs.sort_by_key(|value| value.token);
    inputs.dedup_by_key(|value| value.token);
    let declared = inputs.iter().map(|value| Some(parameter(m, m.at(value.token), &m.type_of(value)?)));
    let list = format!("({})", declared.collect::<Option<Vec<_>>>()?.join(", "));
    let (body, symbol) = (m.body(function)?.span, m.symbol(function)?);
    let result = m.results(op).first().and_then(|result| Some((m.at(result.token), m.type_of(result)?)));
    let (head, ending) = match (m.flavour, result) {
        (Llvm, Some((name, of))) => (format!("{of} {}{list}", m.at(symbol)), format!("ret {of} {name}")),
        (Llvm, None) => (format!("void {}{list}", m.at(symbol)), "ret void".into()),
        (Mlir, _) => (list, super::signatures::bare_return(m, function)?.into()),
    };
    let after = delete(span(body.start + 1, op.span.start)).replace(span(op.span.end, body.last()), ending);
    Some(match m.flavour {
        Llvm => after.replace(span(m.first_type(m.header(function))?.start, parameters.end), head),
        Mlir => after.replace(span(parameters.start, body.start), head),
    })
}
