//! Lays a program out: a statement a line, four spaces a level, no blank lines.

use rustc_hash::FxHashMap;

use super::program::{Program, children};
use crate::syntax::edit::Replacement;
use crate::syntax::tokens::FILE_END;

const CLAUSES: [&str; 5] = ["elif_clause", "else_clause", "except_clause", "finally_clause", "case_clause"];

pub fn layout(p: &Program<'_>) -> Vec<Replacement> {
    // Kept lines hold their indentation, and the others have to agree with it.
    if !p.sources.kept_ranges().is_empty() || p.of_kind(&["ERROR"]).next().is_some() {
        return Vec::new();
    }
    let decorated = p.of_kind(&["decorated_definition"]).flat_map(children);
    let lines = p.statements().chain(decorated).chain(p.of_kind(&CLAUSES));
    let depths: FxHashMap<_, _> =
        lines.map(|node| (p.start(node), p.ancestors(node).filter(|outer| outer.kind() == "block").count())).collect();
    let gaps = p.all().iter().filter(|&token| p.before(token) != FILE_END || !p.has_preamble(token)).map(|token| {
        let range = p.gap(token);
        let text = match depths.get(&token) {
            _ if p.before(token) == FILE_END => String::new(),
            _ if p.at(token) == FILE_END => "\n".into(),
            Some(&depth) => format!("\n{}", "    ".repeat(depth)),
            None if p.ancestors(p.leaf(token)).any(|outer| outer.kind() == "string" && p.start(outer) < token) => {
                String::from_utf8_lossy(&p.source()[range.clone()]).into()
            }
            None if [")", "]", "}", ",", ":"].contains(&p.at(token)) || ["(", "[", "{"].contains(&p.before(token)) => {
                "".into()
            }
            None => if range.is_empty() && p.before(token) != "," { "" } else { " " }.into(),
        };
        Replacement { range, text }
    });
    gaps.filter(|gap| p.source()[gap.range.clone()] != *gap.text.as_bytes()).collect()
}

impl Program<'_> {
    /// Whether comments are left before a file's first token: `#!` and the encoding are needed.
    fn has_preamble(&self, token: usize) -> bool {
        self.source()[self.gap(token)].contains(&b'#')
    }
}
