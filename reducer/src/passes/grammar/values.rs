//! Replaces an expression or a type by the plainest one, or by a part of it.

use super::prelude::*;

/// `f(a + b)` → `f(1)`. `bodies` chooses between blocks and all else.
pub fn to_plainest(p: &Program<'_>, bodies: bool, out: &mut Out<'_>) {
    for node in (0..p.nodes.len()).filter(|&node| p.is_any(node, &[Expression, Type]) && p.is(node, Block) == bodies) {
        let (tokens, plainest) = (p.span(node), p.nodes[node].plainest);
        let is_spelled =
            |text: &&str| tokens.len() <= text.len() && p.text(tokens).split_whitespace().eq(text.split_whitespace());
        // Each text is plainer than those after it, so no two take turns forever.
        let plainer = &plainest[..plainest.iter().position(is_spelled).unwrap_or(plainest.len())];
        let is_number =
            tokens.len() == 1 && p.kind(tokens.start) == TokenKind::Number && plainer.len() == plainest.len();
        for (rank, &text) in plainer.iter().enumerate() {
            let chance = match rank {
                _ if bodies => POOR,
                0 if p.is(node, Expression) => POOR,
                0 | 1 => SLIM,
                _ => RARE,
            };
            let is_long = is_number && p.at(tokens.start).len() > text.len();
            out.add(chance, replace(tokens, text).credit(if is_long { SIMPLER } else { 0.0 }));
        }
    }
}

/// `g(a + b)` → `a + b`, and `Vec<T>` → `T`
pub fn to_operands(p: &Program<'_>, out: &mut Out<'_>) {
    for role in [Expression, Type] {
        for node in p.with(role).filter(|&node| !p.is(node, Block)) {
            let operands = p.nearest(node, role, |inner| p.is(inner, Block));
            let chance = if operands.len() > 2 { SLIM } else { POOR };
            for operand in operands.into_iter().filter(|&operand| !p.is(operand, Block)) {
                let loses_clue = p.is_hot(p.span(node)) && !p.is_hot(p.span(operand));
                out.add(if loses_clue { RARE } else { chance }, hoist(p.span(node), p.span(operand)));
            }
            // `a(i)` → `a`, where `a` is a variable.
            let first = p.span(node).start;
            if role == Expression
                && p.declarations(first).any(|name| p.is(p.leaf(name), Local))
                && p.is(p.leaf(first), Fixed)
            {
                out.add(SLIM, hoist(p.span(node), Span::at(first)));
            }
        }
    }
}

/// Puts `value`, or else the plainest one, in the place of each use of `name`.
pub fn without_name(p: &Program<'_>, name: usize, value: Option<Id>) -> Draft {
    p.uses(name).fold(Draft::default(), |draft, token| match (value, p.nodes[p.leaf(token)].plainest.first()) {
        (Some(value), _) => draft.replace(Span::at(token), as_operand(p, value, token)),
        (None, Some(&plainest)) => draft.replace(Span::at(token), labelled(p, token, plainest)),
        (None, None) => draft,
    })
}

/// The text of `value`, in parentheses if an operator next to `place` would otherwise take it apart.
pub fn as_operand(p: &Program<'_>, value: Id, place: usize) -> String {
    let tokens = p.span(value);
    let is_operator = |token: usize| p.kind(token) == TokenKind::Punctuation && p.group(token).is_none();
    let is_loose =
        p.top_level(tokens).any(|token| is_operator(token) && !matches!(p.at(token), "." | "%" | "::" | "!"));
    let is_operand =
        p.nodes[p.leaf(place)].parent.is_some_and(|parent| p.is(parent, Expression) && !p.is(parent, Block));
    if is_loose && is_operand && p.is(value, Expression) {
        format!("({})", p.text(tokens))
    } else {
        labelled(p, place, &p.text(tokens))
    }
}

fn labelled(p: &Program<'_>, place: usize, value: &str) -> String {
    if p.is(p.leaf(place), Shorthand) { format!("{}: {value}", p.at(place)) } else { value.into() }
}

/// `if f(a) > 0 { g(); }` → `f(a) > 0;`
pub fn to_statements(p: &Program<'_>, out: &mut Out<'_>) {
    let (before, after) = p.grammar.discard;
    for item in p.with(Item).filter(|&item| !p.is_any(item, &[Branch, Function, Record, Field])) {
        let tokens = p.span(item);
        let is_inner = |node: Id| p.is_any(node, &[Item, Block, Type]);
        let credit = if p.is(item, Block) || !p.nearest(item, Block, |_| false).is_empty() { SIMPLER } else { 0.0 };
        let is_needed = p.name_of(item).is_some_and(|name| p.is_used_outside(name, tokens));
        for value in p.nearest(item, Expression, is_inner).into_iter().filter(|_| !is_needed) {
            // A construct that is itself a value gives those in its head.
            let parts = if p.span(value).start == tokens.start && p.is(item, Nest) {
                p.nearest(value, Expression, is_inner)
            } else {
                vec![value]
            };
            for inner in parts
                .into_iter()
                .filter(|&part| !p.is(part, Block))
                .map(|part| p.span(part))
                .filter(|part| part.len() > 2)
            {
                let draft =
                    replace(span(tokens.start, inner.start), before).replace(span(inner.end, tokens.end), after);
                out.add(SLIM, draft.credit(credit));
            }
        }
    }
}
