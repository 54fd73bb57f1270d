//! The shapes of MLIR, each changed in all its places at once.
//!
//! `affine.load %m[%i, %j + 1] : memref<64x128xf32>` → `affine.load %m[%j] : memref<2xf32>`

use std::collections::{BTreeMap, BTreeSet};

use super::prelude::*;
use crate::syntax::ir::types::split_shape;

/// Each with its shape.
pub fn shaped_types<'m>(m: &'m Module<'_>) -> impl Iterator<Item = (Span, Span)> + 'm {
    m.all().iter().filter_map(|token| m.type_at(token)).filter_map(|of| Some((of, m.shape(of)?)))
}

/// Each value that is followed by `[…]`, with that list.
fn subscripted<'m>(m: &'m Module<'_>) -> impl Iterator<Item = (&'m Def, Span)> {
    m.all().iter().filter_map(|token| m.value(token).zip(m.group_of("[", token + 1)))
}

pub fn shape_text(dimensions: &[&str], element: &str) -> String {
    [dimensions, &[element]].concat().join("x")
}

pub fn simplify(m: &Module<'_>, out: &mut Out<'_>) {
    let mut places: BTreeMap<_, Vec<_>> = BTreeMap::new();
    shaped_types(m).for_each(|(of, shape)| places.entry(m.text(of)).or_default().push((of, shape)));
    let mut subscripts_by_type: BTreeMap<_, Vec<Span>> = BTreeMap::new();
    for (of, list) in subscripted(m).filter_map(|(value, list)| Some((m.type_of(value)?, list))) {
        subscripts_by_type.entry(of).or_default().push(list);
    }
    for (text, found) in places {
        let (of, shape) = found[0];
        let written = m.text(shape);
        let (dimensions, element) = split_shape(&written);
        let subscripts = subscripts_by_type.remove(&text).unwrap_or_default();
        if subscripts.is_empty() {
            out.add(SLIM, replace_all(found.iter().map(|&(of, _)| of), element));
        }
        if shape.end < of.last() {
            out.add(EVEN, delete_all(found.iter().map(|(of, shape)| span(shape.end, of.last()))));
        }
        for dropped in 0..dimensions.len() {
            let rest = shape_text(&[&dimensions[..dropped], &dimensions[dropped + 1..]].concat(), element);
            let draft = (subscripts.iter())
                .fold(Draft::default(), |draft, &list| draft.delete_element(&m.elements(list), dropped));
            let chance = if subscripts.is_empty() { SLIM } else { EVEN };
            out.add(chance, draft.replace_all(found.iter().map(|&(_, shape)| shape), &rest).credit(SIMPLER));
        }
    }
}

pub fn simplify_subscripts(m: &Module<'_>, out: &mut Out<'_>) {
    for subscript in subscripted(m).flat_map(|(_, list)| m.elements(list)) {
        for value in subscript.iter().filter(|&token| m.value(token).is_some()) {
            out.add(EVEN, hoist(subscript, Span::at(value)));
        }
        if m.op_at(subscript.start).is_some_and(|op| m.name_of(op).starts_with("affine.")) {
            out.add(POOR, replace(subscript, "0"));
        }
    }
}

/// A size changes in the shapes and in the bounds that repeat it.
pub fn shrink_sizes(m: &Module<'_>, out: &mut Out<'_>) {
    let shapes: Vec<_> = shaped_types(m).map(|(_, shape)| (shape, m.text(shape))).collect();
    let numbers = || m.all().iter().filter(|&token| m.kind(token) == TokenKind::Number);
    let dimensions = shapes.iter().flat_map(|(_, text)| split_shape(text).0);
    let bounds = numbers().filter(|&token| m.before(token) == "to").map(|token| m.at(token));
    let sizes: BTreeSet<u64> = dimensions.chain(bounds).filter_map(|size| size.parse().ok()).collect();
    for size in sizes.into_iter().rev().filter(|&size| size > 2).take(MOST_PARTNERS) {
        for (smaller, chance) in [(2, FAIR), (size / 2, POOR)].into_iter().filter(|&(smaller, _)| smaller >= 2) {
            let (old, new) = (size.to_string(), smaller.to_string());
            let mut draft = Draft::default();
            for (shape, text) in &shapes {
                let (dimensions, element) = split_shape(text);
                if dimensions.contains(&old.as_str()) {
                    let changed: Vec<_> = dimensions.iter().map(|&one| if one == old { &new } else { one }).collect();
                    draft = draft.replace(*shape, shape_text(&changed, element));
                }
            }
            let repeats = numbers().filter(|&token| m.at(token) == old).map(Span::at);
            out.add(chance, draft.replace_all(repeats, &new).credit(SIMPLER));
        }
    }
}
