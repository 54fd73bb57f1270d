//! `def integrate(count): f(count)` → `def g(a): f(a)`

use rustc_hash::FxHashSet;

use super::lists::key;
use super::prelude::*;
use crate::passes::names::{ShortNames, is_short};

pub fn rename(p: &Program<'_>, out: &mut Out<'_>) {
    let (mut names, mut seen) = (ShortNames::default(), FxHashSet::default());
    let is_variable =
        |&token: &usize| p.binds(token) && p.scope(token) != Some(Scope::Attribute) && !p.is_imported(token);
    for name in p.all().iter().filter(is_variable).filter(|&name| seen.insert(p.symbol(name))) {
        let old = p.at(name);
        if is_short(old) || old == "self" || old.starts_with("__") {
            continue;
        }
        let letters = match p.before(name) {
            "def" => "fghk",
            "class" => "ABCD",
            _ => "abcdepqrsuvwxyz",
        };
        let Some(new) = names.take(letters, old, p) else { continue };
        let mut draft = replace_all(p.occurrences(name).map(Span::at), &new);
        if p.ancestors(p.leaf(name)).take(2).any(|outer| outer.kind() == "parameters") {
            for entry in p.of_kind(&["pair", "keyword_argument"]).filter(|&entry| key(p, entry) == old) {
                let callee = p.ancestors(entry).nth(1).map(|call| p.start(call));
                if entry.kind() == "pair" || !callee.is_some_and(|callee| p.is_imported(callee)) {
                    draft = draft.replace(Span::at(p.start(entry)), p.at(p.start(entry)).replace(old, &new));
                }
            }
        }
        out.add(SAFE, draft.credit(SIMPLER).about(name));
    }
}
