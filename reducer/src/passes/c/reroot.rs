//! Makes the function that crashes the one that the compiler starts from, and drops its callers:
//! `static int f() { … } int main() { f(); }` → `int f() { … }`

use super::bodies::void_head;
use super::instantiate::{Resolver, put};
use super::methods::{lifted, method_qualifiers, own_members};
use super::prelude::*;
use super::promote::with_parameter;
use crate::syntax::c::outline::skip_attribute;

/// Among more functions than this, only those that the crash points at are tried.
const MOST_TO_GUESS: usize = 60;

pub fn reroot(p: &Program<'_>, out: &mut Out<'_>) {
    if p.clues.is_from_running {
        return;
    }
    let roots: Vec<_> = p.focused_items().filter(|item| p.is_root(item) && item.kind != ItemKind::Variable).collect();
    let kernel_mark = kernel_mark(p);
    let defined = p
        .functions
        .iter()
        .filter(|function| function.body.is_some_and(|body| body.len() > 2) && function.returns.is_some());
    let candidates: Vec<_> = defined
        .filter_map(|function| Some((function, p.item_of(function)?)))
        .filter(|(_, item)| !p.is_root(item))
        .collect();
    let is_in_root = |token: usize| p.top_item(token).is_some_and(|item| p.is_root(item));
    let is_called = |root: &Item| root.name().is_some_and(|name| !p.uses(name).all(is_in_root));
    let dropped: Vec<_> = roots.iter().filter(|root| !is_called(root)).map(|root| root.span).collect();
    let freed: f32 = dropped.iter().map(|&root| out.graph.held_by(&p.bytes(root))).sum();
    let without_roots = |draft: Draft| draft.delete_all(dropped.iter().copied()).credit(freed / 2.0);
    let mut resolver = Resolver::new(p);
    for &(function, item) in
        candidates.iter().filter(|(_, item)| candidates.len() <= MOST_TO_GUESS || p.is_hot(item.span))
    {
        let Some(name) = item
            .name()
            .filter(|&name| p.is_operator(name) || p.is_used_outside(name, item.span) || p.is_hot(item.span))
        else {
            continue;
        };
        let is_hot = p.is_hot(item.span);
        let chance = if is_hot { EVEN } else { EVEN / candidates.len() as f32 };
        let class = p.class_of(item);
        if let Some(template) = [Some(item), class].into_iter().flatten().find(|outer| outer.is_template()) {
            if is_hot && let Some(request) = instantiation(p, &mut resolver, template) {
                out.add(chance, without_roots(Draft::default().insert(template.span.end, request)));
            }
            if let Some(lifted) = class
                .filter(|_| is_hot && !item.is_template())
                .and_then(|class| instance(p, &mut resolver, function, class))
            {
                out.add(chance, without_roots(lifted));
            }
            continue;
        }
        let linkage = p.top_level(item.specifiers()).filter(|&token| {
            p.kind(token) == TokenKind::Specifier
                && ["static", "inline", "constexpr"].iter().any(|word| p.at(token).contains(word))
        });
        let operator = function.parameters.filter(|_| p.is_operator(name)).map(|list| span(name - 1, list.start));
        let visible = delete_all(linkage.map(Span::at)).replace_all(operator, &p.fresh_name("operation"));
        let prototypes = || {
            p.items_of(name)
                .filter(|other| other.body.is_none() && class.is_none() && operator.is_none())
                .map(|other| other.span)
        };
        let mut propose = |chance: f32, changes: Draft| {
            let placed = match class {
                Some(class) => lifted(p, function, class, changes),
                None => changes,
            };
            out.add(chance, without_roots(placed).delete_all(prototypes()));
        };
        // Device code that no kernel calls may never reach the back end.
        if let Some(kernel) = kernel_mark.and_then(|mark| as_kernel(p, function, item, mark)) {
            propose(chance * GOOD, kernel.and(visible.clone()));
        }
        propose(chance, visible);
    }
}

/// How this program says that a function is a kernel.
pub fn kernel_mark(p: &Program<'_>) -> Option<Span> {
    p.focused_items().find_map(|item| mark(p, item, &["global", "kernel"]))
}

/// The attribute or word among an item's specifiers that is one of these.
fn mark(p: &Program<'_>, item: &Item, words: &[&str]) -> Option<Span> {
    let mut marks =
        p.top_level(item.specifiers()).map(|token| span(token, skip_attribute(p, token).unwrap_or(token + 1)));
    marks
        .find(|mark| p.at(mark.start) != "(" && mark.iter().any(|token| words.contains(&p.at(token).trim_matches('_'))))
}

/// A kernel returns nothing, so it stores its result.
fn as_kernel(p: &Program<'_>, function: &Function, item: &Item, kernel_mark: Span) -> Option<Draft> {
    let own_mark = mark(p, item, &["device"]).unwrap_or(span(item.head, item.head));
    let draft = replace(own_mark, format!("{} ", p.text(kernel_mark))).delete_all(mark(p, item, &["host"]));
    if p.returns_nothing(function) {
        return Some(draft);
    }
    let result = p.fresh_name("result");
    let space = if p.dialect.opencl { "global " } else { "" };
    let returned = p.declared_type(&p.decls[function.decl?])?;
    let parameter = format!("{space}{}", p.declare(&returned, &format!("*{result}")));
    let keywords = p.returns_in(function).into_iter().map(|statement| Span::at(statement.start));
    Some(
        draft
            .and(void_head(p, function)?)
            .and(with_parameter(p, function, &parameter)?)
            .replace_all(keywords, &format!("*{result} =")),
    )
}

/// A method of a class template as a plain function, if it needs no object.
fn instance(p: &Program<'_>, resolver: &mut Resolver<'_>, method: &Function, class: &Item) -> Option<Draft> {
    let mut draft = delete_all(method_qualifiers(p, p.item_of(method)?));
    for parameter in p.decls_in(p.template_header(class)?) {
        let value = resolver.likeliest(class, parameter);
        draft = p.uses(parameter.name?).fold(draft, |draft, token| put(p, draft, token, &value));
    }
    let plain = delete(method.whole).insert(p.all().last(), format!("\n{}", draft.render(p, method.whole)));
    own_members(p, class, method.whole).next().is_none().then_some(plain)
}

/// What makes the compiler instantiate a template with no other code.
fn instantiation(p: &Program<'_>, resolver: &mut Resolver<'_>, template: &Item) -> Option<String> {
    let parameters = p.elements(p.template_header(template)?);
    let values: Option<Vec<_>> =
        parameters.into_iter().map(|written| Some(resolver.likeliest(template, p.parameter_decl(written)?))).collect();
    let named = format!("{}<{}>", p.at(template.name()?), values?.join(", "));
    match template.kind {
        _ if p.class_of(template).is_some() => None,
        ItemKind::Class => Some(format!("template struct {named};\n")),
        _ => Some(format!("auto {} = {named};\n", p.fresh_name("instance"))),
    }
}
