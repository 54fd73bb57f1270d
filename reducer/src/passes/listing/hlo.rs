//! Rewrites of XLA's HLO.

use std::collections::BTreeMap;

use crate::passes::prelude::*;
use crate::syntax::listing::{Function, Listing, Statement};

/// Sizes up to this may as well be positions, as in `dimensions={3}`.
const LARGEST_POSITION: u64 = 4;

fn is_parameter(m: &Listing<'_>, one: &Statement) -> bool {
    m.at(one.op) == "parameter"
}

fn shape(one: &Statement) -> Span {
    span(one.defines[0] + 2, one.op)
}

/// Each `, name=value` of `within`, with its comma.
fn attributes(m: &Listing<'_>, within: Span) -> impl Iterator<Item = Span> {
    m.split(within, ",").into_iter().skip(1).map(|one| span(one.start - 1, one.end))
}

/// The name and the attributes of the module, and the tables of source locations after them.
fn head(m: &Listing<'_>) -> (Span, Span) {
    let end = m.parts.functions.first().map_or(0, |first| first.span.start);
    let tables = m.find(span(0, end), "FileNames").unwrap_or(end);
    (span(0, tables), span(tables, end))
}

/// All that the parser can do without: metadata, signatures, the shapes of operands, and layouts.
pub fn strip(m: &Listing<'_>, out: &mut Out<'_>) {
    let statements = &m.parts.statements;
    let all = statements.iter().flat_map(|one| attributes(m, one.reads));
    out.add(SAFE, delete_all(all.filter(|one| m.at(one.start + 1) == "metadata")).delete(head(m).1));
    out.add(SAFE, delete_all(m.parts.functions.iter().map(|one| span(one.name + 1, one.body.start))));
    let operands = statements.iter().filter(|one| m.at(one.op) != "constant").flat_map(|one| operands(m, one));
    out.add(SAFE, delete_all(operands.filter(|one| m.is_name(one.last())).map(|one| span(one.start, one.last()))));
    let layouts = statements.iter().flat_map(|one| shape(one).iter()).filter_map(|token| m.group_of("{", token));
    out.add(GOOD, delete_all(layouts));
    attributes(m, head(m).0).for_each(|one| out.add(LIKELY, delete(one)));
}

fn operands(m: &Listing<'_>, one: &Statement) -> impl Iterator<Item = Span> {
    m.group(one.op + 1).map(|list| m.elements(list)).into_iter().flatten().filter(|operand| !operand.is_empty())
}

pub fn drop_attributes(m: &Listing<'_>, out: &mut Out<'_>) {
    for one in m.parts.statements.iter().flat_map(|one| attributes(m, one.reads)) {
        out.add(SLIM, delete(one));
    }
    for root in m.parts.functions.iter().filter_map(|function| m.statements(function).last()) {
        // Without the mark, the last instruction is the root.
        out.add(SAFE, delete(span(root.span.start, root.defines[0])));
    }
}

/// `a = …`, `ROOT b = f(a)` → `ROOT a = …`
pub fn end_earlier(m: &Listing<'_>, out: &mut Out<'_>) {
    for function in &m.parts.functions {
        let code = Vec::from_iter(m.statements(function).iter().filter(|one| !is_parameter(m, one)));
        let Some((last, earlier)) = code.split_last() else { continue };
        for (at, one) in earlier.iter().enumerate().step_by(1 + code.len() / MOST_PARTNERS) {
            // A caller expects the same shape.
            if function.is_entry || m.same(shape(one), shape(last)) {
                let name = one.defines[0];
                let draft = replace(span(one.span.start, name + 1), format!("ROOT {}", m.at(name)));
                out.add(POOR, draft.delete_all(code[at + 1..].iter().map(|later| later.span)));
            }
        }
    }
}

/// `f { … }`, `ENTRY g { … }` → `ENTRY f { … }`
pub fn enter_earlier(m: &Listing<'_>, out: &mut Out<'_>) {
    let functions = &m.parts.functions;
    for kept in (1..functions.len()).step_by(1 + functions.len() / MOST_PARTNERS) {
        let entry = &functions[kept - 1];
        let draft = replace(span(entry.span.start, entry.name + 1), format!("ENTRY {}", m.at(entry.name)));
        out.add(SLIM, draft.delete_all(functions[kept..].iter().map(|later| later.span)));
    }
}

/// `f { p = parameter(0)  ROOT q = g(p) }`, `b = call(a), to_apply=f` → `b = g(a)`
pub fn inline(m: &Listing<'_>, out: &mut Out<'_>) {
    for callee in m.parts.functions.iter().filter(|one| !one.is_entry) {
        let [mention] = Vec::from_iter(m.uses(callee.name).take(2))[..] else { continue };
        let Some(call) = m.statement_at(mention).filter(|one| ["call", "fusion"].contains(&m.at(one.op))) else {
            continue;
        };
        let (parameters, code): (Vec<_>, Vec<_>) = m.statements(callee).iter().partition(|one| is_parameter(m, one));
        let Some((root, earlier)) = code.split_last() else { continue };
        let (arguments, mut passed) = (Vec::from_iter(operands(m, call)), Draft::default());
        for parameter in parameters {
            let argument = m.at(parameter.op + 2).parse().ok().and_then(|number: usize| arguments.get(number));
            let name = argument.map_or("", |argument| m.at(argument.last()));
            passed = passed.replace_all(m.uses(parameter.defines[0]).map(Span::at), name);
        }
        let before = String::from_iter(earlier.iter().map(|one| passed.render(m, one.span) + "\n  "));
        let value = passed.render(m, span(root.op, root.span.end));
        out.add(EVEN, delete(callee.span).insert(call.span.start, before).replace(span(call.op, call.span.end), value));
    }
}

/// `a = f32[8] add(b, c)` → `a = f32[8] parameter(2)`. Outside the entry, whose callers would have to change, a
/// constant, or an `iota`, which is not folded.
pub fn stand_in(m: &Listing<'_>, out: &mut Out<'_>) {
    for function in &m.parts.functions {
        let count = m.statements(function).iter().filter(|one| is_parameter(m, one)).count();
        for one in m.statements(function).iter().filter(|one| !is_parameter(m, one)) {
            let value = match m.at(shape(one).start + 2) {
                _ if function.is_entry => format!("parameter({count})"),
                _ if m.at(shape(one).start) == "(" => continue,
                "]" => "constant(0)".into(),
                _ => "constant({...})".into(),
            };
            let frees_operand = operands(m, one).any(|operand| m.definition(operand.last()).is_some());
            let credit = if frees_operand { FREES_A_LINE } else { 0.0 };
            if frees_operand && value.ends_with("})") {
                out.add(SLIM, replace(span(one.op, one.span.end), "iota(), iota_dimension=0").credit(credit));
            }
            out.add(POOR, replace(span(one.op, one.span.end), value).credit(credit));
        }
    }
}

/// `b = f32[8] negate(a)`, `c = exp(b)` → `c = exp(a)`
pub fn to_operands(m: &Listing<'_>, out: &mut Out<'_>) {
    for one in &m.parts.statements {
        let is_alike = |&name: &usize| m.definition(name).is_some_and(|other| m.same(shape(other), shape(one)));
        for operand in operands(m, one).map(Span::last).filter(is_alike).take(2) {
            out.add(POOR, delete(one.span).replace_all(m.uses(one.defines[0]).map(Span::at), m.at(operand)));
        }
    }
}

/// Those of the entry that nothing uses. The others get the numbers from 0 on.
pub fn drop_parameters(m: &Listing<'_>, out: &mut Out<'_>) {
    let renumbered = |function: &Function| {
        let parameters = m.statements(function).iter().filter(|one| is_parameter(m, one));
        let (unused, used): (Vec<_>, Vec<_>) = parameters.partition(|one| m.uses(one.defines[0]).next().is_none());
        let draft = delete_all(unused.iter().map(|one| one.span));
        used.iter()
            .enumerate()
            .fold(draft, |draft, (number, one)| draft.replace(Span::at(one.op + 2), number.to_string()))
    };
    m.parts.functions.iter().filter(|one| one.is_entry).for_each(|entry| out.add(LIKELY, renumbered(entry)));
}

/// Each size of a dimension becomes 2, wherever that number stands.
pub fn shrink_sizes(m: &Listing<'_>, out: &mut Out<'_>) {
    let mut places = BTreeMap::<u64, (bool, Vec<Span>)>::new();
    for one in m.parts.statements.iter() {
        let end = if is_parameter(m, one) { one.op } else { one.span.end };
        for (token, number) in
            span(one.span.start, end).iter().filter_map(|token| Some((token, m.at(token).parse().ok()?)))
        {
            let (is_size, spans) = places.entry(number).or_default();
            *is_size |= token < one.op && number > LARGEST_POSITION;
            spans.push(Span::at(token));
        }
    }
    for (_, spans) in places.into_values().filter(|(is_size, _)| *is_size) {
        out.add(EVEN, replace_all(spans, "2").credit(SIMPLER));
    }
}
