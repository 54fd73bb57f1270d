//! `{1, 2, 3}` → `{1, 3}`, and the same in any other list.

use super::prelude::*;
use crate::passes::text::runs;
use crate::syntax::c::tree::launch_configuration;

pub fn delete_elements(p: &Program<'_>, out: &mut Out<'_>) {
    for group in p.focused_tokens().filter_map(|token| p.group(token)) {
        let node = p.tree.at(group.start).filter(|node| node.span() == group);
        let is_known = || p.follows_name(group.start) && p.items_of(group.start - 1).len() > 0;
        let chance = match node.map_or("ERROR", Node::kind) {
            "initializer_list" | "enumerator_list" | "lambda_capture_specifier" => EVEN,
            // Other passes change these together with the declaration.
            "argument_list" | "template_argument_list" if is_known() => REMOTE,
            "argument_list" | "template_argument_list" | "structured_binding_declarator" => SLIM,
            "ERROR" if p.at(group.start) != "#" => POOR,
            _ => continue,
        };
        let elements = p.elements(group);
        if elements.len() > 1 || node.is_some_and(|node| node.kind() != "initializer_list") {
            propose(p, &elements, chance, out);
        }
    }
    for launch in p.spelled("<<").filter_map(|open| launch_configuration(p, open)) {
        out.add(FAIR, replace(span(launch.start + 2, launch.end - 3), "1, 1"));
    }
    for node in p.tree.nodes() {
        let whole = node.span();
        match node.kind() {
            "base_class_clause" | "field_initializer_list" => {
                let elements = p.split(span(whole.start + 1, whole.end), ",");
                out.add(EVEN, delete(whole));
                propose(p, if elements.len() > 1 { &elements } else { &[] }, EVEN, out);
            }
            kind if kind.starts_with("gnu_asm_") && kind.ends_with("_list") => {
                out.add(POOR, delete(whole));
                propose(p, &p.split(span(whole.start + 1, whole.end), ","), POOR, out);
            }
            "concatenated_string" => whole.iter().for_each(|piece| out.add(EVEN, delete(Span::at(piece)))),
            "declaration" | "field_declaration" | "type_definition" => {
                let declarators: Vec<_> = p
                    .decls_in(whole)
                    .filter(|decl| !decl.alone && decl.node == node.id)
                    .map(|decl| decl.initialized())
                    .collect();
                propose(p, &declarators, LIKELY, out);
            }
            _ => {}
        }
    }
}

fn propose(p: &Program<'_>, elements: &[Span], chance: f32, out: &mut Out<'_>) {
    /// Beyond this many, elements go by halves first.
    const MOST_SINGLY: usize = 12;
    let declares_used =
        |element: &Span| element.iter().any(|token| p.is_declared_here(token) && p.is_used_outside(token, *element));
    for run in runs(elements.len()) {
        let is_worth_it =
            (run.len() < elements.len() || run.len() == 1) && !out.waits(run.len(), elements.len(), MOST_SINGLY);
        if is_worth_it && !elements[run.clone()].iter().any(declares_used) {
            out.add(
                chance.powf(1.0 + (run.len() as f32).log2() / 3.0),
                Draft::default().delete_elements(elements, run.clone()),
            );
        }
    }
    if elements.len() > 2 && !elements.iter().any(declares_used) {
        out.add(chance * FAIR, Draft::default().delete_elements(elements, 1..elements.len()));
    }
}
