//! Code made fit for another place: indented anew, or in parentheses.

use bstr::ByteSlice;
use tree_sitter::Node;

use crate::passes::draft::Draft;
use crate::syntax::edit::{Edit, Replacement, Shift};
use crate::syntax::python::program::Program;
use crate::syntax::tokens::Span;

#[rustfmt::skip]
const LOOSE: [&str; 9] = [
    "binary_operator", "boolean_operator", "comparison_operator", "unary_operator", "not_operator",
    "conditional_expression", "lambda", "named_expression", "await",
];

/// Statements as `draft` leaves them, for a place that has `indent` before it.
pub fn reindented(p: &Program<'_>, statements: Span, draft: &Draft, indent: &str) -> String {
    let old = p.indentation(statements.start).map_or(0, |space| space.len());
    let lines = statements.iter().skip(1).filter_map(|token| p.indentation(token)).map(|range| {
        let deeper = p.source()[range.clone()].get(old..).unwrap_or_default();
        Replacement { text: format!("{indent}{}", deeper.as_bstr()), range }
    });
    let mut inside = draft.clone();
    inside.changes.retain(|(at, _)| statements.contains(*at) && statements.has(at.start));
    let edit = Edit::new(inside.into_replacements(p).into_iter().chain(lines).collect()).unwrap_or_default();
    let mut text = Vec::new();
    edit.apply(p.source(), p.bytes(statements), &mut text, &mut Shift::default());
    text.to_str_lossy().trim().into()
}

/// Statements for a place that has `indent` before it.
pub fn lines(statements: impl IntoIterator<Item = String>, indent: &str) -> String {
    let written: Vec<_> = statements.into_iter().filter(|statement| !statement.is_empty()).collect();
    written.join(&format!("\n{indent}"))
}

/// Whether `value` needs parentheses to stand where `place` does.
pub fn needs_parentheses(p: &Program<'_>, value: Node<'_>, place: Node<'_>) -> bool {
    let is_receiver = p.holder(place, "attribute", "object").is_some();
    let is_operand = is_receiver
        || LOOSE.contains(&p.parent_kind(place))
        || p.holder(place, "subscript", "value").or(p.holder(place, "call", "function")).is_some();
    match value.kind() {
        "expression_list" => {
            !matches!(p.parent_kind(place), "assignment" | "return_statement" | "expression_statement")
        }
        "integer" => is_receiver,
        kind => LOOSE.contains(&kind) && is_operand,
    }
}

/// `text`, which is `value`'s, fit to stand where `place` does.
pub fn fitted(p: &Program<'_>, value: Node<'_>, text: &str, place: Node<'_>) -> String {
    if needs_parentheses(p, value, place) { format!("({text})") } else { text.into() }
}
