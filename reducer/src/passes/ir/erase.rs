//! Deletes text, and finds stand-ins for the values that it defined.

use super::prelude::*;

/// How many operations back a stand-in is looked for.
const NEAR: usize = 8;

/// What stands in for a value that is gone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StandIn {
    /// A new parameter, which the compiler knows nothing about. A function that is called cannot
    /// get one, so there it is a constant.
    Parameter,
    /// An earlier value of its type, failing that a parameter.
    Reuse,
    Constant,
}

/// Deletes `gone`, which lie in one function and in order of position.
pub fn erase(m: &Module<'_>, gone: &[Span], choice: StandIn) -> Option<Draft> {
    with_stand_ins(m, delete_all(joined(gone)), gone, choice)
}

/// Adds stand-ins to `draft` for the values that `gone` define and the rest uses.
pub fn with_stand_ins(m: &Module<'_>, mut draft: Draft, gone: &[Span], choice: StandIn) -> Option<Draft> {
    let function = m.function_around(gone.first()?.start);
    let list = function.filter(|function| m.users(function).is_empty()).and_then(|function| m.parameters(function));
    let (mut parameters, runs) = (Vec::new(), Vec::from_iter(joined(gone)));
    for (&home, value) in gone.iter().flat_map(|home| m.defs_in(*home).iter().map(move |value| (home, value))) {
        let uses: Vec<_> = value.uses.iter().filter(|&&token| !is_in(gone, token)).map(|&at| Span::at(at)).collect();
        if uses.is_empty() || value.kind == DefKind::Label {
            continue;
        }
        let of = m.type_of(value)?;
        let earlier = (choice == StandIn::Reuse).then(|| stand_ins(m, value).find(|other| !is_in(gone, other.token)));
        draft = match (earlier.flatten(), m.flavour) {
            (Some(other), _) => draft.replace_all(uses, m.at(other.token)),
            _ if list.is_some() && choice != StandIn::Constant => {
                let name = unique_name(m, function?, value.token);
                parameters.push(parameter(m, &name, &of));
                if name == m.at(value.token) { draft } else { draft.replace_all(uses, &name) }
            }
            (_, Llvm) => draft.replace_all(uses, zero(&of)),
            (_, Mlir) => {
                let start = runs.get(runs.partition_point(|run| run.end < home.end))?.start;
                let before = m.op_at(start).filter(|op| op.name == start).map_or(start, |op| op.span.start);
                let defined = format!("{} = {}\n", m.at(value.token), mlir_constant(&of));
                draft.insert(before, defined)
            }
        };
    }
    let Some(list) = list.filter(|_| !parameters.is_empty()) else {
        return Some(draft);
    };
    let comma = if list.len() > 2 { ", " } else { "" };
    Some(draft.insert(list.start + 1, parameters.join(", ") + comma))
}

/// The earlier values of the same type that are sure to be in reach: the operands of the value's
/// own operation, the arguments of those around it, and the results just before it.
pub fn stand_ins<'m>(m: &'m Module<'_>, value: &'m Def) -> impl Iterator<Item = &'m Def> {
    let (of, op) = (m.type_of(value), m.op_at(value.token));
    let operands = op.filter(|op| m.name_of(op) != "phi").into_iter().flat_map(|op| m.inputs(m.header(op)));
    let arguments = op.into_iter().flat_map(|op| m.and_owners(op)).flat_map(|owner| m.defs_in(m.header(owner)));
    let arguments = arguments.filter(|def| def.kind == DefKind::Argument && def.token < value.token);
    let blocks = op.map_or(&[][..], |op| &m.regions[op.parent].blocks);
    let ops =
        blocks.get(blocks.partition_point(|block| block.span.end <= value.token)).map_or(&[][..], |block| &block.ops);
    let before = &ops[..ops.partition_point(|&op| m.ops[op].span.end <= value.token)];
    let earlier = before.iter().rev().take(NEAR).flat_map(|&op| m.results(&m.ops[op]));
    operands.chain(arguments).chain(earlier).filter(move |other| of.is_some() && m.type_of(other) == of)
}

pub fn parameter(m: &Module<'_>, name: &str, of: &str) -> String {
    match m.flavour {
        Llvm => format!("{of} {name}"),
        Mlir => format!("{name}: {of}"),
    }
}

/// Regions of MLIR may each have a value of one name, but none may share a parameter's.
fn unique_name(m: &Module<'_>, function: &Op, token: usize) -> String {
    let is_taken = m.flavour == Mlir && m.has_namesake(token, function.span);
    if is_taken { m.fresh_value(token) } else { m.at(token).into() }
}

/// The zero of a type of LLVM.
pub fn zero(of: &str) -> &'static str {
    match of {
        "i1" => "false",
        _ if of.starts_with("ptr") || of.ends_with('*') => "null",
        _ if of.starts_with('i') => "0",
        _ => "zeroinitializer",
    }
}

fn mlir_constant(of: &str) -> String {
    match of.as_bytes() {
        [b'i', ..] => format!("arith.constant 0 : {of}"),
        [b'f', ..] | [b'b', b'f', ..] => format!("arith.constant 0.0 : {of}"),
        _ => format!("builtin.unrealized_conversion_cast to {of}"),
    }
}
