//! Drops a function's unused parameters and results, in its definition and in all its calls.
//!
//! `func.func @f(%a: i32) -> i32` and `%r = call @f(%x) : (i32) -> i32` → `func.func @f()` and `call @f() : () -> ()`

use crate::passes::draft::{Draft, delete, replace};
use crate::passes::proposal::Out;
use crate::syntax::ir::Flavour::{Llvm, Mlir};
use crate::syntax::ir::module::{DefKind, Module, Op};
use crate::syntax::tokens::{Span, span};

/// The calls of a function, each with the parentheses of its arguments.
fn calls<'m>(m: &'m Module<'_>, function: &Op) -> Vec<(&'m Op, Span)> {
    m.users(function).iter().filter_map(|&token| Some((m.op_at(token)?, m.group_of("(", token + 1)?))).collect()
}

/// The signature of an intrinsic is fixed.
fn changeable<'m>(m: &'m Module<'_>) -> impl Iterator<Item = (&'m Op, Span)> {
    m.functions().filter(|(_, parameters)| !m.before(parameters.start).starts_with("@llvm."))
}

pub fn drop_parameters(m: &Module<'_>, out: &mut Out<'_>) {
    for (function, list) in changeable(m) {
        let calls = calls(m, function);
        let mut lists = vec![list];
        for &(call, arguments) in &calls {
            lists.push(arguments);
            let types = m.find(span(arguments.end, call.span.end), ":").and_then(|colon| m.group_of("(", colon + 1));
            lists.extend(types);
        }
        let is_unused = |parameter: &Span| m.defs_in(*parameter).iter().all(|def| def.uses.is_empty());
        let unused: Vec<_> = m.elements(list).iter().map(is_unused).collect();
        let dropping = |marks: &[bool]| {
            lists.iter().fold(Draft::default(), |draft, &list| draft.delete_marked(&m.elements(list), marks))
        };
        let chance = if calls.is_empty() { 0.9 } else { 0.6 };
        out.add(chance, dropping(&unused));
        for position in (0..unused.len()).filter(|&at| unused[at] && unused.iter().filter(|&&it| it).count() > 1) {
            out.add(0.5, dropping(&(0..unused.len()).map(|other| other == position).collect::<Vec<_>>()));
        }
    }
    // The arguments of a block that nothing jumps to.
    for block in m.regions.iter().flat_map(|region| &region.blocks).filter(|block| block.label.len() > 2) {
        if m.defs_in(block.label).iter().all(|def| def.uses.is_empty()) {
            out.add(0.1, delete(block.label));
        }
    }
}

/// How a function of MLIR returns nothing.
pub fn bare_return<'m>(m: &'m Module<'_>, function: &Op) -> Option<&'m str> {
    m.ops_in(m.body(function)?).map(|op| m.at(op.name)).rfind(|name| name.ends_with("return"))
}

pub fn drop_results(m: &Module<'_>, out: &mut Out<'_>) {
    for (function, parameters) in changeable(m) {
        if let Some(draft) = without_results(m, function, parameters) {
            out.add(if m.flavour == Llvm { 0.3 } else { 0.6 }, draft.credit(2.0));
        }
    }
    for op in m.ops.iter().filter(|op| m.flavour == Mlir && op.name > op.span.start) {
        if m.results(op).iter().all(|result| result.kind == DefKind::Result && result.uses.is_empty()) {
            out.add(0.98, delete(span(op.span.start, op.name)));
        }
    }
}

fn without_results(m: &Module<'_>, function: &Op, parameters: Span) -> Option<Draft> {
    let mut draft = match m.flavour {
        Llvm => to_void(m, function, parameters.start - 1)?,
        Mlir => delete(arrow(m, m.header(function))?),
    };
    let own_ops = m.body(function).into_iter().flat_map(|body| m.ops_in(body));
    for exit in own_ops.filter(|op| m.name_of(op) == "ret" || m.name_of(op).ends_with("return")) {
        draft = draft.replace(m.operands(exit), if m.flavour == Llvm { "void" } else { "" });
    }
    for (call, arguments) in calls(m, function) {
        if m.results(call).iter().any(|result| !result.uses.is_empty()) {
            return None;
        }
        draft = draft.delete(span(call.span.start, call.name)).and(match m.flavour {
            Llvm => to_void(m, call, arguments.start - 1)?,
            Mlir => replace(arrow(m, call.span)?, "-> ()"),
        });
    }
    Some(draft)
}

/// Replaces all between the name of `op` and `symbol`, as the attributes of a result go with it.
fn to_void(m: &Module<'_>, op: &Op, symbol: usize) -> Option<Draft> {
    (m.before(symbol) != "void").then(|| replace(span(op.name + 1, symbol), "void"))
}

/// `-> type` or `-> (types)`.
pub fn arrow(m: &Module<'_>, within: Span) -> Option<Span> {
    let arrow = m.find(within, "->")?;
    Some(span(arrow, m.type_at(arrow + 1).or(m.group_of("(", arrow + 1))?.end))
}
