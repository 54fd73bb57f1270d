//! Sizes and shapes have to agree, so they change in all their places at once.

use std::collections::BTreeMap;

use super::prelude::*;

/// `f((a, b), (c, 1), (1, 0))` → `f([b], [1], [0])`, and `a[:, None] + b[None, :]` → `a + b`
pub fn drop_dimensions(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.of_kind(&["expression_statement"]) {
        let subscripts = p.inside(statement, &["subscript"]);
        let indices = subscripts.filter_map(|node| Some(span(p.span(field(node, "value")?).end, p.span(node).end)));
        let added: Vec<_> = indices.filter(|&index| p.mentions(index, &["None"])).collect();
        if added.len() > 1 {
            out.add(POOR, delete_all(added));
        }
    }
    for rank in 2..=4 {
        let is_shape = |one: &Node<'_>| matches!(one.kind(), "tuple" | "list") && children(*one).count() == rank;
        let shapes_of = |call| arguments(call).into_iter().map(value_of).filter(is_shape).collect::<Vec<_>>();
        let calls: Vec<_> = p.of_kind(&["call"]).map(shapes_of).collect();
        for position in (0..rank).filter(|_| calls.concat().len() > 1) {
            let shortened = calls.iter().flat_map(|shapes| {
                let may_be_order = |shape| shapes.len() > 1 && shapes.last() == Some(shape);
                shapes
                    .iter()
                    .map(move |shape| replace(p.span(*shape), without(p, *shape, position, may_be_order(shape))))
            });
            out.add(POOR, shortened.fold(Draft::default(), Draft::and));
        }
    }
}

/// A permutation after several shapes is an order of their dimensions, and has to stay one.
fn without(p: &Program<'_>, shape: Node<'_>, position: usize, may_be_order: bool) -> String {
    let mut sizes: Vec<_> = children(shape).map(|size| p.code(size)).collect();
    let is_order = may_be_order && (0..sizes.len()).all(|axis| sizes.contains(&axis.to_string()));
    let dropped = sizes.remove(position);
    for axis in sizes.iter_mut().filter(|axis| is_order && **axis > dropped) {
        *axis = axis.parse().map_or(0, |axis: usize| axis - 1).to_string();
    }
    if shape.kind() == "tuple" && sizes.len() > 1 {
        format!("({})", sizes.join(", "))
    } else {
        format!("[{}]", sizes.join(", "))
    }
}

/// `f(4096, 16, 4096)` → `f(1, 16, 1)`, or `f(16, 16, 16)`, after which more code is alike. A number that the
/// host passes as it is mostly names something, such as a target.
pub fn shrink_numbers(p: &Program<'_>, out: &mut Out<'_>) {
    let is_size = |&number: &Node<'_>| p.kernel_around(number).is_some() || p.parent_kind(number) != "argument_list";
    let mut alike: BTreeMap<(usize, String), Vec<Span>> = BTreeMap::new();
    for number in p.of_kind(&["integer"]).filter(is_size).filter(|number| number.byte_range().len() > 1) {
        alike.entry((number.byte_range().len(), p.code(number))).or_default().push(p.span(number));
    }
    let mut smaller = None;
    for ((_, written), numbers) in &alike {
        let merged = smaller.replace(written.as_str()).map(|value| (POOR, value, 2.0 * SIMPLER));
        for (chance, value, credit) in
            [(EVEN, "1", FREES_A_NAME), (SLIM, "2", A_LITTLE_SIMPLER)].into_iter().chain(merged)
        {
            out.add(chance, replace_all(numbers.iter().copied(), value).credit(credit));
        }
    }
}
