//! `int a; // count` → `int a;`

use super::prelude::*;
use crate::syntax::is_space;
use crate::syntax::tokens::FILE_END;

/// Also takes out line splices, carriage returns and byte order marks, so that however a file was
/// saved, the search goes on from the same text. Runs of blank lines go too, in case it is cut short.
pub fn strip(p: &Program<'_>, out: &mut Out<'_>) {
    let mut replacements = Vec::new();
    let mut directive = span(0, 0);
    for (token, gap) in p.gaps() {
        let text = &p.source()[gap.clone()];
        let line_ends = text.iter().filter(|&&byte| byte == b'\n').count() + usize::from(p.before(token) == FILE_END);
        if line_ends > 2 || text.iter().any(|&byte| !is_space(byte) || byte == b'\r') {
            let space = match p.before(token) {
                FILE_END => "",
                _ if text.iter().any(|byte| matches!(byte, b'\n' | b'\r')) && !directive.has(token) => "\n",
                _ => " ",
            };
            replacements.extend(p.fill_gap(token, gap, space.into()));
        }
        directive = p.group_of("#", token).unwrap_or(directive);
        if p.at(token) == FILE_END {
            out.add_bytes(CERTAIN, p.all().len() as f32, std::mem::take(&mut replacements));
        }
    }
}

/// With `# 12 "vector"` lines in it, diagnostics would not say where in the file they stand.
pub fn strip_line_markers(p: &Program<'_>, out: &mut Out<'_>) {
    let markers =
        p.directives().filter(|line| p.kind(line.start + 1) == TokenKind::Number || p.at(line.start + 1) == "line");
    out.add(LIKELY, delete_all(markers).credit(p.all().len() as f32));
}
