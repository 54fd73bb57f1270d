//! `a /= b; f(a);` → `f(a / b);`, and `int a; a = b;` → `int a = b;`

use super::prelude::*;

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
            .occurrences_in(name, span(statement.span().end, p.all().end))
            .take(MOST_PARTNERS)
            .map(|token| span((token + 1).saturating_sub(target.len()), token + 1));
        let next = later.filter(|&other| p.same(other, target)).find_map(|other| p.tree.spanning(other));
        if let Some(read) = next.filter(|&read| {
            !p.is_written(read) && statement.parent().is_some_and(|block| block.span().contains(read.span()))
        }) {
            // Its parentheses can mostly go next.
            out.add(EVEN, delete(statement.span()).replace(read.span(), value).credit(FREES_A_NAME));
        }
        let declared = p
            .local(name)
            .filter(|decl| target.len() == 1 && operator == "=" && decl.alone && p.node(decl).is_in_block());
        if let Some(decl) = declared.filter(|_| p.uses(name).next() == Some(name)) {
            out.add(
                FAIR,
                delete(decl.whole).replace(Span::at(name), p.text(span(decl.whole.start, decl.declarator.end))),
            );
        }
    }
}
