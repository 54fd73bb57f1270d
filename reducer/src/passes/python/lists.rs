//! Arguments, and the elements of lists and dictionaries. An element goes with the comma after it,
//! so that any two can go in one run.

use rustc_hash::FxHashSet;

use super::expressions::leads_to_kernel;
use super::prelude::*;

pub fn delete_elements(p: &Program<'_>, out: &mut Out<'_>) {
    // These go with their parameters.
    let own_calls: FxHashSet<_> =
        p.functions().flat_map(|function| p.references(&function)).filter_map(|name| p.call_of(name)).collect();
    let parameters: FxHashSet<_> =
        p.functions().flat_map(|function| function.parameters).map(|one| p.at(one.name)).collect();
    for list in p.of_kind(&["argument_list", "list", "tuple", "set", "dictionary"]) {
        let elements: Vec<_> = children(list).collect();
        let is_own = p.parent(list).is_some_and(|call| own_calls.contains(&call));
        let is_fixed = |element: &Node<'_>| value_of(*element) != *element && parameters.contains(key(p, *element));
        for (position, &element) in elements.iter().enumerate() {
            let chance = match (list.kind(), element.kind()) {
                (_, "pair") if is_fixed(&element) => continue,
                _ if leads_to_kernel(p, element) => continue,
                (_, "keyword_argument") if is_fixed(&element) || is_own => SLIM,
                // Those that are required come first.
                (_, "keyword_argument") if position + 2 < elements.len() => SLIM,
                (_, "keyword_argument" | "pair" | "dictionary_splat") => EVEN,
                ("argument_list", _) if is_own || position + 1 < elements.len() => continue,
                ("argument_list", _) => RARE,
                _ if elements.len() == 1 => continue,
                // A shape keeps its rank, and what is unpacked its length.
                ("tuple", _) if elements.len() < 3 => continue,
                ("tuple", _) => SLIM,
                _ => EVEN,
            };
            out.add(chance, delete(p.with_separator(element, ",")));
        }
        if let [_, second, _, ..] = elements[..]
            && list.kind() != "argument_list"
            && !elements.iter().any(is_fixed)
        {
            out.add(EVEN, delete(span(p.start(second), p.span(list).last())));
        }
    }
}

/// `[3, 0, 99, …]` → `[99] * 8`. Of many indices, it is mostly the largest or the smallest that is out of range.
pub fn repeat_extreme(p: &Program<'_>, out: &mut Out<'_>) {
    const LEAST_ELEMENTS: usize = 8;
    for list in p.of_kind(&["list"]).filter(|&list| p.span(list).len() > 2 * LEAST_ELEMENTS) {
        let numbers: Option<Vec<i64>> = children(list).map(|element| p.code(element).parse().ok()).collect();
        let numbers = numbers.unwrap_or_default();
        for extreme in numbers.iter().max().into_iter().chain(numbers.iter().min().filter(|least| **least < 0)) {
            out.add(FAIR, replace(p.span(list), format!("[{extreme}] * {}", numbers.len())));
        }
    }
}

/// The name that a keyword argument or a dictionary's entry is for.
pub fn key<'p>(p: &'p Program<'_>, element: Node<'_>) -> &'p str {
    p.at(p.start(element)).trim_matches(['"', '\''])
}

/// `f(shape=a, order=b)` → `f(a, b)`
pub fn drop_keywords(p: &Program<'_>, out: &mut Out<'_>) {
    for call in p.of_kind(&["call"]).filter(|&call| p.at(p.start(call)) != "dict") {
        let named = arguments(call).into_iter().filter(|one| one.kind() == "keyword_argument");
        let keywords: Vec<_> = named.map(|one| span(p.start(one), p.start(one) + 2)).collect();
        out.add(EVEN, delete_all(keywords));
    }
}

/// `f(a,)` → `f(a)`, `f((a,))` → `f([a])`
pub fn drop_commas(p: &Program<'_>, out: &mut Out<'_>) {
    let mut singles = Draft::default();
    for list in p.of_kind(&["argument_list", "parameters", "list", "tuple", "set", "dictionary"]) {
        let tokens = p.span(list);
        match (list.kind(), children(list).count()) {
            _ if p.before(tokens.last()) != "," => {}
            ("tuple", 1) => {
                let brackets = replace(Span::at(tokens.start), "[").replace(span(tokens.end - 2, tokens.end), "]");
                singles = singles.and(brackets);
            }
            _ => out.add(SURE, delete(Span::at(tokens.end - 2))),
        }
    }
    out.add(POOR, singles);
}
