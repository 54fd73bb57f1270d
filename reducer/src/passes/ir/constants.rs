//! The constants and types of LLVM.
//!
//! `@g = global { ptr, i32 } { ptr @h, i32 7 }` → `@g = global ptr @h`, or `@g = global i8 0`

use std::collections::BTreeMap;

use super::erase::zero;
use super::prelude::*;

/// The constant after a type, if it is more than a plain number or word.
fn constant_after(m: &Module<'_>, of: Span) -> Option<Span> {
    let words = (of.end..).take_while(|&token| m.kind(token) == TokenKind::Keyword).count();
    let first = of.end + words;
    let is_constant = match m.at(first) {
        "(" => words > 0 && !m.is_attached(first),
        "{" | "[" | "<" => words == 0 && m.type_at(first + 1).is_some_and(|inner| m.at(inner.end) != ","),
        word if word.starts_with('@') => words == 0 && m.at(first + 1) != "(",
        word => m.before(first) == "c" || words == 0 && m.kind(first) == TokenKind::Number && word.contains(['.', '-']),
    };
    is_constant
        .then(|| span(of.end, m.skip(first)))
        .filter(|value| m.op_at(of.start).is_some_and(|op| m.header(op).contains(*value)))
}

fn types<'m>(m: &'m Module<'_>) -> impl Iterator<Item = Span> + 'm {
    let headers = m.ops.iter().filter(|op| !m.at(op.span.start).starts_with('!'));
    headers.flat_map(|op| op.name..m.header(op).end).filter_map(|token| m.type_at(token))
}

pub fn simplify(m: &Module<'_>, out: &mut Out<'_>) {
    for of in types(m) {
        let Some(value) = constant_after(m, of) else { continue };
        let (typed, is_initializer) = (span(of.start, value.end), matches!(m.before(of.start), "global" | "constant"));
        out.add(POOR, replace(value, zero(&m.text(of))));
        if is_initializer {
            out.add(POOR, replace(typed, "i8 0"));
        }
        for inner in value.iter().filter_map(|token| m.type_at(token)) {
            let part = constant_after(m, inner).map(|value| span(inner.start, value.end));
            if let Some(part) = part.filter(|_| is_initializer || m.same(inner, of)) {
                out.add(POOR, hoist(typed, part));
            }
        }
    }
    for op in m.ops.iter().filter(|op| m.name_of(op) == "getelementptr") {
        if let [element, base, _, .., last] | [element, base, last] = m.split(m.operands(op), ",")[..] {
            out.add(POOR, replace(span(element.start, last.end), format!("i8, {}, {}", m.text(base), m.text(last))));
        }
    }
}

/// Replaces a type everywhere by a scalar.
pub fn simplify_types(m: &Module<'_>, out: &mut Out<'_>) {
    let mut places: BTreeMap<_, Vec<Span>> = BTreeMap::new();
    let is_defined = |of: &Span| m.before(of.start) == "type";
    for of in types(m).filter(|of| m.weight(*of) > 1 && !is_defined(of)) {
        places.entry(m.text(of)).or_default().push(of);
    }
    for found in places.into_values() {
        let is_named = m.def(found[0].start).is_some_and(|def| def.kind == DefKind::Alias);
        let element = m.first_type(found[0].inside()).filter(|_| m.group(found[0].start).is_some());
        let simpler = match m.at(found[0].last()) {
            "*" => Some("i8*".into()),
            _ => element.map(|element| m.text(element)).or(is_named.then(|| "i8".into())),
        };
        if let Some(simpler) = simpler {
            out.add(POOR, replace_all(found, &simpler));
        }
    }
}
