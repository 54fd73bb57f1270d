//! Operations like `linalg.generic`, whose operands, indexing maps and block arguments go together.
//!
//! `{indexing_maps = [#a, #b]} ins(%x : T) outs(%y : U) { ^bb0(%unused: f32, %out: f32):`
//! → `{indexing_maps = [#b]} outs(%y : U) { ^bb0(%out: f32):`

use crate::passes::ir::prelude::*;
use crate::passes::ir::shapes::{shape_text, shaped_types};
use crate::syntax::ir::types::split_shape;

/// The list of `name = [...]`.
fn attribute(m: &Module<'_>, op: &Op, name: &str) -> Option<Span> {
    m.group_of("[", m.header(op).iter().find(|&token| m.at(token) == name)? + 2)
}

pub fn drop_inputs(m: &Module<'_>, out: &mut Out<'_>) {
    for draft in m.ops.iter().filter_map(|op| without_each_input(m, op)).flatten() {
        out.add(FAIR, draft);
    }
}

fn without_each_input(m: &Module<'_>, op: &Op) -> Option<Vec<Draft>> {
    let inputs = m.group(m.find(m.header(op), "ins")? + 1)?;
    let [values, types] = m.split(inputs.inside(), ":")[..] else { return None };
    let (values, types) = (m.split(values, ","), m.split(types, ","));
    let maps = m.elements(attribute(m, op, "indexing_maps")?);
    let arguments = m.elements(m.group(m.body(op)?.blocks.first()?.label.start + 1)?);
    let is_unused =
        |&at: &usize| arguments.get(at).and_then(|one| m.def(one.start)).is_some_and(|def| def.uses.is_empty());
    let drafts = (0..values.len()).filter(is_unused).map(|position| {
        let draft = match values.len() {
            1 => delete(span(inputs.start - 1, inputs.end)),
            _ => Draft::default().delete_element(&values, position).delete_element(&types, position),
        };
        draft.delete_element(&maps, position).delete_element(&arguments, position)
    });
    Some(drafts.collect())
}

/// Takes one loop out of all maps and iterators of its rank, and one dimension out of such shapes.
pub fn drop_loops(m: &Module<'_>, out: &mut Out<'_>) {
    let iterators: Vec<_> =
        m.ops.iter().filter_map(|op| attribute(m, op, "iterator_types")).map(|list| m.elements(list)).collect();
    let rank = iterators.iter().map(Vec::len).max().unwrap_or(0);
    for dropped in 0..rank {
        let mut draft = (iterators.iter().filter(|list| list.len() == rank))
            .fold(Draft::default(), |draft, list| draft.delete_element(list, dropped));
        for map in m.all().iter().filter(|&token| m.at(token) == "affine_map").filter_map(|token| m.group(token + 1)) {
            let [loops, results] = [m.group(map.start + 1), m.group_before(map.last())]
                .map(|list| list.map_or_else(Vec::new, |list| m.elements(list)));
            if loops.len() == rank {
                let uses: Vec<_> = results.iter().map(|&result| m.same(result, loops[dropped])).collect();
                draft = draft.delete_element(&loops, dropped).delete_marked(&results, &uses);
            }
        }
        for (_, shape) in shaped_types(m) {
            let written = m.text(shape);
            let (mut dimensions, element) = split_shape(&written);
            if dimensions.len() == rank {
                dimensions.remove(dropped);
                draft = draft.replace(shape, shape_text(&dimensions, element));
            }
        }
        out.add(POOR, draft);
    }
}
