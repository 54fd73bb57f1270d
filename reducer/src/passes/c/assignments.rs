//! `a /= b; f(a);` → `f(a / b);`, and `int a; a = b;` → `int a = b;`

use crate::passes::draft::delete;
use crate::passes::proposal::Out;
use crate::syntax::c::program::Program;
use crate::syntax::tokens::{Span, span};

pub fn forward(p: &Program<'_>, out: &mut Out<'_>) {
    for assignment in p.tree.of_kind("assignment_expression") {
        let statement =
            assignment.parent().filter(|parent| parent.kind() == "expression_statement" && parent.is_in_block());
        let (Some(statement), Some(left), Some(right)) =
            (statement, assignment.child("left"), assignment.child("right"))
        else {
            continue;
        };
        let (target, name) = (left.span(), left.span().last());
        let operator = p.text(span(target.end, right.span().start));
        let value = match operator.trim_end_matches('=') {
            "" => format!("({})", p.text(right.span())),
            binary => format!("({} {binary} ({}))", p.text(target), p.text(right.span())),
        };
        let later = p
            .occurrences(name)
            .filter(|&token| token >= statement.span().end)
            .map(|token| span((token + 1).saturating_sub(target.len()), token + 1));
        let next = later.filter(|&other| p.same(other, target)).find_map(|other| p.tree.spanning(other));
        if let Some(read) = next.filter(|&read| {
            !p.is_written(read) && statement.parent().is_some_and(|block| block.span().contains(read.span()))
        }) {
            // Its parentheses can mostly go next.
            out.add(0.5, delete(statement.span()).replace(read.span(), value).credit(3.0));
        }
        let declared = p
            .local(name)
            .filter(|decl| target.len() == 1 && operator == "=" && decl.alone && p.node(decl).is_in_block());
        if let Some(decl) = declared.filter(|_| p.uses(name).next() == Some(name)) {
            out.add(
                0.7,
                delete(decl.whole).replace(Span::at(name), p.text(span(decl.whole.start, decl.declarator.end))),
            );
        }
    }
}
