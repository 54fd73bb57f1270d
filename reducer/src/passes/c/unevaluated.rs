//! Library code computes types from calls that never run. This puts the types in their place:
//! `template <class T> T make(); decltype(make<F>()(1))` → `decltype(F()(1))`, and `decltype(make<F>())` → `F`

use super::instantiate::{put_bound, put_over};
use super::prelude::*;

pub fn resolve(p: &Program<'_>, out: &mut Out<'_>) {
    for function in p.functions.iter().filter(|function| function.body.is_none()) {
        for call in p.calls(function).iter().filter(|call| !call.name.is_some_and(|name| p.is_declared_here(name))) {
            let Some(returned) = returned_type(p, function, call) else { continue };
            let query = span(call.whole.start.saturating_sub(2), call.whole.end + 1);
            let draft = if p.at(query.start) == "decltype" && p.at(query.last()) == ")" {
                put_over(p, Draft::default(), query, &returned)
            } else {
                replace(call.whole, format!("{}()", returned.trim_end_matches(['&', ' '])))
            };
            out.add(EVEN, draft.credit(FREES_A_NAME));
        }
    }
    p.focused_tokens().filter_map(|token| p.template_arguments(token)).for_each(|list| shorten(p, list, out));
}

fn returned_type(p: &Program<'_>, function: &Function, call: &Call) -> Option<String> {
    let item = p.item_of(function).filter(|item| item.is_template())?;
    let bindings = p.bindings_at(item, call.name?)?;
    let written = match p.find(span(function.parameters?.end, function.whole.end), "->") {
        Some(arrow) => span(arrow + 1, function.whole.last()),
        None => function.returns?,
    };
    let mut parameters = written.iter().filter(|&token| p.local(token).is_some());
    let bound = parameters.try_fold(Draft::default(), |draft, token| Some(draft.and(put_bound(p, token, &bindings)?)));
    Some(bound?.render(p, written)).filter(|text| text != "void")
}

/// To name a class may be all that the crash needs: `A<B>::type` → `A<B>`, and `trait<A<B>>;` → `A<B> object;`
fn shorten(p: &Program<'_>, arguments: Span, out: &mut Out<'_>) {
    let named = p.qualified(arguments.start - 1);
    if p.at(named.end) == "::" && p.is_name(named.end + 1) && p.at(named.end + 2) != "(" {
        let member = span(named.end, p.qualified(named.end + 1).end);
        let keyword = p.find(span(named.start.saturating_sub(1), named.end), "typename").map(Span::at);
        out.add(SLIM, delete(member).delete_all(keyword));
    }
    let is_statement = matches!(p.before(named.start), "{" | "}" | ";") && p.at(named.end) == ";";
    for argument in
        p.elements(arguments).into_iter().filter(|one| is_statement && p.kind(one.start) != TokenKind::Number)
    {
        out.add(POOR, hoist(named, argument).insert(named.end, format!(" {}", p.fresh_name("object"))));
    }
}
