//! Chooses what to watch in a program.

use super::calls::LoneCall;
use super::{Change, Probe};
use crate::passes::c::prelude::*;
use crate::syntax::edit::Replacement;

/// Functions that cannot call a probe.
const UNWATCHABLE: [&str; 5] = ["constexpr", "consteval", "__device__", "__global__", "__kernel"];

#[derive(Default)]
struct Placed {
    probes: Vec<Probe>,
    /// Offsets, and the text to put there.
    insertions: Vec<(usize, String)>,
}

pub fn place(p: &Program<'_>) -> (Vec<Probe>, Vec<(usize, String)>) {
    let mut placed = Placed::default();
    let is_watchable = |token: usize| {
        let mut bodies =
            p.functions_around(token).filter_map(|it| Some(span(it.whole.start, it.body?.start))).peekable();
        bodies.peek().is_some() && bodies.all(|head| !p.mentions(head, &UNWATCHABLE))
    };
    for function in p.functions.iter().filter(|_| !p.dialect.cpp) {
        if let Some((body, (replay, report))) = function.body.zip(LoneCall::of(p, function))
            && is_watchable(body.start + 1)
            && !p.mentions(function.whole, &["register"])
        {
            placed.around(p, body.inside(), &report, "", Probe::Call(replay));
        }
    }
    for node in p.tree.nodes().filter(|node| is_watchable(node.span().start)) {
        if node.is_in_block() {
            placed.statement(p, node);
        }
        // C++ has no way to watch a value of any type that leaves its meaning alone.
        if !p.dialect.cpp && is_computed_value(p, node) {
            placed.around(p, node.span(), "PITH_VALUE(#, ", ")", Probe::Value(p.bytes(node.span())));
        }
        placed.condition(p, node);
    }
    for (decl, name) in p.named_decls(DeclKind::Value).filter(|(decl, _)| decl.place == Place::Local) {
        if !p.dialect.cpp {
            placed.variable(p, decl, name);
        } else if is_watchable(name) {
            placed.initializer(p, decl);
        }
    }
    (placed.probes, placed.insertions)
}

impl Placed {
    /// `#` in `before` stands for the probe's number.
    fn around(&mut self, p: &Program<'_>, tokens: Span, before: &str, after: &str, probe: Probe) {
        let (bytes, line_end) = (p.bytes(tokens), if p.at(tokens.start) == "#" { "\n" } else { "" });
        self.insertions.push((bytes.start, before.replace('#', &self.probes.len().to_string()) + line_end));
        self.insertions.extend((!after.is_empty()).then(|| (bytes.end, after.into())));
        self.probes.push(probe);
    }

    fn statement(&mut self, p: &Program<'_>, statement: Node<'_>) {
        let whole = p.with_pragmas(statement.span());
        let Some(function) = p.functions_around(whole.start).next() else { return };
        let last = function.body.and_then(|body| p.tree.spanning(body)?.children().last()).map(Node::span);
        let is_statement = statement.kind().ends_with("_statement") || statement.kind() == "for_range_loop";
        // A label is reached from elsewhere.
        if !is_statement || matches!(statement.kind(), "case_statement" | "labeled_statement") {
            return;
        }
        // A function must still end in its `return`.
        let may_end = last.is_some_and(|last| last.contains(statement.span())) && !p.returns_nothing(function);
        if !(may_end && p.mentions(whole, &["return", "co_return"])) {
            self.around(p, whole, "if (!pith_truth(#, 1)) {} else ", "", Probe::Statement(change(p, delete(whole))));
        } else if p.at(whole.start) == "return" && function.decl.is_some_and(|it| takes_zero(p, &p.decls[it])) {
            let to_zero = Probe::Statement(change(p, replace(span(whole.start + 1, whole.last()), " 0")));
            self.around(p, whole, "if (!pith_truth(#, 1)) return 0; else ", "", to_zero);
        }
    }

    /// One that calls a function.
    fn initializer(&mut self, p: &Program<'_>, decl: &Decl) -> Option<()> {
        let value = decl.value.filter(|value| p.before(value.start) == "=" && p.at(value.last()) == ")")?;
        let is_constant = p.mentions(decl.whole, &["const"]) && !p.mentions(decl.declarator, &["*"]);
        let is_late = p.tree.spanning(value).is_some_and(|node| is_evaluated(p, node)) && !is_constant;
        let to_zero = Probe::Statement(change(p, replace(value, "0")));
        (is_late && takes_zero(p, decl)).then(|| self.around(p, value, "!pith_truth(#, 1) ? 0 : (", ")", to_zero))
    }

    fn condition(&mut self, p: &Program<'_>, node: Node<'_>) {
        let Some(written) = node.child("condition") else { return };
        let is_bracketed = matches!(node.kind(), "if_statement" | "while_statement");
        let (whole, test) = (node.span(), if is_bracketed { written.span().inside() } else { written.span() });
        let declares = p.decls_in(test).next().is_some() || p.find(test, ";").is_some();
        if declares || test.is_empty() || p.mentions(test, &["#"]) || p.at(whole.start + 1) == "constexpr" {
            return;
        }
        let branch = |field| {
            node.child(field)
                .map(|it| it.span())
                .map(|it| span(it.start + usize::from(p.at(it.start) == "else"), it.end))
        };
        let nothing = if node.is_in_block() { "" } else { ";" };
        let only = |branch: Option<Span>| match branch {
            Some(branch) if p.is_pure(test) => hoist(whole, branch),
            None if p.is_pure(test) => replace(whole, nothing),
            Some(branch) => replace(span(whole.start, test.start), "{ ")
                .replace(span(test.end, branch.start), ";")
                .replace(span(branch.end, whole.end), "}"),
            None => delete(span(whole.start, test.start)).replace(span(test.end, whole.end), ";"),
        };
        let drafts = match node.kind() {
            "if_statement" => [only(branch("alternative")), only(branch("consequence"))],
            "while_statement" => [only(None), Draft::default()],
            "conditional_expression" if p.is_pure(test) && is_evaluated(p, node) => {
                ["alternative", "consequence"].map(|field| branch(field).map(|it| hoist(whole, it)).unwrap_or_default())
            }
            _ => return,
        };
        let opening = if p.is_pure(test) { "pith_truth(#, pith_switch(#) || (" } else { "pith_truth(#, (" };
        self.around(p, test, opening, ") ? 1 : 0)", Probe::Condition(drafts.map(|draft| change(p, draft))));
    }

    fn variable(&mut self, p: &Program<'_>, decl: &Decl, name: usize) -> Option<()> {
        let of =
            p.declared_type(decl).filter(|of| of.pointers == 0 && !p.mentions(decl.whole, &["register", "extern"]))?;
        let block = p.tree.at(name)?.statement().filter(|it| it.span() == decl.whole)?.parent()?;
        let later = block.children().filter(|it| it.span().start >= decl.whole.end);
        let users = Vec::from_iter(later.filter(|it| p.is_used_in(name, it.span())));
        let (last, earlier) = users.split_last()?;
        let earlier = earlier.iter().filter(|it| it.kind() != "declaration").map(|it| p.with_pragmas(it.span()));
        let computing = Some(delete_all(earlier)).filter(|draft| !draft.changes.is_empty())?;
        // As a global, the value stays unknown to the optimizer, as it was.
        let without_local = match decl.alone {
            true => computing.delete(decl.whole),
            false => computing.replace(Span::at(name), p.fresh_name("unused")),
        };
        let top = p.top_item(name)?.span.start;
        let probe = Probe::Variable {
            declaration: Replacement { range: p.bytes(span(top, top)), text: p.declare(&of, p.at(name)) },
            is_array: !of.bounds.is_empty(),
            change: change(p, without_local),
        };
        let call = format!("PITH_SEE(#, PITH_PART({0}{1}, sizeof {0}))", p.at(name), "[0]".repeat(of.bounds.len()));
        self.around(p, p.with_pragmas(last.span()), &call, "", probe);
        Some(())
    }
}

/// Whether a variable, or what a function returns, is a pointer or a number of a built-in type.
fn takes_zero(p: &Program<'_>, decl: &Decl) -> bool {
    let head = span(decl.whole.start, decl.name.unwrap_or(decl.whole.start));
    let is_built_in = |written: Span| written.iter().all(|token| p.kind(token) == TokenKind::Type);
    !p.mentions(head, &["auto", "decltype", "&", "&&"])
        && p.declared_type(decl).is_some_and(|of| {
            let is_number = decl.written_type.is_some_and(is_built_in) && !p.mentions(head, &["void"]);
            of.bounds.is_empty() && (of.pointers > 0 || is_number)
        })
}

fn change(p: &Program<'_>, draft: Draft) -> Change {
    draft.into_replacements(p)
}

/// An initializer, what is assigned or returned, or an argument, unless that is as short as a value.
fn is_computed_value(p: &Program<'_>, node: Node<'_>) -> bool {
    let is_function =
        |call: Node<'_>| p.at(call.span().start) == "printf" || p.functions_named(call.span().start).next().is_some();
    let is_whole_value = match node.parent_kind() {
        "init_declarator" => node.field() == "value",
        "assignment_expression" => node.field() == "right",
        "return_statement" => p.functions_around(node.span().start).next().is_some_and(|it| !p.returns_nothing(it)),
        "argument_list" => node.parent().and_then(Node::parent).is_some_and(is_function),
        _ => false,
    };
    is_whole_value
        && node.is_expression()
        && node.kind() != "initializer_list"
        && node.span().len() > 2
        && node.span().iter().any(|token| p.is_name(token))
        && !p.mentions(node.span(), &["#"])
        && is_evaluated(p, node)
}

/// At run time, as far as the statement around it tells.
fn is_evaluated(p: &Program<'_>, node: Node<'_>) -> bool {
    let is_constant = node.inside(&["array_declarator", "template_argument_list", "enumerator"]).is_some();
    let statement = node.statement().filter(|it| it.kind() != "case_statement");
    !is_constant
        && statement.is_some_and(|it| {
            !matches!(p.at(it.span().start), "static" | "constexpr" | "static_assert" | "_Static_assert")
        })
}
