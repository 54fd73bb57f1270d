//! `template <class T, int N> struct A { T x; };` / `A<int, 4>` → `template <class T> struct A { T x; };` / `A<int>`

use super::prelude::*;

/// With more declarations than this, one specialization will not do for all uses.
const MOST_RIVALS: usize = 4;

/// The templates in focus, each with its parameters as written.
pub fn templates<'p>(p: &'p Program<'_>) -> impl Iterator<Item = (&'p Item, Vec<Span>)> {
    let named = p.focused_items().filter(|item| item.name().is_some_and(|name| p.before(name) != "::"));
    named.filter_map(|item| Some((item, p.elements(p.template_header(item)?)))).filter(|(item, parameters)| {
        let is_defined_elsewhere = item.kind == ItemKind::Class
            && item.body.is_none()
            && relatives(p, item).any(|other| other.body.is_some() && !is_specialization(p, other));
        !parameters.is_empty() && !is_defined_elsewhere
    })
}

pub fn is_specialization(p: &Program<'_>, item: &Item) -> bool {
    item.name().and_then(|name| p.template_arguments(name)).is_some()
}

/// The other declarations, specializations and instantiations of the same template.
fn relatives<'p>(p: &'p Program<'_>, item: &'p Item) -> impl Iterator<Item = &'p Item> {
    let arity = |item: &Item| item.parameters.map(|list| p.elements(list).len());
    item.name().into_iter().flat_map(|name| p.items_of(name)).filter(move |other| {
        let is_same_kind = other.kind == item.kind
            && other.is_template()
            && (item.kind != ItemKind::Function || other.body.is_none() && arity(other) == arity(item));
        other.span != item.span && (is_same_kind || other.kind == ItemKind::Instantiation)
    })
}

pub fn drop_parameters(p: &Program<'_>, out: &mut Out<'_>) {
    for (item, parameters) in templates(p) {
        let name_of = |written: Span| p.parameter_decl(written).and_then(|decl| decl.name);
        let unused: Vec<_> =
            parameters.iter().map(|&written| !name_of(written).is_some_and(|name| p.is_used(name))).collect();
        let is_overloaded =
            relatives(p, item).any(|other| other.kind != ItemKind::Instantiation && is_specialization(p, other));
        for (position, &written) in parameters.iter().enumerate() {
            if unused[position] {
                let marked: Vec<_> = (0..parameters.len()).map(|other| other == position).collect();
                out.add(
                    if is_overloaded { RARE } else { FAIR },
                    without_parameters(p, item, &marked).about(item.name()),
                );
                name_of(written).into_iter().for_each(|name| out.add(EVEN, delete(Span::at(name))));
            }
            abbreviated(p, item, &parameters, position).into_iter().for_each(|draft| out.add(POOR, draft));
            // A constrained parameter.
            let constraint =
                p.parameter_decl(written).and_then(|decl| decl.written_type).filter(|&written| is_concept(p, written));
            constraint
                .into_iter()
                .for_each(|concept| out.add(GOOD, replace(concept, "class").credit(A_LITTLE_SIMPLER)));
        }
    }
}

/// `template <class T> void f(T);` → `void f(auto);`, which C++20 allows.
fn abbreviated(p: &Program<'_>, item: &Item, parameters: &[Span], position: usize) -> Option<Draft> {
    let decl = p
        .parameter_decl(parameters[position])
        .filter(|decl| p.dialect.cpp20 && decl.kind == DeclKind::TypeParameter)?;
    let [only] = p.uses(decl.name?).collect::<Vec<_>>()[..] else { return None };
    let is_whole_type =
        p.elements(item.parameters?).into_iter().any(|parameter| p.top_level(parameter).any(|token| token == only));
    let header = p.template_header(item)?;
    let unlisted = if parameters.len() == 1 {
        delete(span(header.start - 1, header.end))
    } else {
        Draft::default().delete_element(parameters, position)
    };
    is_whole_type.then(|| replace(Span::at(only), "auto").and(unlisted))
}

pub fn is_concept(p: &Program<'_>, written: Span) -> bool {
    p.type_name(written).is_some_and(|name| p.items_of(name).any(|item| p.at(item.head) == "concept"))
}

/// The headers that declare this template's parameters: its own, and those of its other
/// declarations and of its members defined outside it.
pub fn headers(p: &Program<'_>, item: &Item) -> Vec<Span> {
    let own = p.template_header(item);
    let Some(name) = item.name().filter(|_| !is_specialization(p, item)) else {
        return own.into_iter().collect();
    };
    let redeclarations =
        relatives(p, item).filter(|other| !is_specialization(p, other)).filter_map(|other| p.template_header(other));
    let members = p.uses(name).filter_map(|token| {
        let member =
            p.items_around(token).next().filter(|member| member.is_template() && p.class_of(member).is_none())?;
        (p.qualified(member.name()?).has(token) && p.at(p.qualified(token).end) == "::")
            .then(|| p.group(member.span.start + 1))?
    });
    own.into_iter().chain(redeclarations).chain(members).collect()
}

/// Removes the marked parameters of a template, and their arguments wherever it is named.
pub fn without_parameters(p: &Program<'_>, item: &Item, marked: &[bool]) -> Draft {
    let headers = headers(p, item);
    let is_total = !marked.contains(&false);
    let name = item.name().filter(|&name| p.is_name(name) && !is_specialization(p, item));
    let mut draft = Draft::default();
    for &header in &headers {
        let gone = is_total && !is_specialization(p, item);
        draft = if gone {
            draft.delete(span(header.start - 1, header.end))
        } else {
            draft.delete_marked(&p.elements(header), marked)
        };
    }
    for token in name.into_iter().flat_map(|name| p.occurrences(name)) {
        let Some(arguments) = p.template_arguments(token) else { continue };
        draft = if is_total {
            draft.delete(arguments).delete_all((p.before(token) == "template").then(|| Span::at(token - 1)))
        } else {
            draft.delete_marked(&p.elements(arguments), marked)
        };
    }
    let obsolete = relatives(p, item).filter(|other| {
        is_total && name.is_some() && (other.kind == ItemKind::Instantiation || is_specialization(p, other))
    });
    draft.delete_all(obsolete.map(|other| other.span))
}

/// `template <class> struct A; template <> struct A<int> { … };` / `A<T>` → `struct A { … };` / `A`
pub fn promote_specializations(p: &Program<'_>, out: &mut Out<'_>) {
    for item in p.focused_items().filter(|item| item.kind == ItemKind::Class && item.body.is_some()) {
        let (Some(name), Some(header)) = (item.name(), p.template_header(item)) else { continue };
        let Some(arguments) = p.template_arguments(name) else { continue };
        if p.items_of(name).len() > MOST_RIVALS {
            continue;
        }
        let draft = delete(arguments).delete_all(relatives(p, item).map(|other| other.span));
        let parameters = p.elements(header);
        if parameters.iter().all(|&written| {
            p.parameter_decl(written).and_then(|decl| decl.name).is_none_or(|name| !p.is_used_outside(name, arguments))
        }) {
            let all_arguments = p.uses(name).filter_map(|token| p.template_arguments(token));
            out.add(EVEN, draft.clone().delete(span(header.start - 1, header.end)).delete_all(all_arguments));
        }
        if parameters.len() == p.elements(arguments).len() {
            out.add(POOR, draft);
        }
    }
}
