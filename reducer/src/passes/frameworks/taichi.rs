//! Taichi's fields and gradients.

use crate::passes::python::moving::reindented;
use crate::passes::python::prelude::*;
use crate::passes::python::propagate::assignments;

/// `with ti.ad.Tape(loss): k(1)` → `k.grad(1)`, which is what the tape would call at its end.
pub fn call_gradients(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.of_kind(&["with_statement"]) {
        let Some((body, indent)) = field(statement, "body").zip(p.indent_of(statement)) else { continue };
        let is_own = |&name: &usize| p.at(name + 1) == "(" && p.bindings(name).any(|at| p.before(at) == "def");
        let mut callees = p.span(body).iter().filter(is_own);
        let draft = replace_all(callees.clone().map(|name| Span::at(name + 1)), ".grad(");
        if p.mentions(span(p.start(statement), p.start(body)), &["Tape"]) && callees.all(|name| p.names_kernel(name)) {
            out.add(FAIR, replace(p.span(statement), reindented(p, p.span(body), &draft, &indent)));
        }
    }
}

/// A field that one kernel only reads becomes its parameter, which the compiler knows as little about:
/// `a = ti.field(ti.i64, 8)` with `def k(): f(a[0])` and `k()` → `def k(a: ti.i64): f(a)` and `k(0)`
pub fn fields_to_parameters(p: &Program<'_>, out: &mut Out<'_>) {
    for (statement, left, value) in assignments(p).filter(|(_, left, _)| left.kind() == "identifier") {
        if let Some(draft) = to_parameter(p, p.start(left), value) {
            out.add(EVEN, delete(p.span(statement)).and(draft));
        }
    }
}

fn to_parameter<'a>(p: &Program<'a>, name: usize, value: Node<'a>) -> Option<Draft> {
    let (of, zero) = element(p, value)?;
    let reads = p.uses(name).map(|token| p.holder(p.leaf(token), "subscript", "value"));
    let reads: Vec<_> = reads.collect::<Option<_>>()?;
    let kernel = p.function(p.kernel_around(*reads.first()?)?)?;
    if reads.iter().any(|&read| is_target(p, read) || p.kernel_around(read) != Some(kernel.node)) {
        return None;
    }
    let prepend = |draft: Draft, list: Node<'_>, text: &str| {
        let comma = if list.named_child_count() > 0 { ", " } else { "" };
        draft.replace(Span::at(p.start(list)), format!("({text}{comma}"))
    };
    let draft = replace_all(reads.iter().map(|&read| p.span(read)), p.at(name));
    let draft = prepend(draft, field(kernel.node, "parameters")?, &format!("{}: {of}", p.at(name)));
    let mut callers = p.references(&kernel).into_iter();
    callers.try_fold(draft, |draft, token| Some(prepend(draft, field(p.call_of(token)?, "arguments")?, &zero)))
}

/// The type of the elements of the field that `value` makes, and one of them.
fn element(p: &Program<'_>, value: Node<'_>) -> Option<(String, String)> {
    let callee = field(value, "function").filter(|&callee| p.is_library_path(callee))?;
    let passed: Vec<_> = arguments(value).into_iter().map(|argument| p.code(value_of(argument))).collect();
    match (p.code(callee).split_once('.')?, &passed[..]) {
        ((_, "field"), [of, ..]) => Some((of.clone(), "0".into())),
        ((library, "Vector.field"), [length, of, ..]) => {
            let is_named = matches!(&**length, "2" | "3" | "4") && (of == "float" || of.ends_with(".f32"));
            let vector = if is_named { format!("math.vec{length}") } else { format!("types.vector({length}, {of})") };
            Some((format!("{library}.{vector}"), format!("[0] * {length}")))
        }
        _ => None,
    }
}
