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
        let is_static = |call: &Call| call.name.is_some_and(|name| p.before(name) != "->" || !p.is_dispatched(name));
        let is_direct = p.calls(function).iter().any(|call| body.span().contains(call.whole) && is_static(call));
        let Some(call) = call(p, function, &locals).filter(|_| !is_direct) else {
            return;
        };
        calls.insert_str(0, &call);
        out.add(0.3, replace(statement, &calls).credit(CREDIT + FREED * out.graph.held_by(&p.bytes(statement))));
    }
}

fn place_in_report(p: &Program<'_>, function: &Function) -> Option<usize> {
    let item = p.item_of(function).filter(|_| function.returns.is_some() && function.body.is_some())?;
    let name = item.name().filter(|&name| !p.is_entry(name))?;
    let names: Vec<_> = p.class_of(item).and_then(|class| class.name()).into_iter().chain([name]).collect();
    p.clues.blamed.windows(names.len()).position(|words| words.iter().eq(names.iter().map(|&name| p.at(name))))
}

/// A statement that calls `function` on the variables of `main` that fit, and on new ones otherwise.
fn call(p: &Program<'_>, function: &Function, locals: &[&Decl]) -> Option<String> {
    let local_of = |written: Span| {
        let has_type = |decl: &&&Decl| decl.written_type.is_some_and(|own| p.at(own.last()) == p.at(written.last()));
        Some(p.at(locals.iter().rfind(has_type)?.name?))
    };
    let (mut declarations, mut arguments) = (String::new(), Vec::new());
    for (position, written) in p.parameter_list(function).into_iter().enumerate() {
        let of = p.parameter_decl(written)?.written_type?;
        let is_pointer = p.find(written, "*").is_some();
        arguments.push(match local_of(of) {
            Some(local) => format!("{}{local}", if is_pointer { "&" } else { "" }),
            None if p.find(written, "&").is_none() => "0".into(),
            None => {
                let name = p.fresh_name(&format!("argument{position}_"));
                declarations += &format!("{} {name}{{}}; ", p.text(of));
                name
            }
        });
    }
    let class = p.item_of(function).and_then(|item| p.class_of(item)?.name());
    let receiver =
        class.map(|name| local_of(Span::at(name)).map_or(format!("{}().", p.at(name)), |one| format!("{one}.")));
    Some(format!(
        "{{ {declarations}{}{}({}); }}",
        receiver.unwrap_or_default(),
        p.at(function.name?),
        arguments.join(", ")
    ))
}
