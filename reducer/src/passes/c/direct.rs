//! Calls the functions that a sanitizer blames straight from `main`, past whatever led to them:
//! `int main() { queue.run_all(graph); }` → `int main() { Prune().run(graph); Cost().run(graph); }`

use crate::passes::draft::replace;
use crate::passes::proposal::Out;
use crate::syntax::c::decls::Decl;
use crate::syntax::c::functions::{Call, Function};
use crate::syntax::c::program::Program;
use crate::syntax::tokens::{Span, span};

/// The share of what the old statement needed that the calls are expected to free.
const FREED: f32 = 0.3;
const CREDIT: f32 = 30.0;

pub fn call_directly(p: &Program<'_>, out: &mut Out<'_>) {
    let main = p.functions.iter().find(|function| function.name.is_some_and(|name| p.is_entry(name)));
    let Some(body) = main.and_then(|main| p.tree.spanning(main.body?)) else {
        return;
    };
    // A report starts with the fault, and goes back in time from there.
    let mut blamed: Vec<_> = p.functions.iter().filter_map(|one| Some((place_in_report(p, one)?, one))).collect();
    blamed.sort_by_key(|&(place, _)| place);
    let Some(statement) = body.children().map(|node| node.span()).filter(|&one| p.is_hot(one)).last() else {
        return;
    };
    let locals: Vec<_> = p.decls_in(span(body.span().start + 1, statement.start)).collect();
    let mut calls = String::new();
    for (_, function) in blamed {
        let class = p.item_of(function).and_then(|item| p.class_of(item)?.name()).map(Span::at);
        let object =
            class.map(|class| local_of(p, class, &locals).map_or(format!("{}()", p.text(class)), String::from));
        let is_same = |call: &Call| call.receiver.map(|receiver| p.text(receiver)).as_deref() == object.as_deref();
        let is_direct = p.calls(function).iter().any(|call| body.span().contains(call.whole) && is_same(call));
        match call(p, function, object, &locals) {
            _ if is_direct => {}
            Some(call) => calls.insert_str(0, &call),
            None => return,
        }
    }
    if !calls.is_empty() {
        out.add(0.3, replace(statement, calls).credit(CREDIT + FREED * out.graph.held_by(&p.bytes(statement))));
    }
}

fn place_in_report(p: &Program<'_>, function: &Function) -> Option<usize> {
    let item = p.item_of(function).filter(|_| function.returns.is_some() && function.body.is_some())?;
    let name = item.name().filter(|&name| !p.is_entry(name))?;
    let class = p.class_of(item).and_then(|class| Some(p.at(class.name()?)));
    let is_class = |scope: &&str| p.spelled(scope).any(|token| p.names_class(token));
    p.clues.blamed.iter().position(|words| {
        let mut words = words.iter().rev().map(String::as_str);
        words.next() == Some(p.at(name)) && words.next().filter(is_class) == class
    })
}

fn local_of<'p>(p: &'p Program<'_>, written_type: Span, locals: &[&Decl]) -> Option<&'p str> {
    let has_type = |decl: &&&Decl| decl.written_type.is_some_and(|own| p.at(own.last()) == p.at(written_type.last()));
    Some(p.at(locals.iter().rfind(has_type)?.name?))
}

/// A statement that calls `function` with the variables of `main` that fit, and with new ones otherwise.
fn call(p: &Program<'_>, function: &Function, object: Option<String>, locals: &[&Decl]) -> Option<String> {
    let (mut declarations, mut arguments) = (String::new(), Vec::new());
    for written in p.parameter_list(function) {
        let of = p.parameter_decl(written)?.written_type?;
        let is_pointer = p.find(written, "*").is_some();
        arguments.push(match local_of(p, of, locals) {
            Some(local) => format!("{}{local}", if is_pointer { "&" } else { "" }),
            None if p.find(written, "&").is_none() => "0".into(),
            None => {
                let name = p.fresh_name(&format!("argument{}_", written.start));
                declarations += &format!("{} {name}{{}}; ", p.text(of));
                name
            }
        });
    }
    let receiver = object.map_or_else(String::new, |object| object + ".");
    Some(format!("{declarations}{receiver}{}({});\n", p.at(function.name?), arguments.join(", ")))
}
