//! `static inline const int f() noexcept` → `int f()`

use super::prelude::*;
use crate::syntax::c::outline::skip_attribute;

pub fn strip(p: &Program<'_>, out: &mut Out<'_>) {
    for token in p.focused_tokens() {
        if let Some((chance, end)) = decoration(p, token) {
            out.add(chance, delete(span(token, end)));
        }
    }
    for node in p.tree.nodes() {
        match node.kind() {
            "requires_clause" => out.add(EVEN, delete(node.span())),
            "trailing_return_type" | "bitfield_clause" => out.add(POOR, delete(node.span())),
            "default_method_clause" | "delete_method_clause" | "pure_virtual_clause" => {
                out.add(FAIR, replace(node.span(), ";"))
            }
            "compound_requirement" | "simple_requirement" | "type_requirement" => out.add(POOR, delete(node.span())),
            _ => {}
        }
    }
}

/// The chance that what starts at `token` can go, and where it ends.
fn decoration(p: &Program<'_>, token: usize) -> Option<(f32, usize)> {
    let says_where_it_runs =
        |words: Span| words.iter().any(|token| matches!(p.at(token).trim_matches('_'), "device" | "global" | "kernel"));
    if let Some(end) = skip_attribute(p, token).filter(|_| !matches!(p.before(token), "[")) {
        return Some((if says_where_it_runs(span(token, end)) { RARE } else { FAIR }, end));
    }
    let next = token + 1;
    Some(match p.at(token) {
        "extern" if p.kind(next) == TokenKind::Text => (LIKELY, next + 1),
        "noexcept" | "explicit" | "throw" if p.at(next) == "(" => (GOOD, p.skip(next)),
        "noexcept" | "override" | "final" => (GOOD, next),
        "typename"
            if matches!(p.at(next + 1), "::" | "<")
                && (p.dialect.cpp20 || !p.items_around(token).any(Item::is_template)) =>
        {
            (SLIM, next)
        }
        "template" if matches!(p.before(token), "." | "->" | "::") => (POOR, next),
        "struct" if p.dialect.cpp && !p.is_declared_here(next) && p.is_name(next) => (LIKELY, next),
        "class" if p.before(token) == "enum" => (GOOD, next),
        "unsigned" | "signed" | "long" | "short" | "int"
            if p.kind(next) == TokenKind::Type || p.kind_before(token) == TokenKind::Type =>
        {
            (FAIR, next)
        }
        "const" | "register" | "explicit" | "__restrict" | "__restrict__" | "__extension__" => (LIKELY, next),
        "friend" => (SLIM, next),
        _ if p.kind(token) == TokenKind::Specifier => {
            (if says_where_it_runs(Span::at(token)) { RARE } else { FAIR }, next)
        }
        "::" if !p.follows_name(token) && p.group_before(token).is_none() => (GOOD, next),
        _ if p.is_name(token) && p.before(token) != "::" && p.at(p.qualified(token).end) == "::" => {
            (REMOTE, p.qualified(token).end + 1)
        }
        "..." => (REMOTE, next),
        _ => return None,
    })
}
