//! `enum Kind { A, B }; Kind k = B;` → `int k = 1;`

use super::literals::value_of;
use super::prelude::*;

pub fn to_integers(p: &Program<'_>, out: &mut Out<'_>) {
    let enums = p.focused_items().filter(|item| item.kind == ItemKind::Enum);
    enums.filter_map(|item| dissolved(p, item)).for_each(|draft| out.add(FAIR, draft));
}

fn dissolved(p: &Program<'_>, item: &Item) -> Option<Draft> {
    let body = item.body.filter(|body| body.end == item.span.last())?;
    let mut draft = delete(item.span);
    for token in item.name().filter(|&name| !body.has(name)).into_iter().flat_map(|name| p.uses(name)) {
        draft = draft.replace_all(Some(p.elaborated(token)).filter(|written| p.at(written.end) != "::"), "int");
    }
    let mut value = -1i64;
    for enumerator in p.elements(body).into_iter().filter(|enumerator| !enumerator.is_empty()) {
        value = match p.find(enumerator, "=") {
            Some(sign) => value_of(p, span(sign + 1, enumerator.end))?,
            None => value.checked_add(1)?,
        };
        let uses = p.uses(enumerator.start).filter(|&token| !body.has(token)).map(|token| p.qualified(token));
        draft = draft.replace_all(uses, &value.to_string());
    }
    Some(draft.about(item.name()))
}
