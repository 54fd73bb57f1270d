//! `impl<T> A<T> { fn f(&self) -> Self {…} } a.f()` → `fn f<T>(this: &A<T>) -> A<T> {…} f(&a)`

use super::prelude::*;

const OBJECT: &str = "this";

/// The only method of a block that adds to a type becomes a function.
pub fn to_functions(p: &Program<'_>, out: &mut Out<'_>) {
    for block in p.with(Block) {
        if let [method] = p.children_with(block, Item)[..]
            && p.is(method, Function)
            && let Some(draft) = freed(p, block, method)
        {
            out.add(EVEN, draft.credit(FREES_A_LINE));
        }
    }
}

fn freed(p: &Program<'_>, block: Id, method: Id) -> Option<Draft> {
    let outer = p.nodes[block].parent.filter(|&outer| !p.nearest(outer, Subject, |inner| inner == block).is_empty())?;
    let (name, subject) = (p.name_of(method)?, p.text(p.span(p.children_with(outer, Type).pop()?)));
    if p.declarations(name).len() > MOST_PARTNERS {
        return None;
    }
    let mut draft = hoist(p.whole(outer), p.whole(method));
    if let Some(generics) = p.children_with(outer, Parameters).pop().map(|list| p.span(list)) {
        draft = match p.at(name + 1) {
            "<" => draft.replace(Span::at(name + 1), format!("<{}, ", p.text(generics.inside()))),
            _ => draft.insert(name + 1, p.text(generics)),
        };
    }
    // How the object is passed, such as `&mut`.
    let mut passing = String::new();
    for token in p.span(method).iter() {
        let parameter =
            p.nodes[p.leaf(token)].parent.filter(|&it| p.nodes[it].parent.is_some_and(|list| p.is(list, Parameters)));
        draft = match (p.at(token), parameter.map(|it| p.span(it))) {
            ("Self", _) if p.is(p.leaf(token), Type) => draft.replace(Span::at(token), &*subject),
            ("Self", _) => draft.replace(Span::at(token), subject.split('<').next()?),
            ("self", Some(parameter)) if parameter.last() == token => {
                let marks = p.text(span(parameter.start, token));
                let (binding, reference) = if marks.starts_with('&') { ("", &*marks) } else { (&*marks, "") };
                passing = reference.replace("mut", "mut ");
                draft.replace(parameter, format!("{binding} {OBJECT}: {passing}{subject}").trim_start())
            }
            ("self", _) => draft.replace(Span::at(token), OBJECT),
            _ => draft,
        };
    }
    for call in p.uses(name).filter(|&call| p.at(call + 1) == "(" && !p.span(method).has(call)) {
        let path = span(p.span(p.nodes[p.leaf(call)].parent?).start, call);
        draft = match p.before(call) {
            "::" if subject.starts_with(p.at(path.start)) => draft.delete(path),
            "." => {
                let comma = if p.at(call + 2) == ")" { "" } else { ", " };
                let opening = format!("{}({passing}", p.text(Span::at(call)));
                draft.insert(path.start, opening).replace(span(call - 1, call + 2), comma)
            }
            _ => draft,
        };
    }
    Some(draft)
}
