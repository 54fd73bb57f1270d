//! `f(a) * b` → `1`, `f(a)`, `b`, or a variable that is at hand.

use super::moving::{fitted, needs_parentheses};
use super::prelude::*;
use crate::syntax::embedded::Kernel;

#[rustfmt::skip]
const COMPUTED: [&str; 14] = [
    "identifier", "attribute", "subscript", "call", "binary_operator", "boolean_operator", "comparison_operator",
    "unary_operator", "not_operator", "conditional_expression", "list_comprehension", "dictionary_comprehension",
    "float", "string",
];

/// The expressions whose value is used, other than to be called or looked into.
pub fn values<'a>(p: &Program<'a>) -> impl Iterator<Item = Node<'a>> {
    p.of_kind(&COMPUTED).filter(|&node| {
        let is_name = node.kind() == "identifier";
        let is_inspected = ["call/function", "attribute/object", "attribute/attribute", "subscript/value", "pair/key"]
            .iter()
            .filter_map(|role| role.split_once('/'))
            .any(|(kind, field)| p.holder(node, kind, field).is_some());
        let is_range_of_loop = p.at(p.start(node)) == "range" && p.holder(node, "for_statement", "right").is_some();
        !is_inspected
            && !is_range_of_loop
            && !leads_to_kernel(p, node)
            && !is_target(p, node)
            && p.holder(node, "assignment", "right").is_none_or(|assignment| p.defined_by(assignment).len() < 2)
            && !p.is_library_path(node)
            && (!is_name || p.bindings(p.start(node)).next().is_some())
            && !matches!(p.parent_kind(node), "expression_statement" | "global_statement" | "concatenated_string")
            && !p.ancestors(node).take(2).any(|outer| matches!(outer.kind(), "type" | "decorator"))
    })
}

/// Whether host code builds or launches the only kernel that is left.
pub fn leads_to_kernel(p: &Program<'_>, node: Node<'_>) -> bool {
    let is_kernel = |token: usize| match p.kind(token) {
        TokenKind::Text => Kernel::read(p.source(), &[p.bytes(Span::at(token))]).is_some(),
        _ => p.names_kernel(token),
    };
    p.kernel_around(node).is_none() && p.span(node).iter().any(is_kernel)
}

/// Outside kernels most values are objects, which no number can stand for.
fn is_numeric(p: &Program<'_>, node: Node<'_>) -> bool {
    node.kind().ends_with("_operator") || node.kind() == "float" || p.kernel_around(node).is_some()
}

pub fn to_constants(p: &Program<'_>, out: &mut Out<'_>) {
    for node in values(p) {
        let is_index = p.parent_kind(node) == "subscript";
        let chance = match node.kind() {
            "string" if p.span(node).len() == 1 => continue,
            "float" => FAIR,
            _ if node.kind().ends_with("_operator") || is_index => EVEN,
            _ if is_numeric(p, node) => POOR,
            _ if node.kind() == "identifier" => continue,
            _ => RARE,
        };
        let constant = match node.kind() {
            "string" => "''",
            _ if is_index => "0",
            _ => "1",
        };
        // A name that is used once less is nearer to going.
        let credit = if node.kind() == "identifier" && is_numeric(p, node) { A_LITTLE_SIMPLER } else { 0.0 };
        out.add(chance, replace(p.span(node), constant).credit(credit));
    }
}

pub fn to_operands(p: &Program<'_>, out: &mut Out<'_>) {
    let statements = p.of_kind(&["call"]).filter(|&call| {
        p.parent_kind(call) == "expression_statement"
            && !p.is_hot(p.span(call))
            && p.at(p.span(call).end.wrapping_sub(3)) != "wait"
    });
    let receivers = p.of_kind(&["call", "subscript"]).filter(|&node| p.holder(node, "attribute", "object").is_some());
    for node in values(p).chain(statements.chain(receivers).filter(|&node| !leads_to_kernel(p, node))) {
        let is_computed = |operand: &Node<'_>| {
            COMPUTED[..10].contains(&operand.kind())
                || operand.kind() == "parenthesized_expression"
                || (node.kind() == "binary_operator" && children(node).all(|one| one.kind() == "integer"))
                || (operand.kind() == "list" && node.kind() == "binary_operator")
        };
        let (chance, operands): (_, Vec<_>) = match node.kind() {
            "call" => {
                let receiver = field(node, "function").and_then(|callee| field(callee, "object"));
                let is_statement = p.parent_kind(node) == "expression_statement";
                let receiver = receiver.filter(|&one| p.code(one) != "self");
                let passed = arguments(node).into_iter().map(value_of);
                let operands = receiver.into_iter().chain(passed).filter(|one| !is_statement || one.kind() == "call");
                // A reduction undoes the `[:, None]` of its operand.
                let widened = arguments(node)
                    .into_iter()
                    .filter(|&one| one.kind() == "subscript" && p.mentions(p.span(one), &["None"]));
                let operands = operands.chain(widened.filter(|_| !is_statement).filter_map(|one| field(one, "value")));
                (if is_numeric(p, node) { POOR } else { RARE }, operands.collect())
            }
            "string" if p.before(p.start(node).wrapping_sub(1)) == "print" => {
                (POOR, children(node).filter_map(|part| field(part, "expression")).collect())
            }
            "subscript" if is_numeric(p, node) => (SLIM, children(node).collect()),
            kind if kind.ends_with("_operator") || kind == "conditional_expression" => (POOR, children(node).collect()),
            _ => continue,
        };
        for operand in operands.into_iter().filter(|one| is_computed(one) && !p.is_library_path(*one)).take(3) {
            let draft = match needs_parentheses(p, operand, node) {
                true => replace(p.span(node), fitted(p, operand, &p.code(operand), node)),
                false => hoist(p.span(node), p.span(operand)),
            };
            out.add(chance, draft);
        }
    }
}

/// A kernel's first parameter that is in use takes the place of another name or of a computation.
pub fn to_variables(p: &Program<'_>, out: &mut Out<'_>) {
    for node in values(p) {
        let Some(kernel) = p.kernel_around(node).and_then(|kernel| p.function(kernel)) else { continue };
        let Some(first) = kernel.parameters.iter().map(|one| one.name).find(|&name| p.uses(name).next().is_some())
        else {
            continue;
        };
        let start = p.start(node);
        let is_other_parameter = node.kind() == "identifier"
            && matches!(p.scope(start), Some(Scope::Local(_)))
            && kernel.parameters.iter().any(|one| one.name != first && p.symbol(one.name) == p.symbol(start));
        if is_other_parameter || node.kind() == "call" {
            out.add(
                SLIM,
                replace(p.span(node), p.at(first)).credit(if is_other_parameter { FREES_A_NAME } else { 0.0 }),
            );
        }
    }
}

/// `print(f())` and `f().a[0]` → `f()`, `(a)` → `a`,
/// `[a, b][0]` → `a`, `f(*(a, b))` → `f(a, b)`, `{k.name: k for k in x.all()}["a"]` → `x.a`
pub fn fold(p: &Program<'_>, out: &mut Out<'_>) {
    for print in p.of_kind(&["call"]).filter(|&call| p.at(p.start(call)) == "print") {
        // An abort leaves no traceback, so a line that is not known to crash may still be the one.
        let chance = if p.is_hot(p.span(print)) { FAIR } else { SLIM };
        let inner = p.inside(print, &["call"]).filter(|&call| p.around(call, &["call"]) == Some(print));
        inner.for_each(|call| out.add(chance, hoist(p.span(print), p.span(call))));
    }
    for unused in p.of_kind(&["attribute", "subscript"]).filter(|&node| p.parent_kind(node) == "expression_statement") {
        let mut owners = std::iter::successors(Some(unused), |&node| field(node, "object").or(field(node, "value")));
        if let Some(call) = owners.find(|owner| owner.kind() == "call") {
            out.add(FAIR, hoist(p.span(unused), p.span(call)));
        }
    }
    for node in p.of_kind(&["parenthesized_expression", "subscript", "list_splat"]) {
        let Some(first) = children(node).next() else { continue };
        let is_sequence = matches!(first.kind(), "list" | "tuple");
        let index = field(node, "subscript");
        match (node.kind(), index) {
            ("parenthesized_expression", _) if !needs_parentheses(p, first, node) => {
                let is_one_line = p.span(node).iter().skip(1).all(|token| p.indentation(token).is_none());
                out.add(if is_one_line { SAFE } else { POOR }, hoist(p.span(node), p.span(first)));
            }
            ("list_splat", _) if is_sequence => {
                let elements: Vec<_> = children(first).map(|element| p.code(element)).collect();
                out.add(SAFE, replace(p.span(node), elements.join(", ")));
            }
            ("subscript", Some(index)) if first.kind() == "dictionary_comprehension" => {
                let listing = children(first).nth(1).and_then(|clause| field(field(clause, "right")?, "function"));
                if let Some((owner, name)) =
                    listing.and_then(|method| field(method, "object")).zip(p.string_value(index))
                {
                    out.add(FAIR, replace(p.span(node), format!("{}.{name}", p.code(owner))));
                }
            }
            ("subscript", Some(index)) => {
                if let Some(value) = element(p, first, index) {
                    out.add(SAFE, replace(p.span(node), fitted(p, value, &p.code(value), node)));
                }
            }
            _ => {}
        }
    }
}

/// What `index` picks from a list, tuple or dictionary that is written out.
pub fn element<'a>(p: &Program<'a>, container: Node<'a>, index: Node<'_>) -> Option<Node<'a>> {
    let is_picked = |pair: &Node<'_>| field(*pair, "key").is_some_and(|key| p.same(p.span(key), p.span(index)));
    match container.kind() {
        "list" | "tuple" => children(container).nth(p.code(index).parse().ok()?),
        _ => children(container).find(is_picked).map(value_of),
    }
}
