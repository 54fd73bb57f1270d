//! `std::map<K, V> m; m[k] = v; f(m.find(k)->second);` → `V m{}; m = v; f(m);`

use super::standard::instances;
use crate::passes::prelude::*;
use crate::syntax::c::decls::Place;
use crate::syntax::c::program::Program;

const MAPS: [&str; 4] = ["map", "unordered_map", "multimap", "unordered_multimap"];

pub fn to_value(p: &Program<'_>, out: &mut Out<'_>) {
    for map in instances(p, &MAPS).values().flatten() {
        let Some(&value) = p.split(span(map.first.start, map.whole.last()), ",").get(1) else { continue };
        let decl = p.decls.iter().find(|decl| decl.written_type == Some(map.whole) && decl.place != Place::Parameter);
        let Some(name) = decl.and_then(|decl| decl.name).filter(|&name| p.at(name + 1) == ";") else { continue };
        let declared = hoist(map.whole, value).insert(name + 1, "{}");
        let rewrite = |draft: Draft, name| match draft.takes(name) {
            true => Some(draft),
            false => Some(draft.and(with_one_value(p, name)?)),
        };
        if let Some(draft) = p.uses(name).try_fold(declared, rewrite) {
            out.add(POOR, draft.credit(FREES_A_BLOCK));
        }
    }
}

/// What becomes of a mention of the map at `name`. `None` if it needs the keys.
fn with_one_value(p: &Program<'_>, name: usize) -> Option<Draft> {
    if let Some(key) = p.group_of("[", name + 1) {
        return Some(delete(key));
    }
    let arguments = p.group_of("(", name + 3).filter(|_| p.at(name + 1) == ".")?;
    let call = p.tree.at(name)?.inside(&["call_expression"])?;
    let (whole, method) = (call.span(), span(name + 1, arguments.end));
    let comparison = call.parent().filter(|outer| outer.kind() == "binary_expression").map(|outer| outer.span());
    Some(match (p.at(name + 2), p.at(whole.end)) {
        ("at", _) => delete(method),
        ("find", "->") if p.at(whole.end + 1) == "second" => delete(span(method.start, whole.end + 2)),
        ("find", operator @ ("==" | "!=")) => replace(comparison?, if operator == "==" { "0" } else { "1" }),
        ("count" | "contains" | "size", _) => replace(whole, "1"),
        ("empty", _) => replace(whole, "0"),
        ("erase" | "clear", ";") => replace(method, " = {}"),
        ("emplace" | "try_emplace" | "insert_or_assign", ";") => {
            let value = *p.elements(arguments).get(1)?;
            replace(span(method.start, value.start), " = ").delete(span(value.end, method.end))
        }
        _ => return None,
    })
}
