//! Changes only how the code looks: comments, continued lines and names.

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::passes::names::{ShortNames, is_short};
use crate::syntax::edit::Replacement;

pub fn strip_comments(p: &Program<'_>, out: &mut Out<'_>) {
    let kept = p.sources.kept_ranges();
    let comments = p.comments.iter().filter(|comment| !kept.iter().any(|lines| lines.contains(&comment.start)));
    // They go first, since Rust rejects a documentation comment whose item is gone.
    out.add_bytes(SURE, p.all().len() as f32, comments.cloned().map(Replacement::deletion).collect());
}

/// `a = b + &⏎ c` → `a = b + c`, where that fits on a line.
pub fn join_lines(p: &Program<'_>, out: &mut Out<'_>) {
    const WIDEST: usize = 100;
    const WIDEST_WITH_COLUMNS: usize = 72;
    for token in p.all().iter().filter(|&token| p.grammar.is_by_line && !p.starts_line(token)) {
        let gap = p.gap(token);
        if p.source()[gap.clone()].contains_str("\n") {
            let width =
                gap.start - p.sources.line_around(gap.start).start + p.sources.line_around(gap.end).end - gap.end;
            if width < if p.has_columns(token) { WIDEST_WITH_COLUMNS } else { WIDEST } {
                out.add_bytes(GOOD, SIMPLER, vec![Replacement { range: gap, text: " ".into() }]);
            }
        }
    }
}

/// All that are spelled alike change together, so that no name has to be resolved exactly.
pub fn rename(p: &Program<'_>, out: &mut Out<'_>) {
    let mut by_word: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    p.all()
        .iter()
        .filter(|&token| p.symbol(token).is_some())
        .for_each(|token| by_word.entry(p.word(token)).or_default().push(token));
    let mut names = ShortNames::default();
    for name in p.all().iter().filter(|&name| p.declares(name) && !is_short(p.at(name)) && p.at(name) != "main") {
        let Some(tokens) = by_word.remove(&p.word(name)) else { continue };
        let owner = p.around(p.leaf(name), &[Record, Field, Item, Element]);
        let letters = (p.grammar.letters)(p.at(name), owner.is_some_and(|owner| p.is(owner, Record)));
        let Some(new) = names.take(letters, p.at(name), p) else { continue };
        // In `1.0_wp` the name is part of a longer word.
        let renamed = tokens.into_iter().fold(Draft::default(), |draft, token| match p.before(token) {
            "_" if p.is_attached(token) && token > 1 => {
                draft.replace(span(token - 2, token + 1), format!("{}_{new}", p.at(token - 2)))
            }
            _ => draft.replace(Span::at(token), &new),
        });
        out.add(SAFE, renamed.credit(SIMPLER).about(name));
    }
}
