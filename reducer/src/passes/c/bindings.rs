//! `std::vector<std::pair<K, V>> v; for (auto [k, x] : v) f(x);` → `int v[1][1]; for (auto [x] : v) f(x);`

use super::prelude::*;

/// What a structured binding takes apart becomes a plain array, with an element for each name that is used.
pub fn to_arrays(p: &Program<'_>, out: &mut Out<'_>) {
    for binding in p.tree.of_kind("structured_binding_declarator") {
        to_array(p, binding, out);
    }
}

fn to_array(p: &Program<'_>, binding: Node<'_>, out: &mut Out<'_>) -> Option<()> {
    let owner = binding.inside(&["for_range_loop", "init_declarator"])?;
    let range = owner.child("right");
    let name = range.or(owner.child("value"))?.span().end - 1;
    let decl = p.decls_of(name).find(|decl| decl.is_variable() && decl.alone)?;
    let names = p.elements(binding.span());
    let mut kept: Vec<_> = names.iter().filter(|name| p.is_used(name.start)).map(|name| p.at(name.start)).collect();
    kept.extend(names.first().filter(|_| kept.is_empty()).map(|name| p.at(name.start)));
    let bounds = format!("{}[{}]", if range.is_some() { "[1]" } else { "" }, kept.len());
    let declarator = match decl.place {
        Place::Parameter => format!("(&{}){bounds}", p.at(name)),
        _ => format!("{}{bounds}", p.at(name)),
    };
    let (written, declared) = (decl.written_type?, decl.initialized());
    if p.text(declared).replace(' ', "") != declarator {
        let draft = replace(written, "int").replace(declared, declarator);
        out.add(FAIR, draft.replace(binding.span().inside(), kept.join(", ")).credit(FREES_A_LINE));
    }
    Some(())
}
