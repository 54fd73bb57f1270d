//! Lays a program out as a person would: a statement a line, two spaces a level.

use std::ops::Range;

use super::outline::ItemKind;
use super::program::Program;
use super::tree::Node;
use crate::syntax::edit::{Replacement, would_fuse};
use crate::syntax::tokens::{FILE_END, LINE_END, Span, TokenKind, span};

/// A block with one short statement stays on its line.
const LONGEST_INLINE_BLOCK: usize = 14;
const DEEPEST_INDENT: usize = 40;

/// New space for every gap between tokens.
pub fn layout(p: &Program<'_>) -> Vec<Replacement> {
    let mut starts_item = vec![false; p.all().end];
    p.items.iter().for_each(|item| starts_item[item.span.start] = true);
    let mut printer = Printer { p, starts_item, levels: Vec::new(), directive: span(0, 0), hanging: Vec::new() };
    p.gaps().flat_map(|(token, gap)| p.fill_gap(token, gap, printer.gap_before(token))).collect()
}

impl Program<'_> {
    /// Each token with the space and comments before it.
    pub fn gaps(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let mut file_starts = self.sources.files.iter().map(|file| file.range.start);
        self.all().iter().map(move |token| {
            let start = match self.before(token) {
                FILE_END => file_starts.next().unwrap_or_default(),
                _ => self.bytes(Span::at(token - 1)).end,
            };
            (token, start..self.bytes(Span::at(token)).start)
        })
    }

    /// Puts `space` in the gap before `token`. Around kept lines it puts only line ends.
    pub fn fill_gap(&self, token: usize, gap: Range<usize>, space: String) -> Vec<Replacement> {
        let mut near = self.kept.iter().filter(|lines| lines.start <= gap.end && gap.start <= lines.end);
        let mut parts = match near.next() {
            None => vec![Replacement { range: gap, text: space }],
            Some(first) => {
                let line_end = if self.before(token) == FILE_END { "" } else { "\n" };
                let before = Replacement { range: gap.start..first.start, text: line_end.into() };
                let after = Replacement { range: near.next_back().unwrap_or(first).end..gap.end, text: "\n".into() };
                [before, after].into_iter().filter(|part| !part.range.is_empty()).collect()
            }
        };
        parts.retain(|part| self.source()[part.range.clone()] != *part.text.as_bytes());
        parts
    }
}

struct Level {
    close: usize,
    /// Whether its content is on lines of its own.
    is_broken: bool,
    indents: bool,
}

struct Printer<'a, 'b> {
    p: &'a Program<'b>,
    starts_item: Vec<bool>,
    levels: Vec<Level>,
    directive: Span,
    /// Where the unbraced bodies of `if` and loops that are open end.
    hanging: Vec<usize>,
}

impl Printer<'_, '_> {
    fn gap_before(&mut self, token: usize) -> String {
        let p = self.p;
        if p.before(token) == FILE_END {
            self.directive = p.group_of("#", token).unwrap_or(self.directive);
            return String::new();
        }
        if self.directive.has(token) {
            return if p.is_attached(token) || p.at(token) == LINE_END { "" } else { " " }.into();
        }
        if let Some(group) = p.group(token - 1).filter(|_| matches!(p.before(token), "{" | "(")) {
            let is_namespace = p.items_around(group.start).next().is_some_and(|item| item.kind == ItemKind::Namespace);
            self.levels.push(Level { close: group.last(), is_broken: self.is_broken(group), indents: !is_namespace });
        }
        let is_broken = self.levels.last().is_none_or(|level| level.is_broken);
        let closes = self.levels.pop_if(|level| level.close == token).is_some();
        while self.hanging.pop_if(|end| *end <= token).is_some() {}
        if let Some(line) = p.group_of("#", token) {
            self.directive = line;
            return "\n".into();
        }
        let body = self.unbraced_body(token).filter(|_| is_broken);
        self.hanging.extend(body.map(|body| body.end));
        if p.at(token) == FILE_END
            || p.before(token) == LINE_END
            || is_broken && (closes || body.is_some() || self.starts_line(token))
        {
            let depth =
                self.levels.iter().rev().take(DEEPEST_INDENT).filter(|level| level.is_broken && level.indents).count();
            let is_access = matches!(p.at(token), "public" | "private" | "protected") && p.at(token + 1) == ":";
            return format!("\n{}", "  ".repeat((depth + self.hanging.len()).saturating_sub(is_access.into())));
        }
        if p.kind(token) == TokenKind::Text && p.before(token).ends_with("\\n\"") {
            let depth = self.levels.iter().take(DEEPEST_INDENT).filter(|level| level.is_broken).count();
            return format!("\n{}", "  ".repeat(depth + 2));
        }
        let fuses = !p.is_attached(token) && would_fuse(p.before(token).as_bytes(), p.at(token).as_bytes());
        if fuses || wants_space(p, token) { " " } else { "" }.into()
    }

    fn is_broken(&self, group: Span) -> bool {
        let p = self.p;
        let inside = p.top_level(group.inside());
        let statements = inside
            .filter(|&token| matches!(p.at(token), ";" | "#") || is_block(p, token) && p.at(p.skip(token)) != ";")
            .count();
        let is_simple = || !p.mentions(group, &["if", "for", "while", "do", "switch", "#"]);
        let is_body = || {
            p.tree
                .at(group.start)
                .and_then(Node::parent)
                .is_some_and(|parent| parent.is_statement() || parent.kind() == "else_clause")
        };
        let is_class = || p.tree.at(group.start).is_none_or(|node| node.kind() == "field_declaration_list");
        is_block(p, group.start)
            && (statements > 1 || group.len() > LONGEST_INLINE_BLOCK || !is_simple() || is_body() || is_class())
    }

    fn unbraced_body(&self, token: usize) -> Option<Span> {
        let starting = self.p.tree.at(token)?.and_ancestors().take_while(|node| node.span().start == token);
        starting
            .filter(|node| node.is_statement() && node.kind() != "compound_statement")
            .find(|node| {
                matches!(node.field(), "body" | "consequence")
                    || (node.parent_kind() == "else_clause" && node.kind() != "if_statement")
            })
            .map(Node::span)
    }

    fn starts_line(&self, token: usize) -> bool {
        let p = self.p;
        match p.before(token) {
            _ if self.starts_item[token] => true,
            ";" => true,
            "{" => p.at(token) != "}",
            "}" | ":" => {
                p.tree.at(token).and_then(Node::statement).is_some_and(|statement| statement.span().start == token)
            }
            _ => false,
        }
    }
}

/// Whether these braces hold statements or declarations.
fn is_block(p: &Program<'_>, open: usize) -> bool {
    p.group_of("{", open).is_some_and(|braces| {
        matches!(p.before(braces.last()), ";" | LINE_END) || p.before(braces.last()) == "}" && !is_list(p, open)
    })
}

fn is_list(p: &Program<'_>, brace: usize) -> bool {
    p.tree.at(brace).is_some_and(|node| node.kind() == "initializer_list")
}

fn is_infix(p: &Program<'_>, token: usize) -> bool {
    let kind = p.tree.at(token).map_or("ERROR", Node::kind);
    match p.at(token) {
        _ if p.kind(token) != TokenKind::Punctuation || p.before(token) == "operator" => false,
        "(" | ")" | "[" | "]" | "{" | "}" | "," | ";" | "..." | "." | "::" => false,
        "=" => p.before(token) != "[",
        ":" => !matches!(kind, "case_statement" | "labeled_statement") && p.kind_before(token) != TokenKind::Keyword,
        "->" => kind == "trailing_return_type",
        _ => {
            matches!(kind, "binary_expression" | "assignment_expression" | "conditional_expression" | "fold_expression")
                || kind.starts_with("constraint")
        }
    }
}

fn wants_space(p: &Program<'_>, token: usize) -> bool {
    let (left, right, previous) = (p.before(token), p.at(token), token - 1);
    let is_word = |at: usize| p.kind(at) != TokenKind::Punctuation;
    let kind = |at: usize| p.tree.at(at).map_or("ERROR", Node::kind);
    let declares = |at: usize| matches!(p.at(at), "*" | "&" | "&&") && kind(at).ends_with("declarator");
    let is_control = matches!(
        left,
        "if" | "for"
            | "while"
            | "switch"
            | "catch"
            | "return"
            | "co_return"
            | "co_await"
            | "co_yield"
            | "throw"
            | "else"
            | "case"
            | "requires"
            | "constexpr"
            | "template"
    );
    match (left, right) {
        (">", ">") if p.group_before(token).is_none() => !p.is_attached(token),
        (_, "," | ";" | ")" | "]") | ("(" | "[" | "operator", _) => is_word(previous) && is_word(token),
        ("," | ";", _) => !(right == "}" && is_list(p, token)),
        _ if is_infix(p, token) || is_infix(p, previous) || is_control => true,
        ("{", "}") | ("^", "{") => false,
        ("{", _) => !is_list(p, previous),
        (_, "}") => !is_list(p, token),
        (_, "{") => !is_list(p, token),
        // Without a tree, operators keep the spacing that they had.
        _ if kind(token) == "ERROR" && !(is_word(previous) && is_word(token)) => !p.is_attached(token),
        _ if declares(token) => !declares(previous) && left != "::",
        (_, "[" | "(") => kind(token).ends_with("_declarator") && p.kind(previous) == TokenKind::Type,
        (")", _) => is_word(token) && kind(previous) != "cast_expression",
        (">" | "}" | "]" | "...", _) => {
            is_word(token) && (left != "..." || !p.is_name(token) || p.kind_before(previous) != TokenKind::Punctuation)
        }
        (_, "::") => !p.is_name(previous) && is_word(previous),
        _ => is_word(previous) && is_word(token),
    }
}
