//! Replaces an expression by something smaller: `f(a + b)` → `0`, `a + b` or `f(a)`.

use super::prelude::*;

/// Whether any value could stand here, as opposed to an object, a function or a whole statement.
fn takes_value(p: &Program<'_>, node: Node<'_>) -> bool {
    let outer = node.with_parentheses();
    let is_object = matches!(
        outer.parent_kind(),
        "field_expression" | "subscript_expression" | "pointer_expression" | "call_expression"
    );
    node.is_expression()
        && outer == node
        && !is_object
        && !p.is_written(node)
        && !matches!(
            outer.parent_kind(),
            "expression_statement" | "case_statement" | "compound_literal_expression" | "for_range_loop"
        )
}

/// In a program that runs, the argument of an allocation that `node` is part of. A block that is too small
/// would give the result an overflow that the original lacked.
pub fn allocated_size<'a>(p: &Program<'_>, node: Node<'a>) -> Option<Node<'a>> {
    let is_size = |argument: &Node<'_>| {
        let list = argument.parent().filter(|list| list.kind() == "argument_list");
        list.is_some_and(|list| match p.before(list.span().start) {
            "realloc" | "aligned_alloc" | "cudaMalloc" | "hipMalloc" => list.children().last() == Some(*argument),
            name => matches!(name, "malloc" | "calloc" | "alloca"),
        })
    };
    p.clues.is_from_running.then(|| node.and_ancestors().find(is_size)).flatten()
}

/// Whether `node` ends a loop around a kernel's fault. Without its end, any loop runs off its buffer.
fn bounds_fault(p: &Program<'_>, node: Node<'_>) -> bool {
    if p.clues.faulting_lines.is_empty() {
        return false;
    }
    let is_test = |it: &Node<'_>| it.field() == "condition" && it.parent_kind() != "if_statement";
    let test = [Some(node), node.parent()].into_iter().flatten().find(is_test);
    let test = test.filter(|test| *test == node || test.kind() != "binary_expression");
    let around = test.and_then(Node::parent).filter(|it| it.is_statement()).map(|it| p.bytes(it.span()));
    around.is_some_and(|it| p.clues.faulting_lines.iter().any(|line| it.start < line.end && line.start < it.end))
}

pub fn to_constants(p: &Program<'_>, out: &mut Out<'_>) {
    for node in p.tree.nodes().filter(|&node| takes_value(p, node) && !bounds_fault(p, node)) {
        let whole = node.span();
        if let Some(size) = allocated_size(p, node) {
            let is_count = size != node && !p.mentions(whole, &["sizeof"]);
            if node.kind() != "number_literal" && (is_count || size == node) {
                out.add(EVEN, replace(whole, if is_count { "1" } else { "64" }).credit(SIMPLER));
            }
            continue;
        }
        if whole.len() == 1 && !p.is_name(whole.start) && p.weight(whole) == 1 || node.kind() == "lambda_expression" {
            continue;
        }
        // A name that is no longer used can go next.
        let credit = if whole.len() == 1 && p.is_name(whole.start) {
            FREES_A_NAME / p.uses(whole.start).take(9).count().max(1) as f32
        } else {
            0.0
        };
        if node.kind() == "initializer_list" {
            out.add(EVEN, delete(whole.inside()));
            continue;
        }
        if p.kind(whole.start) == TokenKind::Text && p.at(whole.start).ends_with('"') && whole.len() == 1 {
            out.add(FAIR, replace(whole, "\"\""));
            continue;
        }
        let scalar = p.type_of(node).and_then(|of| p.is_scalar(&of));
        let chance = scalar.map_or(POOR, |scalar| if scalar { EVEN } else { REMOTE });
        let is_divisor = matches!(p.before(whole.start), "/" | "%" | "/=" | "%=");
        let (first, second) = if node.field() == "size" || is_divisor { ("1", None) } else { ("0", Some("1")) };
        out.add(chance, replace(whole, first).credit(credit));
        p.clues.value.iter().for_each(|value| out.add(chance * FAIR, replace(whole, value).credit(credit)));
        second.into_iter().for_each(|text| out.add(chance * RARE, replace(whole, text).credit(credit)));
        let can_brace = matches!(node.parent_kind(), "argument_list" | "return_statement" | "initializer_list")
            || node.field() == "value";
        if p.dialect.cpp && can_brace && scalar != Some(true) {
            out.add(
                if scalar.is_some() { POOR } else { SLIM },
                replace(whole, "{}").credit(if whole.len() == 1 { credit } else { 0.0 }),
            );
            if let Some(made) = value_for_parameter(p, node) {
                out.add(POOR, replace(whole, made));
            }
        }
    }
}

/// `box<int>{}` for an argument to a parameter `box<T>`, from which `T` has to be deduced.
fn value_for_parameter(p: &Program<'_>, argument: Node<'_>) -> Option<String> {
    let list = argument.parent().filter(|list| list.kind() == "argument_list")?;
    let position = list.children().position(|child| child == argument)?;
    let callee = p.type_name(list.parent()?.child("function")?.span())?;
    let parameter = p.functions_named(callee).find_map(|function| p.parameter_list(function).get(position).copied())?;
    let written = p.parameter_decl(parameter)?.written_type.filter(|written| p.at(written.last()) == ">")?;
    let mut draft = delete_all(written.iter().filter(|&token| p.at(token) == "...").map(Span::at));
    for (token, decl) in written.iter().filter_map(|token| Some((token, p.local(token)?))) {
        draft = draft.replace(Span::at(token), if decl.kind == DeclKind::TypeParameter { "int" } else { "1" });
    }
    Some(format!("{}{{}}", draft.render(p, written)))
}

pub fn to_operands(p: &Program<'_>, out: &mut Out<'_>) {
    /// How many levels one edit may skip.
    const DEEPEST: usize = 3;
    for node in p.tree.nodes().filter(|&node| node.is_expression() && !bounds_fault(p, node)) {
        let whole = node.span();
        if node.kind() == "parenthesized_expression" {
            let is_syntax = matches!(node.parent_kind(), "do_statement")
                || p.kind_before(whole.start) == TokenKind::Keyword && p.before(whole.start) != "return";
            if let Some(inner) = node.children().next().filter(|_| !is_syntax) {
                match inner.kind() {
                    "compound_statement" => unwrap_block_value(node, inner, out),
                    _ => out.add(if node.admits(inner) { LIKELY } else { POOR }, hoist(whole, inner.span())),
                }
            }
            continue;
        }
        // Neither a method nor the braces after a name are a value that another could stand for.
        let follows_name = p.follows_name(whole.start) || p.before(whole.start) == ">";
        match node.kind() {
            "field_expression" if node.field() == "function" => continue,
            "initializer_list" if follows_name => continue,
            _ => {}
        }
        let outer = node.with_parentheses();
        let is_statement = outer.parent_kind() == "expression_statement";
        let own_type = p.type_of(node).map(|of| p.without_alias(of));
        let mut pending = vec![(node, 1.0, 0)];
        while let Some((above, odds, depth)) = pending.pop() {
            let operands: Vec<_> = above
                .operands()
                .filter(|operand| operand.field() != "function" || operand.kind() == "field_expression")
                .collect();
            for &operand in &operands {
                let is_wrapper = operand.kind() == "parenthesized_expression" && p.at(operand.span().start + 1) != "{";
                if is_wrapper || operand.field() == "function" {
                    pending.push((operand, odds * GOOD, depth));
                    continue;
                }
                let types = own_type.as_ref().zip(p.type_of(operand).map(|of| p.without_alias(of)));
                let agrees = types.map(|(a, b)| {
                    a.is_plain() == b.is_plain()
                        && (p.is_scalar(a) == p.is_scalar(&b) && p.is_scalar(a) == Some(true) || p.same_type(a, &b))
                });
                let fit =
                    if is_statement { FAIR } else { agrees.map_or(FAIR, |agrees| if agrees { 1.0 } else { SLIM }) };
                // The crash is likelier to be in the larger operand.
                let share = (operand.span().len() as f32 / above.span().len() as f32).sqrt();
                let odds = odds * between(SLIM, FAIR, share);
                let fit = if is_statement && operand.span().len() == 1 { SLIM } else { fit };
                if !p.is_written(node) || p.is_name(operand.span().start) || p.at(operand.span().start) == "*" {
                    let target = if outer.admits(operand) { outer } else { node };
                    let (open, close) = if target.admits(operand) { ("", "") } else { ("(", ")") };
                    let (around, inner) = (target.span(), operand.span());
                    out.add(
                        odds * fit,
                        replace(span(around.start, inner.start), open).replace(span(inner.end, around.end), close),
                    );
                }
                if depth + 1 < DEEPEST && operand.span().len() > 2 {
                    pending.push((operand, odds, depth + 1));
                }
            }
        }
    }
}

/// `x = ({ a; b; });` → `a; b;`, or `x = (b);`
fn unwrap_block_value(node: Node<'_>, block: Node<'_>, out: &mut Out<'_>) {
    if let Some(statement) = node.statement() {
        out.add(POOR, hoist(statement.span(), block.span()));
    }
    if let Some(last) = block.children().last() {
        out.add(POOR, hoist(block.span(), span(last.span().start, last.span().last())));
    }
}

/// Whether a program that runs would read a local variable that nothing has set, if it had no initializer.
pub fn would_be_unset(p: &Program<'_>, decl: &Decl) -> bool {
    // `a += b` and `++a` read it first.
    let sets = |mention: usize| p.at(mention + 1) == "=" || p.before(mention) == "&";
    p.clues.is_from_running
        && decl.name.is_some_and(|name| p.is_used(name) && !p.uses(name).any(sets))
        && p.declared_type(decl).is_some_and(|of| of.bounds.is_empty() && p.is_scalar(&of) == Some(true))
}

/// `int a = f();` → `int a;`, or `f();`
pub fn drop_initializers(p: &Program<'_>, out: &mut Out<'_>) {
    for decl in &p.decls {
        let Some(value) = decl.value else { continue };
        let initializer = span(value.start - usize::from(p.before(value.start) == "="), value.end);
        let specifiers = span(decl.whole.start, decl.declarator.end);
        if decl.place == Place::Local && would_be_unset(p, decl) {
            continue;
        } else if decl.is_variable() && decl.place != Place::Parameter {
            let constants =
                p.top_level(specifiers).filter(|&token| matches!(p.at(token), "const" | "constexpr" | "&" | "&&"));
            let is_constant = p.mentions(specifiers, &["constexpr"]);
            let automatic = decl.written_type.filter(|written| p.at(written.last()) == "auto");
            let draft = delete(initializer).delete_all(constants.map(Span::at)).replace_all(automatic, "int");
            out.add(if is_constant || automatic.is_some() { SLIM } else { EVEN }, draft);
        } else {
            out.add(POOR, delete(initializer));
        }
        if p.node(decl).is_in_block()
            && decl.alone
            && !decl.name.is_some_and(|name| p.is_used(name))
            && p.before(value.start) == "="
        {
            out.add(EVEN, delete(span(decl.whole.start, value.start)));
        }
    }
}

/// Shorter ways to write an operation: `a[0]` → `*a`, `a += b` → `a = b`, `static_cast<T>(x)` → `(T)x`.
pub fn respell(p: &Program<'_>, out: &mut Out<'_>) {
    for node in p.tree.nodes() {
        let whole = node.span();
        let (Some(first), Some(last)) = (node.children().next(), node.children().last()) else { continue };
        let (left, right) = (first.span(), last.span());
        match node.kind() {
            "subscript_expression" if !matches!(node.parent_kind(), "subscript_expression" | "field_expression") => {
                out.add(
                    if right.len() == 3 && p.at(right.start + 1) == "0" { FAIR } else { POOR },
                    delete(right).insert(whole.start, "*"),
                );
            }
            "assignment_expression" if matches!(p.at(left.end), "+=" | "-=") && right.len() == 1 => {
                out.add(POOR, replace(span(left.end, right.start), "="));
                out.add(
                    if p.at(right.start) == "1" { GOOD } else { SLIM },
                    replace(span(left.end, right.end), p.at(left.end)[..1].repeat(2)),
                );
            }
            "assignment_expression" if p.at(left.end) != "=" => {
                out.add(POOR, replace(span(left.end, right.start), "="))
            }
            // `a = a / b` → `a /= b`, even where the two are not the same.
            "assignment_expression" if last.kind() == "binary_expression" => {
                if let (Some(a), Some(b)) = (last.child("left"), last.child("right")) {
                    let operator = p.text(span(a.span().end, b.span().start));
                    let chance = if p.same(a.span(), left) { GOOD } else { SLIM };
                    out.add(chance, replace(span(left.end, b.span().start), format!(" {operator}= ")));
                    out.add(
                        chance * GOOD,
                        delete(span(whole.start, right.start))
                            .replace(span(a.span().end, b.span().start), format!("{operator}=")),
                    );
                }
            }
            "binary_expression" if p.weight(span(left.end, right.start)) > 1 => {
                out.add(SLIM, replace(span(left.end, right.start), "+"))
            }
            "conditional_expression" => out.add(RARE, replace(span(left.end, right.start), "||")),
            "pointer_expression" if matches!((p.at(whole.start), p.at(whole.start + 1)), ("*", "&") | ("&", "*")) => {
                out.add(LIKELY, delete(span(whole.start, whole.start + 2)));
            }
            "call_expression" if p.at(whole.start).ends_with("_cast") => {
                if let Some(target) = p.template_arguments(whole.start) {
                    out.add(
                        GOOD,
                        replace(span(whole.start, target.start + 1), "(").replace(Span::at(target.last()), ")"),
                    );
                }
            }
            // To name a function may be enough to make the compiler work on it.
            "call_expression" if node.parent_kind() == "expression_statement" => out.add(REMOTE, delete(right)),
            // `(&a)->b` → `a.b`
            "field_expression" if (p.at(left.start), p.at(left.start + 1), p.at(left.end)) == ("(", "&", "->") => {
                out.add(LIKELY, delete(span(left.start, left.start + 2)).replace(span(left.last(), left.end + 1), "."));
            }
            // `a.f(x)` → `a(x)` suits templates, where `a` may be anything.
            "field_expression" if node.field() == "function" => out.add(RARE, delete(span(left.end, whole.end))),
            _ => {}
        }
    }
}
