//! `{ a(); b(); c(); }` → `{ b(); }`

use super::items::with_users;
use super::prelude::*;

pub fn delete_statements(p: &Program<'_>, out: &mut Out<'_>) {
    for statement in p.tree.nodes().filter(|node| node.is_statement()) {
        let (whole, Some(parent)) = (p.with_pragmas(statement.span()), statement.parent()) else { continue };
        let share = whole.len() as f32 / parent.span().len() as f32;
        let chance = if p.is_hot(parent.span()) && !p.is_hot(whole) && p.clues.places.len() > 1 {
            GOOD
        } else {
            between(GOOD, SLIM, share)
        };
        if !statement.is_in_block() {
            if parent.is_statement() && !matches!(statement.field(), "initializer") && parent.kind() != "try_statement"
            {
                propose(p, out, POOR, replace(whole, ";"));
            }
        } else if let Some(plain) = stand_in(p, statement) {
            if !statement.kind().ends_with("return_statement") && needed_names(p, whole, whole).is_empty() {
                propose(p, out, chance, replace(whole, plain));
            }
        } else if let names @ [_, ..] = &needed_names(p, statement.span(), statement.span())[..] {
            if let Some(users) = with_users(p, whole, names) {
                let share = users.iter().map(|user| user.len()).sum::<usize>() as f32 / parent.span().len() as f32;
                propose(p, out, EVEN * (1.0 - share).max(RARE), delete_all(users));
            }
        } else {
            propose(p, out, if whole.len() == 1 { LIKELY } else { chance }, delete(whole));
        }
    }
}

/// Deletes a whole block's statements, then each half, each quarter and so on.
pub fn delete_runs(p: &Program<'_>, out: &mut Out<'_>) {
    for block in p.tree.of_kind("compound_statement") {
        let statements: Vec<_> = block.children().collect();
        let mut runs = vec![&statements[..]];
        while let Some(run) = runs.pop() {
            if let [first, .., last] = run {
                let share = run.len() as f32 / statements.len() as f32;
                let deleted = deletable_in(p, run, span(first.span().start, last.span().end));
                if deleted.len() > 1 {
                    let chance = between(FAIR, SLIM, share);
                    propose(p, out, chance, delete_all(joined(&deleted)));
                }
                if let Some(plain) = stand_in(p, *last)
                    .filter(|_| run.iter().all(|one| needed_names(p, one.span(), block.span()).is_empty()))
                {
                    propose(
                        p,
                        out,
                        between(EVEN, SLIM, share),
                        replace(span(p.with_pragmas(first.span()).start, last.span().end), plain),
                    );
                }
                runs.extend(<[_; 2]>::from(run.split_at(run.len() / 2)).into_iter().filter(|half| half.len() > 1));
            }
        }
    }
}

/// The statements of a run, without the declarations that what stays still needs.
fn deletable_in(p: &Program<'_>, run: &[Node<'_>], whole: Span) -> Vec<Span> {
    let (mut deleted, mut staying): (Vec<Span>, Vec<Span>) = (Vec::new(), Vec::new());
    for &statement in run.iter().rev() {
        let is_staying = |token: usize| {
            staying.get(staying.partition_point(|kept| kept.start > token)).is_some_and(|kept| kept.has(token))
        };
        let mut names =
            p.decls_in(statement.span()).filter(|decl| decl.whole == statement.span()).filter_map(|decl| decl.name);
        let is_needed = names.any(|name| p.uses(name).any(|token| !whole.has(token) || is_staying(token)));
        if is_needed || stand_in(p, statement).is_some() { &mut staying } else { &mut deleted }
            .push(p.with_pragmas(statement.span()));
    }
    deleted.reverse();
    deleted
}

/// The names that a statement declares and that are used outside `within`.
fn needed_names(p: &Program<'_>, statement: Span, within: Span) -> Vec<usize> {
    p.decls_in(statement).filter_map(|decl| decl.name).filter(|&name| p.is_used_outside(name, within)).collect()
}

/// What has to take the place of a statement without which a function would end without its value.
fn stand_in(p: &Program<'_>, statement: Node<'_>) -> Option<String> {
    let whole = statement.span();
    let function = p
        .functions_around(whole.start)
        .next()
        .filter(|function| function.body.is_some_and(|body| body.last() == whole.end))?;
    let keyword = whole.iter().rev().map(|token| p.at(token)).find(|word| matches!(*word, "return" | "co_return"))?;
    let before =
        p.tree.at(whole.start - 1).and_then(Node::statement).filter(|before| before.parent() == statement.parent());
    let is_unreachable = before.is_some_and(|before| before.kind().ends_with("return_statement"));
    let is_scalar = function.decl.and_then(|decl| p.is_scalar(&p.declared_type(&p.decls[decl])?)) == Some(true);
    (!p.returns_nothing(function) && !is_unreachable)
        .then(|| format!("{keyword} {};", if is_scalar || !p.dialect.cpp { "0" } else { "{}" }))
}

/// Adds the deletion of each `goto` whose label the draft takes away.
pub fn propose(p: &Program<'_>, out: &mut Out<'_>, chance: f32, draft: Draft) {
    let is_label = |&token: &usize| {
        p.at(token + 1) == ":" && p.tree.at(token).is_some_and(|node| node.kind() == "statement_identifier")
    };
    let changed = draft.changes.iter().filter(|_| p.find_word("goto").is_some()).flat_map(|(tokens, _)| tokens.iter());
    let uses = changed
        .filter(is_label)
        .flat_map(|label| p.occurrences_in(label, p.top_item(label).map_or(p.all(), |item| item.span)));
    let dangling = uses.filter(|&name| p.before(name) == "goto" && !draft.takes(name));
    let jumps: Vec<_> = dangling.map(|name| span(name - 1, name + 1)).collect();
    out.add(chance, draft.delete_all(jumps));
}
