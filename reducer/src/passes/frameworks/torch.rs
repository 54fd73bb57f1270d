//! PyTorch's modules.

use crate::passes::python::prelude::*;

const PLACINGS: [&str; 8] = ["cuda", "cpu", "to", "half", "bfloat16", "float", "double", "eval"];

/// Makes a plain class of a module with one instance, which can then dissolve:
/// `class A(nn.Module): def __init__(self): super().__init__(); self.a = nn.Linear(1, 1)` with `A().cuda()` →
/// `class A: def __init__(self): self.a = nn.Linear(1, 1).cuda()` with `A()`
pub fn plain_class(p: &Program<'_>, out: &mut Out<'_>) {
    for class in p.of_kind(&["class_definition"]) {
        if let Some(draft) = without_base(p, class) {
            out.add(FAIR, draft.credit(FREES_A_BLOCK));
        }
    }
}

fn without_base<'a>(p: &Program<'a>, class: Node<'a>) -> Option<Draft> {
    let bases = field(class, "superclasses").filter(|&bases| p.before(p.span(bases).last()) == "Module")?;
    let mut instances = p.uses(p.start(field(class, "name")?)).filter_map(|name| p.call_of(name));
    let instance = instances.next().filter(|_| instances.next().is_none())?;
    let placed = std::iter::successors(Some(instance), |&inner| {
        let method =
            p.holder(inner, "attribute", "object").filter(|&it| PLACINGS.contains(&p.at(p.span(it).last())))?;
        p.holder(method, "call", "function")
    });
    let placing = span(p.span(instance).end, p.span(placed.last()?).end);
    let mut draft = delete(p.span(bases)).delete_all((!placing.is_empty()).then_some(placing));
    for method in p.functions().filter(|function| function.class == Some(class)) {
        if p.at(method.name) == "forward" && p.uses(method.name).next().is_none() {
            draft = draft.replace(Span::at(method.name), "__call__");
        }
        for statement in children(method.body).filter(|_| p.at(method.name) == "__init__") {
            let tokens = p.span(statement);
            let value = field(core(statement), "right").filter(|&value| p.is_imported(p.start(value)));
            if p.at(tokens.start) == "super" {
                draft = draft.replace(tokens, "pass");
            } else if value.is_some_and(|value| value.kind() == "call") && p.at(tokens.start + 1) == "." {
                draft = draft.replace(Span::at(tokens.last()), format!("){}", p.text(placing)));
            }
        }
    }
    Some(draft)
}
