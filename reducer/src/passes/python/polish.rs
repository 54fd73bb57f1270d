//! `def integrate(count): f(4096)` → `def g(a): f(1)`

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::lists::key;
use crate::passes::draft::Draft;
use crate::passes::names::short_name;
use crate::passes::proposal::Out;
use crate::syntax::python::names::Scope;
use crate::syntax::python::program::Program;
use crate::syntax::tokens::Span;

/// Sizes have to agree, so equal numbers shrink together. One that the host passes as it is mostly
/// names something, such as a target.
pub fn shrink_numbers(p: &Program<'_>, out: &mut Out<'_>) {
    let is_size = |&number: &Node<'_>| p.kernel_around(number).is_some() || p.parent_kind(number) != "argument_list";
    let mut alike: BTreeMap<String, Vec<Span>> = BTreeMap::new();
    for number in p.of_kind(&["integer"]).filter(is_size) {
        alike.entry(p.code(number)).or_default().push(p.span(number));
    }
    for (_, numbers) in alike.into_iter().filter(|(value, _)| value.len() > 1) {
        for (chance, value, credit) in [(0.5, "1", 3.0), (0.2, "2", 0.5)] {
            out.add(chance, Draft::default().replace_all(numbers.iter().copied(), value).credit(credit));
        }
    }
}

pub fn rename(p: &Program<'_>, out: &mut Out<'_>) {
    let (mut given, mut seen) = (FxHashSet::default(), FxHashSet::default());
    let is_variable =
        |&token: &usize| p.binds(token) && p.scope(token) != Some(Scope::Attribute) && !p.is_imported(token);
    for name in p.all().iter().filter(is_variable).filter(|&name| seen.insert(p.symbol(name))) {
        let old = p.at(name);
        let letters = match p.before(name) {
            "def" => "fghk",
            "class" => "ABCD",
            _ => "abcdepqrsuvwxyz",
        };
        let Some(new) = short_name(letters, old, |new| p.find_word(new).is_some() || given.contains(new)) else {
            continue;
        };
        if old == "self" || old.starts_with("__") {
            continue;
        }
        let mut draft = Draft::default().replace_all(p.occurrences(name).map(Span::at), &new);
        if p.ancestors(p.leaf(name)).take(2).any(|outer| outer.kind() == "parameters") {
            for entry in p.of_kind(&["pair", "keyword_argument"]).filter(|&entry| key(p, entry) == old) {
                let callee = p.ancestors(entry).nth(1).map(|call| p.start(call));
                if entry.kind() == "pair" || !callee.is_some_and(|callee| p.is_imported(callee)) {
                    draft = draft.replace(Span::at(p.start(entry)), p.at(p.start(entry)).replace(old, &new));
                }
            }
        }
        out.add(0.97, draft.credit(1.0).about(name));
        given.insert(new);
    }
}
