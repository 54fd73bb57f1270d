//! Makes types plainer.

use rustc_hash::FxHashMap;

use crate::passes::prelude::*;
use crate::syntax::spirv::Module;

/// With its arguments and its place in the function's type. Its uses get an `OpUndef`.
pub fn drop_parameters(m: &Module<'_>, out: &mut Out<'_>) {
    // No two may be alike, so one that exists has to be reused.
    let spelled =
        |tokens: Span, without: usize| Vec::from_iter(tokens.iter().filter(|&it| it != without).map(|it| m.word(it)));
    let known: FxHashMap<_, _> = m
        .all_of(&["OpTypeFunction"])
        .filter_map(|(_, one)| Some((spelled(one.operands(), one.op), one.result()?)))
        .collect();
    for (at, function) in m.all_of(&["OpFunction"]).filter(|(_, function)| function.operands().len() == 3) {
        let (Some(id), Some(signature)) = (function.result(), m.definition(function.span.last())) else { continue };
        let parameters = &m.until(at, &["OpLabel", "OpFunctionEnd", "OpFunction"])[1..];
        let block = m.instructions.get(at + 1 + parameters.len()..).unwrap_or_default();
        let Some(code) = block.iter().find(|one| !matches!(m.at(one.op), "OpLabel" | "OpVariable")) else { continue };
        for (position, parameter) in parameters.iter().enumerate().take(MOST_PARTNERS) {
            let place = signature.op + 2 + position;
            let calls = m.uses(id).filter(|&callee| m.at(callee.wrapping_sub(2)) == "OpFunctionCall");
            let arguments = calls.map(|callee| callee + 1 + position).filter(|&argument| m.is_name(argument));
            let mut draft = delete(parameter.span).delete_all(arguments.map(Span::at));
            draft = match known.get(&spelled(signature.operands(), place)) {
                _ if !signature.operands().has(place) => continue,
                Some(&other) => draft.replace(Span::at(function.span.last()), m.at(other)),
                None => draft.delete(Span::at(place)),
            };
            if let Some(name) = parameter.result().filter(|&name| m.uses(name).len() > 0) {
                draft = draft.insert(code.span.start, format!("{} = OpUndef {}\n", m.at(name), m.at(parameter.op + 1)));
            }
            out.add(FAIR, draft);
        }
    }
}

/// A type gives way to one that it is made of or to an earlier scalar, and a struct loses its last member.
pub fn simplify(m: &Module<'_>, out: &mut Out<'_>) {
    const SCALARS: &[&str] = &["OpTypeInt", "OpTypeFloat", "OpTypeBool"];
    let scalar = m.all_of(SCALARS).find_map(|(_, one)| one.result());
    for &one in
        m.instructions.iter().filter(|one| m.at(one.op).starts_with("OpType") && m.at(one.op) != "OpTypeFunction")
    {
        let Some(id) = one.result() else { continue };
        let part = one.operands().iter().find(|&operand| m.is_name(operand));
        let scalar = scalar.filter(|&scalar| scalar < id && part.is_none_or(|part| m.word(part) != m.word(scalar)));
        for other in part.into_iter().chain(scalar) {
            out.add(SLIM, replace_all(m.uses(id).map(Span::at), m.at(other)));
        }
    }
    let mut about: FxHashMap<_, Vec<Span>> = FxHashMap::default();
    for (_, one) in m.all_of(&["OpMemberDecorate", "OpMemberName"]) {
        about.entry((m.at(one.op + 1), m.at(one.op + 2).parse().ok())).or_default().push(one.span);
    }
    for (_, one) in m.all_of(&["OpTypeStruct"]).filter(|(_, one)| !one.operands().is_empty()) {
        let notes = about.get(&(m.at(one.span.start), Some(one.operands().len() - 1)));
        out.add(EVEN, delete(Span::at(one.span.last())).delete_all(notes.into_iter().flatten().copied()));
    }
}
