//! `{1, 2, 3}` → `{1, 3}`, and the same in any other list.

use crate::passes::draft::Draft;
use crate::passes::proposal::Out;
use crate::syntax::c::program::Program;
use crate::syntax::c::tree::{Node, launch_configuration};
use crate::syntax::tokens::{Span, span};

pub fn delete_elements(p: &Program<'_>, out: &mut Out<'_>) {
    for group in p.focused_tokens().filter_map(|token| p.group(token)) {
        let node = p.tree.at(group.start).filter(|node| node.span() == group);
        let is_known = || p.follows_name(group.start) && p.items_of(group.start - 1).len() > 0;
        let chance = match node.map_or("ERROR", Node::kind) {
            "initializer_list" | "enumerator_list" | "lambda_capture_specifier" => 0.5,
            // Other passes change these together with the declaration.
            "argument_list" | "template_argument_list" if is_known() => 0.03,
            "argument_list" | "template_argument_list" | "structured_binding_declarator" => 0.2,
            "ERROR" if p.at(group.start) != "#" => 0.3,
            _ => continue,
        };
        let elements = p.elements(group);
        if elements.len() > 1 || node.is_some_and(|node| node.kind() != "initializer_list") {
            propose(p, &elements, chance, out);
        }
    }
    for launch in p.spelled("<<").filter_map(|open| launch_configuration(p, open)) {
        out.add(0.7, Draft::default().replace(span(launch.start + 2, launch.end - 3), "1, 1"));
    }
    for node in p.tree.nodes() {
        let whole = node.span();
        match node.kind() {
            "base_class_clause" | "field_initializer_list" => {
                let elements = p.split(span(whole.start + 1, whole.end), ",");
                out.add(0.45, Draft::default().delete(whole));
                propose(p, if elements.len() > 1 { &elements } else { &[] }, 0.55, out);
            }
            kind if kind.starts_with("gnu_asm_") && kind.ends_with("_list") => {
                out.add(0.3, Draft::default().delete(whole));
                propose(p, &p.split(span(whole.start + 1, whole.end), ","), 0.35, out);
            }
            "concatenated_string" => {
                whole.iter().for_each(|piece| out.add(0.5, Draft::default().delete(Span::at(piece))))
            }
            "declaration" | "field_declaration" | "type_definition" => {
                let declarators: Vec<_> = p
                    .decls_in(whole)
                    .filter(|decl| !decl.alone && decl.node == node.id)
                    .map(|decl| decl.initialized())
                    .collect();
                propose(p, &declarators, 0.9, out);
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
    let mut runs = Vec::from_iter(std::iter::once(0..elements.len()));
    while let Some(run) = runs.pop() {
        let is_worth_it = (run.len() < elements.len() || run.len() == 1) && (run.len() * MOST_SINGLY >= elements.len());
        if is_worth_it && !elements[run.clone()].iter().any(declares_used) {
            out.add(
                chance.powf(1.0 + 0.3 * (run.len() as f32).log2()),
                Draft::default().delete_elements(elements, run.clone()),
            );
        }
        if run.len() > 1 {
            let middle = run.start.midpoint(run.end);
            runs.extend([run.start..middle, middle..run.end]);
        }
    }
    if elements.len() > 2 && !elements.iter().any(declares_used) {
        out.add(chance * 0.7, Draft::default().delete_elements(elements, 1..elements.len()));
    }
}
