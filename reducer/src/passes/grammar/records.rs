//! `struct A { x: u8 } fn f(a: A) { a.x; }` → `fn f(a: u8) { a; }`

use super::parameters::arguments;
use super::prelude::*;

/// A record with one field becomes that field.
pub fn dissolve(p: &Program<'_>, out: &mut Out<'_>) {
    for record in p.with(Record) {
        if let [field] = p.nearest(record, Field, |_| false)[..]
            && let Some(draft) = dissolved(p, record, field)
        {
            out.add(EVEN, draft);
        }
    }
}

fn dissolved(p: &Program<'_>, record: Id, field: Id) -> Option<Draft> {
    let (name, member) = (p.name_of(record)?, p.name_of(field)?);
    let whole = p.whole(p.around(record, &[Item])?);
    if p.declarations(member).len() > MOST_PARTNERS || p.declarations(name).len() > 1 {
        return None;
    }
    let accesses = p.uses(member).filter(|&token| matches!(p.before(token), "." | "%"));
    let mut draft = delete(whole).delete_all(accesses.map(|token| span(token - 1, token + 1)));
    for token in p.uses(name).filter(|&token| !whole.has(token)) {
        let starts_here = |&node: &Id| p.span(node).iter().find(|&it| p.symbol(it).is_some()) == Some(token);
        let written = p.outwards(p.leaf(token)).take(2).filter(starts_here).filter(|&node| p.is(node, Type)).last();
        draft = draft.and(match written {
            Some(written) => retyped(p, written, (name, token), field)?,
            None => unbuilt(p, token)?,
        });
    }
    Some(draft)
}

/// Puts the field's type in the place of the `written` one. `names` are the record's, where it is declared and there.
fn retyped(p: &Program<'_>, written: Id, names: (usize, usize), field: Id) -> Option<Draft> {
    // Where a field is declared like a variable, its attributes and its shape come along.
    if let Some(variable) =
        p.nodes[written].parent.filter(|&parent| p.nodes[parent].kind == p.nodes[field].kind && p.is(parent, Item))
    {
        let renamed = replace(Span::at(p.name_of(field)?), p.text(Span::at(p.name_of(variable)?)));
        let is_alone = p.children_with(variable, Element).len() == 1;
        return is_alone.then(|| replace(p.span(variable), renamed.render(p, p.span(field))));
    }
    let [parameters, given] = [names.0, names.1].map(|name| arguments(p, name, "<").unwrap_or_default());
    let mut filled = Draft::default();
    for (parameter, value) in parameters.into_iter().zip(given) {
        filled = filled.replace_all(p.uses(p.name_of(parameter)?).map(Span::at), &p.text(p.span(value)));
    }
    Some(replace(p.span(written), filled.render(p, p.span(*p.children_with(field, Type).first()?))))
}

/// `A { x: 1 }` or `A(1)` → `1`
fn unbuilt(p: &Program<'_>, token: usize) -> Option<Draft> {
    let [given] = arguments(p, token, "(").or_else(|| arguments(p, token, "{"))?[..] else { return None };
    let value = if p.is(given, Expression) { given } else { p.children_with(given, Expression).pop().unwrap_or(given) };
    Some(hoist(span(token, p.skip(token + 1)), p.span(value)))
}
