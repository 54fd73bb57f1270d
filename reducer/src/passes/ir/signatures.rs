//! Drops a function's unused parameters and results, in its definition and in all its calls.
//!
//! `func.func @f(%a: i32) -> i32` and `%r = call @f(%x) : (i32) -> i32` → `func.func @f()` and `call @f() : () -> ()`

use super::prelude::*;

/// The calls of a function, each with the parentheses of its arguments.
fn calls<'m>(m: &'m Module<'_>, function: &Op) -> Vec<(&'m Op, Span)> {
    m.users(function).iter().filter_map(|&token| Some((m.op_at(token)?, m.group_of("(", token + 1)?))).collect()
}

/// An intrinsic's signature is fixed, and that of a variadic function is repeated in its calls.
fn changeable<'m>(m: &'m Module<'_>) -> impl Iterator<Item = (&'m Op, Span)> {
    m.functions().filter(|(_, parameters)| {
        !m.before(parameters.start).starts_with("@llvm.") && m.at(parameters.last() - 1) != "..."
    })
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
        let unused = unused_in(m, list);
        let lists: Vec<_> = lists.into_iter().map(|list| m.elements(list)).collect();
        let all = lists.iter().fold(Draft::default(), |draft, list| draft.delete_marked(list, &unused));
        out.add(if calls.is_empty() { LIKELY } else { FAIR }, all);
        let positions: Vec<_> = (0..unused.len()).filter(|&at| unused[at]).collect();
        for &position in positions.iter().filter(|_| positions.len() > 1) {
            out.add(EVEN, lists.iter().fold(Draft::default(), |draft, list| draft.delete_element(list, position)));
        }
    }
}

/// A function in the generic form has its parameters in its first block, and its type in an attribute.
pub fn shorten_generic(m: &Module<'_>, out: &mut Out<'_>) {
    for op in m.ops.iter().filter(|op| m.name_of(op).ends_with(".func")) {
        let is_own = |&token: &usize| m.op_at(token).is_some_and(|owner| owner.span == op.span);
        let attribute = op.span.iter().filter(|&token| m.at(token) == "function_type").find(is_own);
        let (Some(types), Some(body)) = (attribute.and_then(|name| m.group_of("(", name + 2)), m.body(op)) else {
            continue;
        };
        let label = body.blocks.first().map(|entry| entry.label).filter(|label| !label.is_empty());
        if let Some((label, list)) = label.and_then(|label| Some((label, m.group_of("(", label.start + 1)?))) {
            let unused = unused_in(m, list);
            let draft = Draft::default().delete_marked(&m.elements(list), &unused);
            let draft = if unused.contains(&false) { draft } else { delete(label) };
            out.add(GOOD, draft.delete_marked(&m.elements(types), &unused));
        }
        if let Some(results) = arrow(m, span(types.end, op.span.end)).filter(|results| m.at(results.start + 2) != ")") {
            let exits = m.ops_in(body).filter(|op| is_return(m, op)).map(|exit| m.operands(exit));
            out.add(FAIR, replace(results, "-> ()").replace_all(exits, "() : () -> ()"));
        }
    }
}

fn unused_in(m: &Module<'_>, parameters: Span) -> Vec<bool> {
    m.elements(parameters).into_iter().map(|one| m.defs_in(one).iter().all(|def| def.uses.is_empty())).collect()
}

/// How a function of MLIR returns nothing.
pub fn bare_return<'m>(m: &'m Module<'_>, function: &Op) -> Option<&'m str> {
    m.ops_in(m.body(function)?).map(|op| m.at(op.name)).rfind(|name| name.ends_with("return"))
}

pub fn drop_results(m: &Module<'_>, out: &mut Out<'_>) {
    for (function, parameters) in changeable(m) {
        if let Some(draft) = without_results(m, function, parameters) {
            out.add(if m.flavour == Llvm { POOR } else { FAIR }, draft.credit(FREES_A_NAME));
        }
    }
    for op in m.ops.iter().filter(|op| m.flavour == Mlir && op.name > op.span.start) {
        if m.results(op).iter().all(|result| result.kind == DefKind::Result && result.uses.is_empty()) {
            out.add(SAFE, delete(span(op.span.start, op.name)));
        }
    }
}

fn without_results(m: &Module<'_>, function: &Op, parameters: Span) -> Option<Draft> {
    let mut draft = match m.flavour {
        Llvm => to_void(m, function, parameters.start - 1)?,
        Mlir => delete(arrow(m, m.header(function))?),
    };
    let own_ops = m.body(function).into_iter().flat_map(|body| m.ops_in(body));
    for exit in own_ops.filter(|op| is_return(m, op)) {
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

/// Returns an operand of the last operation, in place of that operation. A back end drops what is
/// not used, so this is how a computation loses its end.
pub fn return_earlier(m: &Module<'_>, out: &mut Out<'_>) {
    for (function, parameters) in m.functions().filter(|(function, _)| m.users(function).is_empty()) {
        let Some(body) = m.body(function) else { continue };
        let [(block, exit)] = body
            .blocks
            .iter()
            .filter_map(|block| Some((block, m.terminator(block).filter(|op| is_return(m, op))?)))
            .collect::<Vec<_>>()[..]
        else {
            continue;
        };
        let [.., last, _] = block.ops[..] else { continue };
        let (last, header) = (&m.ops[last], m.header(function));
        for value in m.inputs(last.span).filter(|value| value.kind == DefKind::Result) {
            let (Some(of), name) = (m.type_of(value), m.at(value.token)) else { continue };
            let draft = delete(last.span).replace(
                span(exit.name, m.operands(exit).end),
                match m.flavour {
                    Llvm => format!("ret {of} {name}"),
                    Mlir => format!("{} {name} : {of}", m.at(exit.name)),
                },
            );
            out.add(
                POOR,
                match (m.flavour, arrow(m, header)) {
                    (Llvm, _) => draft.replace(span(function.name + 1, parameters.start - 1), of),
                    (Mlir, old) => {
                        draft.replace(old.unwrap_or(span(parameters.end, parameters.end)), format!("-> {of} "))
                    }
                },
            );
        }
    }
}

fn is_return(m: &Module<'_>, op: &Op) -> bool {
    m.name_of(op) == "ret" || m.name_of(op).ends_with("return")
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
