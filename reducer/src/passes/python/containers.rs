//! Takes apart the host's scaffolding, until what reaches the framework is written out.

use super::prelude::*;

/// `[f(a) for a in b]` as a statement → `for a in b: f(a)`, and `{k: 1 for k in (a, b)}` → `{a: 1, b: 1}`
pub fn expand_comprehensions(p: &Program<'_>, out: &mut Out<'_>) {
    for node in p.of_kind(&["list_comprehension", "dictionary_comprehension", "set_comprehension"]) {
        let Some(body) = field(node, "body") else { continue };
        let clauses: Vec<_> = children(node).skip(1).collect();
        let indent = p.indent_of(node).filter(|_| p.parent_kind(node) == "expression_statement");
        if let Some(indent) = indent {
            let headers = (1..)
                .zip(&clauses)
                .map(|(depth, &clause)| format!("{}:\n{indent}{}", p.code(clause), "    ".repeat(depth)));
            let text: String = headers.chain([p.code(value_of(body))]).collect();
            out.add(LIKELY, replace(p.span(node), text).credit(FREES_A_LINE));
        } else if let [clause] = clauses[..]
            && let Some(name) = field(clause, "left").filter(|left| left.kind() == "identifier")
            && let Some(values) = field(clause, "right").filter(|right| matches!(right.kind(), "tuple" | "list"))
        {
            let uses = || p.uses(p.start(name)).map(Span::at);
            let element = |value| replace_all(uses(), &p.code(value)).render(p, p.span(body));
            let elements: Vec<_> = children(values).map(element).collect();
            out.add(
                LIKELY,
                replace(p.span(node).inside(), elements.join(", "))
                    .credit(2.0 * p.size(body) as f32 * elements.len() as f32),
            );
        }
    }
}

/// `yield a` → `return [a]`, so that the function can be inlined.
pub fn end_generators(p: &Program<'_>, out: &mut Out<'_>) {
    for function in p.functions() {
        let body = p.span(function.body);
        if let [token] = body.iter().filter(|&token| p.at(token) == "yield").collect::<Vec<_>>()[..]
            && let Some(statement) = p.statement_around(p.leaf(token)).filter(|&one| p.start(one) == token)
            && p.at(token + 1) != "from"
        {
            let value = p.text(span(token + 1, p.span(statement).end));
            out.add(FAIR, replace(p.span(statement), format!("return [({value})]")).credit(FREES_A_BLOCK));
        }
    }
}

/// `d = {"a": 1}; d.update(b=2); d["c"] = 3` → `d = {"a": 1, "b": 2, "c": 3}`
pub fn merge_updates(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.statements() {
        let name = p.start(statement);
        let literal =
            p.bindings(name).next().and_then(|at| field(p.holder(p.leaf(at), "assignment", "left")?, "right"));
        let Some(literal) = literal.filter(|one| one.kind() == "dictionary" && p.start(*one) < name) else { continue };
        let node = core(statement);
        let entry = |argument: Node<'_>| match argument.kind() {
            "keyword_argument" => format!("\"{}\": {}", p.at(p.start(argument)), p.code(value_of(argument))),
            "dictionary" => p.text(p.span(argument).inside()).trim_end_matches(',').into(),
            _ => format!("**{}", p.code(argument)),
        };
        let entries: Vec<_> =
            match (field(node, "left").and_then(|left| field(left, "subscript")), field(node, "right")) {
                (Some(key), Some(value)) if node.kind() == "assignment" => {
                    vec![format!("{}: {}", p.code(key), p.code(value))]
                }
                _ if node.kind() == "call" && p.at(name + 2) == "update" => {
                    arguments(node).into_iter().map(entry).collect()
                }
                _ => continue,
            };
        let close = p.span(literal).last();
        let separator = if matches!(p.before(close), "{" | ",") { "" } else { ", " };
        let draft = delete(p.span(statement)).replace(Span::at(close), format!("{separator}{}}}", entries.join(", ")));
        out.add(GOOD, draft.credit(2.0 * entries.len() as f32 + 2.0));
    }
}

/// `class A: x: int; y: int` with `A(1, 2).y` → `(1, 2)[1]`
pub fn records_to_tuples(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.statements().filter(|&one| core(one).kind() == "class_definition" && !p.is_exported(one)) {
        if let Some(draft) = record_to_tuple(p, statement) {
            out.add(GOOD, draft.credit(FREES_A_LINE));
        }
    }
}

fn record_to_tuple<'a>(p: &Program<'a>, statement: Node<'a>) -> Option<Draft> {
    let members = children(field(core(statement), "body")?).map(core);
    let fields: Vec<_> = members.map(|member| field(member, "type").map(|_| member)).collect::<Option<_>>()?;
    let mut draft = delete(p.span(statement));
    let mut calls = 0;
    for name in p.uses(p.start(field(core(statement), "name")?)) {
        let Some(call) = p.call_of(name) else {
            draft = draft.replace(p.span(p.reference(name)), "tuple");
            continue;
        };
        let values = fields.iter().enumerate().map(|(position, &member)| {
            let given = p.argument(call, p.start(member), position).map(value_of);
            given.or(field(member, "right")).map(|value| p.code(value) + ",")
        });
        draft = draft.replace(p.span(call), format!("({})", values.collect::<Option<Vec<_>>>()?.join(" ")));
        calls += 1;
    }
    for (position, &member) in fields.iter().enumerate() {
        let reads = p.uses(p.start(member)).filter(|&at| p.scope(at) == Some(Scope::Attribute) && !p.is_of_library(at));
        draft = draft.replace_all(reads.map(|at| span(at - 1, at + 1)), &format!("[{position}]"));
    }
    (calls > 0).then_some(draft)
}
